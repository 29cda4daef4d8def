#!/bin/sh
# Finishes an offcheck bundle on this node. It needs a shell, tar and coreutils, and nothing else.
#
#   run.sh --out RUN [-j N] [--require-device] [--no-skip] [--no-faults] [--resume] [--emulate]
#
# The bundle is unpacked into $TMPDIR for as long as it runs, so its own folder may be read-only.
set -eu
bundle=$(dirname "$(readlink -f "$0")")
loader=ld-linux-x86-64.so.2

give_up() {
    echo "offcheck: $1" >&2
    exit 3
}

case ${1:---help} in --help | -h)
    sed -n '2,/^set/s/^# \{0,1\}//p' "$0"
    exit $(($# ? 0 : 2))
    ;;
esac

[ "$(uname -m)" = x86_64 ] || give_up "the bundle is for x86_64, and this node is $(uname -m)"

scratch=$(mktemp -d "${TMPDIR:-/tmp}/offcheck-bundle.XXXXXX") || exit 3
scratch=$(readlink -f "$scratch")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# Copied first, as CI systems' archives lose the executable bits.
cp -R "$bundle/unpack" "$scratch/" || give_up "the bundle is incomplete: copy its whole folder"
chmod -R u+rwx "$scratch/unpack"
xz() { "$scratch/unpack/$loader" --library-path "$scratch/unpack" "$scratch/unpack/xz" "$@"; }
xz --version >/dev/null || give_up "programs cannot be run from $scratch; set TMPDIR to another folder"
{ xz -dc -T0 "$bundle/payload.tar.xz" || : >"$scratch/damaged"; } |
    tar -x --no-same-owner -C "$scratch" || : >"$scratch/damaged"
[ ! -e "$scratch/damaged" ] || give_up "cannot unpack the bundle: it is damaged, or $scratch is full"

# The node's driver may need the node's glibc, so that is used wherever it is new enough.
own=$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d ' ' -f 2)
for glibc in "$scratch/glibc" "$scratch/host-glibc"; do
    if printf '%s\n' "$(cat "$glibc/version")" "$own" | sort -C -V; then
        rm "$glibc"/*
        ln -s "/lib64/$loader" "$glibc/"
    fi
done

# In the background, as a shell handles no signal while it waits in the foreground.
OFFCHECK_SELF=$scratch/bin/offcheck "$scratch/bin/offcheck" finish-bundle "$@" &
harness=$!
stop() {
    kill -TERM "$harness" 2>/dev/null || :
    wait "$harness" || :
    exit "$1"
}
trap 'stop 129' HUP
trap 'stop 130' INT
trap 'stop 138' USR1
trap 'stop 140' USR2
trap 'stop 143' TERM
wait "$harness"
