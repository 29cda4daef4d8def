# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Every verdict, and the exit status that goes with it.

test_pass_takes_a_witness() {
    script_case a "good=$on_device"
    run 0
    verdicts pass
    same "$(cell good witnessed) $(cell good stage)" "true null"
}

test_exit_status_0_is_no_pass() {
    script_case a "silent=true" "host=$on_host" "mixed=$on_device; $on_host" \
        "wrong=$on_device; echo offcheck: wrong result"
    run 1
    verdicts "fail fail fail fail"
    same "$(jq -r '[.cells[].outcome] | join(" ")' run/results.json)" \
        "no-witness host-fallback host-fallback wrong-result"
}

test_every_rank_and_kernel_must_witness() {
    local zero="$on_device rank=0" one="$on_device rank=1"
    run_extra=$'ranks: 2\n  kernels: 2' script_case a "all=$zero; $one; $zero; $one" \
        "lopsided=$zero; $zero; $zero; $one" "few=$on_device; $on_device; $on_device"
    run 1
    verdicts "pass fail fail"
}

test_ranks_are_read_off_the_launcher() {
    toolchain_for host
    printf '#!/bin/sh\n%s\n' "$on_device" | put cases/t/a/mpiexec
    chmod +x site/cases/t/a/mpiexec
    put cases/t/a/case.yaml <<<'{title: T, model: openmp, axes: {n: [1, 2]}, run: {command: ./mpiexec -np $n app}}'
    run 1
    verdicts "pass fail"
}

test_no_witness_is_needed_without_a_kernel() {
    run_extra='kernels: 0' script_case a "quiet=true"
    model=none script_case b "quiet=true"
    run 0
    verdicts "pass pass"
    same "$(jq '[.cells[].witnessed] | any' run/results.json)" false
}

test_no_device_is_never_a_pass() {
    toolchain_for nvptx
    script_case a "host=$on_host" "liar=$on_device"
    run 0
    verdicts "no-device no-device"
    holds stdout "No cell was seen to run on a GPU"
    run 3 --require-device
}

test_no_device_still_finds_mistakes() {
    toolchain_for nvptx
    script_case a "silent=true" "wrong=$on_host; exit 1"
    run 1
    verdicts "fail fail"
    run 1 --no-skip
}

test_require_device_wants_a_gpu() {
    script_case a "good=$on_device"
    run 3 --require-device
    holds stdout "the host plugin is not a GPU"
    gpu_site
    run 0 --require-device
    # A GPU that gives wrong results is there all the same.
    script_case a "bad=$on_device; echo offcheck: wrong result"
    run 1 --require-device
    holds stdout "1 cell was seen to run on a GPU"
    same "$(cell bad kernels_ran)" all-on-device
}

test_require_device_wants_a_witnessed_cell() {
    toolchain_for nvptx
    model=none script_case a "quiet=true"
    run 3 --require-device
    holds stdout "no cell of plain was seen to run"
}

test_a_case_that_needs_the_device_is_only_built() {
    toolchain_for nvptx
    run_extra='needs_device: true' script_case a "crash=touch $PWD/ran; exit 1"
    expect "stage: run, signal: SEGV"
    run 0
    verdicts no-device
    [ ! -e ran ] || fail "the program was run"
}

test_known_by_each_kind_of_expectation() {
    run_extra='timeout: 1' script_case a "good=$on_device" "boom=echo boom; exit 1" \
        "refused=echo refused; exit 127" 'segv=kill -SEGV $$' "host=$on_host" \
        "wrong=$on_device; exit 1" "hang=sleep 100"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom" \
        "axes: {how: refused}, stage: load, diagnostic: t-refused" \
        "axes: {how: segv}, stage: run, signal: SIGSEGV" \
        "axes: {how: host}, stage: run, outcome: host-fallback" \
        "axes: {how: wrong}, stage: run, outcome: wrong-result" \
        "axes: {how: hang}, stage: run, outcome: timeout"
    run 0
    verdicts "pass known known known known known known"
    same "$(cell boom 'diagnostics[0]') $(cell refused stage)" "t-boom load"
}

test_changed_when_it_fails_otherwise() {
    run_extra='timeout: 1' script_case a "good=$on_device" "other=echo bang; exit 1" \
        "stage=echo boom; echo refused; exit 1" "symbol=echo boom yonder; exit 1" \
        "hang=echo boom here; sleep 100"
    expect "axes: {how: [other, stage, symbol, hang]}, stage: run, diagnostic: t-boom, mentions: here"
    run 1
    verdicts "pass changed changed changed changed"
    holds stdout "expected t-boom (here) at run, but failed at run: t-bang"
}

test_changed_along_with_its_control() {
    script_case a "control=echo boom; exit 1" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 1
    verdicts "fail changed"
    holds stdout "its control cell failed too"
    expect "stage: run, diagnostic: t-boom"
    run 0
    verdicts "known known"
}

test_control_can_be_named() {
    case_extra='control: {how: good}' script_case a "boom=echo boom; exit 1" "good=$on_device"
    run 1
    same "$(cell boom control)" t/a/plain/how=good
}

test_fixed_also_with_no_device() {
    toolchain_for nvptx
    script_case a "link=$on_host" "load=$on_host" "gpu=$on_host"
    expect "axes: {how: link}, stage: link, diagnostic: t-boom" \
        "axes: {how: load}, stage: load, diagnostic: t-refused" \
        "axes: {how: gpu}, stage: run, diagnostic: t-boom, needs_device: true, evidence: reported"
    run 1
    verdicts "fixed fixed no-device"
    same "$(cell gpu expected_on_device.evidence)" reported
}

test_what_takes_a_device_never_matches_on_the_host() {
    toolchain_for nvptx
    script_case a "good=$on_host" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom, needs_device: true"
    run 1
    verdicts "no-device fail"
}

test_flaky_gives_its_rate() {
    script_case a "steady=$on_device" "odd=echo >>tries; [ \$(wc -l <tries) != 2 ] && $on_device"
    run 1 --repeat 4
    verdicts "pass flaky"
    holds stdout "1 of 4 repeats failed"
}

test_skip_names_what_is_lacking() {
    script_case a "good=$on_device"
    case_extra='requires: {family: gcc}' script_case b "x=true"
    case_extra='requires: {tools: mpi}' script_case c "x=true"
    run_extra='env: {A: $gcc_toolchain}' script_case d "x=true"
    model=openacc script_case e "x=true"
    run_extra='env: {A: "${libomp-14}"}' script_case f "x=true"
    OFFCHECK_CACHE=$PWD/empty run 0
    verdicts "pass skip skip skip skip skip"
    local reason
    for reason in "family gcc" "needs mpi" '$gcc_toolchain' openacc "offcheck setup libomp-14"; do
        holds stdout "$reason"
    done
    run 3 --no-skip
    rm -r site/cases/t/a
    OFFCHECK_CACHE=$PWD/empty run 2
    holds stdout "nothing was tested"
}

test_error_is_the_machines_and_outranks_failure() {
    script_case a "good=$on_device" "full=echo 'write: No space left on device'; exit 1" \
        'killed=kill -KILL $$' "bad=exit 1"
    run 3
    verdicts "pass error error fail"
}

test_a_program_that_cannot_start_is_not_exit_127() {
    toolchain_for host
    put cases/t/a/case.yaml <<<'{title: T, model: none, build: [{command: /no/such-compiler}]}'
    run 3
    holds stdout "such-compiler could not start"
    sed -i 's|/no/|no-|' site/cases/t/a/case.yaml
    run 2
    holds stdout "needs the program 'no-such-compiler'"
}

test_no_known_without_its_control_observed() {
    script_case a 'control=kill -KILL $$' "boom=echo boom; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 3
    verdicts "error error"
}

test_precedence_of_expectations() {
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "stage: run, diagnostic: t-boom" "axes: {how: good}, outcome: works"
    run 0
    verdicts "pass known"

    echo "- {case: t/*a, stage: run, diagnostic: t-bang}" >>site/expected/t.yaml
    run 1
    verdicts "pass changed"

    mkdir -p later/expected
    echo "- {case: '*', outcome: works}" >later/expected/all.yaml
    run 1 --root later
    verdicts "pass fail"
}

# tests/unit/matching.c tries each selector by itself.
test_selectors_meet_what_was_probed() {
    script_case a "good=$on_device"
    local failure="stage: run, diagnostic: t-boom"
    expect "version: '<1', $failure" "tools: {ld: '<1'}, $failure" "tools: {lld: present}, $failure"
    run 0
    expect "family: [gcc, test], device: host, version: '>1', toolchain: pl*, arch: sm_*,
        tools: {ld: '>=2', lld: absent}, $failure"
    run 1
    verdicts fixed
}

test_a_tie_stops_before_anything_runs() {
    script_case a "good=touch $PWD/ran"
    expect "family: test, stage: run, diagnostic: t-boom" "device: host, outcome: works"
    run 2
    holds stderr "t.yaml:2: this expectation ties with"
    [[ ! -e ran && ! -e run ]] || fail "something ran"
}

test_separator_names_only_the_axes_that_matter() {
    toolchain_for host
    put cases/t/a/case.yaml <<'END'
title: T
model: none
axes: {linker: [bfd, gold, lld], link: [static, shared], opt: [-O0, -O2]}
run: {command: [sh, -c, '[ $linker != lld ] && [ $linker$link != goldshared ]']}
END
    run 1
    same "$(cell linker=lld,link=shared,opt=-O2 separator)" \
        "fails only with linker=lld, or linker=gold and link=shared"
    same "$(cell linker=gold,link=static,opt=-O2 separator)" null
}

test_a_pattern_that_gives_up_is_no_miss() {
    script_case a "long=echo aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-b; exit 1"
    put expected/diagnostics/t.yaml <<<"- {id: slow, pattern: '^(a+)+b'}"
    run 3
    holds stdout "exceeds the regex match limit"
}

test_witnesses_cannot_cover_for_each_other() {
    run_extra='kernels: 2' script_case a "both=$on_device kernel=a; $on_device kernel=b" \
        "twice=$on_device kernel=a; $on_device kernel=a" \
        "alone=$on_device rank=0/2 kernel=a; $on_device rank=0/2 kernel=b"
    run 1
    verdicts "pass fail fail"
}

test_one_ranks_own_check_is_a_wrong_result() {
    run_extra='ranks: 4' script_case a "first=$on_device rank=2/4; exit 3"
    expect "stage: run, outcome: wrong-result"
    run 0
}

test_an_expected_failure_hides_no_fallback() {
    script_case a "good=$on_device" "segv=$on_host; kill -SEGV \$\$"
    expect "axes: {how: segv}, stage: run, signal: SEGV"
    run 1
    verdicts "pass changed"
    holds stdout "after a kernel ran on the host"
}

test_known_says_so_if_its_control_was_skipped() {
    toolchain_for host
    put cases/t/a/case.yaml <<<'{title: T, model: none, run: {command: "false"},
        axes: {x: {a: {value: a, requires: {tools: lld}}, b: b}}}'
    expect "stage: run, outcome: wrong-result"
    run 0
    holds <(cell x=b reason) "its control cell was skipped"
    same "$(cell x=b separator)" null
}

test_limits_of_the_machine_are_errors() {
    script_case a "memory=echo 'virtual memory exhausted: Cannot allocate memory'; exit 1" \
        "size=ulimit -f 1; exec head -c 9000 /dev/zero >big" "wrapped=sh -c 'kill -KILL \$\$'; exit \$?"
    run 3
    verdicts "error error error"
}

test_only_is_not_said_of_one_failure_among_others() {
    script_case a "good=$on_device" "boom=echo boom; exit 1" "bang=echo bang; exit 1"
    diagnostics
    run 1
    same "$(cell boom separator)" "fails in this way only with how=boom"
}

# libgomp's prefix and message are two writes, and mpirun forwards another rank's line between them.
test_a_message_torn_by_another_rank_is_still_known() {
    local name="printf 'libgomp: '" message="echo \"target function wasn't mapped\""
    script_case torn "good=$on_device" "torn=$name; echo step 1; $message; exit 1" \
        "killed=$name; $message; $name; echo ------------------------------; exit 1" \
        "second=$name; echo step 1; $name; $message; exit 1"
    run 1
    same "$(cell how=torn 'diagnostics[0]')" gomp-function-not-mapped
    expect "axes: {how: [torn, killed, second]}, stage: run, diagnostic: gomp-function-not-mapped"
    run 1
    verdicts "pass known known changed"
}

test_an_entry_repeats_another_with_changes() {
    script_case a "good=$on_device" "boom=echo boom; exit 1" "bang=echo bang; exit 1"
    diagnostics
    put expected/t.yaml <<'END'
- &first {case: t/a, axes: {how: boom}, stage: run, diagnostic: t-boom}
- {axes: {how: bang}, <<: *first, diagnostic: t-bang, evidence: reported}
END
    run 0
    verdicts "pass known known"
    same "$(cell how=boom expected.evidence) $(cell how=bang expected.evidence)" "observed reported"
    echo '- {<<: first}' >>site/expected/t.yaml
    run 2
    holds stderr "t.yaml:3: '<<' must be followed by the alias of a single map"
}

test_an_error_beside_an_expected_crash_or_fallback_is_a_change() {
    local error='echo "error: the mesh is broken"' segv='kill -SEGV $$'
    script_case a "good=$on_device" "segv=$on_device; $segv" "segv2=$on_device; $error; $segv" \
        "host=$on_host" "host2=$on_host; $error" "status=$on_device; $error; exit 3"
    expect 'axes: {how: [segv, segv2]}, stage: run, signal: SIGSEGV' \
        'axes: {how: [host, host2]}, stage: run, outcome: host-fallback' 'axes: {how: status}, stage: run, status: 3'
    run 1
    verdicts "pass known changed known changed known"
    mkdir -p later/expected
    exits 0 offcheck accept run --out later/expected/a.yaml
    exits 0 offcheck report run --root later
}
