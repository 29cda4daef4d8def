# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The user's folder is the user's: no command changes it, but for what the user's own build does.

# shellcheck source=tests/projects.sh
. "$top/tests/projects.sh"

# in_project STATUS COMMAND ARGUMENT...: offcheck's command, started there, leaves it as it was.
in_project() {
    local before
    before=$(state "my project")
    exits "$1" env -C "my project" "$top/build/offcheck" "${@:2}"
    diff <(echo "$before") <(state "my project") || fail "$2 changed the project"
    echo "$2" >>covered
}

test_no_command_changes_a_project() {
    needs_landlock
    strace -V >/dev/null || skip "there is no strace"
    source_file main.c '#include <stdio.h>' '#include "config.h"' \
        'int main(void) { return fopen("results.dat", "w") ? STATUS : 1; }'
    source_file config.h '#ifdef CURED' '#define STATUS 0' '#else' '#define STATUS 3' '#endif'
    source_file results.dat 'three weeks of results'
    source_file build.log 'all is well'
    source_file suite/test.c '#include <stdio.h>' 'int main(void) { return !fopen("results.dat", "w"); }'
    source_file Makefile 'app: main.c config.h ; cc main.c -o app' 'config.h: ; echo "#define STATUS 0" >$@'
    toolchain_for host
    put toolchains/other.yaml <<<'{extends: plain, compilers: {c: [cc, -DCURED]}}'
    local plain=(--root ../site --toolchain plain) cell=t/app/plain before

    before=$(state "my project"/*)
    new 0 --build make
    rm "my project/app"
    same "$(state "my project"/*)" "$before"
    make -sC "my project"

    in_project 0 new t/again --out ../more "${plain[@]}" --build make
    in_project 0 new t/line --out ../more --run './app results.dat' -- cc main.c -o app
    in_project 0 adopt suite --out ../site --name t/suite --model none
    in_project 1 run "${plain[@]}" --case 't/*' --out ../run
    in_project 0 list --root ../site
    in_project 0 lint --root ../site
    in_project 0 toolchains "${plain[@]}"
    in_project 0 devices
    in_project 0 setup --root ../site plain
    XZ_OPT=-0 in_project 0 bundle "${plain[@]}" --case t/app --out ../bundle
    in_project 1 merge --out ../merged ../run
    in_project 0 show ../run $cell
    in_project 1 report ../run
    in_project 0 diff ../run ../merged
    in_project 0 history ../run --out ../history.html
    in_project 0 guide ../run
    in_project 0 accept ../run
    in_project 0 exec "${plain[@]}" -- make
    in_project 0 inspect app
    in_project 0 explain build.log
    in_project 0 doctor --launcher env -- ./app
    in_project 0 bisect --root ../site $cell plain other
    in_project 0 reduce ../run $cell --time 1 --out ../reduced
    in_project 0 export ../run $cell --out ../exported

    exits 0 offcheck --help
    same "$(sort -u covered | xargs)" "$(sed -n 's/^  \([a-z]\+\)  .*/\1/p' stdout | sort | xargs)"
}
