# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A site's guide.

# A link that fails without -lcure, and a program that needs a device to fail.
site_with_pitfalls() {
    script_case risky "x=$on_host"
    toolchain_for nvptx
    put cases/t/lib/link.sh <<<'[ "$1" = -lcure ] || { echo "boom in $PWD/k.o"; exit 1; }'
    put cases/t/lib/case.yaml <<END
title: A library
model: openmp
axes: {libs: {bare: [-lother], cured: [-lcure]}}
build: [{command: [sh, link.sh, \$libs], stage: link}]
run: {command: [echo, "offcheck: device=0"]}
END
    diagnostics
    put expected/t.yaml <<<'[{case: t/lib, axes: {libs: bare}, stage: link, diagnostic: t-boom},
        {case: t/risky, needs_device: true, evidence: reported, stage: run, diagnostic: t-bang}]'
    put cases/topics.yaml <<<'[{title: Take risks, cases: [t/risky]}, {title: Put kernels in a library, cases: [t/*]}]'
}

test_it_gives_the_message_and_the_flags_that_cure_it() {
    site_with_pitfalls
    run 0
    exits 0 offcheck guide run
    local guide=run/guide-plain.md
    same "$(sed -n 's/^## //p' $guide | paste -sd'|')" \
        "Main pitfalls|Find your error message|What do you want to do?|Take risks|Put kernels in a library|Causes and fixes|How this is known"
    holds $guide '**Test**: Fails to link in the variant "libs: bare" *\[only built\]*'
    holds $guide '[`boom in k.o`](#see-boom-in-k-o)'
    holds $guide '**Variant that builds**: "libs: cured"; add `-lcure`; leave out `-lother` *\[only built\]*'
    holds $guide 't-bang at run *\[reported or inferred\]*'
    holds $guide "Do not bang."
    lacks $guide "What works"
    lacks $guide "seen on a GPU"
    lacks $guide "$PWD"
}

test_it_opens_with_the_flags_and_the_main_pitfalls() {
    site_with_pitfalls
    sed -i 's/^models: .*/models: {openmp: [-DOFFLOAD]}/' site/toolchains/plain.yaml
    put cases/t/real/k.c <<<'int main(void) { return 0; }'
    put cases/t/real/case.yaml <<<'{title: Compiles, model: openmp, axes: {opt: {one: [], two: [], three: -O3}},
        build: [{program: app, sources: [k.c], flags: [$opt]}], run: {kernels: 0}}'
    run 0
    exits 0 offcheck guide run
    sed '/^## Find your/,$d' run/guide-plain.md >first-screen
    holds first-screen 'For OpenMP, compile and link with `cc` and these flags:'
    same "$(sed -n '/^```/{n;p;q}' first-screen)" "-DOFFLOAD -DARCH=sm_80"
    holds first-screen '[A library](#t-lib). It went boom. **Do not boom.**'
    holds first-screen '**Do not bang.**'
    holds first-screen '*\[only built\]* The test was only compiled and linked.'
    lacks first-screen libs OpenACC
}

test_a_message_is_explained_in_one_place() {
    script_case a "good=$on_device" "x=echo boom with one; exit 1" "y=echo boom with one; exit 1"
    case_extra='references: [https://example.org/bug/1, "javascript:alert(1)"]' script_case b "good=$on_device" "x=echo boom with two; exit 1"
    script_case c "good=$on_device" "x=echo boom with three; exit 1"
    script_case d "good=$on_device" "x=$on_device; echo offcheck: wrong result; exit 1"
    diagnostics
    put expected/t.yaml <<<'[{case: t/a, axes: {how: [x, y]}, stage: run, diagnostic: t-boom},
        {case: t/b, axes: {how: x}, stage: run, diagnostic: t-boom, cause: Another cause., fix: Another fix.},
        {case: t/c, axes: {how: x}, stage: run, diagnostic: t-boom}, {case: t/d, axes: {how: x}, stage: run, outcome: wrong-result}]'
    put cases/topics.yaml <<<'[{title: One, cases: [t/a]}, {title: Two, cases: [t/*]}]'
    run 0
    exits 0 offcheck guide run
    local guide=run/guide-plain.md
    holds $guide '[`boom with …`](#see-boom-with) (2 causes)'
    same "$(grep -o '^#* <a id="[^"]*' $guide | sed 's/<a id="//' | paste -sd'|')" \
        "### see-boom-with|#### t-a|#### t-b|### see-the-program-gives-a-wrong-result|#### t-d"
    same "$(grep -c 'Fix.*Do not boom' $guide)" 1
    holds $guide 'Fails at run time in the variant "how: x or y"'
    holds $guide '`cases/t/a`, `cases/t/c`'
    holds $guide '`cases/t/b`; [example.org/bug/1](https://example.org/bug/1)'
    lacks $guide how= '](javascript' 'offcheck: wrong result'
}

test_each_statement_names_its_device() {
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    tagged() {
        run 0 "${@:2}"
        exits 0 offcheck guide run --out guides
        same "$(sed -n '/^## Causes/,/^## How/ s/.*\*\\\[\(.*\)\\\]\*$/\1/p' guides/guide-plain.md | paste -sd'|')" "$1|$1"
    }
    tagged "run on the host"
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    tagged emulated --emulate
    standin cuda
    tagged "seen on a GPU"
}

test_it_replaces_only_a_guide() {
    script_case a "good=$on_device"
    run 0
    mkdir guides
    echo mine >guides/guide-plain.md
    exits 2 offcheck guide run --out guides
    same "$(cat guides/*)" mine
    exits 2 offcheck guide run --toolchain plane --toolchain nvhpc
    holds stderr "did you mean 'plain'?"
    holds stderr "no toolchain 'nvhpc'"
    put cases/topics.yaml <<<'- {title: Mine, case: [t/*]}'
    exits 2 offcheck guide run
    holds stderr "topics.yaml:1: "
}

test_every_shipped_case_has_a_topic_and_every_glob_a_case() {
    local glob
    exits 0 offcheck list
    cut -d' ' -f1 stdout | grep / | sort >all
    grep -oE '[a-z]+/[a-z*-]+' "$top/cases/topics.yaml" | while read -r glob; do
        grep -x "${glob//\*/.*}" all || fail "no case matches $glob"
    done >matched
    same "$(sort -u matched | comm -23 all -)" ""
}

test_a_launcher_does_not_give_away_the_node() {
    script_case a "good=$on_device" "x=echo boom: rank 0 on node secret07 exited; exit 1"
    expect "axes: {how: x}, stage: run, diagnostic: t-boom"
    SLURMD_NODENAME=secret07 run 0
    exits 0 offcheck guide run
    local guide
    for guide in run/guide-plain.{md,html}; do
        holds "$guide" "on node NODE exited"
        lacks "$guide" secret07
    done
}
