# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Toolchains from modules, prefixes and containers; untried ones; --detect; the three MPIs.

# program PATH LINE...: a shell script.
program() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

# own_toolchain LINE...: the toolchain `plain`, whose compiler is called sitecc.
own_toolchain() {
    printf '%s\n' 'family: test' 'device: host' 'compilers: {c: sitecc}' 'models: {openmp: []}' \
        'tools: {mpicc: null, gold: null, lld: null, cmake: null}' "$@" | put toolchains/plain.yaml
}

# Case t/a prints its environment, and does not build unless MARK is defined. $1 is its launcher.
env_case() {
    put cases/t/a/main.c <<'END'
#include <stdio.h>
int main(int argc, char **argv, char **env) { while (*env) puts(*env++); return MARK; }
END
    put cases/t/a/case.yaml <<END
{title: T, model: none, build: [{program: app, sources: [main.c]}], run: {launcher: [${1:-}]}}
END
}

# The log of the run's last step.
ran_with() { cat "run/logs/$(find run/logs -name '*.log' -printf '%f\n' | sort -n | tail -n 1)"; }

fact() { jq -r ".toolchains[0].$1" run/results.json; }

# An Open MPI 4 in folder $1 that starts one rank, and tells it that it was this one.
pretend_mpirun() {
    program "$1/mpirun" '[ "$1" != --version ] || exec echo "mpirun (Open MPI) 4.9.9"' \
        'while [ $# -gt 1 ]; do shift; done' 'LAUNCHED_BY=site exec "$1"'
}

# The module site/1, which brings sitecc and an mpirun. They work only without $STRAY.
site_module() {
    [ -e /etc/profile.d/lmod.sh ] || skip "there is no lmod"
    program opt/bin/sitecc '[ -z "${STRAY+set}" ] || exit 1' 'exec cc -DMARK=0 "$@"'
    pretend_mpirun opt/bin
    mkdir -p modules/site
    cat >modules/site/1.lua <<END
prepend_path("PATH", "$PWD/opt/bin")
prepend_path("LD_LIBRARY_PATH", "$PWD/opt/lib")
setenv("FROM_MODULE", "it's \"two\" words")
unsetenv("STRAY")
unsetenv("CUDA_VISIBLE_DEVICES")
END
    export MODULEPATH=$PWD/modules STRAY=1 LD_LIBRARY_PATH=/inherited HOME=$PWD
    own_toolchain 'modules: [site]'
}

test_real_a_module_reaches_builds_probes_launchers_and_runs() {
    site_module
    env_case '$mpirun'
    run 0
    ran_with >seen
    holds seen "FROM_MODULE=it's \"two\" words"
    holds seen "LD_LIBRARY_PATH=$PWD/opt/lib:/inherited"
    holds seen LAUNCHED_BY=site
    holds seen CUDA_VISIBLE_DEVICES=
    lacks seen STRAY
    same "$(fact version) $(fact tools.mpi) $(fact modules)" "$(cc -dumpfullversion) 4.9.9 site/1"
    same "$(fact 'libraries | has("libc.so.6")')" true
    lacks run/journal.jsonl _ModuleTable

    # A case may set again what the module removes.
    sed -i 's/run: {/&env: {STRAY: again}, /' site/cases/t/a/case.yaml
    run 0
    ran_with >seen
    holds seen STRAY=again
}

test_real_a_module_changes_no_other_toolchain() {
    site_module
    echo '{extends: plain, modules: [], compilers: {c: cc}}' | put toolchains/second.yaml
    model=none script_case a 'x=[ "${FROM_MODULE:+module}${STRAY:+stray}" = stray ]'
    run 1 --toolchain second
    same "$(cell plain/how=x verdict) $(cell second/how=x verdict)" "fail pass"
}

test_real_modules_that_cannot_be_used() {
    site_module
    env_case
    exits 2 offcheck bundle "${site[@]}" --out bundle
    holds stderr "cannot be bundled, as its programs run under this machine's modules"
    [ ! -e bundle ] || fail "a folder was left"

    own_toolchain 'modules: [site, nothing/9]'
    run 2
    holds stderr "cannot load the module 'nothing/9'"
    rm opt/bin/sitecc
    own_toolchain 'modules: [site]'
    run 2
    holds stderr "sitecc is not on PATH with its modules loaded"
    own_toolchain 'modules: [--force]'
    run 2
    holds stderr "plain.yaml:6: '--force' is not a valid module name"
}

# sbatch is a stand-in that runs the job at once; slurm.sh has the real one.
test_real_a_job_loads_its_modules_itself() {
    site_module
    env_case
    program bin/sbatch 'SLURM_ARRAY_TASK_ID=1 sh job.sh >job.out 2>&1; echo 7'
    program bin/squeue
    program bin/scancel
    PATH=$PWD/bin:$PATH run 0 --slurm --shards 1
    verdicts pass
    same "$(fact modules)" site/1
}

test_a_prefix_is_the_only_place_to_look() {
    program opt/bin/sitecc 'exec cc -DMARK=0 "$@"'
    program bin/sitecc 'exit 1'
    pretend_mpirun opt/bin
    mkdir opt/lib64
    export PATH=$PWD/bin:$PATH
    own_toolchain "prefix: $PWD/opt"
    env_case '$mpirun'
    run 0
    ran_with >seen
    holds seen LAUNCHED_BY=site
    grep -qE "^LD_LIBRARY_PATH=(.*:)?$PWD/opt/lib64$" seen || fail "the prefix's libraries are not searched"
    same "$(fact compiler)" "$PWD/opt/bin/sitecc"

    own_toolchain "prefix: $PWD/empty"
    run 2
    holds stderr "its prefix has no compiler: there is no $PWD/empty/bin/sitecc"
    own_toolchain "prefix: opt"
    run 2
    holds stderr "plain.yaml:6: 'prefix' must be an absolute path"
}

test_a_prefix_with_extends_never_falls_back() {
    put toolchains/mine.yaml <<<"{extends: gcc-14-nvptx, prefix: $PWD/opt}"
    local ask=(offcheck toolchains --root site --toolchain mine --json)
    exits 0 "${ask[@]}"
    same "$(jq -r '.toolchains[0].reason' stdout)" "its prefix has no compiler: there is no $PWD/opt/bin/gcc-14"
    program opt/bin/gcc 'echo 13.1.0'
    exits 0 "${ask[@]}"
    holds stdout "$PWD/opt/bin/gcc is version 13.1.0, not 14"
    program opt/bin/gcc 'echo 14.9.0'
    exits 0 "${ask[@]}"
    same "$(jq -r '.toolchains[0] | "\(.compiler) \(.version)"' stdout)" "$PWD/opt/bin/gcc 14.9.0"
}

test_slow_a_prefix_can_be_bundled() {
    program opt/bin/sitecc "exec cc -DMARK='mark()' -include $PWD/opt/mark.h \"\$@\" -L$PWD/opt/lib -lmark"
    mkdir opt/lib
    echo 'int mark(void);' >opt/mark.h
    cc -shared -fPIC -x c - -o opt/lib/libmark.so <<<'int mark(void) { return 0; }'
    own_toolchain "prefix: $PWD/opt"
    env_case
    XZ_OPT=-0 exits 0 "$top/build/offcheck" bundle "${site[@]}" --out bundle
    rm -r opt
    exits 0 bundle/run.sh --out run
    verdicts pass
}

test_a_launcher_on_the_toolchains_path_starts_the_ranks() {
    pretend_mpirun opt/bin
    program opt/bin/sitecc 'exec cc -DMARK=0 "$@"'
    own_toolchain "path: [$PWD/opt/bin]"
    env_case '$mpirun'
    run 0
    ran_with >seen
    holds seen LAUNCHED_BY=site
}

test_a_container_command_goes_before_every_step() {
    program opt/bin/sitecc '[ "$INSIDE" ] && exec cc -DMARK=0 "$@"'
    pretend_mpirun opt/bin
    program enter 'echo "INFO: entering" >&2' "export INSIDE=\$1 PATH=$PWD/opt/bin:\$PATH" \
        'export LC_ALL=POSIX LD_LIBRARY_PATH=/driver' 'shift; exec "$@"'
    own_toolchain "container: [$PWD/enter, an image]" "library_path: [$PWD/opt]"
    env_case '$mpirun'
    run 0
    ran_with >seen
    local line
    for line in "INSIDE=an image" LC_ALL=C LAUNCHED_BY=site "LD_LIBRARY_PATH=/driver:$PWD/opt"; do
        grep -qxF "$line" seen || fail "the program did not see $line"
    done
    same "$(fact container)" "$PWD/enter 'an image'"
    same "$(fact 'libraries | has("libc.so.6")')" true
    exits 2 offcheck bundle "${site[@]}" --out bundle
    holds stderr "cannot be bundled, as its programs run in a container"
}

test_a_container_takes_a_compiler_with_an_equals_sign_in_its_path() {
    program arch=zen/bin/sitecc '[ "$LC_ALL" = C ] && exec cc -DMARK=0 "$@"'
    own_toolchain "container: [env, LC_ALL=POSIX]" "prefix: $PWD/arch=zen"
    env_case
    run 0
    verdicts pass
}

test_containers_that_cannot_be_used() {
    env_case
    program broken 'echo "FATAL: no such image"; exit 3'
    local pair
    for pair in "$PWD/broken=exit status 3: FATAL: no such image" "$PWD/none=could not start" \
        "env, -i=must pass environment variables through" "env, -C, /=must start in the caller's working folder" \
        "env=sitecc is not on PATH in its container"; do
        own_toolchain "container: [${pair%%=*}]"
        run 2
        holds stderr "${pair#*=}"
    done
}

test_real_a_compiler_that_exists_only_in_a_container() {
    bwrap --dev-bind / / true 2>/dev/null || skip "bwrap is absent, or not allowed here"
    program image/bin/sitecc 'exec cc -DMARK=0 "$@"'
    mkdir opt hidden
    own_toolchain "prefix: $PWD/opt" \
        "container: bwrap --dev-bind / / --bind $PWD/image $PWD/opt --tmpfs $PWD/hidden"
    env_case
    run 0
    verdicts pass
    same "$(fact compiler)" "$PWD/opt/bin/sitecc"

    # Every cell would fail there, through no fault of the compiler.
    exits 2 offcheck run "${site[@]}" --out hidden/run
    holds stderr "mount $PWD/hidden writable"
    same "$(ls -A hidden)" ""
}

# Sets PATH to ./bin, with only what a C compiler needs, and the cache to an empty one.
bare_machine() {
    local name
    mkdir -p bin
    for name in as ld sh env cat grep jq rm tail ls dirname mkdir chmod sed find sort wc cp ln; do
        ln -s "$(command -v $name)" bin/
    done
    real_cc=$(command -v cc)
    export PATH=$PWD/bin OFFCHECK_CACHE=$PWD/cache
}

# vendor NAME VERSION_TEXT [LINE]: a compiler that takes any flags, and notes them in ./calls.
vendor() {
    program "bin/$1" "echo \"$1 \$*\" >>$PWD/calls" \
        "case \$* in *version*) echo '$2'; exit ;; esac" "${3:-}" \
        'for word; do shift; case $word in -[cIo]* | [!-]*.[co] | trial | app | lib*.so) set -- "$@" "$word" ;; esac; done' \
        "exec $real_cc \"\$@\""
}

smallest_case() {
    put cases/t/a/main.c <<<'int puts(const char *); int main(void) { return !puts("offcheck: device=1"); }'
    put cases/t/a/case.yaml <<<'{title: T, model: openmp, build: [{program: app, sources: [main.c]}]}'
}

unasked() {
    rm -rf run
    exits "$1" offcheck run --root site --case 't/*' --out run
}

used() { same "$(jq -r '[.toolchains[].name] | join(" ")' run/results.json)" "$1"; }

test_vendors_files_start_nothing_on_an_ordinary_machine() {
    bare_machine
    smallest_case
    vendor sitecc 1.0
    own_toolchain
    vendor cc "cc (GCC) 12.2.0"
    vendor icc "icc (ICC) 19.1.0"
    vendor clang 99.1.0
    unasked 0
    used plain
    lacks stderr untried
    # The toolchains for one release of clang ask for its version, and no more.
    same "$(grep -v ^sitecc calls | sort -u)" "clang -dumpversion"

    CRAY_ACCEL_TARGET=nvidia80 toolchain=cray-nvptx run 2
    holds stderr "does not print its version in the expected form"
    vendor cc "Cray clang version 17.0.1  (5ec9)"
    CRAY_ACCEL_TARGET=amd_gfx90a unasked 0
    used "cray-amdgcn plain"
}

test_an_untried_toolchain_says_so() {
    bare_machine
    smallest_case
    vendor nvc 24.5
    exits 0 offcheck toolchains
    grep -q '^nvhpc  *here  *(untried) nvhpc 24.5' stdout || fail "nvhpc is not marked"
    exits 0 offcheck toolchains --json
    same "$(jq -c '[.toolchains[] | select(.name | test("^(nvhpc|ibm-xl|gcc-14-nvptx)$")) | .untried]' stdout)" \
        "[false,true,true]"
    toolchain=nvhpc run 0 --arch sm_90
    holds stderr "nvhpc is untried"
    holds calls "nvc -mp=gpu -gpu=cc90"
    same "$(fact untried)" true

    put toolchains/nvhpc.yaml <<<'{extends: nvhpc, untried: false}'
    toolchain=nvhpc run 0
    lacks stderr untried
    same "$(fact untried)" false
}

listed() { grep -oP '^\S+(?= +(here|absent) )' stdout; }

test_absent_untried_toolchains_are_listed_only_on_request() {
    bare_machine
    vendor nvc 24.5
    vendor icx "Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4" 'echo "icx: error: no licence"; exit 1'
    exits 0 offcheck toolchains --json
    jq -r '.toolchains[].name' stdout >all
    jq -r '.toolchains[] | select((.untried | not) or .name == "nvhpc" or .name == "intel-icx").name' stdout >shown
    exits 0 offcheck toolchains
    same "$(listed)" "$(<shown)"
    holds stdout "no licence"
    holds stdout "Add --all to list $(($(grep -c . all) - $(grep -c . shown))) more"
    exits 0 offcheck toolchains --all
    same "$(listed)" "$(<all)"
    lacks stdout --all
    exits 0 offcheck toolchains --toolchain ibm-xl
    holds stdout "xlc_r is not on PATH"
}

test_vendors_get_the_flags_that_they_need() {
    bare_machine
    put cases/t/a/main.c <<<'int main(void) { return 0; }'
    put cases/t/a/part.f90 <<<'end'
    put cases/t/a/case.yaml <<<'{title: T, model: openmp, run: {kernels: 0}, build: [{library: c, kind: shared, sources: main.c},
        {library: fortran, kind: object, sources: part.f90}, {program: app, sources: main.c}]}'
    vendor cc "Cray clang version 17.0.1"
    vendor ftn "Cray Fortran : Version 17.0.1" exit
    CRAY_ACCEL_TARGET=nvidia80 toolchain=cray-nvptx run 0
    holds calls "ftn -hnoacc -fopenmp"
    same "$(grep -c noacc calls)" 1

    vendor icx "Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4"
    vendor ifx "ifx (IFX) 2025.0.4" exit
    toolchain=intel-icx run 0
    holds calls "icx -fiopenmp -fopenmp-targets=spir64 -shared -fPIC"

    put toolchains/slip.yaml <<<'{extends: intel-icx, language_flags: {f90: -O2}}'
    toolchain=slip run 2
    holds stderr "slip.yaml:1"
}

test_nvhpcs_own_architectures_are_kept() {
    standin cuda
    bare_machine
    smallest_case
    vendor nvc 24.5
    local row flag gpu arch
    for row in "-gpu=cc80 80 sm_80" "-gpu=managed,cc80,cc90 80 sm_80" "-gpu=cc80,cc90 90 sm_90" "-gpu=sm_86 89 sm_86"; do
        read -r flag gpu arch <<<"$row"
        put toolchains/ours.yaml <<<"{extends: nvhpc, flags: '$flag'}"
        STANDIN_GPUS=$gpu toolchain=ours run 0
        same "$(cell ours verdict) $(cell ours arch)" "pass $arch"
    done
    lacks calls "-mp=gpu -gpu="
}

test_an_untried_toolchain_that_does_not_build_runs_only_by_name() {
    bare_machine
    smallest_case
    vendor sitecc 1.0
    own_toolchain
    vendor clang 99.1.0 'echo "clang: error: something new"; exit 1'
    vendor flang 99.1.0
    unasked 0
    used plain
    holds stderr "the untried toolchain llvm-nvptx is left out"
    holds stderr "clang: error: something new"
    toolchain=llvm-nvptx run 1
    verdicts fail
}

test_a_device_with_no_probe_is_never_a_pass() {
    bare_machine
    smallest_case
    vendor icx "Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4 (2025.0.4.20241205)"
    toolchain=intel-icx run 0
    verdicts no-device
    holds run/results.json "cannot probe this kind of device"
    toolchain=intel-icx run 3 --require-device
}

# No Xeon Phi compiler is to be had. This checks that the file's words fit the case's sources, with
# GCC in its place, and that the diagnostics read what users reported.
test_the_phi_file_fits_its_case() {
    mkdir include
    echo 'static int _Offload_get_device_number(void) { return -1; }' >include/offload.h
    program bin/icc '[ "$2" != --version ] || exec echo "icc (ICC) 13.1.3 20130607"' \
        'for word; do shift; case $word in -openmp) word=-fopenmp ;; -offload-*) continue ;; esac' \
        'set -- "$@" "$word"; done' "exec cc -I$PWD/include \"\$@\""
    : >include/omp.h
    program bin/xiar '[ "$1" = -qoffload-build ] && shift && exec ar "$@"'
    export PATH=$PWD/bin:$PATH
    local command=(offcheck run --toolchain intel-13-phi --case linking/host-only-global --out run)
    exits 0 "${command[@]}"
    same "$(cell device-archive,undefined=default verdict)" no-device
    same "$(cell host-archive,undefined=default verdict)" unconfirmed

    cat >>include/offload.h <<'END'
#include <stdio.h>
#include <stdlib.h>
__attribute__((weak)) extern int has_device_copy;
__attribute__((constructor)) static void load(void) {
    if (&has_device_copy) return;
    puts("On the sink, dlopen() returned NULL. The result of dlerror() is \"/tmp/x: undefined symbol: table_size\"");
    puts("offload error: cannot load library to the device 0 (error code 20)");
    exit(1);
}
END
    sed -i '$i case $* in *-fopenmp*table.c*) set -- -Dtable_size="has_device_copy, table_size" "$@" ;; esac' bin/icc
    rm -r run
    exits 0 "${command[@]}"
    same "$(cell host-archive,undefined=default verdict)" known
}

# A GCC 15 that builds for nvptx only, in a folder whose name needs quoting.
detectable() {
    bare_machine
    vendor gcc-15 15.1.0 'case $* in *amdgcn*) echo "lto-wrapper: fatal error: could not find accel/amdgcn-amdhsa/mkoffload"; exit 1 ;; esac'
    odd="$PWD/a \"#b\$c"
    mkdir "$odd"
    cp bin/gcc-15 "$odd/gcc-15"
    cp bin/gcc-15 "$odd/gfortran-15"
    ln -s gcc-15 "$odd/gcc"
    rm bin/gcc-15
    vendor gcc-4.8 4.8.5
    vendor clang 99.1.0 'echo "clang: error: something new"; exit 1'
    export PATH=$PATH:$odd
}

test_detect_writes_files_that_work() {
    detectable
    exits 0 offcheck toolchains --detect
    holds stdout "would be gcc-15.1.0-nvptx"
    holds stdout "Nothing was written"
    holds stdout "cannot offload to amdgcn"
    holds stdout "it is the same as $odd/gcc-15"
    holds stdout "offcheck has no toolchain file for its version, 4.8.5"
    holds stdout "clang: error: something new"

    smallest_case
    exits 0 offcheck toolchains --detect --out site --arch sm_90
    same "$(ls site/toolchains)" gcc-15.1.0-nvptx.yaml
    holds site/toolchains/gcc-15.1.0-nvptx.yaml gfortran-15
    PATH=$PWD/bin toolchain=gcc-15.1.0-nvptx run 0
    same "$(fact compiler) $(fact arch) $(cell nvptx verdict)" "$odd/gcc-15 sm_90 no-device"
}

test_detect_overwrites_nothing() {
    detectable
    local file=site/toolchains/gcc-15.1.0-nvptx.yaml
    put toolchains/gcc-15.1.0-nvptx.yaml <<<'{extends: gcc-14-nvptx}'
    exits 0 offcheck toolchains --detect --out site
    same "$(cat $file)" '{extends: gcc-14-nvptx}'
    echo 'flags: [-O1]' >>"${file%.yaml}-2.yaml"
    exits 0 offcheck toolchains --detect --out site --root site --json
    same "$(jq -c '[.detected[] | select(.name) | [.name, .written]]' stdout)" '[["gcc-15.1.0-nvptx-2",false]]'
    holds "${file%.yaml}-2.yaml" 'flags: [-O1]'

    exits 2 offcheck toolchains --detect --out $file
    holds stderr "is not a folder"
    exits 2 offcheck toolchains --out site
    holds stderr "only with --detect"
}

test_a_site_says_what_to_detect() {
    bare_machine
    vendor sitecc-3 3.1
    own_toolchain
    put toolchains/defaults/detect.yaml <<<'ours: {compilers: {c: sitecc}, like: {plain: "3"}}'
    exits 0 offcheck toolchains --detect --root site
    holds stdout "would be ours-3.1-host"
    put toolchains/defaults/detect.yaml <<<'ours: {compilers: {c: sitecc}, like: {plane: "3"}}'
    exits 2 offcheck toolchains --detect --root site
    holds stderr "detect.yaml:1: unknown toolchain 'plane'"
}

test_a_sites_own_mpirun_holds_for_every_mpi() {
    program bin/mpirun 'printf "HYDRA build details:\n    Version:    4.0.2\n"'
    export PATH=$PWD/bin:$PATH
    put toolchains/plain.yaml <<<'{family: test, device: none, compilers: {c: cc}, tools: {mpicc: null}}'
    put toolchains/defaults/all.yaml <<<'tools: {mpi: {variables: {mpirun: [env, OURS=1]}}}'
    model=none run_extra='launcher: $mpirun' script_case a 'x=[ "$OURS" ]'
    model=none case_extra='requires: {tools: openmpi}' script_case b x=true
    run 0
    verdicts "pass skip"
    same "$(fact tools.mpi) $(fact tools.mpich) $(fact tools.openmpi)" "4.0.2 4.0.2 null"
}

# runtime NAME: sets it up, and prints its folder.
runtime() { "$top/build/offcheck" setup --yes "$1" 2>&1 | sed -n 's/.* is ready: //p'; }

# The system's compiler, with OpenMP on the host.
host_openmp() {
    command -v micromamba >/dev/null || skip "there is no micromamba"
    put toolchains/plain.yaml <<END
{family: test, device: none, compilers: {c: cc}, models: {openmp: [-fopenmp]}, path: [${1:-}]}
END
}

# under RUNTIME VERSIONS: real ranks of that MPI add up their results, and one's crash is told.
under() {
    host_openmp "\"\${$1}/bin\""
    [ -d "$(runtime "$1")" ] || fail "$1 was not set up"
    model=none run_extra='launcher: $mpirun -n 1' script_case a 'x=kill -SEGV $$'
    expect "stage: run, signal: SIGSEGV"
    run 0 --case mpi/ranks
    verdicts "no-device no-device skip skip known"
    same "$(fact 'tools | [.mpi, .openmpi] | map(.[:1]) | tojson')" "$2"
}

test_real_open_mpi_5_launches() {
    under openmpi-5 '["5","5"]'
}

test_real_mpich_launches() {
    under mpich '["5",null]'
}

test_real_three_mpis_side_by_side() {
    host_openmp
    [[ $(mpirun --version 2>&1) == *"(Open MPI) 4."* ]] || skip "Open MPI 4 is not on PATH"
    local name
    for name in openmpi-5 mpich; do
        same "$(find "$(runtime $name)/lib" -name 'libgomp*')" ""
    done
    exits 0 offcheck run --root site --toolchain plain --case 'launchers/*' --out run
    verdicts "no-device no-device no-device"
    same "$(cat run/logs/* | grep -c 'offcheck: device=0 rank=[01]/2')" 6
}

# The job has two nodes, and both ways to the other one only note that they were tried.
test_real_ranks_stay_on_this_node_inside_a_slurm_job() {
    local tool nodes path
    for tool in srun ssh; do
        program bin/$tool '[ "$1" != --version ] || exec echo slurm 22.05.8' "echo $tool >>$PWD/tried; exit 1"
    done
    nodes=$(uname -n),127.0.0.2
    export PATH=$PWD/bin:$PATH SLURM_JOB{,_}ID=7 SLURM_{,JOB_}NODELIST="$nodes" SLURM_NNODES=2 \
        SLURM_{TASKS,JOB_CPUS}_PER_NODE='1(x2)'
    for path in '' openmpi-5 mpich; do
        host_openmp "${path:+\"\${$path\}/bin\"}"
        [[ -z $path || -d $(runtime $path) ]] || fail "$path was not set up"
        model=none run_extra='launcher: $mpirun -n 2' script_case a 'x=[ "$OMPI_COMM_WORLD_LOCAL_SIZE$MPI_LOCALNRANKS" = 2 ]'
        run 0
        verdicts pass
    done
    [ ! -e tried ] || fail "a launcher used $(xargs <tried)"
}

test_real_a_bundle_skips_the_launchers_it_cannot_carry() {
    host_openmp '"${mpich}/bin"'
    [ -d "$(runtime mpich)" ] || fail "mpich was not set up"
    env_case '$mpirun'
    echo '{extends: plain, flags: -DMARK=0}' | put toolchains/marked.yaml
    XZ_OPT=-0 exits 0 "$top/build/offcheck" bundle --root site --toolchain marked --out bundle \
        --case 't/*' --case 'launchers/*'
    exits 2 bundle/run.sh --out run
    holds run/results.json "a bundle can carry only the launcher of Open MPI 4"
    holds run/results.json "belongs to a separately installed runtime, which a bundle cannot carry"
}
