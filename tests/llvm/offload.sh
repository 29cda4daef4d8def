#!/usr/bin/env bash
# offload.sh [PATTERN]: runs LLVM's own offload tests on a software device, under `offcheck exec`.
# LLVM's lit and its lit.cfg decide which apply, and run them. Programs and logs stay in build/llvm/.
set -euo pipefail
export LC_ALL=C
here=$(dirname "$(readlink -f "$0")")
top=$(readlink -f "$here/../..")
cache=${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offcheck}
roots=("$cache"/clang-21-????????)
case $OFFCHECK_DEVICE_ARCH in
gfx*) export llvm_target=amdgcn-amd-amdhsa ;;
*) export llvm_target=nvptx64-nvidia-cuda ;;
esac
work=$top/build/llvm/$llvm_target
# The release's own, as lit 22 no longer takes all of these tests.
lit=$cache/llvm-offload-21/llvm/utils/lit/lit.py
export suite=$cache/llvm-offload-21/offload/test llvm_prefix=${roots[0]}/usr/lib/llvm-21 llvm_tools=/usr/lib/llvm-22/bin

fetch_suite() {
    local package=$cache/llvm-offload-21.package partial=$cache/llvm-offload-21.partial
    "$top/setup/debian.sh" "$package" source forky llvm-toolchain-21
    mkdir -p "$partial"
    tar -xJf "$package"/*.orig.tar.xz -C "$partial" --strip-components=1 --wildcards '*/offload/test/*' '*/llvm/utils/lit/*'
    mv "$partial" "$cache/llvm-offload-21"
    rm -rf "$package" "$package.lock"
}

launched() { ! cmp -s launches <(head -c 8 /dev/zero); }

# Whether it has a target construct that starts a kernel, and not only those that move data.
# Some tests give the construct to the compiler, as a macro.
has_kernel() {
    launched || sed -E 's/omp +target +(data|enter|exit|update)//I' "$suite/$test" |
        grep -iE 'omp +target( |\\|"|$)|_DIRECTIVE="target|<<<' >/dev/null
}

# With this LLVM, no GPU of this vendor would pass it: it wants AMD's message, or its image is never made.
cannot_pass() {
    ! grep -aq 'cannot determine amdgcn architecture' log || return 1
    { [[ $llvm_target == nvptx* ]] && grep -q 'CHECK: OFFLOAD ERROR: memory access fault by GPU' "$suite/$test"; } ||
        grep -aq 'no targets are registered' log ||
        grep -a '^# executed command: ' log | tail -n 1 | grep -aqE '^# executed command: (clang|flang)'
}

outcome() {
    head -c 8 /dev/zero >launches
    # lit's configuration takes every recent GPU to have this feature.
    ! grep -q 'REQUIRES:.*unified_shared_memory' "$suite/$test" || export OFFCHECK_DEVICE_HMM=1
    (ulimit -t 120 && OFFCHECK_DEVICE_LAUNCH_COUNT=$PWD/launches timeout 1800 "$lit" -j 1 -a "$here/$test") >log 2>&1 || true
    if grep -aqE '^(UNSUPPORTED|XFAIL|XPASS): ' log; then
        echo inapplicable
    elif grep -aq 'offcheck-device: unsupported' log; then
        echo refused
    elif ! grep -aq '^PASS: ' log && cannot_pass; then
        echo impossible
    elif ! grep -aq '^PASS: ' log; then
        echo failed
    elif ! launched; then
        echo no-launch
    else
        echo passed
    fi
}

if [ "${1:-}" = --one ]; then
    test=$2
    mkdir -p "$work/$test"
    cd "$work/$test"
    echo "$(outcome) $test $(has_kernel && echo kernel || echo no-kernel)"
    exit
fi

[ -d "$suite" ] || fetch_suite
mkdir -p "$work"
cd "$work"
"$lit" --show-tests "$here" | awk '/ :: / { print $NF }' | grep -E -- "${1:-}" |
    xargs -P "${JOBS:-$(nproc)}" -n 1 "$here/offload.sh" --one | tee outcomes | { grep -vE '^(passed|inapplicable)' || true; }
awk '
    $1 != "inapplicable" { apply++; count[$1]++; kernels += $3 == "kernel"; passed += $1 == "passed" }
    $1 == "impossible" && $3 == "kernel" { impossible++ }
    END {
        printf "%d of %d tests apply: %d passed with a launch, %d passed with none, %d failed, %d were refused\n",
            apply, NR, passed, count["no-launch"], count["failed"] + count["impossible"], count["refused"]
        printf "%d of the %d that have a kernel passed with a launch (%.1f%%)\n", passed, kernels, kernels ? 100 * passed / kernels : 0
        possible = kernels - impossible
        printf "%d of those could pass on no such GPU; of the other %d, %.1f%% passed\n", impossible, possible, possible ? 100 * passed / possible : 0
        exit passed < 0.9 * possible
    }' outcomes
