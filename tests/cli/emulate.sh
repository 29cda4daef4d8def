# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# run --emulate. Scripts play the programs here; catalogue.sh runs real kernels.

served_toolchain() {
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
}

served_amd_toolchain() {
    toolchain_for amdgcn
    sed -i s/sm_80/gfx906/ site/toolchains/plain.yaml
    echo "software_device: true" >>site/toolchains/plain.yaml
}

test_emulated_is_never_a_pass() {
    served_toolchain
    script_case a "good=$on_device" "host=$on_host" "boom=echo boom; exit 1"
    model=none script_case b "quiet=true"
    expect "axes: {how: boom}, needs_device: true, stage: run, diagnostic: t-boom"
    run 1 --emulate
    verdicts "emulated fail known pass"
    same "$(jq -c '[.cells[] | [.emulated, .witnessed]]' run/results.json)" \
        "[[true,false],[false,false],[true,false],[false,false]]"
    # Only the first is known to have reached the device.
    holds stdout "1 cell ran kernels on the software device"
    exits 1 offcheck report run
    verdicts "emulated fail known pass"
}

test_several_devices_take_the_host_plugin_or_the_software_device() {
    case_extra="requires: {several_devices: true}" script_case a "good=$on_device"
    run 0
    verdicts pass
    served_toolchain
    run 0 --emulate
    verdicts emulated
    script_case b "good=$on_device"
    run 0
    verdicts "skip no-device"
    holds <(cell a/plain/how=good reason) "needs several devices"
}

test_it_is_not_enough_for_require_device() {
    served_toolchain
    script_case a "good=$on_device"
    run 0 --emulate
    run 3 --emulate --require-device
    holds stdout "had only the software device"
}

test_without_the_flag_the_software_device_is_no_gpu() {
    served_toolchain
    script_case a "good=$on_device"
    run 0
    verdicts no-device
    holds stdout --emulate
    CUDA_VISIBLE_DEVICES=0 LD_LIBRARY_PATH=$top/build/device run 3
    verdicts error
    holds stdout "on the library path, but it is not a GPU"
}

test_amd_programs_get_the_software_device_whatever_the_job_chose() {
    served_amd_toolchain
    echo 'no_device_env: {HSA_RUNTIME_LIB: absent.so}' >>site/toolchains/plain.yaml
    local show='echo "${LD_LIBRARY_PATH%%:*} $HSA_RUNTIME_LIB $OFFCHECK_DEVICE_ARCH ${ROCR_VISIBLE_DEVICES-unset}"'
    local wanted="$top/build/device/amd libhsa-runtime64.so.1 gfx906 unset"
    script_case a "good=$show; $on_device"
    export ROCR_VISIBLE_DEVICES=GPU-of-the-job HSA_RUNTIME_LIB=/opt/rocm/lib/libhsa-runtime64.so.1
    run 0 --emulate
    verdicts emulated
    holds run/logs/0.log "$wanted"
    exits 0 offcheck exec --root site --toolchain plain --emulate -- sh -c "$show"
    same "$(cat stdout)" "$wanted"
}

test_the_amd_device_is_no_gpu_by_any_name() {
    local folder=$top/build/device/amd way
    served_amd_toolchain
    sed -i s/gfx906/gfx90a/ site/toolchains/plain.yaml
    script_case a "good=$on_device"
    standin hsa
    run 0
    verdicts pass
    mkdir plain-name
    ln -s "$folder/libhsa-runtime64.so.1" plain-name/libhsa-runtime64.so
    for way in "LD_LIBRARY_PATH=$folder:$LD_LIBRARY_PATH" "LD_LIBRARY_PATH=$PWD/plain-name:$LD_LIBRARY_PATH" \
        "HSA_RUNTIME_LIB=$folder/libhsa-runtime64.so.1"; do
        (
            export "${way?}"
            run 3
        )
        verdicts error
        holds stdout "on the library path, but it is not a GPU"
    done
}

test_an_architecture_that_the_amd_device_lacks_is_not_served() {
    served_amd_toolchain
    script_case a "good=$on_device"
    run 2 --emulate --arch gfx942
    same "$(wc -l <stderr)" 1
    holds stderr "cannot emulate gfx942"
    OFFCHECK_DEVICE_ARCH=gfx942 run 2 --emulate
    holds stderr "OFFCHECK_DEVICE_ARCH=gfx942: the AMD device is gfx906 or gfx90a"
    lacks stderr /dev/kfd
    run 0 --emulate --arch gfx90a:xnack-
    verdicts emulated
}

test_slow_a_bundle_carries_the_amd_device() {
    served_amd_toolchain
    script_case a "good=cd \"\${LD_LIBRARY_PATH%%:*}\" && cmp libhsa-runtime64.so $top/build/device/amd/libhsa-runtime64.so.1 && $on_device"
    exits 0 "$top/build/offcheck" bundle --root site --toolchain plain --case t/a --out bundle
    exits 0 sh bundle/run.sh --emulate --out run
    verdicts emulated
}

test_only_links_without_debug_information_are_stripped() {
    toolchain_for host
    echo 'strip_flags: [-DSTRIPPED]' >>site/toolchains/plain.yaml
    echo 'int main(void) { return 0; }' | put cases/t/a/main.c
    put cases/t/a/case.yaml <<'END'
title: Lines
model: openmp
axes: {lines: {none: [], compile: {value: [], compile: -g}, link: {value: [], link: -g}}}
build: [{program: app, sources: main.c, compile_flags: ["${lines.compile}"], link_flags: ["${lines.link}"]}]
run: {kernels: 0, on_host: true}
END
    run 0
    same "$(jq -sc 'map(select(.record == "step" and .kind == "link") | .argv | index("-DSTRIPPED") != null)' run/journal.jsonl)" \
        "[true,false,false]"
    exits 0 offcheck exec --root site --toolchain plain -- sh -c 'echo "$OFFCHECK_OPENMP_FLAGS"; cat "$CC"'
    lacks stdout STRIPPED
}

test_what_the_device_refuses_is_a_skip() {
    served_toolchain
    script_case a "good=$on_device" "odd=echo offcheck-device: unsupported: wmma.mma; echo libgomp: cuLaunchKernel error: operation not supported; exit 1"
    run 0 --emulate
    verdicts "emulated skip"
    holds <(cell how=odd reason) "says nothing about the toolchain"
    holds <(cell how=odd reason) wmma.mma
}

test_a_toolchain_that_it_cannot_serve_says_so() {
    script_case a "good=$on_device"
    run 2 --emulate
    same "$(wc -l <stderr)" 1
    holds stderr "does not support plain"
    cp site/toolchains/plain.yaml site/toolchains/host.yaml
    served_toolchain
    run 0 --emulate --toolchain host
    holds stderr "does not support host"
    same "$(cell a/plain/how=good verdict) $(cell a/host/how=good verdict)" "emulated pass"
}

test_a_resumed_run_keeps_its_kind() {
    served_toolchain
    script_case a "good=$on_device"
    run 0 --emulate
    sed -i '/"planned"/q' run/journal.jsonl
    exits 0 offcheck run --resume --out run
    verdicts emulated
    run 0
    sed -i '/"planned"/q' run/journal.jsonl
    exits 2 offcheck run --resume --out run --emulate
    holds stderr "option --emulate"
}

# The toolchain's compiler starts ptxas as LLVM does. That ptxas prints its arguments and its input.
site_that_keeps_ptx() {
    served_toolchain
    echo 'keep_ptx: true' >>site/toolchains/plain.yaml
    cc -x c - -o spawn <<'END'
#include <spawn.h>
#include <sys/wait.h>
extern char **environ;
int main(int argc, char **argv)
{
    int pid, status = 1;
    return posix_spawn(&pid, argv[1], 0, 0, argv + 1, environ) || wait(&status) < 0 || status;
}
END
    printf '%s\n' '#!/bin/sh' 'echo "given $*"' 'cat "$3"' >ptxas
    chmod +x ptxas
    cp ptxas not-ptxas
    printf '\t.loc\t1 23 5\n\t.local .b8 x;\n.file 1 "a.c"\n' >lines.s
    echo 'ret;' >plain.s
}

test_a_run_keeps_the_ptx_only_for_the_device() {
    site_that_keeps_ptx
    case_extra="build: [{command: [$PWD/spawn, $PWD/ptxas, -o, out.s, $PWD/plain.s]}]" script_case a "good=$on_device"
    run 0
    same "$(head -n 1 run/logs/0.log)" "given -o out.s $PWD/plain.s"
    run 0 --emulate
    same "$(head -n 1 run/logs/0.log)" "given -o out.s $PWD/plain.s -lineinfo"
}

test_execs_compilers_always_keep_the_ptx_and_its_source_lines() {
    site_that_keeps_ptx
    printf '%s\n' '#!/bin/sh' "[ \"\$1\" != -c ] || { shift; exec $PWD/spawn \"\$@\"; }" 'exec cc "$@"' >driver
    chmod +x driver
    sed -i "s,{c: cc},{c: $PWD/driver}," site/toolchains/plain.yaml
    exits 0 offcheck exec --root site --toolchain plain -- sh -ec 'echo "preloaded: ${LD_PRELOAD:-none}"
        $CC -c ptxas -o out.s lines.s; $CC -c ./ptxas -o out.s plain.s -g; $CC -c ./not-ptxas -o out.s plain.s'
    same "$(sed 's,/proc/self/fd/[0-9]*,COPY,' stdout)" 'preloaded: none
given -o out.s COPY -lineinfo
/**/	.loc	1 23 5
	.local .b8 x;
/**/.file 1 "a.c"
given -o out.s plain.s -g
ret;
given -o out.s plain.s
ret;'
    lacks lines.s '/**/'
}

test_a_toolchains_settings_for_the_device_yield_to_the_users() {
    served_toolchain
    echo 'emulated_env: {POOL: none}' >>site/toolchains/plain.yaml
    script_case a "good=echo \"pool=\$POOL.\"; $on_device"
    run 0
    holds run/logs/0.log "pool=."
    run 0 --emulate
    holds run/logs/0.log "pool=none."
    POOL=mine run 0 --emulate
    holds run/logs/0.log "pool=mine."
}

# refuses SETTING TEXT: exec names that variable alone, and says what it may be.
refuses() {
    exits 2 env "OFFCHECK_$1" "$harness" exec --root site --toolchain plain --emulate -- true
    holds stderr "$2"
    same "$(grep -o 'OFFCHECK_[A-Z_]*' stderr)" "OFFCHECK_${1%=*}"
}

test_a_bad_variable_of_the_device_is_named() {
    served_toolchain
    refuses DEVICE_CHECKS=0 "=0: it takes all, hints or none"
    refuses DEVICES=65 "to 64"
    refuses DEVICES=0 "1 to 64"
    refuses DEVICE_HMM=yes "0 to 1"
    refuses DEVICE_TRACE=2 "0 to 1"
    refuses DEVICE_ARCH=h100 "it takes sm_"
    refuses DEVICE_LAUNCH_COUNT=nowhere "eight bytes"
    served_amd_toolchain
    refuses DEVICE_TURN=0 "1 to 999"
    refuses DEVICE_CHECKS=off "all, hints or none"
}
