# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Where kernels ran, for programs that print no witness.

placed() { same "$(jq -r '[.cells[] | "\(.verdict):\(.kernels_ran)"] | join(" ")' run/results.json)" "$1"; }

# quiet_case NAME STATEMENTS [RUN_KEYS [MODEL]]: a program that links libgomp's call for a kernel.
quiet_case() {
    put "cases/t/$1/main.c" <<END
#include <stdio.h>
#include <stdlib.h>
void GOMP_target_ext(void) __attribute__((weak));
void launch(void) { GOMP_target_ext(); }
static void traced(void)
{
    if (getenv("GOMP_DEBUG"))
        puts("  GOMP_OFFLOAD_run: kernel main\$_omp_fn\$0: launch [(teams: 1), 1, 1]");
}
int main(void) { $2 }
END
    echo "{title: Quiet, model: ${4:-openmp}, build: [{program: app, sources: main.c}], run: {kernels: 0, ${3:-}}}" |
        put "cases/t/$1/case.yaml"
}

test_a_trace_shows_launches_on_a_gpu() {
    gpu_site
    quiet_case a-launches 'traced();'
    quiet_case b-stays ''
    quiet_case c-intended '' 'on_host: true'
    quiet_case d-untraced 'traced();' 'trace: false'
    quiet_case e-wrong 'traced(); return 1;'
    quiet_case f-own-flags '' '' none
    quiet_case g-no-kernels ''
    sed -i /GOMP_target_ext/d site/cases/t/g-no-kernels/main.c
    run 1
    local wanted="pass:some-on-device fail:host pass:unknown fail:unknown fail:some-on-device fail:host pass:no-kernels"
    placed "$wanted"
    holds <(cell a-launches/plain reason) "nothing shows that all its kernels ran there"
    same "$(cell b-stays/plain outcome) $(cell d-untraced/plain outcome)" "host-fallback no-witness"
    holds stdout "2 cells were seen to run on a GPU"
    exits 1 offcheck report run
    placed "$wanted"
}

test_a_program_from_outside_the_case_is_read_too() {
    gpu_site
    quiet_case a ''
    cc site/cases/t/a/main.c -o installed
    echo "{title: Installed, model: openmp, run: {command: [env, $PWD/installed], kernels: 0}}" | put cases/t/a/case.yaml
    run 1
    placed fail:host
}

test_with_no_device_the_host_is_no_fallback() {
    toolchain_for nvptx
    quiet_case a ''
    run 0
    placed no-device:host
}

test_a_witness_of_the_host_counts_in_a_case_with_no_model() {
    model=none script_case a "host=$on_host" "quiet=true"
    run 1
    verdicts "fail pass"
}

test_what_was_only_built_ran_nowhere() {
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    echo 'int f(void) { return 0; }' | put cases/t/a/f.c
    echo '{title: Built, model: openmp, build: [{library: l, sources: f.c}], run: {kernels: 0}}' | put cases/t/a/case.yaml
    run 0 --emulate
    same "$(cell plain emulated) $(cell plain kernels_ran)" "false unknown"
    lacks stdout "1 ran on"
}

test_a_script_cannot_hide_a_crash() {
    script_case a "segv=sh -c '$on_device; kill -SEGV \$\$'; echo done" \
        "assert=$on_device; echo \"app: a.c:3: main: Assertion \\\`n > 0' failed.\"" \
        "words=$on_device; echo no segmentation faults so far; echo no Segmentation fault" \
        "bash=$on_device; bash -c 'sh -c \"kill -SEGV \\\$\\\$\"; echo done'" \
        "abort=$on_device; bash -c 'sh -c \"kill -ABRT \\\$\\\$\"; echo done'" \
        "half=$on_device; printf 'solving... '; sh -c 'kill -SEGV \$\$'; echo done" \
        "trap=$on_device; sh -c 'kill -TRAP \$\$'; echo done"
    run 1
    verdicts "fail fail pass fail fail fail fail"
}

test_real_the_software_device_counts_launches() {
    kernel_source
    put cases/t/a/k.c <k.c
    put cases/t/a/case.yaml <<'END'
title: No witness
model: openmp
axes: {offload: [default, disabled]}
build: [{program: app, sources: k.c}]
run: {kernels: 0, env: {OMP_TARGET_OFFLOAD: $offload}}
END
    toolchain=gcc-14-nvptx run 1 --emulate
    placed "emulated:some-on-device fail:host"
    holds stdout "1 cell ran kernels on the software device"
    toolchain=clang-22-host run 1
    placed "pass:some-on-device fail:host"
}

test_real_a_fallback_fixes_nothing() {
    put cases/t/a/main.c <<'END'
int main(void)
{
    int cell = 0;
    long address = (long)&cell;
#pragma omp target
    *(int *)address = 1;
    return 0;
}
END
    echo '{title: A host address, model: openmp, build: [{program: app, sources: main.c}], run: {kernels: 0}}' |
        put cases/t/a/case.yaml
    echo '{extends: gcc-14-nvptx, run_env: {OMP_TARGET_OFFLOAD: disabled}}' | put toolchains/lost.yaml
    exits 1 offcheck run --root site --case t/a --toolchain gcc-14-nvptx --toolchain lost --emulate --out run
    exits 125 offcheck bisect --git --like run --repeat 1 t/a/gcc-14-nvptx lost
    same "$(cell lost outcome)" host-fallback
    exits 0 offcheck diff --from gcc-14-nvptx --to lost run
    holds stdout "0 start working, 1 fails differently"

    exits 0 offcheck export run t/a/lost --out out
    holds out/REPORT.md "its kernels run on the device"
}
