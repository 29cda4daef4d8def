# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# In the user's folder, `new` runs only what it was given. All else happens in a copy.

# shellcheck source=tests/projects.sh
. "$top/tests/projects.sh"

# untouched STATUS OPTION...: as `new`, and neither the project nor ./scratch changes.
untouched() {
    local before
    mkdir -p scratch
    before=$(state "my project" scratch)
    new "$@"
    same "$(state "my project" scratch)" "$before"
}

test_the_users_commands_run_once_and_as_given() {
    needs_landlock
    source_file main.c '#include <stdio.h>' 'int main(void) { return fputs("ran\n", fopen("starts", "a")) < 0; }'
    source_file Makefile 'app: main.c ; cc main.c -o app' 'check: app ; ./app'
    make -sC "my project"
    unset LC_ALL
    MAKEFLAGS=-s new 0 --build 'echo "${LC_ALL-none} $MAKEFLAGS" >>builds; make' --run ./app
    holds stderr "in a copy"
    same "$(cat "my project"/{builds,starts} | xargs)" "none -s ran"
    new 0 --build 'make check'
    same "$(xargs <"my project/starts")" "ran ran"
}

test_a_second_build_keeps_edited_files_and_settings() {
    needs_landlock
    source_file main.c '#include "config.h"' 'int main(void) { return N + M; }'
    source_file Makefile 'include config.mk' 'app: main.c config.h ; cc -DM=$(M) main.c -o $@; date >>"$(CURDIR)/log"' \
        'config.h: ; echo "#define N 0" >$@' 'config.mk: ; echo M=0 >$@'
    source_file config.h '#define N 7'
    source_file config.mk M=10
    make -sC "my project"
    untouched 0 --build make
    same_failure
    holds stdout "exit status 17"
}

test_a_second_build_reaches_nothing_by_an_absolute_path_or_a_link() {
    needs_landlock
    mkdir scratch
    source_file main.c 'int main(void) { return 3; }'
    ln -s "$PWD/scratch" "my project/linked"
    source_file Makefile 'app: main.c' $'\tcc main.c -o "'"$PWD/my project/app\"" $'\t-cp app linked/a' \
        $'\t-cp app ../scratch/b' $'\t-rm -f '"$PWD/scratch/results"
    make -sC "my project"
    echo mine | tee scratch/{a,b,results} >/dev/null
    untouched 0 --build make
    same_failure
}

test_a_second_build_keeps_a_library_that_it_cannot_make() {
    needs_landlock
    source_file main.c 'int vendor(void);' 'int main(void) { return vendor(); }'
    echo 'int vendor(void) { return 5; }' | cc -x c -c - -o "my project/vendor.o"
    source_file Makefile 'app: main.o vendor.o ; cc $^ -o $@'
    make -sC "my project"
    untouched 0 --build make --run ./app
    same_failure
    same "$(cd site/cases/t/app && echo *)" "case.yaml main.c vendor.o"
}

test_a_second_build_has_a_build_folder_elsewhere() {
    needs_landlock
    mkdir scratch
    source_file main.c 'int main(void) { return 3; }'
    source_file Makefile '$(OUT)/app: main.c ; cc main.c -o $@'
    make -sC "my project" OUT="$PWD/scratch"
    untouched 0 --build "make OUT=$PWD/scratch"
    same_failure
}

test_a_program_that_was_not_asked_for_starts_in_a_copy() {
    needs_landlock
    mkdir scratch
    source_file main.c '#include <stdio.h>' '#include <stdlib.h>' 'int main(void) { int n = 0; char path[999];' \
        'fscanf(fopen("../scratch/input", "r"), "%d", &n); remove("old"); sprintf(path, "%s/by-pwd", getenv("PWD"));' \
        'fputs("x", fopen(path, "w")); fputs("x", fopen("results", "w")); return n; }'
    echo 9 | tee scratch/input "my project"/{results,old,by-pwd} >/dev/null
    source_file Makefile 'app: main.c ; cc -w main.c -o app'
    make -sC "my project"
    untouched 0 --build make
    same_failure
    holds stdout "exit status 9"
}

test_a_program_in_a_copy_cannot_write_outside_it() {
    needs_landlock
    mkdir scratch
    source_file main.c '#include <stdio.h>' 'static int put(const char *path) { return !fopen(path, "w"); }' \
        "int main(void) { return put(\"$PWD/scratch/a\") + put(\"$PWD/my project/b\") + put(\"../scratch/c\") + put(\"link\"); }"
    echo mine | tee scratch/{a,c,d} "my project/b" >/dev/null
    ln -s ../scratch/d "my project/link"
    source_file Makefile 'app: main.c ; cc main.c -o app'
    make -sC "my project"
    untouched 0 --build make
    holds stdout "the case works"
    holds stdout "nothing to compare the case with"
}

test_without_landlock_nothing_starts_unasked() {
    source_file main.c '#include <stdio.h>' 'int main(void) { return !fopen("results", "w"); }'
    source_file Makefile 'app: main.c ; cc main.c -o app'
    # A kernel without it: the C library's syscall() is all that offcheck asks.
    cc -shared -fPIC -D_GNU_SOURCE -x c -o old-kernel.so - -ldl <<'END'
#include <dlfcn.h>
long syscall(long n, long a, long b, long c, long d, long e, long f)
{
    long (*next)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return n == 444 ? -1 : next(n, a, b, c, d, e, f);
}
END
    harness=$top/build/offcheck
    LD_PRELOAD=$PWD/old-kernel.so new 0 --build make
    holds stderr "not starting the program"
    same "$(cd "my project" && echo *)" "Makefile app main.c"
    LD_PRELOAD=$PWD/old-kernel.so untouched 2 --build make
    holds stderr "clean the project"
}

test_real_cmake_that_is_up_to_date() {
    needs_landlock
    source_file main.c 'int part(void);' 'int main(void) { return part(); }'
    source_file part.c 'int part(void) { return 4; }'
    source_file CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(p C)' 'add_library(part SHARED part.c)' \
        'add_executable(app main.c)' 'target_link_libraries(app part)'
    cmake -S "my project" -B scratch >log
    cmake --build scratch >log
    local before
    before=$(state "my project" scratch/app scratch/libpart.so)
    new 0 --build 'cmake --build ../scratch'
    same_failure
    holds stdout "2 compiles"
    same "$(state "my project" scratch/app scratch/libpart.so)" "$before"
}
