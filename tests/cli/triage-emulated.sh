# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# bisect, reduce, export and accept, on cells that ran on the software device.

# Stands for a kernel that fails on a device, where a toolchain sets BUG.
scripted_device() {
    toolchain_for nvptx
    echo 'software_device: true' >>site/toolchains/plain.yaml
    echo '{extends: plain, run_env: {BUG: "1"}}' | put toolchains/buggy.yaml
    diagnostics
    run_extra='env: {ONE: "1", HOST: "1"}' script_case a 'kernel=
[ -e "${LD_LIBRARY_PATH%%:*}/libcuda.so.1" ] || { echo offcheck: device=0; exit 0; }
[ -z "$BUG" ] && echo offcheck: device=1 && exit 0
echo "offcheck-device: fault: kernel k: read of 4 bytes at a ${HOST:+host }address"
echo boom
'"$1"
    toolchain=buggy
}

test_slow_bisect_and_reduce_use_the_software_device() {
    scripted_device 'exit 1'
    exits 2 offcheck bisect --root site 't/a/*' plain buggy
    holds stderr "the cell works at both endpoints"
    exits 0 offcheck bisect --root site 't/a/*' plain buggy --emulate
    holds stdout "It breaks in buggy."
    holds stdout ", emulated, fails at run: boom"
    run 1 --emulate
    holds stdout "device    offcheck-device: fault: kernel k"
    exits 1 offcheck bisect --git --like run 't/a/*' buggy
    # With no device, a program that works has not shown that the failure is gone.
    echo '{extends: plain, software_device: false}' | put toolchains/unserved.yaml
    exits 125 offcheck bisect --git --like run 't/a/*' unserved

    exits 0 offcheck reduce run 't/a/*' --out small
    holds small/cases/reduced/a/case.yaml "env: {HOST: 1}"
    same "$(run_folder=small/run cell buggy emulated)" true
}

test_a_try_does_not_wait_for_a_hang_that_follows_its_line() {
    scripted_device 'exec sleep 600'
    sed -i 's/^run:/&\n  timeout: 500/' site/cases/t/a/case.yaml
    expect "toolchain: buggy, needs_device: true, stage: run, diagnostic: t-boom, then: hang"
    run 0 --emulate
    exits 1 timeout 400 "$harness" bisect --git --emulate --repeat 1 --root site t/a/buggy/how=kernel
    exits 0 timeout 400 "$harness" reduce run 't/a/*' --out small --time 1
    holds stdout "boom; then it hangs"
}

test_real_an_export_carries_the_device() {
    put cases/t/a/main.c <<'END'
#include "offcheck.h"
int main(void)
{
    int cell = 0, on_device = 0;
    long address = (long)&cell;
#pragma omp target map(cell, on_device)
    {
        on_device = OFFCHECK_ON_DEVICE();
        *(int *)address = 1;
    }
    offcheck_witness("k", on_device);
    return cell != 1;
}
END
    echo '{title: A host address, model: openmp, build: [{program: app, sources: main.c}]}' | put cases/t/a/case.yaml
    toolchain=gcc-14-nvptx run 1 --emulate
    exits 0 offcheck accept run
    holds stdout "evidence: emulated"
    exits 0 offcheck export run 't/a/*' --out out --no-check
    rm -r run site
    holds out/REPORT.md "This was emulated, and has not been seen on a GPU."
    exits 1 grep -F "$top/" out/*.sh out/REPORT.md
    exits 0 out/repro.sh
    holds stdout "at a host address"
    exits 2 env EMULATE=no out/repro.sh
    holds stderr "The failure needs a device"
    sed -i 's/\*(int \*)address = 1/cell = 1/' out/src/main.c
    exits 1 out/repro.sh
}

test_real_a_draft_quotes_the_program_and_not_the_runtimes_trace() {
    mkdir suite
    printf '%s\n' '!$omp target' '!$omp end target' 'stop 3' 'end' >suite/stops.f90
    exits 0 offcheck adopt suite --out site --name t
    toolchain=gcc-14-nvptx
    run 1 --emulate
    lacks stdout GOMP_OFFLOAD_run
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    holds site/expected/accepted.yaml "STOP 3"
    run 0 --emulate
    sed -i 's/stop 3/call exit(3)/' suite/stops.f90
    run 1 --emulate
    verdicts changed
    holds stdout "with the line /STOP 3"
}
