# shellcheck shell=bash disable=SC2154,SC2016
# `offcheck adopt`.

# c_test PATH BODY: a test of the suite, whose main has that body.
c_test() {
    mkdir -p "$(dirname "suite/$1")"
    printf '#include <stdio.h>\n#include <stdlib.h>\n%s\nint main(void)\n{\n%s\n}\n' "${3:-}" "$2" >"suite/$1"
}

adopt() { exits "$1" offcheck adopt suite --out site --name t "${@:2}"; }
outcome() { same "$(cell "/$1/${toolchain:-plain}" verdict) $(cell "/$1/${toolchain:-plain}" outcome)" "$2"; }
kernel=$'int x = 0;\n#pragma omp target map(x)\nx = 1;\n'

test_a_suites_own_signs() {
    toolchain_for host
    c_test good.c 'puts("on device: OK");'
    c_test host.c 'puts("on host: OK");'
    c_test silent.c 'puts("OK"); if (!stdout) GOMP_target_ext();' 'void GOMP_target_ext(void) __attribute__((weak));'
    c_test stops.c 'puts("on device");'
    c_test says.c 'puts("on device: OK"); puts("FAILED");'
    c_test errors-256.c 'puts("on device: OK"); return 256;'
    c_test closes.c 'puts("on device: OK"); fclose(stdout); fclose(stderr); return 512;'
    c_test errors-333.c 'puts("on device: OK"); exit(333);'
    c_test skip-77.c 'return 77;'
    c_test skip-negative.c 'return -667;'
    c_test skip-crash.c 'puts("SKIP"); fflush(stdout); abort();'
    c_test buried.c 'puts("on device: OK"); for (int i = 0; i < 400000; i++) puts(i == 200000 ? "FAILED" : "chatter");'
    adopt 0 --pass-output OK --fail-output ^FAILED --skip-exit 77 --skip-exit -667 --skip-output SKIP \
        --device-output 'on device' --host-output 'on host'
    run 1
    outcome good.c "pass works"
    outcome host.c "fail host-fallback"
    outcome silent.c "fail host-fallback"
    outcome stops.c "fail wrong-result"
    outcome says.c "fail wrong-result"
    outcome buried.c "fail wrong-result"
    holds <(cell errors-256.c/plain reason) "exit status 256"
    outcome closes.c "fail failure"
    outcome errors-333.c "fail failure"
    outcome skip-77.c "skip skipped"
    outcome skip-negative.c "skip skipped"
    outcome skip-crash.c "fail signal"
    outcomes run >before
    rm -r site/cases suite
    exits 1 offcheck report run
    same "$(outcomes run)" "$(<before)"
}

test_files_stay_where_and_as_they_are() {
    toolchain_for nvptx
    c_test a/same.c 'return VALUE + !fopen("input.dat", "r");' '#include "beside.h"'
    echo '#define VALUE 0' >suite/a/beside.h
    c_test 'b "$x"/same.c' 'return helper() != SEVEN || *getenv("WANTED") != 36;' $'#include <common.h>\nint helper(void);'
    c_test 'b _$x_/same.c' ''
    c_test old/ignored.c 'syntax error'
    mkdir suite/lib
    touch suite/a/input.dat
    echo '#define SEVEN 7' >suite/lib/common.h
    echo 'int helper(void) { return 7; }' >suite/lib/helper.c
    find suite -type f -exec md5sum {} + >sums
    adopt 0 --exclude 'old/*' --include lib --for 'b "*' --source lib/helper.c --env 'WANTED=$y' \
        --for 'a/*' --data a/input.dat
    same "$(find site -name same.c -type f | wc -l) $(find site -name same.c -type l | wc -l) $(find site -name 'same-2.c' | wc -l)" "0 3 1"
    run 0
    verdicts "no-device no-device no-device"
    same "$(find suite -type f -exec md5sum {} +)" "$(<sums)"
}

test_real_the_launch_trace_is_the_evidence() {
    c_test launches.c "$kernel return x != 1;"
    c_test stays.c "${kernel/target/target if (0)} return x != 1;"
    c_test api.c ''
    adopt 0 --for api.c --no-kernel
    for toolchain in clang-22-host clang-14-host; do
        run 1
        same "$(jq -c '[.cells[] | [.verdict, .witnessed]]' run/results.json)" '[["pass",false],["pass",true],["fail",false]]'
    done

    toolchain=gcc-12-nvptx
    run 0
    verdicts "no-device no-device no-device"
    run 1 --emulate
    outcome launches.c "emulated works"
    outcome stays.c "fail host-fallback"
}

test_real_fortran_tests_with_one_module_name() {
    mkdir -p suite/{a,b}
    local n
    for n in a:1 b:256; do
        printf 'module m\ninteger, parameter :: n = %s\nend module\nuse m\ncall exit(n - mod(n, 2))\nend\n' "${n#*:}" >"suite/${n%:*}/t.f90"
    done
    adopt 0 --model openacc
    toolchain=gcc-12-nvptx run 1
    verdicts "no-device fail"
}

test_mistakes_leave_nothing() {
    exits 2 offcheck adopt absent --out site
    c_test a.c ''
    local mistake
    for mistake in --pattern=*.f90 --for=b.c --model=cuda --env=NAME --source=absent.c --fail-output=\( --skip-exit=x --timeout=soon; do
        adopt 2 "$mistake"
        [ ! -e site/cases/t ] || fail "$mistake left cases behind"
    done
    adopt 0 --name ../../outside
    [ ! -e outside ] || fail "the name led out of the root"
    echo mine | put cases/t/notes.txt
    adopt 2
    holds stderr "is not an adopted suite"
    same "$(ls -A site/cases/t)" notes.txt
}

test_adopting_again_keeps_edits() {
    toolchain_for nvptx
    local name
    for name in plain edited gone old/gone-edited; do
        c_test $name.c ''
    done
    adopt 0
    sed -i 's/^title: \(.*\)/title: "mine: \1"/' site/cases/t/{edited.c,old/gone-edited.c}/case.yaml
    echo notes >site/cases/t/gone.c/notes.txt
    rm -r suite/gone.c suite/old
    c_test new.c ''
    adopt 2 --timeout soon
    [ -e site/cases/t/gone.c/case.yaml ] || fail "a refused adoption changed something"
    adopt 0 --flags -DLATER
    holds stdout "Kept your edits to 1 case."
    holds stderr "edited.c/case.yaml keeps your edits"
    holds site/cases/t/plain.c/case.yaml -DLATER
    holds site/cases/t/edited.c/case.yaml "mine: "
    holds site/cases/t/old/gone-edited.c/case.yaml.edited "mine: "
    same "$(ls site/cases/t/gone.c)" notes.txt
    exits 0 offcheck list --root site --case 't/*'
    same "$(grep -o '^t/[a-z.-]*' stdout | xargs)" "t/edited.c t/new.c t/plain.c"

    # Before there were records, whatever differs may be an edit.
    rm site/cases/t/.adopted.json
    adopt 0 --flags -DLATER
    holds stdout "Kept your edits to 1 case."
    cp -r suite other
    exits 2 offcheck adopt other --out site --name t
    holds stderr "holds the tests of"
}

test_real_kernels_are_read_from_what_was_built() {
    c_test api.c $'int x;\n#pragma omp target data map(x)\n#pragma omp parallel\n;'
    c_test header.c '' '#include "kernel.h"'
    c_test macro.c 'KERNEL;' '#include "kernel.h"'
    echo '#define KERNEL _Pragma("omp target if (0)")' >suite/kernel.h
    adopt 0
    toolchain=gcc-14-nvptx run 1 --emulate
    same "$(jq -r '[.cells[].kernels_ran] | join(" ")' run/results.json)" "no-kernels no-kernels host"
    verdicts "emulated emulated fail"
}

test_a_count_of_errors_survives_each_way_out() {
    toolchain_for host
    local way
    for way in exit _exit _Exit quick_exit; do
        c_test "$way.c" "$way(512);" '#include <unistd.h>'
    done
    c_test child.c 'int status; if (!fork()) _exit(256); wait(&status); return status;' $'#include <unistd.h>\n#include <sys/wait.h>'
    adopt 0 --model none
    run 1
    for way in exit _exit _Exit quick_exit; do
        holds <(cell "/$way.c/plain" reason) "exit status 512"
    done
    outcome child.c "pass works"
}

test_a_case_names_only_the_signs_that_were_given() {
    toolchain_for host
    c_test a.c ''
    adopt 0 --fail-output BROKEN --skip-exit 77
    same "$(grep -owE 'pass|fail|skip' site/cases/t/a.c/case.yaml | sort | xargs)" "fail skip"
}
