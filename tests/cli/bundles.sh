# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Bundles. The plain harness goes into those that run in a bare root.

# Compressing well would take minutes.
export XZ_OPT=-0

some_cases=(--case=mpi/{ranks,prefix-runtime,dlsym-wrapper} --case=runtimes/{old-libgomp,old-libomp,two-libomps,libgomp-and-libomp}
    --case=linking/host-only-global --case=fortran/common-block --case=cmake/imported-target)

# in_bare_root COMMAND...: as nobody, with no network, in a Debian 13 that has a shell, tar and
# coreutils. It cannot see this machine's files, but for ./root/tmp.
in_bare_root() {
    unshare --net --mount sh -ec 'ip link set lo up; mount --rbind /dev root/dev; mount --rbind /sys root/sys
        mount -t proc proc root/proc; exec chroot --userspec=65534:65534 root env -i PATH=/usr/bin "$@"' sh "$@"
}

moved_bundle_gives_the_verdicts_of_a_direct_run() {
    needs_namespaces
    "$top/setup/debian.sh" "$PWD/root" files trixie dash tar coreutils libc6 libc-bin libacl1 libattr1 libcap2 \
        libgmp10 libselinux1 libpcre2-8-0 libssl3t64 libsystemd0 libzstd1 zlib1g
    mkdir -m 1777 root/{dev,proc,sys,tmp}
    chmod 755 root
    ln -s usr/bin usr/lib usr/lib64 root/

    exits 0 "$top/build/offcheck" run --toolchain "$1" "${some_cases[@]}" --out run
    exits 0 "$top/build/offcheck" bundle --toolchain "$1" "${some_cases[@]}" --out made
    mv made "root/tmp/a bundle"
    chmod -R a-wx,a+rX "root/tmp/a bundle"
    exits 0 in_bare_root sh "/tmp/a bundle/run.sh" --out /tmp/run
    same "$(outcomes root/tmp/run)" "$(outcomes run)"
    # A launcher that misses a part of PMIx names its help file.
    exits 1 grep -r 'help-p\w*.txt' root/tmp/run/logs
    same "$(find root/tmp -maxdepth 1 -name 'offcheck*')" ""
}

test_real_gcc_14_in_a_bare_root() {
    moved_bundle_gives_the_verdicts_of_a_direct_run gcc-14-nvptx

    # The bundle's libgomp finds its plugin, and then the software device that came along.
    exits 0 in_bare_root sh "/tmp/a bundle/run.sh" --emulate --out /tmp/emulated
    run_folder=root/tmp/emulated
    same "$(cell model=openacc,libgomp=own,path=runpath verdict)" emulated
}

test_real_clang_22_in_a_bare_root() {
    moved_bundle_gives_the_verdicts_of_a_direct_run clang-22-host
}

# Case t/a: a program that prints a witness. Axis `path` links it to a library in two ways.
program_case() {
    put cases/t/a/main.c <<<'int puts(const char *), helper(void); int main(void) { puts("offcheck: device=1"); return helper(); }'
    put cases/t/a/helper.c <<<'int helper(void) { return 0; }'
    mkdir outside
    cc -shared -fPIC site/cases/t/a/helper.c -o outside/libhelper.so
    put cases/t/a/case.yaml <<END
title: T
model: openmp
axes:
  how:
    own: {libraries: helper}
    outside: {flags: "-L$PWD/outside -lhelper -Wl,-rpath,$PWD/outside"}
    script: {libraries: helper, start: sh -c, up: ./}
build:
  - {library: helper, kind: shared, sources: helper.c}
  - {program: app, sources: main.c, libraries: "\${how.libraries}", link_flags: "\${how.flags}"}
run: {command: ["\${how.start}", "\${how.up}\$app"]}
END
}

test_slow_what_a_bundle_would_change_is_a_skip() {
    toolchain_for nvptx
    program_case
    exits 0 offcheck bundle "${site[@]}" --arch sm_86 --out bundle
    holds stdout "2 of them will be skipped"
    rm -r site outside
    exits 0 bundle/run.sh --out run
    verdicts "no-device skip skip"
    holds stdout "a bundle would change what it tests: it loads from $PWD/outside"
    exits 2 bundle/run.sh --out run
    exits 3 bundle/run.sh --out run --resume --require-device

    standin cuda
    rm -r run
    STANDIN_GPUS=89 SLURMD_NODENAME=gpu-node exits 0 bundle/run.sh --out run
    same "$(cell own verdict) $(cell own node) $(jq -r '.toolchains[0].built_on' run/results.json)" "pass gpu-node $(uname -n)"
    rm -r run
    STANDIN_GPUS=90 exits 2 bundle/run.sh --out run
    holds stdout "needs one made with --arch sm_90"

    truncate -s -1000 bundle/payload.tar.xz
    exits 3 bundle/run.sh --out other
    holds stderr damaged
}

test_a_bundle_overwrites_nothing() {
    script_case a "good=$on_device"
    mkdir theirs
    touch theirs/file
    exits 2 offcheck bundle "${site[@]}" --out theirs
    exits 2 offcheck bundle --out nowhere
    holds stderr usage
}

test_a_bundles_run_is_stopped_and_resumed_by_its_run_sh() {
    script_case a "good=while [ -e $PWD/stall ]; do echo \$\$ >$PWD/pids; sleep 0.05; done; $on_device"
    exits 0 "$top/build/offcheck" bundle "${site[@]}" --out bundle
    mkdir scratch
    touch stall
    TMPDIR=$PWD/scratch bundle/run.sh --out run >stdout 2>stderr &
    eventually test -s pids
    kill -USR1 $!
    exits 138 wait $!
    gone pids || fail "a process is left"
    same "$(jq .complete run/results.json)$(ls scratch)" false

    rm stall
    exits 2 offcheck run --resume --out run
    holds stderr "only that script can resume it"
    exits 0 bundle/run.sh --out run --resume
    verdicts pass
}

test_progress_names_no_step_that_ran_elsewhere() {
    toolchain_for host
    put cases/t/a/main.c <<<'int main(void) { return 0; }'
    put cases/t/a/case.yaml <<<'{title: Builds, model: none, build: [{program: app, sources: main.c}]}'
    exits 0 "$top/build/offcheck" bundle "${site[@]}" --out bundle
    exits 0 bundle/run.sh --out run
    same "$(grep 'steps]' stderr)" "[3/3 steps] run"
}
