# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# export. Each script runs after its run and its site are gone.

# exported CELL FOLDER [OPTION]...
exported() { exits 0 offcheck export run "$1" --out "$2" "${@:3}"; }

repro() { exits "$1" env -C / "${@:3}" "$PWD/$2/repro.sh"; }

lint_scripts() { exits 0 shellcheck "$@"; }

# A program that lacks a function with -DBROKEN, unless the compiler also defines FIXED.
link_case() {
    toolchain_for host
    put cases/t/link/case.yaml <<'END'
title: "It's \"$(touch title)\" `touch title` <b>"
model: none
axes: {how: {good: [], broken: -DBROKEN}}
build:
  - {library: half, kind: shared, sources: ["my half.c"]}
  - program: app
    sources: [main.c]
    libraries: [half]
    flags: [$how, "-DTEXT=\"it's $$(touch flag) `touch flag` $$HOME\""]
END
    echo 'int half(int value) { return value / 2; }' | put 'cases/t/link/my half.c'
    echo 'never used' | put cases/t/link/notes.txt
    put cases/t/link/main.c <<'END'
#include <string.h>
int half(int), absent(void), other(void);
int main(void)
{
#if defined OTHER
    other();
#elif defined BROKEN && !defined FIXED
    absent();
#endif
    return half(4) != 2 || strlen(TEXT) != 37;
}
END
}

test_a_script_exits_0_only_for_the_same_failure() {
    link_case
    run 1
    exported '*broken' out
    holds stdout "it shows the failure"
    rm -r run site
    repro 0 out
    repro 1 out CC="cc -DFIXED"
    repro 2 out CC="cc -DOTHER"
    holds stdout "undefined reference to \`other'"
    repro 2 out CC=no-such-compiler
    holds stderr "set CC"
    exits 0 out/control.sh
    same "$(find out -type f | LC_ALL=C sort | xargs -d '\n')" \
        "out/REPORT.md out/control.sh out/main.i out/my half.i out/repro.sh out/src/main.c out/src/my half.c"
    holds out/REPORT.md "undefined reference to \`absent'"
    holds out/REPORT.md "$(cc -v 2>&1 | tail -n 1 | sed 's/ *$//')"
    holds out/REPORT.md '- Works: test'
    holds out/REPORT.md '\<b>'
    lint_scripts out/*.sh
}

test_slow_each_kind_of_failure_is_told_from_the_others() {
    local kind other kinds=(boom unknown segv wrong status host silent)
    run_extra='timeout: 60' script_case a "good=$on_device" "boom=echo boom; exit 1" \
        "unknown=echo \"/tmp/x\$\$/a.c:\$\$: fatal: it broke (really)\"; exit 1" 'segv=kill -SEGV $$' \
        "wrong=$on_device; echo offcheck: wrong result" "status=$on_device; exit 7" \
        "host=$on_host" "silent=true"
    diagnostics
    run 1
    for kind in "${kinds[@]}"; do
        exported "*=$kind" "$kind" --no-check
    done
    for kind in "${kinds[@]}"; do
        repro 0 "$kind"
        for other in good "${kinds[@]}"; do
            [ "$other" != "$kind" ] || continue
            cp "site/cases/t/a/$other.sh" "$kind/src/$kind.sh"
            repro "$([ "$other" = good ] && echo 1 || echo 2)" "$kind"
        done
    done
    # Where nothing reaches a device, a kernel on the host is no finding.
    echo "$on_host" | tee host/src/host.sh >host/src/good.sh
    repro 2 host
    lint_scripts ./*/*.sh
}

test_a_hang_and_a_flaky_cell() {
    run_extra='timeout: 0.3' script_case hang "hang=sleep 600"
    script_case flaky "flaky=$on_device; if [ -e seen ]; then echo boom; exit 1; fi; touch seen"
    run 1 --repeat 2
    exported 't/hang/*' hang --no-check
    exported 't/flaky/*' flaky --no-check
    repro 0 hang
    holds hang/REPORT.md "below did not end within its time limit"
    repro 0 flaky
    lint_scripts hang/*.sh flaky/*.sh
}

test_steps_that_would_collide_keep_their_own_folders() {
    toolchain_for host
    echo 'int NAME(void) { return VALUE; }' | put cases/t/two/part.c
    echo 'int one(void), two(void); int main(void) { return one() + two(); }' | put cases/t/two/main.c
    put cases/t/two/case.yaml <<'END'
title: One source in two libraries
model: none
build:
  - {library: one, kind: shared, sources: part.c, flags: -DNAME=one -DVALUE=1}
  - {library: two, sources: part.c, flags: -DNAME=two -DVALUE=4}
  - {program: app, sources: main.c, libraries: one two}
  - command: [sh, -c, 'CC="$$*"; test -f main.c && $CC --version', sh, $cc]
END
    run 1
    exported 't/two/*' out --no-check
    rm -r run site
    repro 0 out
    holds out/repro.sh '-eq 5'
    lint_scripts out/*.sh
}

test_nothing_private_leaves() {
    export HOME=$PWD/people/zelda USER=zelda SITE_TOKEN=hunter2hunter2 SLURMD_NODENAME=gpu-node-17
    export LIBRARY_PATH=/home/yorick/lib
    mkdir -p "$HOME/include" "$HOME/bin" "$HOME/runtime/lib"
    printf '#!/bin/sh\necho "built by zelda@gpu-node-17 in %s with %s" >&2\nexec cc "$@"\n' \
        "$HOME" $SITE_TOKEN >"$HOME/bin/mycc"
    chmod +x "$HOME/bin/mycc"
    echo 'static const char *from = __FILE__;' >"$HOME/include/site.h"
    toolchain_for host
    sed -i "s|{c: cc}|{c: $HOME/bin/mycc}|" site/toolchains/plain.yaml
    echo "{title: An old library, folder: $HOME/runtime}" | put runtimes/old-1.yaml
    put cases/t/private/main.c <<END
/* Written by zelda. */
#include "site.h"
const char *data = "/scratch/zelda/input", *token = "$SITE_TOKEN", *key = API_KEY;
int main(void) { return undeclared; }
END
    put cases/t/private/case.yaml <<END
title: zelda's program
model: none
build:
  - program: app
    sources: main.c
    flags: [-I$HOME/include, '-DAPI_KEY="swordfish99"', '-L\${old-1}/lib', -L/home/yorick/lib]
    env: {LICENSE_SERVER: 27000@keys}
END
    run 1
    exported 't/private/*' out
    holds stdout "it shows the failure"
    holds out/main.i 'from = "~/include/site.h"'
    holds out/REPORT.md "built by USER@NODE"
    lacks out zelda yorick hunter2 swordfish 27000 gpu-node "$PWD"
    repro 0 out
    repro 2 out OLD_1=/absent
    holds stderr "set OLD_1"
    lint_scripts out/*.sh
}

test_a_build_system_with_outside_headers_stands_alone() {
    toolchain_for host
    mkdir -p 'my libs'/{include/deep,lib} site/cases/t/make/obj
    echo '#include "deep/inner.h"' >'my libs/include/outer.h'
    echo 'int seven(void); enum { WANTED = 8 };' >'my libs/include/deep/inner.h'
    echo 'int seven(void) { return 7; }' | cc -xc -c - -o seven.o
    ar rcs 'my libs/lib/libseven.a' seven.o
    echo 1 | put cases/t/make/data/.input
    echo 'enum { OWN = 1 };' | put cases/t/make/src/own.h
    ln -s src site/cases/t/make/include
    put cases/t/make/src/main.c <<'END'
#include <outer.h>
#include <own.h>
#include <stdio.h>
int main(void)
{
    int wrong = fgetc(fopen("data/.input", "r")) == '1' && seven() * OWN != WANTED;
    printf("%s\noffcheck: device=1\n", wrong ? "mismatch: got 7" : "fine");
    return wrong;
}
END
    printf 'obj/main.o: src/main.c\n\t$(CC) -Iinclude -c $< -o $@\n' | put cases/t/make/Makefile
    put cases/t/make/case.yaml <<END
title: make
model: openmp
build:
  - {command: [sh, -c, 'make CC="\$\$*"', sh, \$cc], env: {CPATH: "$PWD/my libs/include"}}
  - {command: [\$cc, obj/main.o, "-L$PWD/my libs/lib", -lseven, -o, app], stage: link}
run: {command: ./app}
END
    run 1
    exported 't/make/*' out
    holds stdout "it shows the failure"
    rm -r run site 'my libs'
    repro 0 out
    holds out/main.i "WANTED = 8"
    holds out/REPORT.md '`fails at run: mismatch: got 7'
    echo 0 >out/src/data/.input
    repro 1 out
    rm out/src/Makefile
    repro 2 out
}

test_an_outside_header_that_only_a_macro_names_is_carried() {
    toolchain_for host
    mkdir far
    echo '#define N 5' >far/one.h
    printf '%s\n' '#define NAMED(x) <x.h>' '#include NAMED(one)' 'int main(void) { return N; }' | put cases/t/a/main.c
    echo "{title: T, model: none, build: [{program: app, sources: main.c, env: {CPATH: $PWD/far}}]}" | put cases/t/a/case.yaml
    run 1
    exported 't/a/*' out --no-check
    rm -r run site far
    repro 0 out
}

test_real_an_outside_non_intrinsic_module_is_carried() {
    toolchain_for host
    sed -i 's/{c: cc}/{c: cc, fortran: gfortran}/' site/toolchains/plain.yaml
    mkdir far
    printf '%s\n' 'module sizes' 'integer, parameter :: n = 6' 'end module' >far/sizes.f90
    env -C far gfortran -c sizes.f90
    printf '%s\n' 'use, non_intrinsic :: Sizes' 'call exit(n)' end | put cases/t/a/main.f90
    echo "{title: T, model: none, build: [{program: app, sources: main.f90, flags: -I$PWD/far}]}" | put cases/t/a/case.yaml
    run 1
    exported 't/a/*' out --no-check
    rm -r run site far
    repro 0 out
}

test_a_secret_in_the_output_stays_behind_in_another_shell() {
    script_case a "good=$on_device" 'bad=echo "fatal: $MY_TOKEN was refused by https://me:sesame99@host/"; exit 1'
    MY_TOKEN=tok123456789 run 1
    exported '*bad' out --no-check
    lacks out tok123456789 sesame99
    repro 0 out MY_TOKEN=another
}

test_a_run_of_the_first_format_exports() {
    cp -r "$top/tests/fixtures/format-1" run
    exported t/a/plain/how=boom boom --no-check
    exported t/b/plain/status=undeclared undeclared --no-check
    repro 0 boom
    repro 0 undeclared
}

test_export_refuses_what_is_no_failure() {
    script_case a "good=$on_device" "boom=echo boom; exit 1" "bang=echo bang; exit 1"
    run 1
    exits 2 offcheck export run t/a/plain/how=bom --out out
    holds stderr "did you mean 't/a/plain/how=boom'?"
    exits 2 offcheck export run t/a/plain/how=good --out out
    holds stderr "does not fail: its verdict is pass"
    exits 2 offcheck export run 't/*' --out out
    holds stderr "matches 2 failing cells"
    exits 2 offcheck export run '*boom'
    exits 2 offcheck export site '*boom' --out out
    exits 2 offcheck export run '*boom' --out out --with site
    [ ! -e out ] || fail "a refused export left a folder"
    exits 2 offcheck export run '*boom' --out site
    holds stderr "not an empty folder"
}

test_real_unpacked_compilers_and_runtimes() {
    exits 0 offcheck run --toolchain gcc-14-nvptx --case runtimes/old-libgomp --out run
    exported '*/model=openmp,libgomp=12,path=runpath' out --no-check
    rm -r run
    repro 0 out
    holds stdout "Library too old for offload"
    holds out/main.i '"$sysroot/usr/include/stdio.h"'
    exits 0 out/control.sh
    lacks out "$HOME/" "$top/"
    lint_scripts out/*.sh
}

test_real_a_script_looks_for_compiler_and_runtime_in_its_container() {
    bwrap --dev-bind / / true 2>/dev/null || skip "bwrap is absent, or not allowed here"
    link_case
    mkdir -p "an image"/{bin,old} fixed/{bin,old} bare/bin opt/old
    printf '#!/bin/sh\nexec cc "$@"\n' | tee "an image/bin/sitecc" >bare/bin/sitecc
    printf '#!/bin/sh\nexec cc -DFIXED "$@"\n' >fixed/bin/sitecc
    chmod +x ./*/bin/sitecc
    sed -i 's/{c: cc}/{c: sitecc}/' site/toolchains/plain.yaml
    printf '%s\n' "prefix: $PWD/opt" 'runtimes: [old-1]' \
        "container: [bwrap, --dev-bind, /, /, --bind, $PWD/an image, $PWD/opt]" >>site/toolchains/plain.yaml
    echo "{title: An old library, folder: $PWD/opt/old}" | put runtimes/old-1.yaml
    sed -i 's/^    libraries: .*/&\n    link_flags: ["-L${old-1}"]/' site/cases/t/link/case.yaml
    run 1
    exported '*broken' out
    holds stdout "it shows the failure"
    holds out/REPORT.md "$(cc -v 2>&1 | tail -n 1 | sed 's/ *$//')"
    holds out/REPORT.md "set -- bwrap"
    holds out/main.i "absent();"
    rm -r run site
    repro 0 out
    exits 0 out/control.sh
    lint_scripts out/*.sh

    exits 1 out/repro.sh bwrap --dev-bind / / --bind "$PWD/fixed" "$PWD/opt"
    exits 2 out/repro.sh bwrap --dev-bind / / --bind "$PWD/bare" "$PWD/opt"
    holds stderr "set OLD_1"
    exits 2 out/repro.sh env
    holds stderr "set CC"
    exits 0 env CC=cc out/repro.sh env
}

test_the_whole_line_of_an_error_is_shown() {
    local line="Error: List item 'q' with parts is not permitted"
    model=none script_case a "good=true" "bad=echo \"$line\"; exit 1"
    put expected/diagnostics/t.yaml <<<"- {id: t-parts, pattern: 'with parts is not'}"
    run 1
    exported 't/a/*bad' out
    holds stdout "fails at run: $line"
    holds out/REPORT.md "fails at run: $line"
    holds out/REPORT.md "It works; the case does not offload."
}
