# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# What a run leaves, and the commands that read it.

mixed_run() {
    script_case a "good=$on_device" "boom=echo boom; exit 1" "bang=echo bang; exit 1" "cured=$on_device"
    case_extra='requires: {family: gcc}' script_case b "x=true"
    expect "axes: {how: [boom, cured]}, stage: run, diagnostic: t-boom"
    run 1
}

xpath() { xmllint --xpath "$1" run/junit.xml; }

# OFFCHECK_JUNIT_XSD names a copy of the Jenkins xUnit plugin's junit-10.xsd, if there is one.
valid_junit() {
    xmllint --noout ${OFFCHECK_JUNIT_XSD:+--schema "$OFFCHECK_JUNIT_XSD"} run/junit.xml
    same "$(xpath 'count(/testsuites/@skipped | //testcase/@file | //testcase/properties)')" 0
    [[ $(xpath 'string(//testsuite/@time)') =~ ^[0-9]+\.[0-9]{3}$ ]] || fail "a time has another form"
}

test_results_json_keeps_its_contract() {
    mixed_run
    same "$(jq -c '[.format, .complete], (.cells[1] | {id, case, toolchain, axes, verdict, stage, diagnostics, arch})' run/results.json)" \
        '[1,true]
{"id":"t/a/plain/how=boom","case":"t/a","toolchain":"plain","axes":{"how":"boom"},"verdict":"known","stage":"run","diagnostics":["t-boom"],"arch":"sm_80"}'
    same "$(cell boom node)" "$(uname -n)"
    same "$(jq -r '.toolchains[0].version' run/results.json)" "$(cc -dumpfullversion)"
    same "$(jq -r '.toolchains[0].libraries | has("libc.so.6")' run/results.json)" true
}

test_a_surprise_is_explained_everywhere() {
    mixed_run
    local file text
    for file in stdout run/summary.md run/junit.xml run/results.json; do
        for text in "t/a/plain/how=bang" "It went bang." "Do not bang." "only with how=bang"; do
            holds "$file" "$text"
        done
    done
}

test_a_calm_run_is_short_whatever_its_size() {
    toolchain_for host
    local family
    for family in $(seq 30); do
        put "cases/f$family/a/case.yaml" <<<"{title: A, model: none, run: {command: [sh, -c, 'echo boom; exit 1']}}"
        put "cases/f$family/b/case.yaml" <<<"{title: B, model: none, requires: {family: other$family}, run: {command: 'true'}}"
    done
    diagnostics
    put expected/t.yaml <<<"- {case: 'f*/a', family: test, stage: run, diagnostic: t-boom}"
    OMP_TARGET_OFFLOAD=disabled exits 0 offcheck run --root site --toolchain plain --case 'f*/?' --out run
    [ "$(cat stdout stderr | wc -l)" -le 40 ] || fail "the report is long"
    holds stdout "30 known  t-boom at run"
    holds stdout "60 cells: 30 known, 30 skip. No surprise."
    same "$(sed -n 's/^all others *//p' stdout)" "19 known, 19 skip"
    exits 0 offcheck report run --verbose
    same "$(grep -c '^f[0-9]*/[ab] ' stdout) $(grep -c 'at run: boom' stdout) $(grep -c ' needs ' stdout)" "60 30 30"
}

test_the_summary_explains_just_the_verdicts_that_it_counts() {
    mixed_run
    same "$(sed -n '/^5 cells: /,$s/^    \([a-z]*\) .*/\1/p' stdout | xargs)" "cell fail fixed pass known skip"
    local file
    for file in stdout run/summary.md; do
        grep -qE 'known +(\| 1 \| )?It failed, and in the way that was expected' "$file" || fail "$file does not explain known"
    done
}

test_a_repeated_error_is_shown_once_with_a_count() {
    local name file
    for name in a b c; do
        script_case $name 'x=for _ in 1 2 3 4 5 6 7 8 9; do echo "error: stuck"; done; echo done; exit 1'
    done
    script_case d 'x=echo "error: other"; exit 1'
    run 1 --repeat 3
    for file in stdout run/summary.md; do
        same "$(grep -c 'error: stuck' "$file") $(grep -c 'error: other' "$file")" "1 1"
        holds "$file" t/c/plain/how=x
    done
    holds stdout "and 2 more like it"
    holds run/summary.md "2 more cells had the same result"
    for file in stdout run/{summary.md,junit.xml,index.html}; do
        holds "$file" "[the line above was printed 9 times]"
    done
    exits 0 offcheck show run 't/a/*'
    same "$(grep -c '^error: stuck' stdout)" 1
    holds stdout "[3 repeats in a row ended in this way, with this output]"
    same "$(grep -c stuck run/logs/0.log)" 9
}

test_a_quoted_line_names_the_cases_file_briefly() {
    script_case a 'x=echo "offcheck-device: race: a write at ../7/../../cases/t/a/main.c:14"
        echo "offcheck-device: note:   $PWD/../../cases/t/a/sub/k.c:3: x = 1;"; exit 1'
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    run 1 --emulate
    cp stdout summary
    exits 0 offcheck show run 't/a/*'
    local file
    for file in summary stdout run/{summary.md,junit.xml}; do
        holds "$file" "a write at main.c:14"
        holds "$file" " sub/k.c:3: x = 1;"
        lacks "$file" cases/t/a/main.c cases/t/a/sub
    done
    holds <(cell how=x line) ../7/../../cases/t/a/main.c:14
}

test_each_surprise_has_a_command_that_opens_it() {
    script_case c 'killed=kill -KILL $$'
    put cases/t/odd/case.yaml <<<"{title: Odd, model: none, axes: {x: {\"it's\": a, 'a *': b}}, run: {command: 'false'}}"
    script_case a "good=$on_device" "boom=echo boom; exit 1" "cured=$on_device"
    expect "axes: {how: [boom, cured]}, stage: run, diagnostic: t-boom"
    exits 3 offcheck run "${site[@]}" --out "my run"
    same "$(grep -E '^(Known failures|Surprises|Machine errors)$' stdout | paste -sd'|')" "Known failures|Surprises|Machine errors"
    grep ' show ' stdout >commands
    exits 0 bash -e commands
    same "$(grep -E '^(fixed|fail|error)  ' stdout | paste -sd'|')" \
        "fixed  t/a/plain/how=cured|fail  t/odd/plain/x=it's|fail  t/odd/plain/x=a *|error  t/c/plain/how=killed"
}

test_every_report_says_emulated() {
    script_case a "good=$on_device" "boom=echo boom; $on_device; exit 1"
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    local file
    run 0
    for file in stdout run/{summary.md,index.html}; do
        holds "$file" "--emulate runs the kernels on a software device"
    done
    run 0 --emulate
    for file in stdout run/{summary.md,index.html}; do
        holds "$file" "No cell was seen to run on a GPU. 2 cells ran kernels on the software device"
        holds "$file" "plain (emulated)"
        lacks "$file" "--emulate runs"
    done
    holds run/summary.md "| 1 (emulated) | t/a/plain/how=boom |"
    valid_junit
    same "$(xpath 'concat(//testsuite/@name, ": ", count(//testcase[not(skipped | failure | error)]), " ", //skipped/@message)')" \
        "plain (emulated): 1 known (emulated): failed as expected: t-boom at run"
    exits 0 offcheck show run '*boom'
    holds stdout "known (emulated)"
}

test_inherited_variables_are_named() {
    script_case a 'x=echo "boom ${OMP_TARGET_OFFLOAD-unset}"; exit 1'
    export OMP_TARGET_OFFLOAD=disabled OMP_STACKSIZE=1M
    run 1
    local file
    for file in stdout run/{summary.md,index.html,junit.xml}; do
        grep -qi 'set aside.*OMP\\*_TARGET' "$file" || fail "$file does not name what was set aside"
        grep -qi 'inherited.*OMP\\*_STACKSIZE' "$file" || fail "$file does not name what was inherited"
    done
    exits 0 offcheck show run 't/a/*'
    exits 1 bash -c "cd run && $(sed -n 's/^\$ //p' stdout)"
    holds stdout "boom unset"
}

test_all_mistakes_in_a_command_line_come_at_once() {
    script_case a "good=$on_device"
    local text
    exits 2 offcheck run --root site --toolchian plain -j0 --repeat x --keep=1 -q --shard 3/2 --arch big --nodes a \
        --toolchain plane --toolchain gone --case 'v/*' --case t --tag none --out site --sbatch
    for text in "did you mean '--toolchain'?" "-j must" "--repeat takes an integer" "--keep takes no" "option -q" 3/2 \
        "--arch big" "only be used with --slurm" "'plane'" "'gone'" "'v/*'" "'t/*'?" "no case has the tag 'none'" "site exists" "for --sbatch"; do
        holds stderr "$text"
    done
    same "$(grep -c '^offcheck: ' stderr)" 15
    exits 2 offcheck run --root site --toolchain plane --case nothing
    same "$(wc -l <stderr)" 2
    exits 2 offcheck diff --json --html --from a one two three
    same "$(wc -l <stderr)" 3
    exits 2 offcheck show --verbose nowhere
    same "$(wc -l <stderr)" 3
}

test_junit_maps_each_verdict() {
    script_case c 'killed=kill -KILL $$'
    script_case a "good=$on_device" "boom=echo boom; exit 1" "bang=echo bang; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 3
    valid_junit
    same "$(xpath 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)')" 4111
    same "$(xpath 'concat(count(//testcase[not(*)]), //skipped/@type, //failure/@type, //error/@type)')" 1knownfailerror
}

test_a_compilers_bytes_stay_text() {
    toolchain_for host
    diagnostics
    put cases/t/a/cc.sh <<<'printf "\033[1;31mboom\033[0m \000\377\376 \357\277\276 ]]> <b>&\001 \`|\n"; exit 1'
    put cases/t/a/case.yaml <<<'{title: "<script>\e[2J", model: none, axes: {x: ["<i>|\e"]}, build: [{command: sh cc.sh}]}'
    run 1
    valid_junit
    same "$(jq -r '.cells[0].diagnostics[0]' run/results.json)" t-boom
    holds <(xpath 'string(//failure)') ']]> <b>&'
    lacks stdout $'\033'
    lacks run/summary.md "<i>"
    exits 0 offcheck show run 't/a/*'
    lacks stdout $'\033'
}

test_colour_only_on_a_terminal() {
    mixed_run
    lacks stdout $'\033'
    lacks stderr $'\r'
    export TERM=xterm SHELL=/bin/sh
    exits 1 env -u NO_COLOR script -qec "'$harness' report run" /dev/null
    holds stdout $'\033[1;31mfail'
    exits 1 env NO_COLOR=1 script -qec "'$harness' report run" /dev/null
    lacks stdout $'\033'
}

test_secrets_are_not_recorded() {
    script_case a "good=$on_device"
    DEPLOY=hunter2 CUDA_REPO_TOKEN=hunter2 OMP_NUM_THREADS=3 run 0
    lacks run hunter2
    same "$(jq -r '.toolchains[0].environment.OMP_NUM_THREADS' run/results.json)" 3
}

test_show_gives_commands_that_work() {
    run_extra="env: {WORD: \"it's here\"}" script_case a 'boom=echo "boom $WORD"; exit 7'
    run 1
    mv run moved
    exits 0 offcheck show moved t/a/plain/how=boom
    holds stdout "exit status 7"
    holds stdout "boom it's here"
    exits 7 bash -c "cd moved && $(sed -n 's/^\$ //p' stdout)"
    holds stdout "boom it's here"
    exits 2 offcheck show moved t/a/plain/how=bom
    holds stderr "did you mean 't/a/plain/how=boom'?"
}

test_report_repeats_the_runs_own() {
    mixed_run
    exits 1 offcheck report run --out again
    local file
    for file in again/*; do
        cmp "$file" "run/${file#again/}"
    done
}

test_report_judges_by_new_diagnostics() {
    script_case a "good=$on_device" "new=echo novel; exit 1"
    run 1
    put expected/diagnostics/new.yaml <<<'- {id: novel, pattern: novel}'
    put expected/new.yaml <<<'- {case: t/a, axes: {how: new}, stage: run, diagnostic: novel}'
    exits 0 offcheck report run
    verdicts "pass known"
}

test_a_run_stands_alone() {
    mixed_run
    rm -r site
    exits 1 offcheck report run
    verdicts "pass known fail fixed skip"
    [ -e run/cases/t/a/boom.sh ] || fail "the run has no copy of its case"
}

test_a_damaged_run_is_not_judged_as_whole() {
    mixed_run
    rm run/logs/0.log
    exits 3 offcheck report run
    same "$(cell good verdict)" error
    sed -i '3s/"argv"/"what"/' run/journal.jsonl
    exits 2 offcheck report run
    holds stderr "journal.jsonl:3: "
    sed -i '1s/"format": [0-9]*/"format": 99/' run/journal.jsonl
    exits 2 offcheck report run
    holds stderr "later format"
}

test_accept_makes_surprises_expected() {
    script_case c "good=$on_device" 'segv=kill -SEGV $$' "host=$on_host"
    mixed_run
    exits 2 offcheck accept run --out site/expected/t.yaml
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    exits 0 offcheck lint --root site
    run 0
    verdicts "pass known known pass skip pass known known"
}

# Promise: a run that was stored by any released version opens whole.
test_stored_runs_of_every_format_open() {
    local fixture
    for fixture in "$top"/tests/fixtures/format-*; do
        rm -rf run
        cp -r "$fixture" run
        exits 1 offcheck report run
        same "$(jq -c '[.cells[] | [.id, .verdict, .stage, .diagnostics]]' run/results.json)" \
            "$(jq -c '[.cells[] | [.id, .verdict, .stage, .diagnostics]]' "$fixture/results.json" | as_diagnosed_today)"
        exits 0 offcheck lint --root "$fixture/roots/1" --root "$fixture"
    done
}

test_a_status_that_no_surprise_explains_has_its_reason() {
    script_case a "good=$on_device"
    run 3 --require-device
    holds stdout "No surprise, but the run still did not succeed."
    holds stdout "Exit status 3: --require-device was given, but no cell"
}

test_one_mpi_is_named_once() {
    script_case a "good=$on_device"
    local wrapper launcher="{version: echo 4.1.4, pattern: '([0-9.]+)'}"
    for wrapper in 4 5; do
        sed -i "s/^tools: .*/tools: {mpi: $launcher, openmpi: $launcher, mpicc: {version: echo $wrapper, pattern: '[0-9]'}, mpich: null}/" \
            site/toolchains/plain.yaml
        run 0
        grep -oE '\w*mpi\w* [0-9.]+' stdout | sort | paste -sd, >"named-$wrapper"
    done
    same "$(<named-4)" "openmpi 4.1.4"
    same "$(<named-5)" "mpicc 5,openmpi 4.1.4"
}
