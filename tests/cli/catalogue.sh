# shellcheck shell=bash disable=SC2154,SC2016
# The whole shipped catalogue, on the toolchains that CI runs in full.
# shellcheck source=tests/printed.sh
. "$top/tests/printed.sh"

test_its_page_is_current() {
    exits 0 offcheck list --markdown
    diff "$top/docs/catalogue.md" stdout || fail "run: build/offcheck list --markdown >docs/catalogue.md"
}

test_shipped_expectations_need_a_reference_and_a_sites_do_not() {
    exits 0 offcheck lint
    mkdir -p copy/build
    cp -R "$top"/{cases,expected,toolchains,runtimes} copy/
    cp "$top/build/offcheck" copy/build/
    local entry='case: linking/library, family: other, stage: run, status: 3'
    local blamed="$entry, blame: user-mistake, why: A test."
    cp copy/toolchains/gcc-14-nvptx.yaml copy/toolchains/other.yaml
    sed -i 's/^family: gcc/family: other/' copy/toolchains/other.yaml
    echo "- {$entry, searched: some words}" >copy/expected/new.yaml
    exits 1 copy/build/offcheck lint
    holds stdout "new.yaml:1: a shipped expectation must have 'blame' and 'why'"
    echo "- {$blamed}" >copy/expected/new.yaml
    exits 1 copy/build/offcheck lint
    holds stdout "new.yaml:1: a shipped expectation must have 'references' or 'searched'"
    local evidence
    for evidence in 'searched: some words' 'references: [https://example.org/1]'; do
        echo "- {$blamed, $evidence}" >copy/expected/new.yaml
        exits 0 copy/build/offcheck lint
    done
    rm copy/expected/new.yaml
    put expected/new.yaml <<<"- {$entry}"
    exits 0 copy/build/offcheck lint --root site
}

# whole TOOLCHAIN VERDICTS: ./run has every cell, just those verdicts, and no finding on a control. The page claims what was seen.
# The page is for a node with the device, so $only_on_the_host names the cases that fail only without one.
whole() {
    holds "$top/docs/catalogue.md" "$(jq -r '"\([.cells[].case] | unique | length) cases with \(.cells | length) cells"' run/results.json)"
    same "$(jq -r '[.cells[].verdict] | unique | join(" ")' run/results.json)" "$2"
    jq -rs '(map(select(.record == "end")) | INDEX(.step)) as $ends
        | .[] | select(.record == "cell" and .control == null and $ends[.runs[0] | tostring].predictions) | .id' run/journal.jsonl >predicted
    same "$(cat predicted)" ""
    awk -F' *[|] *' -v name="$1" '{ gsub(/\\[|]/, "") } $3 == "failure" { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        column && $2 { latest = $2 } column && $column == "●" { print latest }' "$top/docs/catalogue.md" | sort -u >claimed
    jq -r '.cells[] | select(.verdict == "known" and .expected.evidence == "observed") | .case' run/results.json | sort -u >seen
    [ -s seen ] || fail "no known failure"
    same "$(comm -23 seen claimed)" "${only_on_the_host:-}"
}

# skips COUNT: exactly so many cells of ./run are skips. Each of the others has then worked, or has met an expectation.
# It leaves out the cases that depend on what is optional: conda-forge's runtimes, a certain MPI, and ptxas.
skips() {
    local from_conda
    from_conda=$(grep -l 'conda:' "$top"/runtimes/*.yaml | xargs -d '\n' basename -s .yaml | paste -sd'|')
    (cd "$top/cases" && grep -lE "$from_conda|openmpi" -- */*/case.yaml && echo cxx/passed-struct/) | sed 's,/[^/]*$,,' >optional-cases
    same "$(jq -r '.cells[] | select(.verdict == "skip") | .case' run/results.json | grep -cvxFf optional-cases)" "$1"
}

on_played_node() {
    local -x LD_LIBRARY_PATH=$top/build/played-node CUDA_VISIBLE_DEVICES=0
    "$@"
}

# The rest of the README, after its first command.
follow_the_readme() {
    ONLY=manual:a_page_that_has_drifted OFFCHECK_TEST_RESULTS=$PWD/tested printed 0 "make test"
    holds tested "passed manual:a_page_that_has_drifted"
    printed 0 show
    printed 0 guide
    printed 0 --help
    printed 0 list
    printed 0 toolchains
    printed 0 clang-22-host
    same "$(jq 'any(.cells[]; .verdict == "pass")' reports/latest/results.json)" true
    on_played_node printed 0 --require-device
    XZ_OPT=-0 printed 0 bundle
    on_played_node printed 0 bundle/run.sh
    printed 0 gcc-12-nvptx
    printed 1 diff
    holds stdout libraries/libm

    kernel_source
    mv k.c app.c
    printed 0 "-o app"
    printed 0 explain
    OFFCHECK_DEVICE_TRACE=1 printed 0 "--emulate -- ./app"
    holds stderr launch:
    printed 0 inspect
    printed 0 doctor
    close_page
}

test_real_gcc_14_nvptx_as_in_the_readme() {
    local hooks=function-hooks/gcc-14-nvptx/model=openmp,hooks=everywhere
    own_checkout
    open_page "$top/README.md" except "Other Linux systems"
    printed 0 "./run.sh --toolchain gcc-14-nvptx --emulate"
    ln -s "$(readlink -f reports/latest)" run
    whole gcc-14-nvptx "emulated known skip"
    skips 136
    same "$(jq '[.cells[] | select(.witnessed)] | length' run/results.json)" 0
    known model=openacc,link=static,linked_with=lld,launch=direct run "target function wasn't mapped" emulated
    known $hooks,opt=-O0 link "unresolved symbol __cyg_profile_func_exit" emulated
    [ "$(wc -l <stdout)" -le 35 ] || fail "the report leaves no room in 40 lines for progress and notices"
    exits 0 "$top/build/offcheck" report run --verbose
    holds stdout "unresolved symbol __cyg_profile_func_exit"
    if has_ptxas; then
        known $hooks,opt=-O1 link "Unknown symbol '%frame'" emulated
    fi
    same "$(cell model=openmp,hooks=exclude-list,opt=-O1 verdict)" emulated
    same "$(cell ranks/gcc-14-nvptx/model=openacc,ranks=2 verdict)" emulated
    known libgomp-12,path=runpath load "Library too old for offload" emulated
    follow_the_readme
}

test_real_clang_22_host_takes_the_whole_path() {
    exits 0 "$top/build/offcheck" run --toolchain clang-22-host --out run
    whole clang-22-host "known pass skip"
    skips 442
    same "$(cell linking/library/clang-22-host/model=openmp,link=dlopen,linker=lld witnessed)" true
    same "$(cell ranks/clang-22-host/model=openmp,ranks=2 witnessed)" true
    known libomp=14,kernel=nowait,path=runpath load __kmpc_omp_has_task_team
    same "$(cell libomp=14,kernel=nowait,path=rpath verdict)" pass
    known defined_in=host-object,undefined=z-undefs load "undefined symbol: table_size"
    known prefix=libomp-14,path=runpath load __kmpc_omp_has_task_team
    same "$(cell prefix=libomp-14,path=rpath verdict)" pass

    command -v micromamba >/dev/null || skip "the cells with conda-forge's runtimes take micromamba; the others passed"
    known libomp=6,kernel=plain,path=runpath load __kmpc_get_target_offload
    known launch=wrapper,glibc=2.28 load "undefined symbol: ompt_start_tool"
    same "$(cell launch=wrapper-and-archer,glibc=2.28 verdict)" pass
}

test_real_gcc_12_nvptx() {
    exits 0 offcheck run --toolchain gcc-12-nvptx --out run
    only_on_the_host=async/missing-taskwait whole gcc-12-nvptx "known no-device skip"
    known "$(jq -r 'first(.cells[] | select(.case == "libraries/libm" and .verdict == "known")).id' run/results.json)" \
        link "unresolved symbol erf" no-device
}
