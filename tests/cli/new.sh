# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# offcheck new, from a watched build and from a compile_commands.json.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# shellcheck source=tests/projects.sh
. "$top/tests/projects.sh"

# The case must show it again with the project gone, and must not name the project.
alone() {
    lacks site/cases "my project"
    rm -r "my project"
    run "$1"
}

test_a_case_needs_nothing_of_its_project() {
    needs_landlock
    source_file 'lib/one.c' '#include "../include/deep/a.h"' 'int one(void) { return A + OWN; }'
    source_file 'lib/two.c' '#define NAME <chosen.h>' '#include NAME' 'int two(void) { return CHOSEN + OWN; }'
    source_file include/deep/a.h '#include "b.h"' '#ifdef __clang__' '#include "other.h"' '#endif'
    source_file include/deep/b.h '#define A 1'
    source_file include/deep/other.h
    source_file include/unused.h
    source_file far/chosen.h '#define CHOSEN 2'
    source_file lib/shared.c.in 'int shared(void) { return 4; } int hidden;'
    source_file lib/exports.map '{ global: shared; local: *; };'
    source_file lib/plugin.c 'int plugin = 8;'
    source_file lib/symbol.S '#include "deep/b.h"' '.globl symbol' '.data' 'symbol: .long A' '.section .note.GNU-stack,"",@progbits'
    source_file data/first 16
    source_file data/second 32
    source_file data/typed 64
    source_file data/unread
    source_file main.c '#include <dlfcn.h>' '#include <stdio.h>' '#include <stdlib.h>' '#include "made.h"' \
        'int one(void), two(void), shared(void), vendor(void); extern int symbol;' \
        'static int number(FILE *file) { int n; return fscanf(file, "%d", &n) == 1 ? n : 0; }' \
        'int main(int argc, char **argv) {' \
        '    fputs("x", fopen("results/log", "w"));' \
        '    int sum = one() + two() + shared() + vendor() + symbol + MADE + atoi(getenv("MORE"));' \
        '    sum += *(int *)dlsym(dlopen("./libplugin.so", RTLD_NOW), "plugin");' \
        '    return sum + number(fopen(argv[1], "r")) + number(fopen(DATA "/second", "r+")) + number(stdin); }'
    mkdir elsewhere
    echo 'int vendor(void) { return 3; }' | cc -x c -shared -fPIC - -Wl,-soname,libvendor.so.1 -o elsewhere/libvendor.so.1
    ln -s libvendor.so.1 elsewhere/libvendor.so
    source_file Makefile 'out/app: main.c out/made.h out/libparts.a out/libshared.so out/libplugin.so' \
        $'\t$(CC) -Iout -Iinclude -DDATA=\'"$(CURDIR)/data"\' main.c lib/symbol.S -Lout -lparts -lshared "-Wl,-rpath,$(CURDIR)/out" \\' \
        $'\t    -L$(VENDOR) -lvendor -Wl,-rpath,$(VENDOR) -Wl,-Map=out/map -o $@' \
        'out/made.h: ; mkdir -p out/results; echo "#define MADE 5" >$@' \
        'lib/one.o: ; cd lib && $(CC) -DOWN=10 -MMD -c one.c' \
        'lib/two.o: ; echo -DOWN=20 >out/flags; CPATH=far $(CC) @out/flags -c lib/two.c -o two.tmp && mv two.tmp $@' \
        'out/libparts.a: lib/one.o lib/two.o ; for o in $^; do ar qc $@ $$o; done; ranlib $@' \
        '%.c: %.c.in ; cp $< $@' \
        '%.pic: %.c ; $(CC) -fPIC -c $< -o $@' \
        'out/libshared.so: lib/shared.pic' \
        $'\t$(CC) -shared $< -Wl,-soname,libshared.so.3,--version-script=lib/exports.map -o $@.3.1' \
        $'\tln -sf libshared.so.3.1 $@.3; ln -sf libshared.so.3 $@' \
        'out/libplugin.so: ; $(CC) -shared -fPIC lib/plugin.c -o lib/libplugin.so; cp lib/libplugin.so out'
    new 0 --build "make VENDOR=$PWD/elsewhere" --run 'cd out && MORE=7 ./app "$PWD/../data/first" <../data/typed'
    same_failure
    holds stdout "exit status 173"
    holds stdout "libvendor.so, so it is copied without its source"
    same "$(cd site/cases/t/app && find . -name 'other.h' -o -name 'un*' -o -name '*.o' -o -name log)" "./my project/include/deep/other.h"
    rm -r elsewhere "my project"
    run 1
    holds <(cell plain reason) "exit status 173"
}

test_a_build_that_is_half_done_or_fails() {
    needs_landlock
    source_file a.c 'int missing(void);' 'int main(void) { return missing(); }'
    source_file b.c 'int b;'
    source_file in.txt
    source_file Makefile 'app: a.o b.o ; -$(CC) -c nonsense.c || true' $'\t$(CC) $^ -o $@'
    make -C "my project" >/dev/null 2>&1 || true
    new 0 --build 'make -j2 2>&1 | tee log' --run './app in.txt'
    same_failure
    holds stderr "watched again"
    holds stdout "fails at link"
    holds stdout "Your program was not started"
    same "$(cd site/cases/t/app && echo *)" "a.c b.c case.yaml in.txt"

    source_file b.c '#include "absent.h"'
    new 0 --build make
    same_failure
    holds stdout "fails at compile"
    same "$(cd site/cases/t/app && echo *)" "b.c case.yaml"
    alone 1
}

test_the_build_may_run_the_program_and_a_missing_run_path_stays() {
    source_file lib.c 'int f(void) { return 0; }'
    source_file main.c 'int f(void);' 'int main(void) { return f(); }'
    source_file Makefile 'check:' $'\tcc -shared -fPIC lib.c -o libf.so' $'\tcc main.c -L. -lf -o app' $'\t$(WITH) ./app'
    new 0 --build 'make check WITH=LD_LIBRARY_PATH=.'
    holds stdout "no failure to triage"
    new 0 --build 'make check'
    same_failure
    alone 1
    same "$(cell plain stage)" load
}

test_a_case_that_fails_otherwise_is_said_to() {
    needs_landlock
    echo 3 >outside.txt
    source_file main.c '#include <stdio.h>' '#include <unistd.h>' \
        "int main(void) { fopen(\"$PWD/outside.txt\", \"r\"); puts(access(\"flag\", F_OK) ? \"no flag\" : \"bad sum\"); return 1; }"
    source_file flag
    new 1 --build 'cc main.c'
    holds stdout "That is NOT what the project does"
    same "$(<site/cases/t/app/outside-1/outside.txt)" 3
    new 0 --build 'cc -O1 main.c' --data flag --without=-O1
    same_failure
    holds site/cases/t/app/case.yaml "control:"
}

test_a_checker_that_fails_is_the_failure() {
    source_file main.c '#include <stdio.h>' 'int main(void) { return puts("41") < 0 || fputs("41\n", fopen("out.txt", "w")) < 0; }'
    source_file check.c '#include <stdio.h>' 'int main(void) { int n; return fscanf(fopen("out.txt", "r"), "%d", &n) != 1 || n != 42; }'
    source_file expected.txt 42
    source_file test.sh '#!/bin/sh' './app >log' 'diff log expected.txt'
    chmod +x "my project/test.sh"
    local line
    for line in './app && cmp out.txt expected.txt' './app | grep -q 42' ./test.sh './app; ./check'; do
        LC_ALL=C.UTF-8 new 0 --build 'cc main.c -o app && cc check.c -o check' --run "$line"
        same_failure
        run 1
        # The checker must judge the case's own program, and no result that was copied.
        sed -i s/41/42/g site/cases/t/app/main.c
        run 0
    done
}

test_a_checker_that_the_case_cannot_have_is_no_all_clear() {
    source_file main.c 'int main(void) { return 0; }'
    source_file Makefile 'check: ; ./app' $'\tcmp main.c Makefile'
    new 1 --build 'cc main.c -o app' --run 'make check'
    holds stdout "fails at run time (exit status 2)"
    new 1 --build 'cc main.c -o app' --run './app; cmp main.c Makefile; echo done'
    holds stdout "runs cmp, which fails"
    source_file check.sh '#!/bin/sh' 'exit 4'
    chmod +x "my project/check.sh"
    new 1 --build 'cc main.c -o app' --run './app && ./check.sh | cat'
    holds stdout "runs check.sh, which fails"
    new 0 --build 'cc main.c -o app' --run './app | grep -q 42; echo done'
    holds stdout "but its grep exits 1"
    new 0 --build 'cc main.c -o app' --run '[ "$(./app)" = 42 ] || echo test FAILED'
    holds stdout "says that something failed"
    new 0 --build 'cc main.c -o app' --run './app; echo 0 FAILED; echo FAILED: 0'
    holds stdout "no failure to triage"
}

test_the_compilers_message_is_compared_in_the_users_locale() {
    source_file main.c 'int main(void) { return missing; }'
    LC_ALL=C.UTF-8 new 0 --build 'cc main.c'
    same_failure
}

test_a_program_that_saw_no_device_is_no_all_clear() {
    source_file main.c '#include <stdio.h>' 'int main(void) { return puts("offcheck: device=0") < 0; }'
    device=nvptx new 0 --model openmp --build 'cc main.c' --run ./a.out
    holds stdout "no kernel was seen on a device"
    lacks stdout "no failure to triage"
    new 0 --model openmp --build 'cc main.c' --run ./a.out
    holds stdout "hides that failure"
}

test_emulation_drops_an_inherited_list_of_gpus() {
    source_file main.c '#include <stdlib.h>' 'int main(void) { return getenv("CUDA_VISIBLE_DEVICES") ? 3 : 0; }'
    strace -V >/dev/null || skip "there is no strace"
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
    CUDA_VISIBLE_DEVICES=2 exits 0 env -C "my project" "$harness" new t/app --out ../site --toolchain plain --emulate \
        --build 'test -z "$CUDA_VISIBLE_DEVICES" && cc main.c' --run './a.out; echo $? >status'
    same "$(<"my project/status")" 0
    lacks site/cases/t/app/case.yaml VISIBLE
}

test_slow_mistakes_leave_no_case() {
    source_file main.c 'int main(void) { return 0; }'
    source_file broken.json '[' '{"directory": ".", }]'
    local pair
    for pair in "--build=true|compiled nothing" "--build=make absent|No rule" "--build=broken.json|use --compile-commands" \
        "--compile-commands=broken.json|broken.json:2" "--data=none|no such file"; do
        LC_ALL=C new 2 "${pair%|*}"
        holds stderr "${pair#*|}"
        [ ! -e site/cases/t/app ] || fail "a case was left"
    done
    new 2 --build 'cc main.c' --run true
    holds stderr "started no program that the build made"
    [ ! -e site/cases/t/app ] || fail "a case was left"
}

test_a_failed_build_is_quoted_from_its_first_error() {
    source_file build.sh 'seq 40' 'echo "gen.py: error: no such table"' 'seq 40' 'echo "gen.py: error: gave up"' 'seq 100 140' 'exit 1'
    new 2 --build 'sh build.sh'
    same "$(grep -xE 'gen.*|120|140' stderr | xargs)" "gen.py: error: no such table gen.py: error: gave up 140"
    # The same goes for a project that does not behave as its case does.
    source_file main.c '#include <stdio.h>' '#include <unistd.h>' 'int main(void) { if (access("flag", F_OK)) return 0;' \
        'for (int i = 0; i < 80; i++) puts(i == 40 ? "error: bad sum" : "chatter"); return 1; }'
    source_file flag
    new 1 --build 'cc main.c' --run ./a.out
    holds stdout "project: error: bad sum"
}

test_a_checker_does_not_keep_a_failed_build_from_becoming_a_case() {
    source_file main.c 'int missing(void);' 'int main(void) { return missing(); }'
    new 0 --build 'cc main.c' --run './a.out && cmp out expected'
    same_failure
    holds stdout "leaves out the --run command"
}

test_compile_commands() {
    source_file src/tool.c 'int main(void) { return 0; }'
    source_file src/app.c '#include <math.h>' '#include <part.h>' 'int main(int n, char **v) { return part() + sqrt(n); }'
    source_file src/part.c 'int part(void) { return sizeof WORD; }'
    source_file include/part.h 'int part(void);'
    mkdir "my project/out"
    jq -n --arg out "$PWD/my project/out" '[
        {directory: $out, file: "../src/tool.c", command: "ccache cc -c ../src/tool.c"},
        {directory: $out, file: "../src/app.c", arguments: ["cc", "-I", "../include", "-c", "../src/app.c", "-o", "x.o"]},
        {directory: $out, file: "../src/part.c", command: "cc \"-DWORD=\\\"a b\\\"\" -c ../src/part.c"}]' |
        { printf '\xef\xbb\xbf'; sed 's/$/\r/'; } >"my project/compile_commands.json"
    new 2 --compile-commands compile_commands.json
    holds stderr "pick one with --main"
    new 0 --compile-commands compile_commands.json --main src/app.c -- -Wl,-z,now
    holds stdout "nothing to compare the case with"
    holds site/cases/t/app/case.yaml -Wl,-z,now
    alone 1
    holds <(cell plain reason) "exit status 5"
}

# taken PROJECT TOOLCHAIN EXEC_OPTION NEW_OPTION...: makes the case t/app under exec.
taken() {
    strace -V >/dev/null || skip "there is no strace"
    cp -r "$top/tests/projects/$1" "my project"
    exits 0 env -C "my project" "$top/build/offcheck" exec --toolchain "$2" "$3" -- "$harness" new t/app --out ../site "${@:4}"
    same_failure
    lacks site/cases/t/app/case.yaml -fopen
    lacks site/cases/t/app/case.yaml /usr/
    lacks site/cases/t/app/case.yaml .cache
}

test_real_make_and_an_archive() {
    taken heat gcc-12-nvptx --yes --build 'make -j4' --run './heat input/rod.txt'
    holds stdout "fails at link: unresolved symbol erf"
    toolchain=clang-22-host alone 0
    verdicts pass
}

test_real_cmake_and_a_shared_library() {
    needs_landlock
    taken waves gcc-14-nvptx --emulate --timeout 8 --build 'cmake -B build && make -C build -j4'
    holds stdout "fails at load: libgomp: Duplicate node"
    toolchain=clang-22-host alone 0
    verdicts pass
}

test_real_fortran_modules_and_mpi() {
    taken pairs gcc-12-nvptx --emulate --build 'make -j4' --run 'mpirun --oversubscribe -n 2 ./pairs'
    holds stdout "fails at run: offcheck-device: unwritten: kernel __energy_MOD_pair_energy"
    toolchain=gcc-14-nvptx alone 0
    verdicts no-device
}

test_real_a_build_that_lost_its_device_image() {
    strace -V >/dev/null || skip "there is no strace"
    kernel_source
    exits 0 offcheck new t/app --out site --toolchain gcc-14-nvptx --emulate --build '$CC -fopenmp -foffload=disable k.c' --run ./a.out
    lacks stdout "no failure to triage"
    same "$(run_folder=site/runs/t/app cell gcc-14-nvptx verdict)" fail
    exits 0 offcheck new t/checked --out site --toolchain gcc-14-nvptx --emulate --build '$CC $OFFCHECK_OPENMP_FLAGS k.c' --run './a.out && test -e fine'
    same_failure
    touch site/cases/t/checked/fine
    exits 0 offcheck run --root site --toolchain gcc-14-nvptx --emulate --case t/checked --repeat 2 --out run
    verdicts emulated
}

test_real_a_project_that_ran_on_the_host_is_no_all_clear() {
    kernel_source
    local new=("$top/build/offcheck" new --out site)
    exits 0 "${new[@]}" t/a --toolchain gcc-14-nvptx --model none --build '$CC $OFFCHECK_OPENMP_FLAGS k.c' --run ./a.out
    holds stdout "no kernel was seen on a device"
    exits 0 "${new[@]}" t/b --toolchain clang-22-host --build '$CC -fopenmp k.c' --run ./a.out
    holds stdout "its build made no device code"
    exits 0 "${new[@]}" t/c --toolchain clang-22-host --build '$CC $OFFCHECK_OPENMP_FLAGS k.c' --run ./a.out
    holds stdout "no failure to triage"
}
