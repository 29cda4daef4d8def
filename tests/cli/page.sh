# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The pages, in headless Chromium. This file makes the runs, and tests/web/ has the checks.

needs_browser() {
    command -v chromium >/dev/null || skip "there is no chromium"
    command -v npm >/dev/null || skip "there is no npm"
    "$top/tests/web/setup.sh"
}

# browse NAME: runs tests/web/NAME.test.js here.
browse() {
    HOME=$PWD NODE_PATH=$top/build/web/node_modules node --test-reporter=spec "$top/tests/web/$1.test.js"
}

second_toolchain() { sed 's/^family: test/family: second/' site/toolchains/plain.yaml | put toolchains/other.yaml; }

# A link that fails as GCC's do, under a title that wraps anew when the pane opens.
wordy_case() {
    put cases/t/wordy/link.sh <<'END'
[ "$1" != shared-lazily/O2 ] || echo "uses MPI_Init"
[ "${1%/*}" = shared ] || exit 0
printf '%s\n' "boom: it wasn't mapped" 'collect2: error: ld returned 1 exit status' 'ld: error: lto-wrapper failed'
exit 1
END
    put cases/t/wordy/case.yaml <<'END'
title: A title that is long enough to fill most of a line in a wide window, and so two in a narrow one, about what we compile
model: none
axes: {link: [static, shared, shared-lazily], opt: [O0, O2]}
build: [{command: [sh, link.sh, $link/$opt], stage: link}]
run: {command: "true"}
END
}

test_real_index() {
    needs_browser
    export MARKUP='</script><script>document.write("<img>")</script><img src=x><!--'
    local cured=() number long='seq 200; echo'
    for number in $(seq 12); do
        cured+=("c$number=$on_device")
    done
    script_case cured "${cured[@]}"
    script_case calm "good=$on_device" "boom=echo boom; exit 1"
    script_case long "bang=$long bang; seq 200; echo ld returned 1; exit 1" \
        "plain=$long 'k.c:1: error: unheard'; seq 200; exit 1" "wrong=$on_device; $long offcheck: wrong result; seq 200"
    script_case env 'x=echo "$OMP_PLACES ${OMP_TARGET_OFFLOAD-unset}"; exit 7'
    case_extra='requires: {family: second}' script_case partly "x=$on_device" "y=$on_device"
    case_extra='requires: {family: gcc}' script_case nowhere x=true y=true
    put cases/t/markup/x.sh <<<"echo '$MARKUP'; exit 1"
    put cases/t/markup/case.yaml <<<"{title: '$MARKUP', model: none, requires: {family: test}, axes: {how: ['<img src=x>']},
        references: ['javascript:document.write(\"<img>\")'], run: {command: [sh, x.sh]}}"
    put cases/u/far/case.yaml <<<'{title: Far down, model: none, run: {command: "true"},
        axes: {a: [0, 1, 2, 3, 4, 5], b: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}}'
    wordy_case
    second_toolchain
    diagnostics
    put expected/t.yaml <<<'[{case: t/cured, stage: run, diagnostic: t-boom},
        {case: t/wordy, axes: {link: shared}, stage: link, diagnostic: t-boom,
            fix: Link the library again and leave out -fno-such-very-long-flag this time.},
        {case: t/calm, axes: {how: boom}, stage: run, diagnostic: t-boom}]'

    exits 0 offcheck run --root site --toolchain plain --case t/calm --out calm
    OMP_PLACES="it's 3" OMP_TARGET_OFFLOAD=mandatory run 1 --toolchain other --case 'u/*'
    exits 1 offcheck report run --out "else where"
    exits 0 offcheck guide run
    sed 's/"reason": "needs[^"]*"/"reason": "<img src=x> and -fno-such-very-long-flag"/' run/results.json >marked.json
    exits 0 offcheck diff --from other --to plain marked.json --out upgrade.html
    browse index
}

test_real_states() {
    needs_browser
    local node
    toolchain_for nvptx
    script_case b "x=$on_host"
    exits 0 offcheck run "${site[@]}" --out no-gpu
    put cases/u/large/case.yaml <<<"{title: Large, model: none, requires: {family: gcc}, run: {command: 'true'},
        axes: {a: [$(seq -s, 13)], b: [$(seq -s, 10)], c: [$(seq -s, 10)]}}"
    exits 2 offcheck run --root site --toolchain plain --case u/large --out skipped

    second_toolchain
    cp site/toolchains/{plain,third}.yaml
    for node in one two; do
        exits 0 offcheck run "${site[@]}" --toolchain other --toolchain third --out $node
        sed -i "s/\"node\": *\"[^\"]*\"/\"node\":\"$node\"/g" $node/journal.jsonl
    done
    exits 0 offcheck merge --out nodes one two

    gpu_site
    script_case a "good=$on_device" "late=$on_device; exit 1" "changed=$on_device; echo bang; exit 1" "fixed=$on_device" \
        "flaky=mkdir $PWD/once && $on_device" "full=echo No space left on device; exit 1"
    expect "axes: {how: [changed, fixed]}, stage: run, diagnostic: t-boom"
    exits 3 offcheck run --root site --toolchain plain --case t/a --repeat 2 --out gpu
    browse states
}

# later RUN HOUR: as if it had started at that hour, since runs within one second have no order.
later() { sed -i "s/\"started\": \"[^\"]*\"/\"started\": \"2030-01-01T$2:00:00Z\"/" "$1/results.json"; }

test_real_history() {
    needs_browser
    script_case steady "x=$on_host"
    script_case lapsed "x=$on_host"
    toolchain_for nvptx
    second_toolchain
    put cases/t/moving/case.yaml <<<'{title: Moves, model: none, build: [{command: "false", stage: link}]}'
    exits 1 offcheck run "${site[@]}" --toolchain other --out night#1
    sed -i 's/stage: link/stage: compile/' site/cases/t/moving/case.yaml
    script_case new "x=exit 1"
    case_extra='requires: {family: gcc}' script_case lapsed "x=$on_host"
    PATH=$PATH:/opt/extra exits 1 offcheck run "${site[@]}" --out night#2
    exits 3 offcheck run "${site[@]}" --require-device --out night#3
    later night#1 02
    later night#2 09
    later night#3 17
    exits 0 offcheck history night#? --out pages/history.html
    browse history
}
