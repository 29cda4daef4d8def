# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A wrong answer with exit status 0, through new, reduce and export.

# Only the passes of reduce itself are to run.
no_cvise() {
    mkdir bin
    ln -s /bin/false bin/cvise
    PATH=$PWD/bin:$PATH
}

# compared STATUS OUTPUT: a case that prints OUTPUT, which both the run and its exported script must judge alike.
compared() {
    printf '%b' "$2" >site/cases/t/a/printed
    rm -rf run
    run "$1"
    cp site/cases/t/a/printed report/src/
    exits $((1 - $1)) report/repro.sh
}

test_slow_a_run_and_its_export_compare_numbers_alike() {
    toolchain_for none
    put cases/t/a/case.yaml <<'END'
title: Numbers
model: none
run:
  command: [cat, printed]
  conventions:
    like_host:
      tolerance: "1e-3,1e-12"
      ignore: ["^device"]
      output: ["cells 100000, e=1.000D+02 in <varies> s", "residual 1e-15 $it's"]
END
    local rest='\nresidual 3e-15 $it'\''s\n'
    echo wrong >site/cases/t/a/printed
    run 1
    holds stdout "its output differs where the host prints 'cells 100000"
    exits 0 offcheck export run 't/a/*' --out report
    holds stdout "it shows the failure"
    holds report/REPORT.md "It prints what it prints on the host"
    compared 0 "device 3\n\n  cells  1000offcheck-device: launch: k\n00, e=100.05 in 7 s$rest"
    compared 1 "cells 100000, e=100.2 in 7 s$rest"
    compared 1 "cells 100001, e=100.0 in 7 s$rest"
    compared 1 "cells 100000, e=NaN in 7 s$rest"
    compared 1 "cells 100000, e=100.0 in 7 s${rest}ERROR\n"
    compared 1 "cells 100000, e=100.0 in 7 s\n"
    holds run/results.json "its output ends where the host prints 'residual"
}

test_new_refuses_a_bad_way_to_name_a_failure() {
    exits 2 offcheck new t --out site --build make --fail-output '(' --pass-exit x --tolerance 2
    holds stderr "--fail-output: "
    holds stderr "'x' is not an exit status"
    holds stderr "need --like-host"
    holds stderr "--tolerance 2: "
    [ ! -e site/cases/t ] || fail "it made a case"
}

test_real_new_sees_a_line_and_the_report_expects_none() {
    printf '%s\n' '#include <stdio.h>' 'int main(void) { int on = 0;' '#pragma omp target map(on)' 'on = 1;' \
        'puts("ERROR: 56 wrong"); return !on; }' >main.c
    local new=(offcheck new t --toolchain gcc-14-nvptx --emulate --out site --build '$CC $OFFCHECK_OPENMP_FLAGS main.c -o app' --run ./app)
    exits 0 "${new[@]}" --fail-output '^ERROR'
    holds stdout "That is the same failure"
    lacks site/cases/t/case.yaml ACC_PROFLIB
    exits 0 offcheck export site/runs/t 't/*' --out report --no-check
    holds report/REPORT.md 'It prints nothing that matches `^ERROR`.'
}

test_real_a_miscompile_goes_from_a_number_to_a_report() {
    cat >main.f90 <<'END'
program main
  use openacc
  use extra, only: greet
  real(8), allocatable :: a(:, :)
  integer(8) :: ticks
  allocate(a(8, 8))
  a = 7
  call greet()
  call system_clock(ticks); print *, 'ticks', ticks
  !$acc data copy(a)
  !$acc parallel loop
  do i = 1, 8; a(i, 1) = 7; end do
  !$acc parallel loop tile(4, 4)
  do j = 1, 6; do i = 1, 6; a(i, j) = a(i, j) + 1; end do; end do
  !$acc end data
  print *, 'total', nint(sum(a(1:6, 1:6)))
end program
END
    printf '%s\n' 'module extra' contains 'subroutine greet()' 'print *, 1' 'end subroutine' 'end module' >extra.f90
    exits 0 offcheck new tile --toolchain gcc-14-nvptx --emulate --out site --like-host \
        --build '$FC $OFFCHECK_OPENACC_FLAGS extra.f90 main.f90 -o app' --run ./app
    holds stdout "where the host prints 'total         288'"
    holds site/cases/tile/case.yaml "ticks <varies>"
    exits 0 offcheck reduce site/runs/tile 'tile/*' --out small
    holds stdout "device's checks:      no new finding or hint"
    holds small/cases/reduced/tile/main.f90 "tile(4, 4)"
    holds small/cases/reduced/tile/main.f90 "a = 7"
    [ ! -e small/cases/reduced/tile/extra.f90 ] || fail "the module stayed"
    exits 0 offcheck export small/run '*=failing' --with site/runs/tile --out report
    holds stdout "it shows the failure"
    holds report/REPORT.md "with the larger program from which this one was reduced"
    holds report/REPORT.md "- Fails alike: gcc 14"
}

# The script stands for a program. Without MAP it has a hint, and without KERNEL it launches nothing.
test_a_reduction_keeps_its_kernel_and_brings_no_hint() {
    toolchain_for nvptx
    echo 'software_device: true' >>site/toolchains/plain.yaml
    run_extra='env: {MAP: "1", KERNEL: "1", IDLE: "1"}' script_case a 'kernel=
[ -z "$KERNEL" ] || echo offcheck: device=1
[ -n "$MAP" ] || [ "$OFFCHECK_DEVICE_CHECKS" != hints ] || echo "offcheck-device: hint: results in a were never used"
echo "offcheck: wrong result: ${IDLE:-2}, not 42"'
    run 1 --emulate
    exits 0 offcheck reduce run 't/a/*' --out small
    holds small/cases/reduced/a/case.yaml "env: {MAP: 1, KERNEL: 1}"
    holds stdout "wrong result: 2, not 42"
}

test_slow_c_procedures_go_with_their_calls() {
    toolchain_for none
    diagnostics
    put cases/t/a/main.c <<'END'
#include <stdio.h>
static int count;
static int one(int number) { return number; }
static void up(void) { count++; }
static void down(void)
{
    count--;
}
int main(void)
{
    up();
    down();
    if (count + 1 == one(1)) { puts("boom"); return 1; }
    return 0;
}
END
    echo '{title: Calls, model: none, build: [{program: app, sources: main.c}]}' | put cases/t/a/case.yaml
    run 1
    no_cvise
    exits 0 offcheck reduce run 't/a/*' --out small
    lacks small/cases/reduced/a/main.c "down"
    lacks small/cases/reduced/a/main.c "one"
}

test_real_two_loops_are_not_joined() {
    printf '%s\n' 'program main' 'n = 0' 'do i = 1, 2' 'n = n + 1' 'end do' 'do i = 1, 2' 'n = n + 10' 'end do' \
        'if (n == 22) stop 3' 'end program' | put cases/t/a/main.f90
    echo '{title: Loops, model: none, build: [{program: app, sources: main.f90}]}' | put cases/t/a/case.yaml
    toolchain=gcc-14-nvptx run 1
    exits 0 offcheck reduce run 't/a/*' --out small
    same "$(grep -c 'end do' small/cases/reduced/a/main.f90)" 2
}

test_real_fortran_modules_are_merged() {
    printf '%s\n' 'module sizes' 'integer :: n = 3' 'end module' | put cases/t/a/sizes.f90
    printf '%s\n' 'module work' 'use sizes' private 'public :: check, idle' contains 'subroutine idle()' 'end subroutine' \
        'subroutine check()' 'if (n == 3) stop 3' 'end subroutine' 'end module' | put cases/t/a/work.f90
    printf '%s\n' 'program main' 'use work, only: idle, &' '  check' 'call idle()' 'call check()' 'end program' | put cases/t/a/main.f90
    echo '{title: Modules, model: none, build: [{program: app, sources: [sizes.f90, work.f90, main.f90]}]}' | put cases/t/a/case.yaml
    toolchain=gcc-14-nvptx run 1
    exits 0 offcheck reduce run 't/a/*' --out small
    holds stdout "STOP 3"
    holds small/cases/reduced/a/sizes.f90 "subroutine check"
    lacks small/cases/reduced/a/main.f90 idle
    [ ! -e small/cases/reduced/a/work.f90 ] || fail "work.f90 stayed"
}

# The played node stands for a GPU, which has no checks of its own.
test_real_the_software_device_checks_what_fails_on_a_gpu() {
    export LD_LIBRARY_PATH=$top/build/played-node
    unset CUDA_VISIBLE_DEVICES
    put cases/t/a/main.c <<'END'
#include <omp.h>
#pragma omp declare target
int factor = 1;
#pragma omp end declare target
int main(void) { int x = 28; factor = 2;
#pragma omp target update to(factor)
#pragma omp target map(x)
    x = x * factor + !omp_is_initial_device(); return x != 56; }
END
    echo '{title: Stale, model: openmp, build: [{program: app, sources: main.c}], run: {kernels: 0}}' | put cases/t/a/case.yaml
    toolchain=gcc-14-nvptx run 1
    no_cvise
    exits 0 offcheck reduce run 't/a/*' --out small
    holds stdout "device's checks:      no new finding or hint"
    holds small/cases/reduced/a/main.c "target update"
}
