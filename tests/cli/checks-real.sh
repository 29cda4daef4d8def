# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The devices' checks, under the real runtimes. tests/fixtures/mistakes/ has faulty programs, each
# with its corrected twin. Their marks HERE, which are model-labelled, are the lines to point at.

mistakes=$top/tests/fixtures/mistakes

in_toolchain() { "$top/build/offcheck" exec --toolchain "${toolchain:-gcc-14-nvptx}" --emulate -- "$@"; }

# build SOURCE [FLAG]...: makes ./app.
build() {
    local compiler='$CC' model=OPENMP
    [[ $1 != *.cpp ]] || compiler='$CXX'
    [[ $1 != *.F90 ]] || compiler='$FC'
    ! grep -qi '^ *\(#pragma \|!\$\)acc' "$1" || model=OPENACC
    [[ ${toolchain:-gcc} != gcc* ]] || set -- "$@" -foffload-options=-lm -foffload-options=-lgfortran
    [[ ${toolchain:-gcc-14-nvptx} != gcc*nvptx ]] || set -- "$@" -foffload-options=-latomic
    in_toolchain sh -c "$compiler -g -O2 \$OFFCHECK_${model}_FLAGS \"\$@\" -lm -o app" sh "$@"
}

# finds NAME TOPIC: the program gets such a message at one of its marks, and its twin gets no finding.
finds() {
    local source=$mistakes/$1 status=0 marks
    build "$source"
    in_toolchain ./app >stdout 2>stderr || status=$?
    [ $status != 0 ] || fail "$1 exits 0"
    holds stderr "offcheck-device: $2: "
    marks=$(grep -n HERE "$source" | cut -d: -f1 | paste -sd'|')
    grep -qE "^offcheck-device: .*/$1:($marks)\b" stderr || fail "$1: no message has a marked line"
    passes "$1"
}

passes() {
    build "$mistakes/$1" -DFIXED
    exits 0 in_toolchain ./app
    lacks stderr offcheck-device
}

finds_each() {
    local name
    for name in "${@:2}"; do
        finds "$name" "$1"
    done
}

test_bounds_and_pointers() {
    finds_each fault acc-strip-upper-halo.c acc-table-class-shallow.cpp omp-csr-row-pointer.cpp \
        omp-particle-mass-pointer.c omp-swapped-extents.F90 acc-ghost-column-section.F90 acc-last-tile-overrun.cpp \
        acc-ragged-rows.c omp-mesh-member-components.c omp-tracer-pointer-component.F90
}

test_unwritten_values() {
    finds_each unwritten acc-wall-fluxes-unset.F90 omp-degree-counters-alloc.c omp-force-accumulate-from.c \
        omp-gram-lower-triangle.F90 omp-momentum-zero-times.cpp
}

test_races() {
    finds_each race acc-compact-hits.cpp acc-median-window.c acc-time-step-maximum.F90 omp-column-integral-collapse.F90 \
        omp-knapsack-one-row.cpp omp-rotation-temporary.F90 omp-team-letter-counts.c acc-charge-deposit.c \
        acc-element-gather-scratch.F90 acc-relax-in-place.c omp-column-norm-inner-sum.F90 \
        omp-nearest-point-critical.cpp omp-remove-record-shift.c
}

test_waits_and_hints() {
    finds_each "missing wait" acc-join-two-queues.c acc-staging-buffer-refill.F90 acc-pipeline-download-queue.cpp
    finds_each hint acc-pressure-copyin.F90 omp-module-coefficients.F90 acc-cipher-swapped-clauses.cpp \
        acc-periodic-halo-host.F90 acc-wait-other-queue.F90 omp-exit-data-release.F90 omp-search-flag-present.c
}

test_mistakes_that_are_not_seen_raise_no_alarm_in_their_twins() {
    passes acc-snapshot-stale-host.cpp
    passes omp-matmul-inner-index.c
}

test_other_toolchains() {
    local toolchain names=(gcc-12-nvptx gcc-14-amdgcn clang-19-amdgcn)
    ! command -v micromamba >/dev/null || names+=(clang-21-nvptx)
    for toolchain in "${names[@]}"; do
        finds omp-particle-mass-pointer.c fault
        finds omp-force-accumulate-from.c unwritten
        holds <(build "$mistakes/omp-force-accumulate-from.c" && { in_toolchain ./app 2>&1 || true; }) \
            "mapped at $mistakes/omp-force-accumulate-from.c:10: #pragma omp target map"
        finds omp-team-letter-counts.c race
    done
}

# Neighbours reach each counter in one instruction. The last to arrive adds up what the others left.
test_an_atomic_update_orders_the_threads_of_one_wave() {
    cat >last.c <<'END'
int main(void)
{
    int arrived[64] = {0}, parts[64], sums[64] = {0};
#pragma omp target parallel for num_threads(64) map(arrived, sums) map(alloc: parts)
    for (int i = 0; i < 64; i++) {
        int ticket, set = SET;
        parts[i] = i + 1;
#pragma omp atomic capture seq_cst
        ticket = arrived[set]++;
        for (int other = 0; ticket == SIZE - 1 && other < SIZE; other++)
            sums[set] += parts[(FIRST + other) % 64];
    }
    return sums[0] != SIZE * (SIZE + 1) / 2;
}
END
    local toolchain names=(gcc-14-nvptx gcc-14-amdgcn clang-19-amdgcn clang-21-amdgcn)
    ! command -v micromamba >/dev/null || names+=(clang-21-nvptx)
    for toolchain in "${names[@]}"; do
        build last.c -DSIZE=4 -DSET=i/4 '-DFIRST=4*set'
        exits 0 in_toolchain ./app
        build last.c -DSIZE=64 -DSET=0 -DFIRST=0
        exits 0 in_toolchain ./app
        # With a counter each, the threads order nothing.
        build last.c -DSIZE=1 -DSET=i -DFIRST=i+1
        exits 1 in_toolchain ./app
        holds stderr "use parts with nothing to order them"
    done
}

test_flangs_items_and_directives_are_named() {
    command -v micromamba >/dev/null || skip "clang-21-nvptx needs micromamba"
    local toolchain=clang-21-nvptx
    cat >short.f90 <<'END'
program short
  real(8) :: x(100), total
  x = 1
  !$omp target data map(to: x(1:99))
  total = 0
  !$omp target teams distribute parallel do map(to: x(1:99)) map(total)
  do i = 1, 99
    total = total + x(i)
  end do
  i = 100
  !$omp target map(to: x(1:99)) map(total)
  total = x(i)
  !$omp end target
  !$omp end target data
end
END
    in_toolchain sh -c '$FC -g $OFFCHECK_OPENMP_FLAGS short.f90 -o app'
    in_toolchain ./app >stdout 2>stderr || true
    holds stderr "two threads use total with"
    holds stderr 'launched at short.f90:6: !$omp target teams'
    holds stderr "offset 792 of x(1:99),"
    holds stderr 'mapped at short.f90:4: !$omp target data'
}

racing_program() {
    cat >race.c <<'END'
#include <unistd.h>
int sum(int count)
{
    int total = 0;
#pragma omp target teams distribute parallel for map(total)
    for (int i = 0; i < count; i++)
        total += i;
    return total;
}
int main(int count, char **arguments)
{
    sum(100);
    sum(200);
    if (count > 1)
        _exit(0);
}
END
}

test_a_finding_is_told_once_and_sets_the_status() {
    racing_program
    build race.c -Wl,-z,now,-z,relro
    exits 1 in_toolchain ./app
    same "$(grep -c '^offcheck-device: race: .* use total .* at race.c:7' stderr)" 1
    holds stderr "offcheck-device: note:   race.c:7: total += i;"
    exits 1 in_toolchain ./app now
    mkdir elsewhere
    exits 1 in_toolchain env -C elsewhere ../app
    holds stderr "race.c:7: total += i;"
    OFFCHECK_DEVICE_CHECKS=none exits 0 in_toolchain ./app
    lacks stderr offcheck-device
    exits 1 in_toolchain env OFFCHECK_DEVICE_CHECKS=off ./app
    holds stderr "it takes all, hints or none"
}

test_a_library_that_is_opened_later_is_checked() {
    racing_program
    build race.c -shared -fPIC
    mv app librace.so
    echo '#include <dlfcn.h>
int main(void) { ((int (*)(int))dlsym(dlopen("./librace.so", RTLD_NOW), "sum"))(100); }' >main.c
    in_toolchain sh -c '$CC main.c -o main'
    exits 1 in_toolchain ./main
    holds stderr "offcheck-device: race: "
}

test_hints_wait_for_a_failure() {
    cat >lost.c <<'END'
#include <stdlib.h>
static int a[8];
int main(int count, char **arguments)
{
#pragma omp target map(to: a)
    a[1] = 5;
    if (count > 2)
        abort();
    return count > 1;
}
END
    build lost.c
    exits 0 in_toolchain ./app
    lacks stderr offcheck-device
    OFFCHECK_DEVICE_CHECKS=hints exits 0 in_toolchain ./app
    holds stderr "offcheck-device: hint: results in a were never"
    exits 1 in_toolchain ./app fail
    holds stderr "offcheck-device: hint: results in a were never"
    exits 134 in_toolchain sh -c './app and abort; exit $?'
    holds stderr "offcheck-device: hint: results in a were never"
}

test_a_copy_over_the_hosts_own_changes() {
    cat >over.c <<'END'
static int a[8];
int main(void)
{
#pragma acc data copy(a)
    {
#pragma acc parallel
        a[0] = 1;
        a[5] = 2;
    }
    return a[5] != 2;
}
END
    build over.c
    exits 1 in_toolchain ./app
    holds stderr "over values that the host has changed"
}

test_a_soft_stack_that_overflows() {
    cat >stack.c <<'END'
int main(void)
{
    int last = 0;
#pragma omp target parallel num_threads(2) map(last)
    {
        volatile char scratch[SIZE];
        for (int i = 0; i < SIZE; i += 1000)
            scratch[i] = 1;
    }
}
END
    build stack.c -DSIZE=100000
    exits 0 in_toolchain ./app
    build stack.c -DSIZE=140000
    exits 1 in_toolchain ./app
    grep -q "beyond the thread's stack, .* at stack.c:8" stderr || fail "no line"
}

test_a_copy_to_a_constant() {
    cat >constant.c <<'END'
static const int limit[2] = {1, 2};
int main(void)
{
    int *p = (int *)limit, x = 0;
#pragma omp target map(tofrom: p[:2], x)
    x = p[1];
}
END
    build constant.c
    exits 1 in_toolchain ./app
    holds stderr "fault: copy of 8 bytes to read-only host memory, for limit, at constant.c:5"
    OFFCHECK_DEVICE_CHECKS=none exits 1 in_toolchain ./app
    holds stderr "fault: copy of 8 bytes to read-only host memory"
}

# Each kernel is given a scalar that has changed by the time of the wait.
test_asynchronous_steps_with_a_changing_scalar() {
    cat >steps.c <<'END'
int main(void)
{
    static double a[100], first;
#pragma acc data copy(a)
    {
        for (double time = 0; time < 4; time++) {
#pragma acc parallel loop async(1)
            for (int i = 0; i < 100; i++)
                a[i] += time;
#pragma acc update self(a[:1]) async(1)
        }
#pragma acc wait(1)
        first = a[0];
    }
    return first != 6;
}
END
    build steps.c
    exits 0 in_toolchain ./app
}

test_a_constructor_is_no_launch_in_the_trace() {
    local pattern
    pattern=$(sed -n "s/^trace_line: '\(.*\)'/\1/p" "$top/toolchains/defaults/all.yaml")
    echo 'int main(int count, char **arguments) {
#pragma omp target data map(count)
#pragma omp target if(count > 1) map(count)
count++; }' >maybe.c
    toolchain=gcc-14-amdgcn
    build maybe.c
    exits 0 in_toolchain env GCN_DEBUG=1 ./app
    same "$(grep -cP "$pattern" stderr || true)" 0
    exits 0 in_toolchain env GCN_DEBUG=1 ./app launch
    same "$(grep -cP "$pattern" stderr)" 1
}
