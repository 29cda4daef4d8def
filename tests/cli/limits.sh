# shellcheck shell=bash disable=SC2154,SC2016
# Input past the limits of docs/limits.md, and files as people save them.

# refused TEXT ARGUMENT...: with 500 MB of address space and 5 s of CPU time.
refused() {
    (ulimit -v 500000 -t 5 && exits 2 "$top/build/offcheck" "${@:2}")
    holds stderr "$1"
}

refused_case() {
    put cases/t/a/case.yaml
    refused "$1" list --root site
}

test_yaml_past_the_limits() {
    local head=$'title: A\nmodel: none\nrun: {command: x}' ten='[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]' level
    mkdir -p site/cases/t/a
    truncate -s 50G site/cases/t/a/case.yaml
    refused "4 MiB" list --root site
    { echo -n 'tags: ' && head -c 2000000 /dev/zero | tr '\0' '['; } | refused_case "levels deep"
    for level in {1..30}; do
        echo "a$level: &a$level [$([ "$level" = 1 ] && echo x || echo "*a$((level - 1)), *a$((level - 1))")]"
    done | refused_case "once its aliases are expanded"
    { echo "$head" && echo axes: && printf "  a%s: $ten\n" {1..40}; } | refused_case "more than 100000 cells"
    { echo "$head" && seq -f 'k%.0f: 1' 200000; } | refused_case "unknown key"
    { echo "$head" && echo "axes: {a: [$(seq -s ', ' 150000)]}"; } | refused_case "more than 100000 cells"
}

test_a_pattern_past_its_work_limit() {
    put expected/diagnostics/t.yaml <<<"- {id: t-slow, pattern: 'slow (a+)+\$'}"
    printf 'slow %sb\n' "$(printf 'a%.0s' {1..5000})" >log
    refused "exceeds the regex match limit on line 1" explain --root site log
}

test_odd_folders_and_files_give_the_same_verdicts() {
    several_cases
    put cases/t/c/main.c <<<$'#include "offcheck.h"\nint main(void) { offcheck_witness("é", 1); return 0; }'
    put cases/t/c/case.yaml <<<'{title: "Größe à <b>case</b> | $x", model: openmp, build: [{program: app, sources: main.c}]}'
    run 1
    local odd="it's \"a\" \$HOME é 100%s" file
    mkdir "$odd"
    cp -r site "$odd/my site"
    find "$odd" -name '*.yaml' -o -name '*.c' | while read -r file; do
        sed -i -e 's/$/\r/' -e '1s/^/\xef\xbb\xbf/' "$file"
        truncate -s -2 "$file"
    done
    mkdir "$odd/tmp"
    (cd "$odd" && TMPDIR=$PWD/tmp exits 1 offcheck run --root "my site" --toolchain plain --case 't/*' --out "$odd")
    same "$(outcomes "$odd/$odd")" "$(outcomes run)"
}

test_odd_names_stay_text_and_inside_the_run() {
    local name='$(touch pwned) <i>&"it'\''s" é|'
    script_case "$name" "good=$on_device" "bad=exit 1"
    run 1
    same "$(cell bad case)" "t/$name"
    same "$(xmllint --xpath 'string(//testcase[failure]/@name)' run/junit.xml)" "t/$name/plain/how=bad"
    lacks run/index.html '<i>'
    lacks run/summary.md '<i>'
    exits 0 offcheck show run '*=good'
    same "$(cd run && sed -n 's/^\$ //p' ../stdout | sh)" "offcheck: device=1"
    same "$(find . -name pwned)" ""

    ln -s ../../.. site/cases/t/up
    exits 2 offcheck list --root site
    exits 2 offcheck run --case ../../outside --out other
    holds stderr "no case matches"
}

test_more_jobs_than_open_files() {
    script_case a "good=$on_device"
    sed -i "s/^axes: {/&n: [$(seq -s, 70)], /" site/cases/t/a/case.yaml
    local jobs
    for jobs in 60 512; do
        (ulimit -n 64 && harness=$top/build/offcheck run 0 -j $jobs)
        holds stderr "ulimit -n"
        same "$(jq .counts.pass run/results.json)" 70
    done
}

test_a_case_keeps_its_dot_files_and_links() {
    script_case a "good=cat .config .d/.e include/lib/sub/up/.config far/a/b/a/leaf && [ ! -e .git ] && $on_device"
    local at=site/cases/t/a level
    mkdir -p $at/{.d,.git,sub} far/{0..40}
    touch $at/{.config,.d/.e,.git/HEAD} far/3/leaf
    ln -s . $at/include
    ln -s ../a $at/lib
    ln -s .. $at/sub/up
    ln -s someone@somewhere "$at/.#good.sh"
    # Two ways down at each level make 2^40 paths, with no loop.
    ln -s "$PWD/far/0" $at/far
    for level in {0..39}; do
        ln -s ../$((level + 1)) "far/$level/a"
        ln -s ../$((level + 1)) "far/$level/b"
    done
    run 0
    verdicts pass
    echo changed >$at/.config
    exits 2 offcheck run --resume --out run
    holds stderr "t/a has changed since the run began"
}

test_a_case_that_cannot_be_copied_is_refused_at_the_start() {
    script_case a "good=$on_device"
    local target
    for target in .. ../../../.. / loop nowhere; do
        ln -sfn $target site/cases/t/a/loop
        run 2
        holds stderr t/a/loop
        [ ! -e run ] || fail "a run was begun"
    done
}

test_no_run_is_made_among_the_files_that_it_reads() {
    script_case a "good=$on_device"
    mkdir data
    ln -s "$PWD/data" site/cases/t/a/data
    ln -s site/cases/t/a shortcut
    local out
    for out in site/cases/t/a/run site/cases/run site/expected/run shortcut/deep/run data/run; do
        exits 2 offcheck run "${site[@]}" --out $out
        holds stderr "which a run reads"
        [ ! -e $out ] || fail "$out was made"
    done
}

test_real_odd_paths_work_or_are_refused_at_the_start() {
    local odd="it's \$a é,%:=(x)[y]&" out
    mkdir "$odd"
    TMPDIR=$PWD/$odd exits 0 "$top/build/offcheck" run --toolchain clang-22-host --case cmake/imported-target --out "$odd/run"
    holds stderr "in a TMPDIR with"
    same "$(jq '.toolchains[0].libraries | length > 0' "$odd/run/results.json")" true

    toolchain_for host
    sed -i 's/cmake: null, //' site/toolchains/plain.yaml
    case_extra='requires: {tools: cmake}' script_case a "good=$on_device"
    for out in 'a"b' 'a;b' 'a[b' 'a]b' 'a\b' 'a$(b)'; do
        harness=$top/build/offcheck exits 2 offcheck run "${site[@]}" --out "$out"
        holds stderr "needs cmake, which cannot work in"
    done
}

test_lint_of_a_large_catalogue() {
    local n
    mkdir -p site/cases/t/c{1..2000}
    for n in {1..2000}; do
        echo '{title: A, model: none, run: {command: ["true"]}}' >"site/cases/t/c$n/case.yaml"
        echo "- {case: '*/c$n', stage: run, outcome: timeout}"
        echo "- {case: 't/c1', version: '$n', stage: run, outcome: timeout}"
    done | put expected/t.yaml
    echo "- {case: 't/?1999', stage: run, outcome: timeout}" >>site/expected/t.yaml
    # Trying each pair on each case would take minutes.
    ulimit -t 10
    exits 1 "$top/build/offcheck" lint --root site
    same "$(grep -c 'can tie' stdout)" 1
    holds stdout "t.yaml:3997 in t/c1999"
}
