# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# From a case's build entries to steps, with the system's C compiler.

library_case() {
    toolchain_for host
    put cases/t/a/base.c <<<'int base(void) { return 21; }'
    put cases/t/a/lib.c <<<'int base(void); int answer(void) { return 2 * base(); }'
    put cases/t/a/main.c <<<'int answer(void); int main(void) { return answer() != 42; }'
    put cases/t/a/case.yaml <<'END'
title: T
model: none
axes: {link: [object, static, shared], opt: [-O0, -O2]}
build:
  - {library: base, sources: base.c, flags: -fPIC}
  - {library: solver, kind: $link, sources: [lib.c], libraries: [base]}
  - {program: app, sources: [main.c], libraries: [solver], flags: [$opt]}
END
}

started() {
    jq -rs --arg kind "$1" '(map(select(.record == "step")) | map(.kind)) as $kinds
        | map(select(.record == "start" and $kinds[.step] == $kind)) | length' run/journal.jsonl
}

test_identical_steps_run_once() {
    library_case
    run 0 --repeat 2
    # base.c; lib.c with and without -fPIC; main.c twice. Two archives. One library, six programs.
    same "$(started compile) $(started archive) $(started link) $(started run)" "5 2 7 12"
}

test_a_different_environment_is_a_different_step() {
    library_case
    sed -i 's/sources: base.c,/& env: {FLAVOUR: $opt},/' site/cases/t/a/case.yaml
    run 0
    same "$(started compile) $(started archive)" "6 3"
}

test_a_failed_build_stops_only_what_needs_it() {
    library_case
    printf '#ifdef __OPTIMIZE__\n#error boom\n#endif\n' >>site/cases/t/a/main.c
    run 1
    verdicts "pass fail pass fail pass fail"
    same "$(cell link=shared,opt=-O2 stage): $(cell link=shared,opt=-O2 separator)" \
        "compile: fails only with opt=-O2"
}

test_commands_have_the_cells_own_folder() {
    toolchain_for host
    put cases/t/a/main.c <<<'int main(void) { return STATUS; }'
    put cases/t/a/case.yaml <<'END'
title: T
model: none
axes: {status: ["0", "1", undefined()]}
build:
  - {command: $cc -w -DSTATUS=$status -c main.c, stage: compile}
  - {command: [$cc, main.o, -o, made], stage: link}
run: {command: ./made}
END
    run 1
    same "$(jq -c '[.cells[].stage]' run/results.json)" '[null,"run","link"]'
    [ ! -e site/cases/t/a/main.o ] || fail "the case's own folder was written to"
}

test_words_reach_the_program_untouched() {
    toolchain_for host
    put cases/t/a/case.yaml <<'END'
title: T
model: none
axes: {words: {pair: ["a b", "; rm *"]}, nothing: {none: []}}
run:
  command: [sh, -c, 'printf "<%s>" "$@" "${EMPTY-unset}" "$LD_LIBRARY_PATH"', sh, $words, $ORIGIN, $$x]
  env: {EMPTY: $nothing, LD_LIBRARY_PATH: /first}
END
    LD_LIBRARY_PATH=/inherited run 0
    same "$(cat run/logs/0.log)" '<a b><; rm *><$ORIGIN><$x><unset></first:/inherited>'
}

test_odd_folder_names() {
    mkdir "it's a \$folder, é"
    cd "it's a \$folder, é" || return
    library_case
    run 0
}

test_excluded_cells_and_list() {
    library_case
    echo 'exclude: [{link: [static, shared], opt: -O2}]' >>site/cases/t/a/case.yaml
    exits 0 offcheck list --root site --case 't/*' --cells
    holds stdout "4 cells"
    holds stdout "link=object,opt=-O0  (control)"
    run 0
    verdicts "pass pass pass pass"
}

test_a_site_overrides_and_extends() {
    toolchain_for host
    put cases/linking/library/case.yaml <<<'{title: Ours, model: none, run: {command: [test, $mine, "=", later]}}'
    mkdir -p later/toolchains
    echo '{extends: plain, variables: {mine: later}}' >later/toolchains/plain.yaml
    exits 0 offcheck run --root site --root later --toolchain plain --case linking/library --out run
    verdicts pass
    [[ -e run/roots/1/toolchains/plain.yaml && -e run/roots/2/toolchains/plain.yaml ]] ||
        fail "the run lacks a toolchain file"
}

test_a_control_that_cannot_run_gives_way() {
    toolchain_for host
    put cases/t/a/case.yaml <<'END'
title: T
axes: {model: [openacc, openmp], word: ["true", "false"]}
run: {command: $word, kernels: 0}
END
    run 1
    verdicts "skip skip pass fail"
    same "$(cell openmp,word=false control)" t/a/plain/model=openmp,word=true
}
