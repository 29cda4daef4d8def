# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# bisect, over install prefixes whose "compilers" are scripts.

cell=t/a/plain/how=probe

# builds KIND...: nightly/r1 and so on, one for each KIND. With the probe's flag, `good` works, `bad`
# goes boom, `odd` goes bang, and `flaky` makes a program that goes boom on every fourth run.
# `broken` fails with any flags, and `empty` has no compiler.
builds() {
    local kind number=0
    toolchain_for none
    sed -i 's/^models:.*/models: {}/; /^arch/d; s/^tools: {/&ld: null, /' site/toolchains/plain.yaml
    diagnostics
    put cases/t/a/case.yaml <<'END'
title: A probe
model: none
axes: {how: [plain, probe]}
build: [{command: [$cc, $how]}]
run: {command: [sh, app]}
END
    rm -rf nightly
    for kind in "$@"; do
        number=$((number + 1))
        mkdir -p nightly/r$number/bin
        [ "$kind" != empty ] || continue
        cat >nightly/r$number/bin/cc <<END
#!/bin/sh
[ \$1 = probe ] && echo $number >>$PWD/tried
case \$1:$kind in
--version:*) echo 1.$number ;;
*:broken) echo 'error: nothing works'; exit 1 ;;
probe:bad) echo boom; exit 1 ;;
probe:odd) echo bang; exit 1 ;;
probe:flaky) echo 'echo >>runs; [ \$((\$(wc -l <runs) % 4)) != 0 ] || { echo boom; exit 1; }' >app ;;
probe:rare) echo 'echo >>runs; [ \$((\$(wc -l <runs) % 9)) != 0 ] || { echo boom; exit 1; }' >app ;;
*) : >app ;;
esac
END
        chmod +x nightly/r$number/bin/cc
    done
}

bisect() { exits "$1" offcheck bisect --root site "${@:2}"; }

test_64_builds_take_8_tries() {
    local first kinds
    for first in 23 64; do
        mapfile -t kinds < <(seq 64 | awk -v first=$first '{ print $1 < first ? "good" : "bad" }')
        builds "${kinds[@]}"
        : >tried
        bisect 0 --repeat 1 $cell 'nightly/r*'
        holds stdout "It breaks in nightly/r$first."
        holds stdout "last good: nightly/r$((first - 1)) (1.$((first - 1)))"
        [ "$(wc -l <tried)" -le 8 ] || fail "it tried: $(xargs <tried)"
    done
}

test_a_fix_in_folders_that_a_shell_sorted() {
    builds bad bad bad bad bad bad bad bad bad good good
    touch nightly/r1.log
    bisect 0 --out tries $cell nightly/*
    holds stdout "It is fixed in nightly/r10."
    holds stderr "in the order of their version numbers"
    exits 0 offcheck export --root site --no-check tries/1 't/a/*' --with tries --out out
    holds out/REPORT.md "- Works: test 1.10 (plain+r10)"
    holds out/REPORT.md "- Fails alike: test 1.9 (plain+r9)"
}

test_the_cells_own_version_is_tried_and_both_changes_are_found() {
    builds good bad bad good good
    local number
    for number in 1 2 3 4 5; do
        echo "{extends: plain, compilers: {c: $PWD/nightly/r$number/bin/cc}}" | put toolchains/v-$number.yaml
    done
    bisect 0 t/a/v-3/how=probe 'v-*' --repeat 1
    holds stdout "It breaks in v-2."
    holds stdout "It is fixed in v-4."
    bisect 0 t/a/v-3/how=probe v-1 v-5 --repeat 1
    holds stdout "It breaks in v-3."
    holds stdout "It is fixed in v-5."
    bisect 2 t/a/v-4/how=probe v-1 v-5 --repeat 1
    holds stdout "try 3: v-4"
}

test_a_control_may_lack_a_field_of_its_axis() {
    builds good bad
    sed -i 's/^axes:.*/axes: {how: {plain: {}, probe: {word: probe}}}/; s/\$how/"${how.word}", plain/' site/cases/t/a/case.yaml
    bisect 0 $cell 'nightly/*' --repeat 1
    holds stdout "It breaks in nightly/r2."
}

test_broken_builds_are_stepped_over() {
    builds empty good good broken odd empty good bad bad empty
    bisect 0 $cell 'nightly/*'
    holds stdout "It breaks in nightly/r8."

    builds good good broken odd bad
    bisect 0 $cell 'nightly/*'
    holds stdout "It breaks somewhere after nightly/r2, up to and including nightly/r5."
    holds stdout "skipped: nightly/r4"

    builds good good bad bad bad bad broken
    bisect 0 $cell 'nightly/*'
    holds stdout "It breaks in nightly/r3."
}

test_a_run_says_which_failure_is_meant() {
    builds good bad bad odd odd
    bisect 0 $cell nightly/r2 nightly/r3 nightly/r4
    holds stdout "It changes in nightly/r4."
    PATH=$PWD/nightly/r2/bin:$PATH run 1
    bisect 0 --like run '*probe' 'nightly/*'
    holds stdout "It breaks in nightly/r2."
    bisect 125 --git --like run $cell nightly/r4
    bisect 1 --git --like run $cell nightly/r3
}

test_a_flaky_cell_is_repeated() {
    builds good good rare rare flaky
    bisect 0 $cell 'nightly/*'
    holds stdout "The failure is intermittent"
    holds stdout "It breaks in nightly/r3."
}

test_slow_answers_for_git() {
    builds good bad broken empty
    bisect 0 --git $cell nightly/r1
    bisect 1 --git $cell nightly/r2
    bisect 125 --git $cell nightly/r3
    bisect 125 --git $cell nightly/r4
    bisect 1 --git --fix $cell nightly/r1
    bisect 0 --git --fix $cell nightly/r2
    bisect 128 --git t/a/plain/how=prob nightly/r1

    git init -q compiler
    local number
    for number in 1 1 3 1 2 2; do
        mkdir -p compiler/bin
        cp nightly/r$number/bin/cc compiler/bin/
        git -C compiler add .
        git -C compiler -c user.name=t -c user.email=t@example.org commit -q --allow-empty -m "like r$number"
    done
    git -C compiler bisect start HEAD HEAD~5 >/dev/null
    local wanted
    wanted=$(git -C compiler rev-parse refs/bisect/bad~1)
    exits 0 git -C compiler bisect run "$harness" bisect --git --root "$PWD/site" $cell .
    holds stdout "$wanted is the first bad commit"
}

test_along_an_axis_with_runtimes_that_the_case_does_not_name() {
    toolchain_for none
    local version
    for version in 8 9 10 11 12; do
        mkdir -p "lib$version/bin"
        echo "{title: lib $version, folder: $PWD/lib$version}" | put "runtimes/lib-$version.yaml"
        [ $version = 11 ] || echo "exit $((version < 10))" >"lib$version/bin/check"
    done
    put cases/t/a/case.yaml <<'END'
title: Needs lib 10
model: none
axes: {lib: {"12": "${lib-12}/bin/check", "8": "${lib-8}/bin/check"}}
run: {command: [sh, $lib]}
END
    bisect 0 t/a/plain/lib=8 --axis lib
    holds stdout "It is fixed in lib=12."
    bisect 0 t/a/plain/lib=8 --axis lib 8 9 11 10 mine=/dev/null
    holds stdout "It is fixed somewhere after lib=9, up to and including lib=10."
    holds stdout "there is no $PWD/lib11/bin/check"
    bisect 2 t/a/plain/lib=8 --axis lib 8 13
    holds stderr "has no value '13'"
    bisect 2 t/a/plain/lib=8 --axis lip
    holds stderr "did you mean 'lib'?"
}

test_slow_bisect_refuses_what_has_no_change() {
    builds good good bad bad empty
    bisect 2 $cell nightly/r1 nightly/r2
    holds stderr "the cell works at both endpoints"
    bisect 2 $cell nightly/r3 nightly/r1 nightly/r4
    holds stderr "the cell fails in the same way at both endpoints"
    bisect 2 $cell nightly/r1 nightly/r5
    holds stderr "at least two candidates that give a usable result"
    bisect 2 t/a/plain/how=prob 'nightly/*'
    holds stderr "did you mean '$cell'?"
    bisect 2 't/a/*' 'nightly/*'
    holds stderr "matches several cells"
    bisect 2 t/a/how=probe 'nightly/*'
    holds stderr "must name the toolchain"
    bisect 2 $cell 'weekly/*'
    holds stderr "no folder matches"
    bisect 2 $cell plain plan
    holds stderr "unknown toolchain 'plan'"
    bisect 2 $cell nightly/r1
    holds stderr "name at least two"
}
