# shellcheck shell=bash disable=SC2034
# What the command-line tests share. Each starts in an empty folder of its own.

set -eEuo pipefail
: "${top:?is set by tests/run.sh}" "${failures:?is set by tests/run.sh}"

# set -e misses a failure inside $(...) or <(...), whose empty output could then pass a check.
# So each is noted, and tests/run.sh fails the test. Status 141 only means that the reader had enough.
note_failure() { [ "$1" = 141 ] || echo "${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: exit status $1 from: $2" >>"$failures"; }
trap 'note_failure $? "$BASH_COMMAND"' ERR

harness=$top/build/offcheck-sanitized

# A sanitizer's finding must not look like one of offcheck's own exit statuses. The link order is
# not verified, as some tests put their own libraries first.
export ASAN_OPTIONS=exitcode=99:verify_asan_link_order=0 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export G_DEBUG=fatal-criticals G_SLICE=always-malloc
# No test may reach a real GPU. The stand-in drivers go by variables of their own.
export CUDA_VISIBLE_DEVICES='' ROCR_VISIBLE_DEVICES=''

fail() {
    echo "failed: $*" >>"$failures"
    tail -n 25 stdout stderr >&2 2>/dev/null || true
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# exits STATUS COMMAND...: runs it with its output in the files stdout and stderr.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" = "$wanted" ] || fail "exit status $status, not $wanted, from: $*"
}

offcheck() { "$harness" "$@"; }

# run STATUS [OPTION]...: runs the site's cases on its toolchain, into a fresh ./run.
run() {
    rm -rf run
    exits "$1" offcheck run --root site --toolchain "${toolchain:-plain}" --case 't/*' --out run "${@:2}"
}

# holds FILE TEXT. Every line would match an empty TEXT.
holds() { grep -qF -- "${2:?there is no text to look for}" "$1" || fail "$1 does not hold: $2"; }

# lacks PATH TEXT...: no TEXT is in that file, or in any file below that folder.
lacks() {
    local text status
    for text in "${@:2}"; do
        status=0
        grep -ralF -- "$text" "$1" >&2 || status=$?
        [ $status = 1 ] || fail "$1 cannot be read, or holds: $text"
        [[ $# = 2 || ! -p $1 ]] || fail "a pipe can be read only once"
    done
}

same() { [ "$1" = "$2" ] || fail "got '$1', not '$2'"; }

# cell ID_END FIELD: prints a field of the one cell of ./run whose id ends so.
cell() {
    jq -r --arg tail "$1" "[.cells[] | select(.id | endswith(\$tail))]
        | if length == 1 then .[0].$2 else error(\"\(length) cells end in \(\$tail)\") end" "${run_folder:-run}/results.json"
}

# verdicts WORDS: all of ./run's verdicts, in order.
verdicts() { same "$(jq -r '[.cells[].verdict] | join(" ")' run/results.json)" "$1"; }

# put PATH: writes standard input to a file of the site.
put() {
    mkdir -p "$(dirname "site/$1")"
    cat >"site/$1"
}

# toolchain_for DEVICE: the system's C compiler, as a toolchain that claims that kind of device.
toolchain_for() {
    put toolchains/plain.yaml <<END
family: test
device: $1
compilers: {c: cc}
models: {openmp: []}
arch: {default: sm_80, flags: [-DARCH=\$arch]}
tools: {cmake: null, openmpi: null, mpich: null, mpi: null, mpicc: null, gold: null, lld: null}
END
}

# script_case NAME LABEL=SCRIPT...: case t/NAME, whose axis `how` runs each shell script in turn.
# Lines in $case_extra and $run_extra are added to the case and to its run.
script_case() {
    local name=$1 pair labels=''
    shift
    [ -e site/toolchains/plain.yaml ] || toolchain_for host
    for pair in "$@"; do
        echo "${pair#*=}" | put "cases/t/$name/${pair%%=*}.sh"
        labels+="${pair%%=*}, "
    done
    put "cases/t/$name/case.yaml" <<END
title: Scripts
model: ${model:-openmp}
axes: {how: [${labels%, }]}
${case_extra:-}
run:
  command: [sh, \$how.sh]
  ${run_extra:-}
END
}

{
    on_device='echo offcheck: device=1'
    on_host='echo offcheck: device=0'
}

diagnostics() {
    put expected/diagnostics/t.yaml <<'END'
- {id: t-boom, pattern: '^boom', cause: It went boom., fix: Do not boom.}
- {id: t-bang, pattern: '^bang', cause: It went bang., fix: Do not bang.}
- {id: t-refused, pattern: '^refused', stage: load}
END
}

# expect FIELDS...: one expectation for t/* from each argument.
expect() {
    diagnostics
    printf -- "- {case: 't/*', %s}\n" "$@" | put expected/t.yaml
}

# standin cuda|hsa: builds that stand-in driver, and puts it on the library path.
standin() {
    local library=libcuda.so.1
    [ "$1" = cuda ] || library=libhsa-runtime64.so.1
    mkdir -p driver
    cc -shared -fPIC -D_GNU_SOURCE "$top/tests/standin/$1.c" -o "driver/$library"
    ln -sf $library "driver/${library%.1}"
    export LD_LIBRARY_PATH=$PWD/driver
    unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES
}

# gpu_site: the toolchain `plain`, on a node with the stand-in's GPUs.
gpu_site() {
    standin cuda
    toolchain_for nvptx
    export STANDIN_STATE=$PWD
}

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
    local _
    for _ in $(seq 1200); do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

# gone FILE: whether every process whose number is in FILE has ended.
gone() {
    local pid
    [ -s "$1" ] || fail "no process wrote to $1"
    while read -r pid; do
        [[ ! -e /proc/$pid || $(cut -d' ' -f3 "/proc/$pid/stat" 2>/dev/null) == Z ]] || return 1
    done <"$1"
}

# outcomes RUN: what must agree between two runs of the same cells.
outcomes() { jq -ec '.cells[] | [.id, .verdict, .stage, .diagnostics, .control, .separator]' "$1/results.json"; }

# The stored runs have one compiler's error that had no diagnostic when they were made, and has one now.
as_diagnosed_today() { sed 's/\(undeclared","fail","compile",\)\[\]/\1["compile-error"]/g'; }

# Five cases with known failures and a surprise. Each cell that runs adds its name to ./ran.
several_cases() {
    local name note="echo \$PWD >>$PWD/ran"
    for name in a b c d; do
        script_case $name "good=$note; $on_device" "boom=$note; echo boom; exit 1"
    done
    script_case e "good=$note; $on_device" "boom=$note; echo boom; exit 1" "bang=$note; echo bang; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
}

site=(--root site --toolchain plain --case 't/*')

needs_namespaces() {
    [ "$(id -u)" = 0 ] || skip "this takes root"
    unshare --net --mount --pid --fork true 2>/dev/null || skip "namespaces are not allowed here"
}

# use TOOLCHAIN: makes `compile` its C compiler, `fortran` its Fortran compiler, both with the flags
# for OpenMP offload, and sets $runtimes to the library path that its programs need.
use() {
    put cases/t/ask/case.yaml <<'END'
title: Prints the toolchain's words
model: openmp
build:
  - command: [sh, -c, 'echo "$PATH"; printf "%s\n" "$@"', sh, $cc, $offload_flags]
run: {command: [sh, -c, 'echo "$LD_LIBRARY_PATH"'], kernels: 0}
END
    rm -rf asked
    exits 0 "$top/build/offcheck" run --root site --toolchain "$1" --case t/ask --out asked
    rm -r site/cases/t/ask
    mapfile -t words <asked/logs/0.log
    runtimes=$(<asked/logs/1.log)
}
compile() { PATH=${words[0]} LD_LIBRARY_PATH='' "${words[@]:1}" "$@" 2>stderr || fail "cannot build: $*"; }
fortran() { PATH=${words[0]} LD_LIBRARY_PATH='' "${words[1]%gcc*}gfortran${words[1]##*gcc}" "${words[@]:2}" "$@" 2>stderr || fail "cannot build: $*"; }

# runtime NAME: the folder of a runtime that set-up has brought.
runtime() {
    # shellcheck disable=SC2206 # NAME may be a glob
    local folders=("${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offcheck}"/$1-????????)
    echo "${folders[0]}"
}

# findings IDS: those of the JSON in the file stdout, in order. finding ID KEY prints a key of each.
findings() { same "$(jq -er '[.findings[].id] | join(" ")' stdout)" "$1"; }
finding() { jq -r --arg id "$1" ".findings[] | select(.id == \$id) | .$2" stdout; }

# A program with one kernel, in k.c. WHEN may be defined as nowait.
kernel_source() {
    cat >k.c <<'END'
#ifndef WHEN
#define WHEN
#endif
int main(void)
{
    int x = 1;
#pragma omp target map(x) WHEN
    x++;
#pragma omp taskwait
    return x != 2;
}
END
}

has_ptxas() {
    local answer
    answer=$(jq -er '.toolchains[0].tools | has("ptxas") | tostring' run/results.json) || fail "the run has no toolchain"
    [ "$answer" = true ]
}

# known ID_END STAGE TEXT: that cell is known, with TEXT in its line, and its control passes.
known() {
    same "$(cell "$1" verdict) at $(cell "$1" stage)" "known at $2"
    holds <(cell "$1" line) "$3"
    same "$(cell "$(cell "$1" control)" verdict)" "${4:-pass}"
}
