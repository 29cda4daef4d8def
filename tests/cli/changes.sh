# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# diff and history.

# night NAME DAY ID:VERDICT[:STAGE[:OUTCOME]]...: a results.json with those cells.
night() {
    mkdir "$1"
    printf '%s\n' "${@:3}" | jq -Rn --arg day "$2" '{format: 1, complete: true, started: "2030-01-\($day)T02:00:00Z",
        cells: [inputs | split(":") | {id: .[0], verdict: .[1], stage: (.[2] | select(. != "") // null),
            outcome: .[3], diagnostics: (if .[2] then ["boom"] else [] end), node: "n1"}]}' >"$1/results.json"
}

# tests/unit/diffs.c has how each change is weighed, here and in an upgrade.
test_only_a_change_for_the_worse_fails() {
    night old 01 1:pass 2:pass 3:known:link 4:fail:link same:pass lost:pass
    night new 02 1:fail:run 2:fixed::no-device 3:emulated 4:fail:run same:pass added:fail:run
    exits 1 offcheck diff --json old new/results.json
    same "$(jq -r '.changes[] | .cells[] + ":" + .kind' stdout | sort | xargs)" "1:worse 2:worse 3:better 4:other added:new lost:gone"
    exits 0 offcheck diff old old
    holds stdout "0 worse, 0 better"

    night partial 03 1:pass
    exits 0 offcheck diff old partial
    sed -i 's/"complete": true/"complete": false/' partial/results.json
    exits 1 offcheck diff old partial
    holds stdout "missing from an incomplete run"
}

test_diff_that_compares_nothing_exits_2() {
    night old 01 a:pass skipped:skip lost:error
    night apart 02 b:fail:run
    night unobserved 03 skipped:skip lost:error
    local format
    for format in --json --markdown --; do
        exits 2 offcheck diff $format old apart
        holds stderr "nothing was compared"
        same "$(<stdout)" ""
    done
    exits 2 offcheck diff old unobserved
    night worse 04 a:skip
    exits 1 offcheck diff old worse
}

test_diff_groups_by_cause_beside_what_changed() {
    local script="[ -z \"\$OMP_NUM_THREADS\" ] || { echo boom; exit 1; }; $on_device"
    script_case a "one=$script" "two=$script" "steady=$on_device"
    diagnostics
    exits 0 offcheck run "${site[@]}" --out old
    mkdir bin
    printf '#!/bin/sh\necho "GNU ld 9.99"\n' >bin/ld
    chmod +x bin/ld
    PATH=$PWD/bin:$PATH SLURMD_NODENAME=elsewhere OMP_NUM_THREADS=2 run 1
    exits 1 offcheck diff old run
    holds stdout "pass -> fail: t-boom at run (2 cells)"
    holds stdout "2 worse, 0 better"
    holds stdout "-> 9.99"
    holds stdout "plain: node $(uname -n) -> elsewhere"
    holds stdout "variable OMP_NUM_THREADS none -> 2"
    exits 0 offcheck diff run old
    holds stdout "2 better"
}

test_a_cell_in_diffs_page_links_to_it_in_its_runs_page() {
    script_case a "steady=$on_device" "boom=[ -z \"\$OMP_NUM_THREADS\" ] || exit 1; $on_device"
    put cases/t/b/case.yaml <<<"{title: B, model: none, axes: {x: ['a #(b']}, run: {command: 'true'}}"
    exits 0 offcheck run "${site[@]}" --out "last night"
    rm -r site/cases/t/b
    OMP_NUM_THREADS=2 run 1
    links() { xmllint --html --xpath '//li/a[code]/@href' "$1" 2>/dev/null | cut -d'"' -f2 | paste -sd' '; }

    exits 1 offcheck diff "last night" run --out pages/diff.html
    same "$(links pages/diff.html)" "../run/index.html#t/a/plain/how=boom ../last%20night/index.html#t/b/plain/x=a%20%23%28b"
    exits 1 offcheck diff --from plain --to plain "last night" run --html
    same "$(links stdout)" "run/index.html#t/a/plain/how=boom last%20night/index.html#t/b/plain/x=a%20%23%28b"
    holds stdout "<title>From plain to plain, on $(jq -r '.started[:10]' run/results.json)</title>"

    # No page shows these results, so nothing links to one.
    cp run/results.json run/copy.json
    rm "last night/index.html"
    exits 1 offcheck diff "last night" run/copy.json --html
    holds stdout "t/a/plain/how=boom"
    lacks stdout "href="
}

test_diff_of_what_is_no_run() {
    night old 01 a:pass
    exits 2 offcheck diff old nowhere
    printf '{"format": 1,\n "cells": [' >cut.json
    exits 2 offcheck diff old cut.json
    holds stderr "cut.json:2: "
    : >empty.json
    exits 2 offcheck diff old empty.json
}

test_history_gives_the_first_night_of_each_change() {
    local odd='<script>alert(1)</script>'
    night a 01 x:pass "$odd:pass"
    night b 02 x:fail:link "$odd:pass"
    night c 03 x:fail:link "$odd:skip"
    night d 04 x:fail:link "$odd:skip"
    exits 0 offcheck history d b a c
    same "$(grep -B1 'pass -> fail' stdout | cut -c1-10 | sed -n 1p)" 2030-01-02
    same "$(grep -c 'pass -> fail' stdout)" 1
    holds history.html "fail since 2030-01-02"
    holds history.html "skip since 2030-01-03"
    lacks history.html "<script"

    exits 0 offcheck history a b nowhere
    holds history.html "Left out"

    echo mine >notes.html
    exits 2 offcheck history a b --out notes.html
    same "$(cat notes.html)" mine
}

# pair NAME DEVICE:DEVICE OLD/NEW...: a run of toolchains a and b, whose devices are in those states,
# with a case for each pair of cells. A cell is VERDICT[:STAGE[:DIAGNOSTIC]].
pair() {
    mkdir "$1"
    printf '%s\n' "${@:3}" | jq -Rn --arg devices "$2" '{format: 1, complete: true, started: "2030-01-01T02:00:00Z",
        toolchains: [0, 1 | {name: ["a", "b"][.], family: "f", node: "n", version: "1", device: {kind: "nvptx", state: ($devices | split(":"))[.]}}],
        cells: [[inputs] | to_entries[] | (.key + 1 | tostring) as $case | .value | split("/") | to_entries[] | ["a", "b"][.key] as $name
            | .value | split(":") | {id: "\($case)/\($name)", case: $case, toolchain: $name, axes: {}, node: "n", verdict: .[0], stage: .[1],
                diagnostics: (if .[1] then [.[2] // "boom"] else [] end)}]}' >"$1/results.json"
}

test_an_upgrade_is_weighed_by_what_happened() {
    local devices cells kind status
    while read -r devices cells kind; do
        rm -rf both
        pair both "$devices" "$cells" known:link/known:link
        [ "$kind" = stops ] && status=1 || status=0
        exits $status offcheck diff --json --from a --to b both
        same "$cells $(jq -r '.changes[0].kind // "same"' stdout)" "$cells $kind"
    done <<'END'
ready:ready pass/known:run stops
absent:absent known:load/no-device starts
ready:absent known:run/no-device uncompared
END
}

test_an_upgrade_names_the_cause_and_the_workaround_in_every_format() {
    toolchain_for host
    sed 's/^family: test/family: newer/' site/toolchains/plain.yaml | put toolchains/next.yaml
    echo 'env: {BROKEN: "1"}' >>site/toolchains/next.yaml
    put cases/t/a/link.sh <<<'[ -z "$BROKEN" ] || [ "$1" = static ] || { echo "boom <b>[x](y) \`"; exit 1; }'
    put cases/t/a/case.yaml <<<'{title: A, model: none, axes: {link: [static, shared], opt: [-O0, -O2]},
        build: [{command: [sh, link.sh, $link], stage: link}]}'
    expect "family: newer, axes: {link: shared}, stage: link, diagnostic: t-boom"
    run 0
    exits 0 offcheck run --root site --toolchain next --case 't/*' --out later

    local format text
    for format in txt md html json; do
        exits 1 offcheck diff --from plain --to next run later --out "upgrade.$format"
        for text in t/a "t-boom at link" link=shared link=static "It went boom." "Do not boom."; do
            holds "upgrade.$format" "$text"
        done
    done
    holds upgrade.txt "t/a, 2 cells: link=shared. No failure with link=static."
    holds upgrade.md 'boom &lt;b&gt;\[x\](y) \`'
    lacks upgrade.html "<b>"
    same "$(jq -c '.counts' upgrade.json)" '{"stops":2,"starts":0,"differs":0,"uncompared":0,"same":2}'

    exits 1 offcheck diff --from plain --to next later run --out upgrade.html
    exits 2 offcheck diff --from plain --to next run later --out upgrade.txt
    exits 0 offcheck diff --from next --to plain later run
    holds stdout "2 start working"
    exits 2 offcheck diff --from plane --to nest run later
    same "$(grep -c 'did you mean' stderr)" 2
}

test_an_upgrade_with_nothing_to_compare_is_no_all_clear() {
    pair both ready:ready pass/skip pass/error
    exits 2 offcheck diff --from a --to b both
    holds stderr "no cell of a can be compared"
}

test_diff_holds_an_emulated_run_against_a_gpus() {
    script_case a "same=$on_device" "both=$on_device; echo boom; exit 1" "real=[ -n \"\$OFFCHECK_DEVICE_ARCH\" ] || exit 1; $on_device"
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    expect "axes: {how: both}, stage: run, diagnostic: t-boom"
    exits 0 offcheck run "${site[@]}" --emulate --out emulated
    standin cuda
    run 1
    exits 1 offcheck diff emulated run
    same "$(grep -A3 -E '^(Worse|Better)$' stdout | grep -oE '^(Worse|Better|emulated -> \w+)' | paste -sd'|')" \
        "Worse|emulated -> fail|Better|emulated -> pass"
    holds stdout "agree in 2 of 3 cells"
    holds stdout "emulated: No cell was seen to run on a GPU. 3 cells ran kernels on the software device"
    exits 0 offcheck diff --json --from plain --to plain run emulated
    same "$(jq -c '[.devices.from.gpu, .devices.to.gpu, .devices.to.emulated, .changes[].what]' stdout)" \
        '[2,0,3,"plain had only the software device, while the other toolchain gave failure at run on a real device"]'
    exits 1 offcheck diff --json run emulated
    same "$(jq -c .emulated_against_gpu stdout)" '{"agreeing":2,"disagreeing":["t/a/plain/how=real"]}'
    exits 0 offcheck history emulated run
    holds history.html "No cell was seen to run on a GPU. 3 cells ran kernels on the software device"
    holds history.html "2 cells were seen to run on a GPU"
}

test_real_gcc_12_loses_libm() {
    exits 0 "$top/build/offcheck" run --toolchain gcc-14-nvptx --toolchain gcc-12-nvptx --case libraries/libm --out both
    exits 1 offcheck diff --from gcc-14-nvptx --to gcc-12-nvptx both
    same "$(grep -A4 '^Stops working' stdout | grep -c 'libraries/libm')" 1
    holds stdout "-lm"
}
