#!/usr/bin/env bash
# pack.sh FOLDER: fills a new folder with parts to take to a node with an NVIDIA GPU. Each is a folder
# with its own run.sh. docs/development.md describes the variables, which `make gpu-parts` passes on.
set -euo pipefail
top=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
offcheck=$top/build/offcheck
out=${1:?usage: pack.sh FOLDER}
most_kib=$((${PART_MIB:-60} * 1024))
most_cases=${PART_CASES:-70}

die() {
    echo "gpu-parts: $*" >&2
    exit 2
}

kib() { du -sk "$1" | cut -f 1; }

# publish NAME: the part appears only when it is whole.
publish() {
    cp "$top/tests/node/run-part.sh" "$work/run.sh"
    mv "$work" "$out/$1"
    echo "$out/$1: $(du -sm "$out/$1" | cut -f 1) MiB, $2"
}

begin_part() {
    rm -rf "$work"
    mkdir "$work"
}

pack_forms() {
    local path
    begin_part
    mkdir "$work"/{system,glibc}
    cp "$top/build/node/forms" "$work/"
    getconf GNU_LIBC_VERSION | cut -d ' ' -f 2 >"$work/glibc/version"
    # The driver also needs these three, and they must be of the same glibc as the loader.
    for path in $(LD_PRELOAD='libdl.so.2 libpthread.so.0 librt.so.1' ldd "$work/forms" | grep -o '/[^ ]*'); do
        case ${path##*/} in
        libcuda.*) ;;
        ld-linux* | libc.* | libm.* | libdl.* | libpthread.* | librt.*) cp "$path" "$work/glibc/" ;;
        *) cp "$path" "$work/system/" ;;
        esac
    done
    publish forms "the instruction tests"
}

# pack_cases TOOLCHAIN CASE...: makes one part of them, or more if they are too many or too large.
pack_cases() {
    local toolchain=$1 cases=("${@:2}") pieces=$((($# - 2) / most_cases + 1)) said
    if [ $pieces = 1 ]; then
        begin_part
        if ! said=$("$offcheck" bundle --toolchain "$toolchain" ${ARCH:+--arch "$ARCH"} "${cases[@]/#/--case=}" \
            --out "$work/bundle" 2>&1); then
            [[ $said == *"every selected cell would be skipped"* ]] || die "$said"
            echo "$toolchain has no cell to run in ${cases[*]}"
            return
        fi
        printf '%s\n' "${cases[@]}" >"$work/cases"
        # The rest is room for run.sh.
        if [ "$(kib "$work")" -lt $((most_kib - 16)) ]; then
            publish "$toolchain-$((++parts))" "${#cases[@]} of the cases"
            return
        fi
        [ ${#cases[@]} -gt 1 ] || die "$toolchain takes $(kib "$work") KiB for ${cases[0]} alone, which is too much for a part"
        pieces=2
    fi
    # Dealt in turn, so that each piece has its share of the large cases and of those that reach the GPU.
    local piece i dealt
    for ((piece = 0; piece < pieces; piece++)); do
        dealt=()
        for ((i = piece; i < ${#cases[@]}; i += pieces)); do dealt+=("${cases[i]}"); done
        pack_cases "$toolchain" "${dealt[@]}"
    done
}

[[ ${PART_MIB:-1} =~ ^[1-9][0-9]*$ && $most_cases =~ ^[1-9][0-9]*$ ]] || die "PART_MIB and PART_CASES take a number from 1 up"
[ ! -e "$out" ] || die "$out exists; remove it, or name another folder in PARTS"
read -ra globs <<<"${CASES:-*}"
read -ra toolchains <<<"${TOOLCHAINS:-}"
listed=$("$offcheck" list "${globs[@]/#/--case=}" | awk '$1 ~ "/" { print $1 }')
mapfile -t selected <<<"$listed"
listed=$("$offcheck" toolchains --json "${toolchains[@]/#/--toolchain=}" | jq -r '.toolchains[] | select(.device.kind == "nvptx") | .name')
for toolchain in "${toolchains[@]}"; do
    grep -qxF -- "$toolchain" <<<"$listed" || die "$toolchain is not an nvptx toolchain that is set up"
done
[ -n "$listed" ] || die "no nvptx toolchain is set up; try ./run.sh setup gcc-14-nvptx"

mkdir -p "$out"
work=$out/.partial
trap 'rm -rf "$work"' EXIT
pack_forms
for toolchain in $listed; do
    parts=0
    pack_cases "$toolchain" "${selected[@]}"
done
echo "On the node, for each part: sh PART/run.sh OUT"
