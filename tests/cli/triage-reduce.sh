# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# reduce and new.

# long_program STAGES: a program of 46 + 16 * STAGES lines, all of them in use, with one kernel
# that calls a device routine. docs/bisect-reduce-export.md has the figures for 16.
long_program() {
    local stage
    cat <<'END'
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct grid {
    int size;
    double *cells;
};

END
    for stage in $(seq "$1"); do
        cat <<END
/* Stage $stage smooths the grid, and returns how far it moved. */
static double stage_$stage(struct grid *grid)
{
    double moved = 0;
    for (int i = 1; i < grid->size - 1; i++) {
        double mean = (grid->cells[i - 1] + grid->cells[i + 1]) / 2;
        if (i % $((stage + 1)) == 0) {
            mean += sqrt($stage.0);
        }
        moved += fabs(mean - grid->cells[i]);
        grid->cells[i] = mean;
    }
    return moved;
}

END
    done
    cat <<'END'
#pragma omp declare target
double damp(double value)
{
    return value / 2;
}
#pragma omp end declare target

static void damp_all(struct grid *grid)
{
    double *cells = grid->cells;
    int size = grid->size;
#pragma omp target teams distribute parallel for map(tofrom : cells[0 : size])
    for (int i = 0; i < size; i++) {
        cells[i] = damp(cells[i]);
    }
}

int main(void)
{
    struct grid grid = {SIZE, calloc(SIZE, sizeof(double))};
    double moved = 0;
    if (!grid.cells) {
        return 2;
    }
    for (int i = 0; i < grid.size; i++) {
        grid.cells[i] = i;
    }
END
    for stage in $(seq "$1"); do
        echo "    moved += stage_$stage(&grid);"
    done
    cat <<'END'
    damp_all(&grid);
    printf("moved %g\n", moved);
    if (moved <= 0 || grid.cells[0] != 0) {
        puts("the result is wrong");
        return 1;
    }
    free(grid.cells);
    return 0;
}

END
}

# A PATH with everything but cvise.
without_cvise() {
    mkdir bin
    ln -s /usr/bin/* bin/
    rm -f bin/cvise
    PATH=$PWD/bin
}

new() { exits "$1" offcheck new --out site "${@:2}"; }

# With -finstrument-functions, the linker looks for a __wrap_ of the hook, and finds none.
hooked_case() {
    toolchain_for host
    long_program "$1" >smooth.c
    new 0 t/smooth -- cc -g -Wall -DSIZE=8 -finstrument-functions -pipe smooth.c -lm \
        -Xlinker --wrap=__cyg_profile_func_enter -Wl,-O1 -o smooth
    run 1
}

small=small/cases/reduced

test_new_takes_sources_headers_and_data() {
    toolchain_for host
    mkdir -p project/{src,include/deep,build}
    echo '#include "deep/inner.h"' >project/include/outer.h
    echo '#define ANSWER 42' >project/include/deep/inner.h
    echo 'unused' >project/include/unused.h
    echo 42 >project/build/input.txt
    cat >'project/src/my main.c' <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <outer.h>
int main(int argc, char **argv)
{
    int value = 0;
    if (fscanf(fopen(argv[1], "r"), "%d", &value) != 1 || value != ANSWER || strcmp(TEXT, "$a, 'b'"))
        abort();
    return getenv("TROUBLE") != NULL;
}
END
    exits 0 env -C project/build "$harness" new t/mine --out ../../site --title 'a: "b" #c' \
        --run 'TROUBLE=1 env ./prog input.txt' --without TROUBLE -- \
        cc -I ../include -MD -MF deps.d "-DTEXT=\"\$a, 'b'\"" '../src/my main.c' -o prog
    holds stdout "--toolchain plain"
    rm -r project
    same "$(cd site/cases/t/mine && find . -type f | sort | xargs -d '\n')" \
        "./build/input.txt ./case.yaml ./include/deep/inner.h ./include/outer.h ./src/my main.c"
    run 1
    verdicts "pass fail"
    same "$(cell failing separator)" "fails only with variant=failing"
}

test_new_leaves_offload_flags_to_the_toolchain() {
    echo 'int main(void) { return 0; }' >main.c
    new 0 t/a 'gcc-14 -fopenacc -foffload=nvptx-none -foffload-options=nvptx-none=-misa=sm_70 -O2 -c main.c'
    holds stdout "--toolchain gcc-14-nvptx --arch sm_70"
    holds site/cases/t/a/case.yaml "model: openacc"
    holds site/cases/t/a/case.yaml "flags: [-O2]"
    holds site/cases/t/a/case.yaml "kind: object"
    new 0 t/b --model none -- gcc -fopenmp main.c
    holds site/cases/t/b/case.yaml "flags: [-fopenmp]"
}

test_slow_new_refuses_mistakes_and_overwrites_nothing() {
    local wanted words
    touch main.c main.o
    new 0 t/a -- cc main.c
    while IFS='|' read -r wanted words; do
        # shellcheck disable=SC2086 # words
        new 2 $words
        holds stderr "$wanted"
    done <<'END'
exists|t/a -- cc -O2 main.c
there is a case t/a|t/a/b -- cc main.c
there is a case linking/library|linking/library -- cc main.c
cannot name a case|../b -- cc main.c
there is no file mian.c|t/b -- cc mian.c
names no C|t/b -- cc main.o
must start with its compiler|t/b -- main.c -O2
shell operators|t/b -- cc main.c && ./a.out
-o needs a value|t/b -- cc main.c -o
does not start the program|t/b --run ./app -- cc main.c
no such flag or variable|t/b --without=-O3 -- cc -O2 main.c
END
    same "$(ls site/cases/t)" a
    lacks site/cases/t/a/case.yaml O2
}

test_slow_without_cvise_flags_and_lines_go() {
    hooked_case 2
    rm -rf run/steps run/cells site/cases
    without_cvise
    exits 0 offcheck reduce run 't/smooth/*' --out small
    holds stdout "3 (was 9): -finstrument-functions -Xlinker --wrap=__cyg_profile_func_enter"
    holds stdout "cvise is not on PATH"
    [ "$(wc -l <$small/smooth/smooth.c)" -le 5 ] || fail "$(cat $small/smooth/smooth.c)"
    same "$(run_folder=small/run cell control verdict)" pass
    exits 0 offcheck export small/run '*failing' --out out
    holds stdout "it shows the failure"
    exits 1 offcheck run --root site --root small --toolchain plain --case 'reduced/*' --out again
    same "$(outcomes again)" "$(outcomes small/run)"
}

test_real_cvise_shrinks_within_lines_and_the_control_stays_valid() {
    command -v cvise >/dev/null || skip "this takes cvise"
    toolchain_for host
    echo 'int absent(void); int spare(int x) { return x; } int main(void) { int y = spare(1);
#ifdef CALL
        absent();
#endif
        return y - 1; }' >main.c
    new 0 t/a --without=-DCALL -- cc -DCALL main.c
    run 1
    exits 0 offcheck reduce run '*failing' --out small --time 800 -j 1
    lacks stdout "is not finished"
    lacks $small/a/main.c spare
    cc -Wall -Werror -Wno-unused $small/a/main.c
    ./a.out
    cc -Wall -Werror -Wno-unused -DCALL -c $small/a/main.c
    ! cc -DCALL $small/a/main.c 2>stderr || fail "it links"
    holds stderr "undefined reference to \`absent'"
}

# valid FOLDER: no file of the reduced case is empty, and a source has a main.
valid() {
    same "$(grep -rL '[^[:space:]]' "$1"; find "$1" -empty)" ""
    lacks "$1" 'Nothing in this file'
    grep -rq 'int main' "$1" || fail "main is gone"
}

test_slow_files_libraries_and_commands_go_and_main_stays() {
    toolchain_for host
    echo 'int used(void), spare(void), absent(void);' | put cases/t/a/include/api.h
    echo '#define NOTHING 0' | put cases/t/a/include/spare.h
    printf '#include "api.h"\nint used(void)\n{\n    return absent();\n}\n' | put cases/t/a/lib/used.c
    printf '#include "spare.h"\nint spare(void)\n{\n    return NOTHING;\n}\n' | put cases/t/a/lib/spare.c
    printf '#include "api.h"\nint main(void)\n{\n    spare();\n    used();\n}\n' | put cases/t/a/src/main.c
    echo 1 | put cases/t/a/data/input
    put cases/t/a/case.yaml <<'END'
title: No build of it works
model: none
build:
  - {library: main_o, kind: object, sources: src/main.c, compile_flags: -I$case_dir/include}
  - {library: used_o, kind: object, sources: lib/used.c, compile_flags: -I$case_dir/include}
  - {library: spare_o, kind: object, sources: lib/spare.c, compile_flags: -I$case_dir/include}
  - {command: [ar, rcs, libused.a, $used_o], stage: link}
  - {command: [$cc, -shared, $spare_o, -o, libspare.so], stage: link}
  - {command: [$cc, $main_o, libused.a, libspare.so, -o, app], stage: link}
END
    run 1
    without_cvise
    exits 0 offcheck reduce run 't/a/*' --out small --time 800
    holds stdout "control:              none"
    valid $small/a
    same "$(cd $small/a && find . -type f | sort | xargs)" "./case.yaml ./include/api.h ./lib/used.c ./src/main.c"
    lacks $small/a/case.yaml spare
}

# Without the first line of main the array is overrun, and the control still works by luck.
# It is an adopted test, so its failure is known only by its conventions.
test_slow_a_reduction_does_not_drift_into_undefined_behaviour() {
    toolchain_for host
    mkdir suite
    cat >suite/a.c <<'END'
#include <stdio.h>
int cells[4], at = 4, *where = cells;
int main(void)
{
    at = 3;
    where[at] = 1;
#ifdef BUG
    if (where[at] == 1) puts("BROKEN");
#endif
    return where[at] != 1;
}
END
    exits 0 offcheck adopt suite --out site --name t --flags -DBUG --fail-output BROKEN
    run 1
    without_cvise
    exits 0 offcheck reduce run 't/*' --out small --time 800
    holds stdout "host build:           works, with sanitizers"
    valid $small/a.c
    holds $small/a.c/a.c "at = 3;"
}

test_slow_main_goes_on_returning_int() {
    toolchain_for host
    mkdir suite
    cat >suite/a.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int spare;
#define void int
void main() {
#ifdef BUG
    puts("BROKEN");
#endif
    exit(0); }
END
    exits 0 offcheck adopt suite --out site --name t --flags -DBUG --fail-output BROKEN
    run 1
    without_cvise
    exits 0 offcheck reduce run 't/*' --out small --time 800
    lacks $small/a.c/a.c spare
    cc -Werror=main -fsyntax-only $small/a.c/a.c
}

test_a_try_compiles_only_what_has_changed() {
    toolchain_for host
    printf '#!/bin/sh\necho "$*" >>%s/calls\nexec cc "$@"\n' "$PWD" >logging-cc
    chmod +x logging-cc
    sed -i "s|{c: cc}|{c: $PWD/logging-cc}|" site/toolchains/plain.yaml
    echo 'int absent(void); int main(void) { return absent(); }' | put cases/t/a/main.c
    put cases/t/a/case.yaml <<'END'
title: Only the link changes
model: none
build: [{program: app, sources: main.c, link_flags: -lm -ldl -s}]
END
    run 1
    : >calls
    without_cvise
    exits 0 offcheck reduce run 't/a/*' --out small --time 800
    # Once for the tries, and once for the run of the result.
    same "$(grep -c -- '-c .*/main.c' calls)" 2
}

test_variables_shrink_even_if_they_were_inherited() {
    run_extra='env: {ONE: "1", TWO: "$$two", THREE: "3"}' script_case a "good=$on_device" \
        "bad=$on_device; "'[ "$TWO$OMP_NUM_THREADS" != \$two7 ] || { echo boom; exit 1; }'
    OMP_NUM_THREADS=7 OMP_DYNAMIC=true run 1
    exits 0 offcheck reduce run '*bad' --out small
    holds $small/a/case.yaml 'env: {OMP_NUM_THREADS: 7, TWO: $$two}'
}

test_real_fortran_shrinks_line_by_line() {
    cat >main.f90 <<'END'
! The front end refuses a call of an impure routine.
module parts
  implicit none
contains
  subroutine noisy()
    print *, 'noise'
  end subroutine
  pure subroutine quiet(x)
    integer, intent(inout) :: x
    integer :: i
    do i = 1, 3
      x = x + i
    end do
#ifdef CALL
    call noisy()
#endif
  end subroutine
end module
END
    new 0 t/a --without=-DCALL -- gfortran-14 -cpp -DCALL -O2 -c main.f90
    toolchain=gcc-14-nvptx run 1
    exits 0 offcheck reduce run '*failing' --out small --time 800
    holds stdout "2 (was 3): -cpp -DCALL"
    lacks $small/a/main.f90 print
    lacks $small/a/main.f90 'do i'
    exits 0 offcheck export small/run '*failing' --out out
    holds out/main.pre.f90 "call noisy()"
    lacks out/main.pre.f90 "#ifdef"
}

test_slow_an_interrupted_reduction_leaves_its_best() {
    hooked_case 1
    # Stands in for a long search: it only says that it has started.
    mkdir bin tmp
    printf '#!/bin/sh\necho $$ >%s/started\nexec sleep 600\n' "$PWD" >bin/cvise
    chmod +x bin/cvise
    PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp "$harness" reduce run 't/smooth/*' --out small --time 800 >stdout 2>stderr &
    local pid=$! status=0
    eventually test -s started
    kill -TERM $pid
    wait $pid || status=$?
    same $status 143
    eventually gone started
    same "$(ls -A tmp)" ""
    lacks $small/smooth/smooth.c stage_1
    exits 1 offcheck run --root site --root small --toolchain plain --case 'reduced/*' --out again
    same "$(jq -r '[.cells[].verdict] | join(" ")' again/results.json)" "pass fail"
}

test_time_runs_out_and_the_case_is_still_whole() {
    run_extra='env: {ONE: "1"}' script_case a "good=$on_device" "bad=sleep 1; echo boom; exit 1"
    run 1
    exits 0 offcheck reduce run '*bad' --out small --time 1
    holds stdout "is not finished: the time ran out"
    holds $small/a/case.yaml "ONE: 1"
    same "$(run_folder=small/run cell failing verdict)" fail
}

test_reduce_refuses_what_does_not_fail() {
    touch trouble
    script_case a "good=$on_device" "bad=$on_device; [ ! -e $PWD/trouble ] || { echo boom; exit 1; }"
    run 1
    exits 2 offcheck reduce run '*good' --out small
    holds stderr "does not fail"
    exits 2 offcheck reduce run t/b --out small
    holds stderr "no cell"
    exits 2 offcheck reduce run '*bad' --out small --time 0
    rm trouble
    exits 2 offcheck reduce run '*bad' --out small
    holds stderr "does not fail here as it did in the run"
    [ ! -e small ] || fail "a refused reduction left a folder"
}

test_slow_a_good_toolchain_stays_good() {
    toolchain_for host
    echo '{extends: plain, flags: [-DLATER]}' | put toolchains/later.yaml
    cat >main.c <<'END'
int absent(void);
int main(void)
{
    int spare = 0;
#ifndef LATER
    absent();
#endif
    return 0;
}
END
    new 0 t/a -- cc main.c
    run 1
    without_cvise
    exits 2 offcheck reduce run 't/a/*' --good plain --out small
    exits 0 offcheck reduce run 't/a/*' --good later --out small
    lacks $small/a/main.c spare
    holds $small/a/main.c "#ifndef LATER"
    exits 0 offcheck export small/run reduced/a/plain --out out --no-check
    holds <(grep '^- Works' out/REPORT.md) "(later)"
}
