# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# offcheck exec, and doctor --toolchain.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

script() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

# The toolchain `plain`, in the prefix ./opt. Its programs need libouter, which needs libinner.
# Its libtinfo would stop bash. The arguments are more lines for its file.
site_toolchain() {
    export OFFCHECK_CACHE=$PWD/cache
    script opt/bin/sitecc "exec cc -DANSWER=7 -L$PWD/opt/lib \"\$@\""
    mkdir opt/lib
    echo 'int inner(void) { return 0; }' | cc -x c -shared -fPIC - -o opt/lib/libinner.so
    echo 'int inner(void); int outer(void) { return inner(); }' |
        cc -x c -shared -fPIC - -Lopt/lib -linner -o opt/lib/libouter.so
    echo broken >opt/lib/libtinfo.so.6
    echo 'int outer(void); int main(void) { return outer() + ANSWER; }' >main.c
    printf '%s\n' 'family: test' 'device: host' 'compilers: {c: sitecc}' "prefix: $PWD/opt" \
        'models: {openmp: [-DONE, -DTWO]}' "run_env: {ODD: 'it''s \"[\$\$x]\" {'}" \
        'tools: {mpicc: null, mpi: null, openmpi: null, mpich: null, gold: null, lld: null, cmake: null}' \
        "$@" | put toolchains/plain.yaml
}

under() { offcheck exec --root site --toolchain plain "$@"; }

test_a_command_is_started_as_a_shell_would() {
    site_toolchain
    exits 0 under -- printf '<%s>' '' -- -j4 'a b'
    same "$(<stdout)" '<><--><-j4><a b>'
    same "$(echo typed | under -- cat)" typed
    exits 42 under -- sh -c 'exit 42'
    exits 143 under -- sh -c 'kill $$; sleep 9'
    exits 141 under -- sh -c 'kill -PIPE $$'
    exits 127 under -- no-such-program
    holds stderr "cannot start no-such-program"
    exits 126 under -- ./main.c

    exits 2 under
    exits 2 under --print sh -- true
    exits 2 under --print fish
    exits 2 offcheck exec -- true
    holds stderr "give exactly one --toolchain"
    exits 2 under --emulate -- true
    holds stderr "software device"
    OFFCHECK_CACHE="$PWD/a cache" exits 2 under -- true
    holds stderr "one plain word"
}

test_runtimes_reach_programs_and_not_the_machines_tools() {
    site_toolchain
    FC=stale LC_ALL=C.UTF-8 exits 0 under -- bash -c 'echo "$OFFCHECK_OPENMP_FLAGS|${OFFCHECK_OPENACC_FLAGS-none}|${FC-none}|$LC_ALL"'
    same "$(<stdout)" '-DONE -DTWO|none|none|C.UTF-8'
    exits 7 under -- sh -c 'make -s main LDLIBS=-louter && ./main'
    # sitecc starts cc, which is also a name of its own script.
    exits 7 under -- sh -c 'cc main.c -louter && ./a.out'
    exits 0 under -- cc -v
}

test_the_printed_environment_outlives_offcheck() {
    site_toolchain
    under --print sh >env.sh
    exits 7 env -i PATH=/usr/bin:/bin LD_LIBRARY_PATH=/mine sh -c \
        '. ./env.sh; echo "$ODD ${LD_LIBRARY_PATH%%:*}"; $CC main.c -louter && ./a.out'
    same "$(<stdout)" "it's \"[\$x]\" { /mine"
}

test_real_the_printed_module_loads_and_unloads() {
    [ -e /etc/profile.d/lmod.sh ] || skip "there is no lmod"
    site_toolchain
    mkdir modules
    under --print module >modules/plain
    exits 0 env -i PATH=/usr/bin:/bin HOME="$PWD" MODULEPATH="$PWD/modules" bash -c \
        '. /usr/share/lmod/lmod/init/bash; module load plain; $CC main.c -louter && ./a.out
        echo "$? $ODD"; module unload plain; echo "$PATH ${CC-}${LD_LIBRARY_PATH-}"'
    same "$(<stdout)" "7 it's \"[\$x]\" {"$'\n/usr/bin:/bin '
}

test_real_modules_and_containers() {
    [ -e /etc/profile.d/lmod.sh ] || skip "there is no lmod"
    site_toolchain 'modules: [site]'
    mkdir modules
    printf '%s\n' "prepend_path('PATH', '$PWD/more')" "setenv('FROM', 'module')" "unsetenv('STRAY')" >modules/site.lua
    export MODULEPATH=$PWD/modules STRAY=1 HOME=$PWD
    script more/tool 'echo "$FROM ${STRAY-unset} ${INSIDE-}"'
    same "$(under -- tool)" "module unset "
    same "$(eval "$(under --print sh)" && tool)" "module unset "

    script enter 'INSIDE=yes exec "$@"'
    rm opt/lib/libtinfo.so.6
    echo "container: [$PWD/enter]" >>site/toolchains/plain.yaml
    exits 7 under -- sh -c 'tool; $CC main.c -louter && ./a.out'
    same "$(<stdout)" "module unset yes"
    exits 2 under --print sh
    holds stderr "runs in a container"
}

test_other_commands_see_the_machine_as_it_is_outside() {
    site_toolchain
    echo '{extends: plain, prefix: null, compilers: {c: cc}}' | put toolchains/host.yaml
    model=none script_case a 'x=[ -z "${CC-}" ] && ! command -v sitecc'
    exits 0 under -- "$harness" run --root site --toolchain host --case t/a --out run
    same "$(jq -r '.toolchains[0].compiler' run/results.json)" "$(command -v cc)"
}

test_doctor_takes_a_toolchains_launcher() {
    site_toolchain
    script opt/bin/siterun 'OMP_NUM_THREADS=3 exec "$@"'
    under -- cc main.c -louter -Wl,--no-as-needed -lgomp
    exits 1 offcheck doctor --json --launcher opt/bin/siterun -- ./a.out
    holds <(jq .findings stdout) libinner.so
    exits 1 offcheck doctor --root site --toolchain plain --json --launcher siterun -- ./a.out
    findings launcher-changes-variable
}

# GCC 14's programs need a newer glibc than Debian 12's, and its sysroot hides MPI.
test_real_cmake_finds_mpi_and_runs_what_it_built() {
    kernel_source
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(ranks C)
find_package(MPI REQUIRED)
try_run(status built ${CMAKE_BINARY_DIR} ${CMAKE_SOURCE_DIR}/k.c)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "try_run gave ${status}")
endif()
add_executable(ranks ranks.c)
separate_arguments(offload UNIX_COMMAND $ENV{OFFCHECK_OPENMP_FLAGS})
target_compile_options(ranks PRIVATE ${offload})
target_link_libraries(ranks MPI::MPI_C ${offload} -L/usr/lib/x86_64-linux-gnu)
END
    cat >ranks.c <<'END'
#include <mpi.h>
#include <stdio.h>
int main(void)
{
    int size = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
#pragma omp target map(size)
    size *= __GNUC__;
    printf("%d\n", size);
    return MPI_Finalize();
}
END
    exits 0 offcheck exec --toolchain gcc-14-nvptx -- sh -ec \
        'cmake -B build >&2; make -C build >&2; mpirun --oversubscribe -n 2 build/ranks'
    same "$(<stdout)" $'28\n28'
    exits 0 offcheck doctor --toolchain gcc-14-nvptx --json --launcher env -- build/ranks
}

# LLVM's libomptarget is such a library.
test_real_a_library_with_a_runpath_gets_the_libm_of_the_programs_glibc() {
    cat >wave.c <<<'double sin(double); double wave(double x) { return sin(x); }'
    cat >main.c <<'END'
#include <stdio.h>
double wave(double);
int main(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    for (int c; (c = getc(maps)) != EOF;)
        putchar(c);
    return wave(0);
}
END
    cc -shared -fPIC wave.c -lm -Wl,--enable-new-dtags,-rpath,/absent -o libwave.so
    exits 0 offcheck exec --toolchain gcc-14-nvptx -- cc main.c -L. -lwave "-Wl,-rpath,$PWD" -o app
    exits 0 ./app
    holds stdout /libm.so.6
    same "$(grep -o '/.*/lib[cm]\.so\.6$' stdout | xargs dirname | sort -u | wc -l)" 1
    exits 1 offcheck exec --toolchain gcc-14-nvptx -- cc main.c wave.c -o app
    holds stderr "undefined reference to"
}

test_real_fortran_gets_no_flag_that_flang_refuses() {
    exits 0 offcheck exec --toolchain gcc-14-nvptx -- sh -c 'cat "$(command -v "$FC")"'
    holds stdout " -I/usr/include"
    lacks stdout -idirafter
}

# noting_compiler VERSION: opt/bin/sitecc, as a program that notes each call in ./calls.
noting_compiler() {
    cc -x c - -o opt/bin/sitecc.new <<END
#include <stdio.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv)
{
    FILE *calls = fopen("$PWD/calls", "a");
    fprintf(calls, "%s\n", argv[argc - 1]);
    fclose(calls);
    if (!strcmp(argv[1], "--version"))
        return puts("sitecc $1") < 0;
    argv[0] = "cc";
    return access("$PWD/broken", F_OK) == 0 || execvp("cc", argv);
}
END
    cat opt/bin/sitecc.new >opt/bin/sitecc
}

# probes COMMAND...: whether the command had the compiler build the trial program.
probes() {
    : >calls
    exits 0 "$@"
    grep -qx trial calls && echo yes || echo no
}

test_toolchains_and_exec_remember_a_probe_and_run_does_not() {
    site_toolchain
    rm opt/lib/libtinfo.so.6
    local listing=(offcheck toolchains --json --root site --toolchain plain)
    noting_compiler 1.0
    touch broken
    same "$(probes "${listing[@]}")" yes
    rm broken
    same "$(probes "${listing[@]}")" yes
    mv stdout fresh
    same "$(probes "${listing[@]}")" no
    cmp stdout fresh
    same "$(probes under -- true)" no
    [ ! -s calls ] || fail "exec asked the compiler again"
    script_case a "good=$on_device"
    same "$(probes offcheck run --root site --toolchain plain --case 't/*' --out run)" yes

    # The compiler is written over in place, keeping its size and time.
    touch -r opt/bin/sitecc stamp
    noting_compiler 2.0
    touch -r stamp opt/bin/sitecc
    same "$(probes "${listing[@]}")" yes
    holds stdout '"2.0"'
    touch opt/bin/another-tool
    same "$(probes under -- true)" yes
    same "$(CPATH=/nowhere probes under -- true)" yes
    same "$(CPATH=/nowhere probes under -- true)" no
    truncate -s -1 cache/exec/probes/*
    same "$(CPATH=/nowhere probes under -- true)" yes

    script opt/bin/sitecc "for last; do :; done; echo \$last >>$PWD/calls" 'exec cc "$@"'
    same "$(probes under -- true)$(probes under -- true)" yesyes
}

test_options_after_the_first_word_are_the_commands() {
    site_toolchain
    local words=(-y --emulate --no-install --version --help -- --root)
    exits 0 under printf '%s ' "${words[@]}"
    same "$(<stdout)" "${words[*]} "
    exits 0 "$top/run.sh" exec --root site --no-install --toolchain plain printf '%s ' "${words[@]}"
    same "$(<stdout)" "${words[*]} "
    exits 2 offcheck exec true --toolchain plain
    holds stderr "put offcheck's options before 'true'"
    exits 2 offcheck exec --rot site --toolchain gcc-14-nvptx -- true
    same "$(<stderr)" "offcheck: unknown option --rot; did you mean '--root'?"
    exits 2 offcheck doctor ./absent --help
    holds stderr absent
}

test_run_sh_knows_which_options_take_a_value() {
    local listed
    listed=$(grep -oP '\^--\(\K[a-z|]+' "$top/run.sh" | tr '|' '\n' | sort)
    same "$listed" "$({ offcheck help exec && offcheck help doctor; } | grep -oP -e '--\K[a-z-]+(?==)' | sort -u)"
}
