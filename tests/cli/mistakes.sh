# shellcheck shell=bash disable=SC2154,SC2016
# Mistakes in files and on the command line: exit 2, with file, line and cause, before anything runs.

# refused FILE LINE CAUSE: standard input, as that file of the site, is refused so.
refused() {
    script_case good "x=touch $PWD/ran"
    put cases/t/a/main.c <<<'int main(void) { return 0; }'
    put "$1"
    run 2
    holds stderr "site/$1:$2: "
    holds stderr "$3"
    [[ ! -e ran && ! -e run ]] || fail "something ran"
    rm "site/$1"
}

# bad_case LINE CAUSE LINES...: a case that has these lines after its title and model.
bad_case() {
    printf '%s\n' 'title: T' 'model: openmp' "${@:3}" | refused cases/t/a/case.yaml "$1" "$2"
}

app=('build:' '  - program: app' '    sources: [main.c]')

test_keys() {
    bad_case 6 "unknown key 'flgas' in a program; did you mean 'flags'?" "${app[@]}" '    flgas: -O2'
    bad_case 6 "duplicate key 'sources', first on line 5" "${app[@]}" '    sources: [x.c]'
    bad_case 4 "a program needs the key 'sources'" 'build:' '  - program: app'
    bad_case 4 "needs one of the keys" 'build:' '  - progam: app'
    bad_case 3 "build must be a list" 'build: app'
    bad_case 6 "number of seconds" "${app[@]}" 'run: {timeout: 1m}'
    refused cases/t/a/case.yaml 1 "a case must be a map" <<<'# nothing yet'
}

test_syntax() {
    bad_case 4 "indented with a tab" 'build:' $'\t- program: app'
    bad_case 6 "a second document" "${app[@]}" '---' 'title: U'
    bad_case 3 "save the file as UTF-8" $'tags: caf\xe9s'
    bad_case 3 "holds a NUL" 'tags: "a\0b"'
    bad_case 6 "cuts '-Wl,-z' at its comma" "${app[@]}" '    flags: [-Wl,-z,defs]'
    bad_case 6 "at its comma" "${app[@]}" '    flags: [-fsanitize=address,undefined]'
    bad_case 6 "quoting is not closed" "${app[@]}" "    flags: -DA='b"
}

test_limits() {
    bad_case 3 "unknown alias" 'tags: &a [*a]'
    bad_case 3 "levels deep" "tags: $(printf '[%.0s' {1..40000})"
    local bomb='a0: &a0 [x, x, x, x, x, x, x, x, x, x]' level ten='[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]'
    for level in 1 2 3 4 5 6 7 8 9; do
        bomb+=", a$level: &a$level [$(printf "*a$((level - 1)), %.0s" {1..10})]"
    done
    bad_case 3 "once its aliases are expanded" "axes: {$bomb}"
    bad_case 3 "more than 100000 cells" "axes: {a: $ten, b: $ten, c: $ten, d: $ten, e: $ten, f: $ten}"
}

test_sources_and_libraries() {
    bad_case 5 "missing source 'mian.c'" 'build:' '  - program: app' '    sources: [mian.c]'
    bad_case 6 "missing source 'late.c'" 'axes: {s: [main, late]}' 'build:' '  - program: app' '    sources: [$s.c]'
    bad_case 5 "inside the case's folder" 'build:' '  - program: app' '    sources: [../good/x.c]'
    bad_case 6 "unknown library 'solver'" "${app[@]}" '    libraries: [solver]'
    bad_case 4 "kind must be one of" 'build:' '  - {library: a, kind: dynamic, sources: main.c}'
    bad_case 1 "no kernel can be seen on a device" 'build: [{library: a, sources: main.c}]'
}

test_placeholders() {
    bad_case 7 "unknown placeholder \$otp; did you mean 'opt'?" 'axes: {opt: [-O0]}' "${app[@]}" '    flags: [$otp]'
    bad_case 5 '$app is defined twice' 'axes: {app: [x]}' "${app[@]}"
    bad_case 3 '$mpirun is defined twice' 'axes: {mpirun: [x]}' "${app[@]}"
    bad_case 6 '$app is used before it is built' "${app[@]}" '    flags: $app'
    bad_case 7 'stands for 2 words' 'axes: {o: {both: -a -b}}' "${app[@]}" '    flags: -X$o'
    bad_case 3 'refers to itself' 'axes: {o: {loop: $o}}' "${app[@]}" '    flags: $o'
}

test_axes() {
    bad_case 4 "excludes the control" 'axes: {a: [x, y]}' 'exclude: [{a: x}]' "${app[@]}"
    bad_case 3 "unknown tool 'mip'" 'requires: {tools: mip}' "${app[@]}"
}

test_diagnostics_and_expectations() {
    local file=expected/diagnostics/t.yaml
    refused $file 2 "bad regex" <<<$'- id: a\n  pattern: "unclosed ("'
    refused $file 1 "matches even an empty line" <<<'- {id: a, pattern: "boom|"}'
    refused $file 2 "also defined at" <<<$'- {id: a, pattern: x}\n- {id: a, pattern: y}'
    file=expected/t.yaml
    refused $file 1 "did you mean 'nvptx-unresolved-symbol'?" <<<'- {case: a, stage: link, diagnostic: nvptx-unresolved}'
    refused $file 1 "is not a range that any version can match" <<<'- {case: a, outcome: works, version: ">=15 <12"}'
    refused $file 1 "must be a list" <<<'case: a'
}

test_toolchains() {
    local file=toolchains/mine.yaml
    refused $file 2 "device must be one of" <<<$'family: gcc\ndevice: nvidia\ncompilers: {c: cc}'
    refused $file 1 "did you mean 'gcc-14-nvptx'?" <<<'extends: gcc14-nvptx'
    refused $file 1 "has a cycle" <<<'extends: mine'
    refused $file 2 'unknown placeholder $rooot' <<<$'extends: plain\nflags: -B$rooot'
    refused $file 2 "a model must be one of" <<<$'extends: plain\nmodels: {sycl: []}'
}

test_names_on_the_command_line() {
    exits 2 offcheck run --toolchain gcc14-nvptx
    holds stderr "did you mean 'gcc-14-nvptx'?"
    exits 2 offcheck list --case 'linking/*' --case fortran
    holds stderr "did you mean 'fortran/*'?"
    exits 2 offcheck lsit
    holds stderr "did you mean 'list'?"
    exits 2 offcheck run -j0
    holds stderr "-j must"
    exits 2 offcheck run --arch h100
    holds stderr "--arch h100"
    exits 2 offcheck run --root nowhere
    holds stderr "--root nowhere"
    exits 2 offcheck show nowhere cell
    holds stderr "there is no run nowhere"
    lacks stderr journal
    exits 2 offcheck show . cell
    holds stderr "not a run folder"
    exits 2 offcheck run --toolchain gcc-14
    holds stderr "'gcc-14-nvptx'"
    holds stderr "'gcc-14-amdgcn'"
    holds stderr "'offcheck toolchains'"
    exits 2 offcheck list --tag smok
    holds stderr "did you mean 'smoke'?"
    exits 2 offcheck libraries/libm
    holds stderr "--case libraries/libm"
}

test_the_syntax_of_options() {
    script_case a "good=$on_device"
    exits 0 offcheck run -vj2 --root=site --toolchain plain --case='t/*' --out -run
    exits 0 offcheck show --root site -- -run 't/a/*'
    local row words
    for row in "-toolchain plain|unknown option -toolchain; did you mean '--toolchain'?" "--toolchai plain|unknown option --toolchai;" \
        "--=x|unknown option --;" "--emulate=no|--emulate takes no value" "-jx|-j takes an integer, not 'x'" \
        "--repeat 99999999999|--repeat takes an integer" "-j|the value for -j is missing" "-|unexpected argument '-'" \
        "--emul|unknown option --emul;" "--re|unknown option --re;" "--hel|unknown option --hel;" \
        "--toolchain --emulate|the value for --toolchain is missing" "--out -v|the value for --out is missing" \
        "-j --tag smoke|the value for -j is missing" "libraries/libm|write --case libraries/libm"; do
        read -ra words <<<"${row%|*}"
        exits 2 offcheck run --root site "${words[@]}"
        holds stderr "${row#*|}"
        same "$(wc -l <stderr)" 1
    done
}

test_a_value_may_be_an_option_of_another_program() {
    exits 2 offcheck run --slurm --sbatch --nodes=2 --toolchain nobody
    lacks stderr "is missing"
}

test_a_compiler_with_options_needs_dashes() {
    exits 2 offcheck new x --out s gfortran -fopenmp -O2 io.f90
    holds stderr "put -- before 'gfortran'"
    same "$(wc -l <stderr)" 1
}

test_help_takes_a_command() {
    exits 0 offcheck help exec
    same "$(<stdout)" "$(offcheck exec --help)"
    exits 2 offcheck help exce
    holds stderr "did you mean 'exec'?"
}

test_help_describes_a_shared_option_for_its_own_command() {
    exits 0 offcheck exec --help
    holds <(grep -e --toolchain= stdout) "exactly one is required"
    exits 0 offcheck run -h
    holds <(grep -e --toolchain= stdout) "repeatable"
}

test_a_named_toolchain_that_is_absent() {
    script_case a "x=true"
    put toolchains/plain.yaml <<<'{family: gcc, device: nvptx, compilers: {c: no-such-gcc}}'
    run 2
    holds stderr "toolchain plain cannot run: no-such-gcc is not on PATH"
}

test_out_overwrites_nothing() {
    script_case a "good=$on_device"
    run 0
    cp -r run before
    local again=(offcheck run --root site --toolchain plain --case 't/*' --out)
    exits 2 "${again[@]}" run
    holds stderr "already holds a run"
    diff -r before run

    mkdir theirs empty
    echo mine | tee file >theirs/.notes
    exits 2 "${again[@]}" theirs
    exits 2 "${again[@]}" file
    exits 2 offcheck report run --out theirs
    same "$(ls -A theirs) $(cat file)" ".notes mine"
    exits 0 "${again[@]}" empty
}

test_files_as_windows_saves_them() {
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    find site -name '*.yaml' -exec sed -i -e 's/$/\r/' -e '1s/^/\xef\xbb\xbf/' {} +
    run 0
    verdicts "pass known"
}

test_lint() {
    exits 0 offcheck lint
    script_case a "good=true"
    expect "axes: {how: typo}, outcome: works" "family: nobody, outcome: works" \
        "stage: run, diagnostic: t-refused" "device: host, version: '>1', outcome: works" \
        "family: test, version: '<3', outcome: works"
    echo "- {case: u/*, outcome: works}" >>site/expected/t.yaml
    echo "- {id: t-sample, pattern: this, sample: that}" >>site/expected/diagnostics/t.yaml
    exits 1 offcheck lint --root site
    holds stdout "t.yaml:1: this expectation can match no cell: 't/*' has no how=typo"
    holds stdout "t.yaml:2: this expectation can match no cell"
    holds stdout "t.yaml:3: this expectation can match no cell: it has 'stage: run', but its diagnostic has 'stage: load'"
    holds stdout "t.yaml:5: this expectation can tie with"
    holds stdout "t.yaml:6: this expectation can match no cell: no case matches"
    holds stdout "does not match its sample"
    holds stdout "6 findings"
}

test_lint_reports_a_tie_once_for_all_its_cases() {
    script_case a "good=true"
    script_case b "good=true"
    expect "version: '<3', outcome: works" "version: '>2', outcome: works" "version: '2', outcome: works"
    exits 1 offcheck lint --root site
    holds stdout "t.yaml:3: this expectation can tie with $PWD/site/expected/t.yaml:1 in t/a"
    holds stdout "1 finding in"
}

test_no_file_is_overlooked_in_silence() {
    local path
    for path in expected/a.yml expected/mine/a.yaml expectations/a.yaml cases/t/a/case.yaml.txt cases/t/a/Case.yaml; do
        rm -rf site
        toolchain_for host
        put $path </dev/null
        exits 2 offcheck lint --root site
        holds stderr "site/${path%%/*}"
    done
}

test_a_missing_root_hides_no_other_mistake() {
    script_case a "good=$on_device"
    exits 2 offcheck run --root nowhere --root site --toolchain plain --toolchain gcc-41-nvptx --case 't/*' --case zzz
    holds stderr "--root nowhere: no such folder"
    holds stderr "unknown toolchain 'gcc-41-nvptx'"
    holds stderr "no case matches 'zzz'"
    same "$(wc -l <stderr)" 3
}
