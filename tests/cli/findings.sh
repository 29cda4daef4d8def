# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# What the harness makes of the devices' findings and hints. Scripts play the programs here;
# checks-real.sh runs real kernels.

race='echo "offcheck-device: race: kernel k: two threads use w with nothing to order them: a read at a.c:3, and a write at a.c:2"
echo "offcheck-device: note:   a.c:2: w = 1; /* libgomp: boom Segmentation fault */"'
overrun='echo "offcheck-device: fault: kernel k: read of 4 bytes at an address out of bounds: offset 8 of a, which has 8 bytes on the device"
echo "libgomp: cuCtxSynchronize error: an illegal memory access was encountered"'
hint='echo "offcheck-device: hint: results in a were never used or copied back to the host; it was mapped at a.c:5"
echo "offcheck-device: hint:   mapped at a.c:5: #pragma omp target /* libgomp: boom */"'
wrong='echo "offcheck: wrong result"'

site_with_device() {
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
}

test_a_finding_fails_a_cell_that_should_work() {
    site_with_device
    script_case a "race=$on_device; $race; exit 1" "hidden=$on_device; $race" "hint=$on_device; $hint"
    run 1 --emulate
    verdicts "fail fail emulated"
    holds <(cell how=hidden reason) software-device-race
    exits 0 offcheck show run 't/a/*=race'
    holds stdout "a.c:2: w = 1;"
    holds stdout "Make a temporary private"
}

test_a_finding_is_the_cause_of_an_expected_failure() {
    site_with_device
    script_case a "both=$on_device; $race; $wrong; exit 1" "right=$on_device; $race; exit 1" \
        "stopped=$overrun; exit 1" "boom=$on_device; $race; echo boom; exit 1" "other=$on_device; $race; echo bang; exit 1"
    expect "axes: {how: [both, right, stopped]}, stage: run, outcome: wrong-result" \
        "axes: {how: [boom, other]}, stage: run, diagnostic: t-boom"
    run 1 --emulate
    verdicts "known known known known changed"
    holds <(cell how=both cause) "Two parallel iterations"
    holds <(cell how=stopped reason) "the software device found the mistake before"
}

test_a_finding_does_not_stand_for_another_failure() {
    site_with_device
    script_case a "race=$on_device; $race; exit 1" "overrun=$overrun; exit 1"
    expect "axes: {how: race}, stage: run, diagnostic: t-boom" \
        "axes: {how: overrun}, stage: run, diagnostic: software-device-race"
    run 1 --emulate
    verdicts "changed changed"
}

test_an_expected_finding_accounts_for_what_follows_from_it() {
    site_with_device
    script_case a "race=$on_device; $race; $wrong; exit 1" "overrun=$overrun; exit 1"
    expect "axes: {how: race}, stage: run, diagnostic: software-device-race" \
        "axes: {how: overrun}, stage: run, diagnostic: software-device-fault-overrun"
    run 0 --emulate
    verdicts "known known"
}

test_a_hint_explains_a_wrong_result_and_changes_nothing() {
    site_with_device
    script_case a "hint=$on_device; $wrong; $hint; exit 1"
    run 1 --emulate
    holds <(cell how=hint reason) "reported a wrong result"
    holds <(cell how=hint fix) "copyout"
    expect "stage: run, outcome: wrong-result"
    run 0 --emulate
    verdicts known
}

test_a_case_that_turns_the_checks_off_says_so() {
    site_with_device
    run_extra="env: {OFFCHECK_DEVICE_CHECKS: none}" script_case a "good=$on_device"
    run 0 --emulate
    holds <(cell how=good reason) "turns the device's checks off"
}

test_explain_gives_findings_with_their_notes() {
    sh -c "$race; $overrun" >log
    exits 1 offcheck explain --json log
    same "$(jq -c '[.findings[] | [.id, .count]]' stdout)" '[["software-device-race",1],["software-device-fault-overrun",1]]'
    holds stdout "a.c:2: w = 1;"
    sh -c "$hint" >log
    exits 0 offcheck explain log
    holds stdout "copyout"
}
