# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A case that `new` makes writes nothing outside its own folder.

# shellcheck source=tests/projects.sh
. "$top/tests/projects.sh"

# program STATEMENTS: main.c, in which put(PATH) writes a file, and the program fails if it cannot.
program() {
    mkdir -p scratch "scratch/with space"
    source_file main.c '#include <stdio.h>' '#include <stdlib.h>' '#include <string.h>' '#include <unistd.h>' \
        '#include <sys/stat.h>' '#include <sys/time.h>' \
        'static void put(const char *path) { FILE *f = fopen(path, "w"); if (!f || fputs("test\n", f) < 0) exit(7); }' \
        "int main(int argc, char **argv) { char path[999]; $1; return 0; }"
}

# The case works, and leaves alone what the user has written since.
stays_inside() {
    local before
    echo production | tee scratch/out.dat "scratch/with space/out.dat" "my project/out.dat" >/dev/null
    before=$(state scratch "my project")
    rm -rf run
    exits 0 env -C "my project" "$harness" run --root ../site --toolchain plain --case t/app --out ../run
    verdicts pass
    same "$(state scratch "my project")" "$before"
    lacks site/cases/t/app "$PWD"
}

# both_forms RUN [FLAG]: with a watched build, and with one command line.
both_forms() {
    new 0 --build "cc ${2:+"'$2'"} main.c -o app" --run "$1"
    holds stdout "no failure to triage"
    stays_inside
    rm -r site/cases/t/app
    exits 0 env -C "my project" "$harness" new t/app --out ../site --run "$1" -- cc "${@:2}" main.c -o app
    stays_inside
}

test_an_argument() {
    program 'put(strchr(argv[1], 61) ? strchr(argv[1], 61) + 1 : argv[1])'
    both_forms "./app $PWD/scratch/out.dat"
    both_forms "./app '--out=$PWD/scratch/with space/out.dat'"
}

test_slow_a_relative_path_and_a_link() {
    program 'put(argv[1])'
    both_forms "./app ../scratch/out.dat"
    ln -s "my project" alias
    both_forms "./app $PWD/alias/out.dat"
}

test_a_folder_or_the_start_of_a_name() {
    program 'sprintf(path, "%s/out.dat", argv[1]); put(path); sprintf(path, "%s.dat", argv[2] + 2); put(path)'
    new 0 --build 'cc main.c -o app' --run "./app $PWD/scratch/ -o$PWD/scratch/out"
    stays_inside
}

test_a_variable_that_is_given_or_inherited() {
    program 'put(getenv("GIVEN")); sprintf(path, "%s/out.dat", getenv("RESULTS")); put(path);
        sprintf(path, "%s/out.dat", getenv("PWD")); put(path); sprintf(path, "%s/out.dat", getenv("HOME")); put(path)'
    export RESULTS=$PWD/scratch HOME="$PWD/scratch/with space"
    both_forms "GIVEN=$PWD/scratch/out.dat ./app"
}

test_a_source_a_macro_and_an_input_file() {
    program "int tmp = 1; argc = argc /tmp/tmp; put(\"$PWD/scratch/out.dat\"); put(OUT); fscanf(fopen(argv[1], \"r\"), \"out = %[^\\n]\", path); put(path)"
    source_file deck "out = $PWD/scratch/with space/out.dat"
    both_forms "./app deck" "-DOUT=\"$PWD/my project/out.dat\""
}

test_a_file_that_is_renamed_or_removed_or_reached_by_chdir() {
    program 'put("new"); rename("new", argv[1]); remove(argv[2]); if (chdir(argv[3])) return 1; put("out.dat")'
    new 0 --build 'cc main.c -o app' --run "./app $PWD/scratch/out.dat '$PWD/my project/out.dat' '$PWD/scratch/with space'"
    stays_inside
}

test_an_output_that_the_program_did_not_reach() {
    program 'if (getenv("BROKEN")) return 3; put(argv[1])'
    BROKEN=1 new 0 --build 'cc main.c -o app' --run "./app $PWD/scratch/out.dat"
    same_failure
    stays_inside
    program 'int missing(void); missing(); put(argv[1])'
    rm scratch/out.dat
    new 0 --build 'cc main.c -o app' --run "./app $PWD/scratch/out.dat"
    sed -i 's/missing();//' site/cases/t/app/main.c
    stays_inside
}

test_a_file_of_the_compiler_or_of_a_checker() {
    program 'puts("41")'
    toolchain_for host
    exits 0 env -C "my project" "$harness" new t/app --out ../site -- cc main.c "-Wl,-Map=$PWD/scratch/out.dat" "-fopt-info-all=$PWD/scratch/out.dat"
    stays_inside
    new 0 --build 'cc main.c -o app' --run "./app >$PWD/scratch/out.dat && grep -q 42 $PWD/scratch/out.dat"
    same_failure
    sed -i s/41/42/ site/cases/t/app/main.c
    stays_inside
}

test_any_flag_or_variable_of_the_build() {
    program ''
    toolchain_for host
    echo '{ global: main; };' >scratch/exports
    local out=$PWD/scratch/out.dat
    exits 0 env -C "my project" "$harness" new t/app --out ../site -- "DEPENDENCIES_OUTPUT=$out" cc main.c "-o$out" \
        -Xlinker -Map -Xlinker "$out" "-Wl,--version-script=$PWD/scratch/exports"
    stays_inside
    new 0 --build "cc main.c -o app -Xlinker -Map -Xlinker $out -Wa,-adhln=$out"
    stays_inside
}

test_an_output_in_a_folder_of_the_system_or_of_another_machine() {
    program ''
    toolchain_for host
    exits 0 env -C "my project" "$harness" new t/app --out ../site \
        --run './app /not-here/out.dat /var/lib/out.dat /usr/local/out.dat /usr/lib /group/field' -- cc main.c -o app
    same "$(sed -n 's/outside-[0-9]*/IN/g; s/  command: //p' site/cases/t/app/case.yaml)" \
        '[./app, IN/not-here/out.dat, IN/var/lib/out.dat, IN/usr/local/out.dat, /usr/lib, /group/field]'
}

test_a_path_that_cannot_be_redirected_is_refused() {
    local call
    for call in 'put(path)' 'put("new"); rename("new", path)' 'remove(path)' 'chmod(path, 0600)' \
        'utimes(path, 0)' 'symlink("out.dat", strcat(path, "2"))' 'link("main.c", strcat(path, "3"))'; do
        program "strcpy(path, \"${PWD//\//!}!scratch!out.dat\"); for (char *at; (at = strchr(path, '!'));) *at = 47; $call"
        echo production >scratch/out.dat
        new 2 --build 'cc main.c -o app' --run ./app
        holds stderr "the program writes $PWD/scratch/out.dat"
        [ ! -e site/cases/t/app ] || fail "a case was left"
    done
}

test_devices_and_temporary_files_stay_as_they_are() {
    program 'put(argv[1]); put("/dev/null"); fputs("x", tmpfile()); remove(tmpnam(path)); put(path); remove(path)'
    new 0 --build 'cc main.c -o app' --run './app /dev/stdout'
    holds stdout "no failure to triage"
    lacks stdout "in place of"
    new 0 --build 'cc main.c -o app' --run "./app $PWD/scratch/out.dat"
    holds stdout "in place of $PWD/scratch/out.dat"
}
