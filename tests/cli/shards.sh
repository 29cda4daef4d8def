# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# --shard, merge and --resume.

# shards N [OPTION]...: runs each into part-I.
shards() {
    local index status
    for index in $(seq "$1"); do
        status=0
        offcheck run "${site[@]}" --shard "$index/$1" --out "part-$index" "${@:2}" >stdout 2>stderr || status=$?
        [ $status -le 1 ] || fail "shard $index exited $status"
    done
}

test_four_shards_merged_equal_one_run() {
    several_cases
    echo 'extends: plain' | put toolchains/second.yaml
    run 1 --toolchain second
    shards 4 --toolchain second
    exits 1 offcheck merge --out merged part-3 part-1 part-4 part-2
    same "$(outcomes merged | sort)" "$(outcomes run | sort)"
    same "$(jq -c '[.complete, (.toolchains | length)]' merged/results.json)" "[true,2]"
    # Ten pieces, each whole in one shard, and no shard idle.
    same "$(jq -r '[.cells[] | .case + " " + .toolchain] | unique[]' part-?/results.json | wc -l)" 10
    same "$(jq '.cells | length >= 4' part-?/results.json | sort -u)" true

    rm -r part-? site
    exits 0 offcheck show merged t/e/second/how=bang
    holds stdout "It went bang."
}

test_the_split_does_not_depend_on_the_order_of_options() {
    several_cases
    echo 'extends: plain' | put toolchains/second.yaml
    offcheck run "${site[@]}" --toolchain second --shard 2/3 --out one || [ $? = 1 ]
    offcheck run --toolchain second "${site[@]}" --shard 2/3 --out other || [ $? = 1 ]
    same "$(outcomes one | sort)" "$(outcomes other | sort)"
}

test_an_empty_or_skipped_shard_is_complete() {
    script_case a "good=$on_device"
    case_extra='requires: {family: gcc}' script_case b "x=true"
    local index
    for index in 1 2 3; do
        exits 0 offcheck run "${site[@]}" --shard $index/3 --out part-$index --require-device
    done
    same "$(jq -c '[.complete, .cells]' part-3/results.json)" "[true,[]]"
    xmllint --noout part-3/junit.xml
    exits 2 offcheck run "${site[@]}" --shard 0/3
    holds stderr "I from 1 to N"
}

test_merge_names_missing_and_doubled_shards() {
    several_cases
    shards 4
    cp -r part-2 again
    exits 3 offcheck merge --out run part-1 part-2 again part-4
    holds stdout "shard 3/4 is missing"
    holds stdout "shard 2/4 was given twice"
    same "$(jq -c '[.complete, (.cells | length) == (.cells | unique_by(.id) | length)]' run/results.json)" "[false,true]"
    holds <(xmllint --xpath 'string(//error)' run/junit.xml) "shard 3/4 is missing"
    xmllint --noout ${OFFCHECK_JUNIT_XSD:+--schema "$OFFCHECK_JUNIT_XSD"} run/junit.xml
    exits 3 offcheck report run

    sed -i '$d' part-3/journal.jsonl
    exits 3 offcheck merge --out unfinished part-?
    holds stdout "shard 3/4 did not finish"
}

test_merge_refuses_parts_of_different_runs() {
    several_cases
    shards 2
    echo "# edited" >>site/cases/t/c/good.sh
    offcheck run "${site[@]}" --shard 2/2 --out edited >/dev/null || true
    exits 2 offcheck merge --out run part-1 edited
    holds stderr "the case t/c differs"
    [ ! -e run ] || fail "a folder was made"
}

test_the_same_cells_on_several_nodes() {
    script_case a "good=[ \$SLURMD_NODENAME != odd ] && $on_device"
    SLURMD_NODENAME=n1 exits 0 offcheck run "${site[@]}" --out n1
    SLURMD_NODENAME=odd exits 1 offcheck run "${site[@]}" --out odd
    exits 1 offcheck merge --out run n1 odd
    same "$(jq -c '[.cells[] | [.node, .verdict]]' run/results.json)" '[["n1","pass"],["odd","fail"]]'
    holds stdout "t/a/plain/how=good@odd"
    same "$(xmllint --xpath 'string(//testcase[failure]/@classname)' run/junit.xml)" plain@odd
    exits 2 offcheck merge --out twice n1 n1
    holds stderr "only if they ran on different nodes"
}

# Starts a run that hangs in the middle of its cells while the file `stall` exists, and kills it.
killed_run() {
    several_cases
    script_case c "good=while [ -e $PWD/stall ]; do touch $PWD/stalled; sleep 0.05; done; $on_device" \
        "boom=echo boom; exit 1"
    touch stall
    "$harness" run "${site[@]}" --out run -j1 --repeat 2 >stdout 2>stderr &
    eventually test -e stalled
    kill -KILL $!
    wait $! || true
}

test_a_killed_run_resumed_equals_one_run() {
    killed_run
    printf '{"record": "en' >>run/journal.jsonl
    (sleep 1 && rm stall) &
    exits 1 offcheck run --resume --out run
    same "$(sort ran | uniq -c | awk '{ print $1 }' | sort -u) $(wc -l <ran)" "2 18"
    exits 1 offcheck run "${site[@]}" --out whole --repeat 2
    same "$(outcomes run)" "$(outcomes whole)"
    same "$(jq .complete run/results.json)" true

    rm ran
    exits 1 offcheck run "${site[@]}" --repeat 2 --resume --out run
    [ ! -e ran ] || fail "a finished run ran again"
}

test_resume_refuses_after_a_change() {
    killed_run
    rm stall
    cp -r site before
    echo "# edited" >>site/cases/t/e/good.sh
    exits 2 offcheck run --resume --out run
    holds stderr "the case t/e has changed since the run began"

    cp -r before/. site
    echo "flags: -O1" >>site/toolchains/plain.yaml
    exits 2 offcheck run --resume --out run
    holds stderr "the toolchain plain has changed since the run began"

    cp -r before/. site
    mkdir bin
    printf '#!/bin/sh\necho "GNU ld 9.99"\n' >bin/ld
    chmod +x bin/ld
    PATH=$PWD/bin:$PATH exits 2 offcheck run --resume --out run
    holds stderr "the toolchain plain has changed since the run began (ld)"
}

test_a_resumed_cell_is_its_new_nodes() {
    SLURMD_NODENAME=first killed_run
    rm stall
    SLURMD_NODENAME=second exits 1 offcheck run --resume --out run
    exits 1 offcheck report run
    same "$(cell a/plain/how=good node) $(cell e/plain/how=good node)" "first second"
}

test_resume_starts_what_never_began() {
    script_case a "good=$on_device"
    exits 2 offcheck run --resume --out run
    holds stderr "holds no run to resume"
    exits 0 offcheck run "${site[@]}" --resume --out run
    head -n 2 run/journal.jsonl >torn
    mv torn run/journal.jsonl
    exits 0 offcheck run "${site[@]}" --resume --out run
    verdicts pass
}
