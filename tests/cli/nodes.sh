# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# What differs from one GPU node to the next. The stand-in driver plays the GPUs.

test_expectations_select_on_access_to_host_memory() {
    gpu_site
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, reads_host_memory: false, stage: run, diagnostic: t-boom"
    run 0
    STANDIN_HMM=1 run 1
    verdicts "pass fail"
    holds stdout "(sm_80, reads host memory)"
    same "$(jq '.toolchains[0].device.devices[0].reads_host_memory' run/results.json)" true
    exits 0 offcheck accept run
    holds stdout "reads_host_memory: true"
}

test_a_cell_that_needs_several_devices_gets_two_alone() {
    gpu_site
    local hold='for gpu in $(echo $CUDA_VISIBLE_DEVICES | tr , " "); do mkdir $STANDIN_STATE/$gpu || exit 1; done; sleep 0.1
        for gpu in $(echo $CUDA_VISIBLE_DEVICES | tr , " "); do rmdir $STANDIN_STATE/$gpu; done'
    hold+="; echo \$CUDA_VISIBLE_DEVICES >>$PWD/shown; $on_device"
    case_extra="requires: {several_devices: true}" script_case a "a=$hold" "b=$hold" "c=$hold"
    CUDA_VISIBLE_DEVICES=3,1,2 STANDIN_GPUS=80,80,80,80 run 0 -j3
    verdicts "pass pass pass"
    same "$(sort -u shown)" 3,1
    script_case b "one=$on_device"
    run 0
    verdicts "skip skip skip pass"
    holds stdout "needs several devices"
}

test_faults_on_purpose_can_be_left_out() {
    gpu_site
    local note="echo \$0 >>$PWD/ran"
    script_case a "good=$note; $on_device" "invalid=$note; $on_device" "boom=$note; echo boom; exit 1" "faults=$note; exit 1"
    expect "axes: {how: invalid}, outcome: undefined" "axes: {how: boom}, stage: run, diagnostic: t-boom" \
        "axes: {how: faults}, stage: run, diagnostic: cuda-illegal-address"
    run 0 --no-faults
    verdicts "pass skip known skip"
    same "$(sort ran | xargs)" "boom.sh good.sh"
    holds stdout "may fault on purpose"
}

test_an_accepted_fault_is_left_out_too() {
    gpu_site
    local error="libgomp: cuCtxSynchronize error"
    script_case a "good=$on_device" "trap=echo '$error: an illegal instruction was encountered'; exit 1" \
        "odd=echo '$error: misaligned address'; exit 1" "other=echo '$error: unknown error'; exit 1"
    run 1
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    run 0 --no-faults
    verdicts "pass skip skip known"
}

test_xnack_is_access_to_host_memory() {
    standin hsa
    local reads='[.drivers[].devices[].reads_host_memory] | unique'
    CUDA_VISIBLE_DEVICES='' exits 0 offcheck devices --json
    same "$(jq -c "$reads" stdout)" "[false]"
    CUDA_VISIBLE_DEVICES='' HSA_XNACK=1 exits 0 offcheck devices --json
    same "$(jq -c "$reads" stdout)" "[true]"
}

test_another_vendors_old_plugin_changes_nothing() {
    local warn="echo 'libgomp: while loading libgomp-plugin-nvptx.so.1: plugin version mismatch'"
    script_case a "good=$warn; $on_device" "boom=$warn; echo boom; exit 1" "host=$warn; $on_host" \
        "symbol=echo 'libgomp: while loading libgomp-plugin-gcn.so.1: /lib/p.so: undefined symbol: GOMP_OFFLOAD_x'; $on_device"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 1
    verdicts "pass known fail pass"
    holds stdout "plugin version mismatch"
}

test_an_expectation_about_packaging_reaches_only_that_packager() {
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, packager: debian, stage: run, diagnostic: t-boom"
    printf '#!/bin/sh\n[ "$1" = --version ] && echo "$BANNER" || exec cc "$@"\n' >ourcc
    chmod +x ourcc
    sed -i "s,{c: cc},{c: $PWD/ourcc}," site/toolchains/plain.yaml
    BANNER="Debian clang version 19.1.7 (3)" run 0
    BANNER="AMD clang version 19.0.0git" run 1
    verdicts "pass fail"
}

test_someone_elses_emulator_is_no_gpu() {
    gpu_site
    echo "emulator: SimGPU" >>site/toolchains/plain.yaml
    script_case a "good=$on_device"
    run 3
    holds stdout "its device is the emulator SimGPU, not a GPU"
    run 0 --emulate
    verdicts emulated
    same "$(cell good witnessed)" false
    holds stdout "No cell was seen to run on a GPU. 1 cell ran kernels on the emulator SimGPU, including any that failed there."
    run 3 --emulate --require-device

    # What offcheck's own device did does not bind here, and what was accepted here does.
    script_case a "good=$on_device" "bad=echo bang; exit 1"
    expect "axes: {how: bad}, stage: run, diagnostic: t-boom, evidence: emulated"
    run 0 --emulate
    verdicts "emulated unconfirmed"
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    script_case a "good=$on_device" "bad=echo boom; exit 1"
    run 1 --emulate
    verdicts "emulated changed"
}

test_real_a_ptxas_that_lacks_the_gpu_is_left_out() {
    mkdir bin
    cat >bin/ptxas <<'END'
#!/bin/sh
[ "$1" = --version ] && echo "Cuda compilation tools, release 13.0, V13.0.88" && exit
echo "ptxas fatal   : Value 'sm_70' is not defined for option 'gpu-name'" >&2
exit 1
END
    chmod +x bin/ptxas
    PATH=$PWD/bin:$PATH exits 0 offcheck run --toolchain gcc-14-nvptx --arch sm_70 --emulate --out run \
        --case instrumentation/stack-protector
    same "$(jq -c '[.toolchains[0].arch, .counts.skip, .counts.emulated > 0]' run/results.json)" '["sm_70",0,true]'
    ! has_ptxas || fail "the run claims a ptxas that it did not use"
}
