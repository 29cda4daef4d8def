# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# offcheck new, from one compiler command.

# shellcheck source=tests/projects.sh
. "$top/tests/projects.sh"

# from_command STATUS ARGUMENT...: as `new`, but it takes no strace and names no toolchain.
from_command() {
    [ -e site/toolchains/plain.yaml ] || toolchain_for host
    rm -rf site/cases/t/app
    exits "$1" env -C "my project" "$harness" new t/app --out ../site "${@:2}"
}

case_files() { (cd site/cases/t/app && find . -type f | cut -c3- | LC_ALL=C sort | xargs); }

test_each_option_works_as_it_does_with_a_build() {
    source_file main.c '#include <stdio.h>' '#include <n.h>' \
        'int main(void) { int n; return scanf("%d", &n) + printf("%d\n", n + N + fgetc(fopen("../data/a", "r"))) < 0 ? 1 : 3; }'
    source_file first/n.h '#define N 100'
    source_file second/n.h '#define N 200'
    source_file data/a 0
    source_file work/typed 1
    source_file flags -Ifirst -Isecond
    from_command 0 --toolchain plain --title Sums --data data --timeout 7 --run 'cd work && ../app <typed' \
        --pass-exit 3 --fail-output '^149' --without=-Ifirst -- ccache cc @flags main.c -o app
    same "$(case_files)" "case.yaml data/a first/n.h main.c second/n.h work/typed"
    holds site/cases/t/app/case.yaml "title: Sums"
    holds site/cases/t/app/case.yaml "timeout: 7"
    [ ! -e "my project/app" ] || fail "the command was run"
    rm -r "my project"
    run 1
    verdicts "pass fail"
}

test_the_next_command_has_the_toolchain_of_exec() {
    source_file main.c 'int main(void) { return 0; }'
    toolchain_for nvptx
    put toolchains/other.yaml <<<'{extends: plain, software_device: true}'
    exits 0 env -C "my project" "$top/build/offcheck" exec --root ../site --toolchain other --arch sm_70 --emulate -- \
        "$harness" new t/app --out ../site -- cc main.c
    same "$(grep ^Next: stdout)" "Next: offcheck run --root ../site --case t/app --toolchain other --arch sm_70 --emulate"
    from_command 0 --toolchain other --emulate -- cc main.c
    same "$(grep ^Next: stdout)" "Next: offcheck run --root ../site --case t/app --toolchain other --emulate"
    from_command 2 --emulate --build 'cc main.c'
    holds stderr "--emulate needs a toolchain"
}

test_a_chosen_model_adds_its_flags() {
    source_file main.c 'int main(void) { return OFFLOADS; }'
    toolchain_for none
    sed -i 's/openmp: \[\]/openmp: [-DOFFLOADS=0]/' site/toolchains/plain.yaml
    from_command 0 --model openmp -- cc main.c
    run 0
}

test_any_compiler_and_any_output_will_do() {
    source_file conftest.c 'int main(void) { return undeclared; }'
    local words
    for words in 'sitecc conftest.c' 'cc -c conftest.c -o /dev/null' 'cc -S conftest.c'; do
        from_command 0 "$words"
        same "$(case_files)" "case.yaml conftest.c"
        run 1
        same "$(cell plain stage)" compile
    done
}

test_a_variable_before_the_compiler_is_kept() {
    source_file main.c '#include <n.h>' 'int main(void) { return N + (__DATE__[10] - 48); }'
    source_file far/n.h '#define N 40'
    from_command 0 -- SOURCE_DATE_EPOCH=70000000 CPATH=far cc main.c
    rm -r "my project"
    run 1
    holds <(cell plain reason) "exit status 42"
}

# Only the preprocessor can tell that the first is far/one.h. Only the text shows the second.
test_an_include_by_a_macro_is_followed() {
    source_file main.c '#define NAMED(x) <x.h>' '#include NAMED(WHICH)' \
        '#ifdef OTHER' '#define MORE "two.h"' '#include MORE' '#endif' 'int main(void) { return N; }'
    source_file far/one.h '#define N 5'
    source_file far/two.h
    source_file far/unused.h
    from_command 0 -- cc -Ifar -DWHICH=one main.c
    same "$(case_files)" "case.yaml far/one.h far/two.h main.c"
    from_command 0 -- sitecc -Ifar -DWHICH=one main.c
    holds stdout "headers that it includes through a macro may be missing"
}

test_real_a_non_intrinsic_module_is_taken() {
    source_file mods/sizes.f90 'module sizes' 'integer, parameter :: n = 6' 'end module'
    source_file main.f90 'use, non_intrinsic :: Sizes' 'use, intrinsic :: iso_c_binding' 'call exit(n)' end
    env -C "my project/mods" gfortran -c sizes.f90
    toolchain_for host
    sed -i 's/{c: cc}/{c: cc, fortran: gfortran}/' site/toolchains/plain.yaml
    from_command 0 -- gfortran -Imods main.f90
    same "$(case_files)" "case.yaml main.f90 mods/sizes.mod"
    rm -r "my project"
    run 1
    holds <(cell plain reason) "exit status 6"
}
