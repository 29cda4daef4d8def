# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# accept.

accepted() {
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    exits 0 offcheck lint --root site
}

# Each line has a label, a failure, and another failure that its draft must not cover.
failures() {
    cat <<END
status|$on_device; exit 3|$on_device; exit 4
quiet|exit 3|exit 4
early|$on_device; exit 1|echo cannot open input.dat; exit 1
crash|echo boom; kill -SEGV \$\$|echo boom; kill -BUS \$\$
symbols|echo unresolved symbol a; echo unresolved symbol b; exit 1|echo unresolved symbol a; echo unresolved symbol b; echo unresolved symbol c; exit 1
novel|echo "\$PWD/a.c:\$\$: it's \\"all\\" gone [#1]"; exit 1|echo something else; exit 1
symbol|echo unresolved symbol stage_1; exit 1|echo unresolved symbol stage_2; exit 1
causes|echo boom; echo bang; exit 1|echo boom; echo bang; echo refused; exit 1
load|echo refused at 0x7f\$\$; exit 1|echo refused by another; exit 1
assert|echo "t: t.c:\$\$: Assertion 'x == 1' failed."; kill -ABRT \$\$|echo "t: t.c:7: Assertion 'x == 2' failed."; kill -ABRT \$\$
stop|$on_device; echo STOP 3 >&2; exit 3|$on_device; echo STOP 4 >&2; exit 3
wrong|$on_device; echo offcheck: wrong result: \$\$|$on_device; exit 139
fallback|$on_host; echo boom; exit 1|$on_device; echo boom; exit 1
secret|echo fatal: MY_TOKEN=abcdef\$\$ expired; exit 1|echo fatal: no; exit 1
END
}

test_every_steady_failure_gets_a_draft_that_notices_another() {
    local label first second scripts=() others=()
    while IFS='|' read -r label first second; do
        scripts+=("$label=$first")
        others+=("$label=$second")
    done < <(failures)
    diagnostics
    script_case a "good=$on_device" "${scripts[@]}"
    run 1
    accepted
    lacks site/expected/accepted.yaml abcdef
    holds site/expected/accepted.yaml "status: 3"
    run 0
    same "$(jq -r '[.cells[1:][].verdict] | unique | join(" ")' run/results.json)" known
    script_case a "good=$on_device" "${others[@]}"
    run 1
    same "$(jq -r '[.cells[1:][] | select(.verdict != "changed") | .id] | join(" ")' run/results.json)" ""
}

test_hangs_and_programs_that_cannot_start_get_drafts() {
    diagnostics
    run_extra='timeout: 2' script_case hang "silent=sleep 600" "boom=echo boom; sleep 600"
    echo 'int main(void) { return 0; }' | put cases/t/start/main.c
    put cases/t/start/case.yaml <<'END'
title: No interpreter
model: none
build: [{program: app, sources: main.c, link_flags: "-Wl,--dynamic-linker=/absent/ld.so"}]
END
    run 1
    accepted
    holds site/expected/accepted.yaml "then: hang"
    holds site/expected/accepted.yaml "outcome: timeout"
    run 0
    verdicts "known known known"
}

test_flaky_cells_errors_and_missing_witnesses_get_only_a_comment() {
    script_case a "silent=true" "flaky=$on_device; [ ! -e seen ] || exit 1; touch seen" 'killed=kill -KILL $$'
    run 3 --repeat 2
    exits 0 offcheck accept run
    holds stdout "# error: t/a/plain/how=killed"
    holds stdout "# flaky: t/a/plain/how=flaky"
    holds stderr "no expectation was proposed for 3 cells"
    same "$(sed '/^#/d' stdout)" ""
    ln -s absent link.yaml
    exits 2 offcheck accept run --out link.yaml
    [ ! -e absent ] || fail "it wrote through a link"
}
