#!/usr/bin/env bash
# Installs what is missing, builds offcheck in a checkout, and runs it. With no command, `run` is meant.
#
#   --no-install   install nothing; if the build lacks something, print the packages and stop
#   --yes, -y      do not ask before installing
#
# Every other argument is offcheck's: see ./run.sh --help.
set -euo pipefail
top=$(dirname "$(readlink -f "$0")")

# starts_program WORD: whether it begins the command line that exec or doctor is to run.
starts_program() {
    [[ ${arguments[0]:-} =~ ^(exec|doctor)$ && $1 != -* && ! ${arguments[-1]} =~ ^--(toolchain|root|arch|print|launcher)$ ]]
}

install=ask
arguments=()
while [[ $# -gt 0 && $1 != -- ]] && ! starts_program "$1"; do
    case $1 in
    --no-install) install=no ;;
    --yes | -y) [ $install = no ] || install=yes ;;
    *) arguments+=("$1") ;;
    esac
    shift
done
set -- "${arguments[@]}" "$@"
case ${1:-} in
--help | -h | --version) ;;
"" | -*) set -- run "$@" ;;
esac

# The binary archive has an installed harness in place of the sources.
home=$top
groups=(build)
if [ ! -e "$top/Makefile" ]; then
    home=$top/lib/offcheck
    groups=()
fi
case $1 in
run | setup | bundle)
    groups+=(mpi fetch "$1")
    extra=()
    [ $install != yes ] || extra+=(--yes)
    if [ "$1" != setup ]; then
        [ $install = no ] || extra+=(--setup)
    elif [ $install = no ]; then
        echo "offcheck: 'setup' installs packages, so it cannot be used with --no-install" >&2
        exit 2
    fi
    set -- "$1" "${extra[@]}" "${@:2}"
    ;;
esac
OFFCHECK_INSTALL=$install "$home/setup/prerequisites.sh" "${groups[@]}" >&2
[ "$home" = "$top" ] || exec "$home/bin/offcheck" "$@"

# Where make itself came from conda-forge, it is linked here.
make=$(PATH=$PATH:$top/build/tools command -v make)
if ! "$make" -s -q -C "$top" all; then
    echo "offcheck: building offcheck itself, which takes a minute or two the first time" >&2
    mkdir -p "$top/build"
    flock "$top/build/lock" "$make" -s -j"$(nproc)" -C "$top" all >&2 || exit 3
fi
exec "$top/build/offcheck" "$@"
