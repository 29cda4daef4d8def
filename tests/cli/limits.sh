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
    done | refused_case "with aliases written out"
    { echo "$head" && echo axes: && printf "  a%s: $ten\n" {1..40}; } | refused_case "more than 100000 cells"
    { echo "$head" && seq -f 'k%.0f: 1' 200000; } | refused_case "unknown key"
    { echo "$head" && echo "axes: {a: [$(seq -s ', ' 150000)]}"; } | refused_case "more than 100000 cells"
}

test_a_pattern_past_its_work_limit() {
    put expected/diagnostics/t.yaml <<<"- {id: t-slow, pattern: 'slow (a+)+\$'}"
    printf 'slow %sb\n' "$(printf 'a%.0s' {1..5000})" >log
    refused "takes too much work on line 1" explain --root site log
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
}
