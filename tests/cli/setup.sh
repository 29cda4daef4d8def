# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# run.sh, and setting up toolchains and runtimes.

# A micromamba that makes half of a package, and the rest unless the file `stall` exists.
slow_fetcher() {
    mkdir bin
    cat >bin/micromamba <<END
#!/bin/sh
while [ "\$1" != --prefix ]; do shift; done
mkdir -p "\$2/conda-meta" "\$2/lib"
echo \$\$ >>$PWD/pids
while [ -e $PWD/stall ]; do sleep 0.05; done
touch "\$2/conda-meta/thing-1.2-0.json" "\$2/lib/libthing.so"
END
    chmod +x bin/micromamba
    export PATH=$PWD/bin:$PATH OFFCHECK_CACHE=$PWD/cache
    put runtimes/thing.yaml <<<'{title: a thing, setup: {conda: [thing=1.2]}}'
    script_case a "good=$on_device"
    run_extra='env: {A: $thing}' script_case b "x=[ -e \$A/lib/libthing.so ] && $on_device"
}

test_an_interrupted_setup_never_counts() {
    slow_fetcher
    local signal
    for signal in TERM KILL; do
        touch stall
        rm -f pids
        "$harness" setup thing --root site 2>stderr &
        eventually test -s pids
        kill -$signal $!
        [ $signal = TERM ] || kill -KILL -- "-$(cut -d' ' -f5 "/proc/$(cat pids)/stat")"
        exits $((128 + $(kill -l $signal))) wait $!
        eventually gone pids
        run 0
        verdicts "pass skip"
    done
    rm stall
    exits 0 offcheck setup thing --root site
    run 0
    verdicts "pass pass"
    same "$(jq -r '.toolchains[0].packages["thing/thing"]' run/results.json)" 1.2
}

test_two_setups_at_once_fetch_once() {
    slow_fetcher
    touch stall
    "$harness" setup thing --root site 2>first &
    local first=$!
    eventually test -s pids
    "$harness" setup thing --root site 2>second &
    eventually grep -q "waiting for another" second
    rm stall
    wait $first
    wait $!
    same "$(wc -l <pids)" 1
}

test_a_terminal_is_asked_first() {
    slow_fetcher
    export SHELL=/bin/sh
    exits 2 script -qec "'$harness' setup thing --root site" /dev/null <<<n
    holds stdout "thing, from conda-forge: thing=1.2"
    [ ! -e pids ] || fail "it was fetched"
    exits 0 script -qec "'$harness' setup thing --root site" /dev/null <<<y
}

test_run_sh_sets_up_from_any_folder() {
    slow_fetcher
    # With no mpirun, run.sh would install Open MPI.
    ln -s /bin/false bin/mpirun
    echo 'runtimes: [thing]' >>site/toolchains/plain.yaml
    local command=("$top/run.sh" --root site --toolchain plain --case 't/*' --out run)
    exits 0 "${command[@]}" --no-install
    verdicts "pass skip"
    rm -r run
    exits 0 "${command[@]}"
    verdicts "pass pass"
    holds stderr "setting up"
    lacks stdout "setting up"
}

test_no_install_prints_the_packages() {
    [ ! -e "$top/build/conda.mk" ] || skip "this build takes its libraries from conda-forge"
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$PWD exits 2 "$top/run.sh" --no-install list
    holds stderr "apt-get install libglib2.0-dev libyaml-dev libxml2-dev libjansson-dev libelf-dev"
    holds stderr "dnf install glib2-devel"
    holds stderr "conda install"
    same "$(cat stdout)" ""
}

test_real_a_debian_package_is_unpacked_or_clearly_not() {
    command -v apt-get >/dev/null || [ -n "${OFFCHECK_MIRROR:-}" ] || skip "there is no apt, and no OFFCHECK_MIRROR"
    OFFCHECK_CACHE="$PWD/a cache" exits 2 offcheck setup libgomp-12
    holds stderr "no spaces"

    export OFFCHECK_CACHE=$PWD/cache
    exits 0 offcheck setup libgomp-12
    test -f "$(echo "$OFFCHECK_CACHE"/libgomp1-*/alone/lib/libgomp.so.1)"

    OFFCHECK_MIRROR=file:///nowhere exits 2 offcheck setup libomp-14
    holds stderr "OFFCHECK_MIRROR"
    same "$(find "$OFFCHECK_CACHE" -name 'libomp*' -type d)" ""
}

test_real_packages_that_debian_has_dropped_cannot_be_set_up() {
    export OFFCHECK_CACHE=$PWD/cache
    put toolchains/gone.yaml <<END
family: gcc
device: nvptx
compilers: {c: gcc-3}
models: {openmp: [-fopenmp]}
setup: {debian: bookworm, packages: [gcc-3-offload-nvptx]}
END
    exits 2 offcheck run --setup --yes --root site --toolchain gone
    holds stderr "cannot be set up: Debian bookworm does not offer all of its packages"
    holds stderr "gcc-3-offload-nvptx"
    lacks stderr "run 'offcheck setup gone'"
}
