# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Parts of the shipped catalogue on real compilers, which tests/run.sh sets up first.

real() {
    rm -rf run
    exits "$1" offcheck run --out run --toolchain "${@:2}"
}

hooks=function-hooks/gcc-14-nvptx/model=openmp,hooks=everywhere

test_gcc_14_nvptx_without_ptxas_or_a_device() {
    mkdir bin
    ln -s /usr/bin/* bin/
    rm -f bin/ptxas
    PATH=$PWD/bin real 3 gcc-14-nvptx --case '*/function-hooks' --require-device
    ! has_ptxas || fail "ptxas was found"
    known $hooks,opt=-O1 link "unresolved symbol __cyg_profile_func_exit" no-device
}

test_a_wrong_expectation_and_a_cured_link() {
    cp -r "$top/cases/linking/device-routine" cured
    sed -i 's/kind: $link/kind: static/' cured/case.yaml
    put expected/t.yaml <<<'- {case: "*/device-routine", axes: {link: shared}, stage: link, diagnostic: ptxas-unknown-symbol}'
    real 1 gcc-14-nvptx --root site --case '*/device-routine'
    verdicts "no-device no-device changed no-device no-device changed"

    rm -r site
    mkdir -p site/cases/linking
    mv cured site/cases/linking/device-routine
    real 1 gcc-14-nvptx --root site --case '*/device-routine'
    verdicts "no-device no-device fixed no-device no-device fixed"
}

test_real_host_fallback_beside_a_device() {
    put toolchains/disabled.yaml <<<'{extends: clang-22-host, run_env: {OMP_TARGET_OFFLOAD: disabled}}'
    real 1 disabled --root site --case linking/gc-sections
    same "$(cell openmp,sections=kept verdict) $(cell openmp,sections=kept outcome)" "fail host-fallback"
}

test_founding_failure_1_on_the_software_device() {
    real 0 gcc-14-nvptx --emulate --case fortran/library-kernel
    local cells='.cells[] | select(.diagnostics[0] == "gomp-function-not-mapped")'
    same "$(jq -c "[$cells | [.axes.model, .axes.linked_with, .verdict]] | unique" run/results.json)" \
        '[["openacc","lld","known"],["openacc","no-image","known"]]'
    same "$(jq "[$cells] | length" run/results.json) $(jq .counts.pass run/results.json)" "6 0"
}

test_the_host_plugin_is_never_taken_for_a_gpu() {
    standin cuda
    put toolchains/slip.yaml <<<'{extends: clang-22-host, device: nvptx, arch: {flags: []}}'
    real 2 slip --root site --case linking/gc-sections
    holds stderr "run on a device when every such GPU is hidden"
}

test_a_gcc_14_on_path_is_used_as_it_is() {
    exits 0 offcheck toolchains --json --toolchain gcc-14-nvptx
    local compiler unpacked
    unpacked=$(runtime gcc-14-offload-nvptx)
    compiler=$(jq -r '.toolchains[0].compiler' stdout)
    mkdir bin
    printf '#!/bin/sh\nPATH=%s:$PATH exec %s --sysroot=%s "$@"\n' \
        "$(dirname "$compiler")" "$compiler" "${compiler%/usr/bin/*}/" >bin/gcc
    chmod +x bin/gcc
    export OFFCHECK_CACHE=$PWD/empty PATH=$PWD/bin:$PATH
    exits 0 offcheck toolchains --json --toolchain gcc-14-nvptx --toolchain gcc-13-nvptx
    same "$(jq -c '[.toolchains[] | .version[:2]]' stdout)" '["14",null]'

    # One without its offload compiler does not count.
    exits 0 offcheck toolchains --toolchain gcc-14-amdgcn
    [[ $compiler != "$unpacked"/* ]] || holds stdout "cannot offload to amdgcn"
}
