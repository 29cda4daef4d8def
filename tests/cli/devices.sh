# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The probes, against real headers and libraries and against stand-ins; and the pool of GPUs.

# driver KIND FILTER: a field of `offcheck devices --json`, which was run last.
driver() { jq -r --arg kind "$1" ".drivers[] | select(.kind == \$kind) | $2" stdout; }

cuda_toolkits() {
    local folder
    for folder in "${CUDA_HOME:-/usr/local/cuda}" \
        "${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offcheck}"/cuda-nvcc-tools-*; do
        [ ! -e "$folder/include/cuda.h" ] || echo "$folder"
    done
}

test_cuda_api_is_that_of_the_real_header() {
    local toolkit
    [ -n "$(cuda_toolkits)" ] || skip "there is no cuda.h, and no micromamba to fetch one"
    while read -r toolkit; do
        cc -std=c11 -I"$top/harness" -I"$toolkit/include" "$top/tests/abi/cuda.c" -o abi
        ./abi >empty.ptx
        "$toolkit/bin/ptxas" -arch sm_90 empty.ptx
    done < <(cuda_toolkits)
}

test_hsa_api_is_that_of_the_real_header() {
    cc -std=c11 -I"$top/harness" -fsyntax-only "$top/tests/abi/hsa.c"
}

test_the_real_cuda_stub_is_an_error() {
    local stub
    stub=$(cuda_toolkits | xargs -r -I{} find -L {}/ -path '*stubs/libcuda.so' | sed -n 1p)
    [ -n "$stub" ] || skip "there is no CUDA stub, and no micromamba to fetch one"
    mkdir driver
    ln -s "$stub" driver/libcuda.so.1
    export LD_LIBRARY_PATH=$PWD/driver
    exits 3 offcheck devices --json
    same "$(driver nvptx .state)" stub

    toolchain_for nvptx
    script_case a "good=$on_device"
    run 3
    verdicts error
    holds stdout CUDA_ERROR_STUB_LIBRARY
}

test_the_real_hsa_runtime_without_a_gpu() {
    [ ! -e /dev/kfd ] || skip "this machine has an AMD GPU's driver"
    ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 exits 0 offcheck devices --json
    same "$(driver amdgcn '.state + ": " + .detail')" "absent: there is no /dev/kfd"
}

test_states_are_told_apart() {
    standin cuda
    exits 0 offcheck devices --json
    same "$(driver nvptx '[.state, .driver[:9], .devices[0].arch] | join(" ")')" "ready CUDA 12.6 sm_80"
    CUDA_VISIBLE_DEVICES='' exits 0 offcheck devices --json
    same "$(driver nvptx .state)" absent

    local setting
    touch busy-0
    for setting in busy:STANDIN_STATE=. busy:STANDIN_MODE=2 broken:STANDIN_INIT=803 \
        broken:STANDIN_INIT=12345 broken:STANDIN_INIT=crash; do
        exits 3 env "${setting#*:}" "$harness" devices --json
        same "$(driver nvptx .state)" "${setting%%:*}"
    done
    STANDIN_INIT=hang OFFCHECK_PROBE_TIMEOUT=2 exits 3 offcheck devices --json
    holds stdout "time limit"
    echo "not a library" >driver/libcuda.so.1
    exits 3 offcheck devices --json
    same "$(driver nvptx .state)" broken
}

test_hsa_agents() {
    standin hsa
    CUDA_VISIBLE_DEVICES='' exits 0 offcheck devices --json
    same "$(driver amdgcn '[.state, (.devices[] | .arch, .selector)] | join(" ")')" \
        "ready gfx90a GPU-00000000000000a1 gfx90a 1"
}

gpu_site() {
    standin cuda
    toolchain_for nvptx
    export STANDIN_STATE=$PWD
}

test_arch_follows_the_device_unless_given() {
    gpu_site
    script_case a "good=$on_device"
    STANDIN_GPUS=90 run 0
    same "$(cell good arch)" sm_90
    STANDIN_GPUS=90 run 0 --arch gfx90a --arch sm_86
    same "$(cell good arch)" sm_86
}

test_host_fallback_beside_a_gpu_fails() {
    gpu_site
    script_case a "host=$on_host"
    run 1
    same "$(cell host verdict) $(cell host outcome)" "fail host-fallback"
}

test_a_busy_gpu_still_lets_builds_be_judged() {
    gpu_site
    touch busy-0
    script_case a "good=$on_device"
    put cases/t/b/case.yaml <<<'{title: T, model: openmp, build: [{command: "false"}], run: {command: "true"}}'
    run 3
    verdicts "error fail"
}

# Each cell takes a lock named after its GPU, and fails if another cell has it.
holding='gpu=$STANDIN_STATE/gpu.$CUDA_VISIBLE_DEVICES; mkdir $gpu || exit 1; touch $gpu.used; sleep 0.2; rmdir $gpu'

six_cells() {
    script_case a "a=$1" "b=$1" "c=$1" "d=$1" "e=$1" "f=$1"
}

used_gpus() { find . -maxdepth 1 -name 'gpu.*.used' | sed 's/^..gpu.//; s/.used$//; s/-0.*\(..\)$/-\1/' | sort | xargs; }

test_no_two_cells_hold_one_gpu() {
    gpu_site
    six_cells "$holding; $on_device"
    STANDIN_GPUS=80,80,80 run 0 -j6
    same "$(used_gpus)" "GPU-00 GPU-01 GPU-02"
    rm gpu.*
    run 0 -j6
}

test_inherited_devices_keep_their_names() {
    gpu_site
    six_cells "$holding; $on_device"
    CUDA_VISIBLE_DEVICES=3,1 STANDIN_GPUS=80,80,80,80 run 0 -j4
    same "$(used_gpus)" "1 3"
}

test_only_fitting_and_free_gpus_are_used() {
    gpu_site
    six_cells "$holding; $on_device"
    touch busy-0
    STANDIN_MIG=1 STANDIN_GPUS=90,90,80,90 run 0 -j4
    same "$(used_gpus)" "MIG-01 MIG-03"
}

test_ranks_cannot_share_an_exclusive_gpu() {
    gpu_site
    script_case a "one=$on_device"
    run_extra='ranks: 2' script_case b "two=exit 1"
    STANDIN_MODE=3 run 0
    verdicts "pass skip"
    holds stdout "exclusive mode"
}

test_a_lost_gpu_costs_no_false_fail() {
    gpu_site
    six_cells "case \$CUDA_VISIBLE_DEVICES in *00) touch $PWD/dead-0; kill -SEGV \$\$ ;; esac; $on_device"
    STANDIN_GPUS=80,80 run 3 -j2
    same "$(jq -c '[.counts.error, .counts.pass]' run/results.json)" "[1,5]"

    rm dead-0
    six_cells "touch $PWD/dead-0; $on_host"
    run 3 -j2
    verdicts "error error error error error error"
    holds stdout "the GPU was lost earlier"
}

test_a_crash_on_a_sound_gpu_is_a_fail() {
    gpu_site
    script_case a 'segv=kill -SEGV $$' "good=$on_device"
    run 1
    verdicts "fail pass"
}
