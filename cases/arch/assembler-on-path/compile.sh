#!/bin/sh
# Runs a compiler. After "device-tools", the folder of the device's own 'as' and 'ld' comes first
# on PATH, as a module file for an offload compiler may put it.
path=$1
shift
if [ "$path" = device-tools ]; then
    PATH=$(dirname "$("$1" -print-prog-name=accel/nvptx-none/as)"):$PATH
fi
exec "$@"
