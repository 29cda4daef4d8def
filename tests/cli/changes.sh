# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# diff and history.

# night NAME DAY ID:VERDICT[:STAGE[:OUTCOME]]...: a results.json with those cells.
night() {
    mkdir "$1"
    printf '%s\n' "${@:3}" | jq -Rn --arg day "$2" '{format: 1, complete: true, started: "2030-01-\($day)T02:00:00Z",
        cells: [inputs | split(":") | {id: .[0], verdict: .[1], stage: (.[2] | select(. != "") // null),
            outcome: .[3], diagnostics: (if .[2] then ["boom"] else [] end), node: "n1"}]}' >"$1/results.json"
}

test_each_change_is_weighed() {
    local old new kind count=0 olds=() news=() wanted=''
    while read -r old new kind; do
        count=$((count + 1))
        olds+=("$count:$old") news+=("$count:$new")
        wanted+="$count $kind"$'\n'
    done <<'END'
pass fail:run worse
pass no-device worse
pass skip worse
pass error worse
pass known:run worse
pass fixed::no-device worse
no-device skip worse
known:link changed:compile worse
known:run no-device worse
fail:run skip worse
fail:run no-device other
fail:link known:link other
fail:link fail:run other
fail:link no-device better
known:link fixed::no-device better
no-device pass better
error known:link better
END
    night old 01 "${olds[@]}" same:pass lost:pass
    night new 02 "${news[@]}" same:pass added:fail:run
    exits 1 offcheck diff --json old new/results.json
    same "$(jq -r '.changes[] | .cells[] + " " + .kind' stdout | sort -n)" "added new
lost gone
${wanted%$'\n'}"
    exits 0 offcheck diff old old
    holds stdout "0 worse, 0 better"

    night partial 03 1:pass
    exits 0 offcheck diff old partial
    sed -i 's/"complete": true/"complete": false/' partial/results.json
    exits 1 offcheck diff old partial
    holds stdout "missing from an incomplete run"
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
    holds stdout "2 worse  pass -> fail: t-boom at run"
    holds stdout "-> 9.99"
    holds stdout "plain: node $(uname -n) -> elsewhere"
    holds stdout "variable OMP_NUM_THREADS none -> 2"
    exits 0 offcheck diff run old
    holds stdout "2 better"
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
