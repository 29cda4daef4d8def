# shellcheck shell=bash disable=SC2154,SC2016
# `offcheck explain`.

explain() { exits "$1" offcheck explain --json "${@:2}"; }

failed_link() {
    cat <<'END'
gcc -fopenmp -c a.c
unresolved symbol erf
collect2: error: ld returned 1 exit status
mkoffload: fatal error: x86_64-linux-gnu-accel-nvptx-none-gcc-12 returned 1 exit status
lto-wrapper: fatal error: /usr/lib/gcc/x86_64-linux-gnu/12//accel/nvptx-none/mkoffload returned 1 exit status
/usr/bin/ld: error: lto-wrapper failed
make: *** [Makefile:3: app] Error 1
END
}

test_the_root_cause_and_not_its_cascade() {
    failed_link >log
    explain 1 log
    findings nvptx-unresolved-symbol
    same "$(finding nvptx-unresolved-symbol message)" "line 2: unresolved symbol erf"
    holds <(finding nvptx-unresolved-symbol fix) -lm
    same "$(finding nvptx-unresolved-symbol 'cases[0]')" libraries/libm
    lacks stdout collect2
    exits 1 offcheck explain <log
    holds stdout "    case      libraries/libm"
}

test_each_kind_of_symbol_has_its_own_fix() {
    printf 'unresolved symbol %s\n' erf cos _gfortran_st_write __atomic_load_16 __cyg_profile_func_exit mine >log
    explain 1 log
    same "$(jq '[.findings[].fix] | unique | length' stdout)" 5
    same "$(jq -c '.findings[0].other_lines' stdout)" '["line 2: unresolved symbol cos"]'
}

test_slow_logs_as_they_come() {
    local edit
    failed_link >plain
    for edit in 's/$/\r/' 's/\w\+/\x1b[01;31m\x1b[K&\x1b[m/g' 's/^/[1,0]<stderr>:/' 's/^/[3] /' 's/^/ 12: /' \
        's/^/2026-01-02T03:04:05.1234567Z /' 's/^/[2026-01-02T03:04:05.123Z] [0] /' 's/^/10:11:12  /' \
        's/^/2026-01-02T03:04:05.123456Z 01E /' 's/^/#7 12.3 /' 's/^/build\tLink\t2026-01-02T03:04:05Z /' \
        's/^/[ 50%] Linking\r/' 's/^/Jan  2 03:04:05 /' '1s/$/ \xff\x00/' '1d; 2s/^/\xef\xbb\xbf/' '2!d' \
        's/^/[ 45%] Building C object b.o\n/' 's/^/cc -c b.c -o b.o/' 's/^/  >> 123    /'; do
        LC_ALL=C sed "$edit" plain | head -c -1 >log
        explain 1 log
        findings nvptx-unresolved-symbol
        holds <(finding nvptx-unresolved-symbol fix) -lm
    done
}

test_a_padded_line_still_ends_where_it_did() {
    exits 1 offcheck explain --json <<<'libgomp: Duplicate node    '
    findings gomp-duplicate-address
}

test_a_symptom_gives_way_to_a_cause_nearby() {
    local signal='mpirun noticed that process rank 0 with PID 0 on node n1 exited on signal 11 (Segmentation fault).'
    printf '%s\n' "$signal" 'OMP: Error #15: Initializing libomp.so' "$signal" >log
    explain 1 log
    findings libomp-second-copy
    { seq 1000 && echo "$signal"; } >>log
    explain 1 log
    findings "libomp-second-copy mpi-rank-signal"
    same "$(finding mpi-rank-signal line_number)" 1004
}

test_an_unknown_failure_is_a_finding_and_so_is_a_bare_cascade() {
    printf '%s\n' "a.c:1:1: error: expected ';'" 'make: *** [a.o] Error 1' >log
    explain 1 log
    findings compile-error
    explain 1 <(tail -n 1 log)
    findings unexplained-failure
    same "$(jq -r '.unexplained[0]' stdout)" "line 1: make: *** [a.o] Error 1"
}

test_every_sign_of_failure_exits_1() {
    local line
    for line in 'collect2: error: ld returned 1 exit status' 'make: *** Error 1' 'make[1]: *** [Makefile:2: a] Killed' \
        "make: Target 'all' not remade because of errors." 'ninja: build stopped: subcommand failed.' \
        '50% tests passed, 1 tests failed out of 2' 'FAIL: solver' 'srun: error: n1: task 1: Exited with exit code 2' \
        'Command exited with non-zero status 1' 'Traceback (most recent call last):' 'sh: 1: ./app: not found' \
        'Test FAILED' 'STOP 3' 'offcheck: wrong result' 'out expected differ: byte 2, line 1' \
        'a.c:3:4: runtime error: signed integer overflow' "cp: cannot stat 'app': No such file or directory"; do
        explain 1 <<<"$line"
        same "$(finding unexplained-failure line)" "$line"
    done
}

test_quotations_hold_no_secret() {
    {
        echo '+ export SITE_TOKEN=from-the-log'
        echo 'a.c:1:1: error: cannot fetch http://me:in-a-url@proxy.invalid/x'
        echo 'a.c:2:1: error: from-the-log and inherited-4711 were refused'
        echo "a.c:3:1: error: $(printf '%0467d' 0) ftp://me:cut-in-two-by-the-width@h.invalid"
    } >log
    local format
    for format in --json --; do
        MY_PASSWORD=inherited-4711 exits 1 offcheck explain $format log
        holds stdout "line 3: a.c:2:1: error: REDACTED and REDACTED were refused"
        lacks stdout from-the-log in-a-url inherited-4711 me:cut
    done
    explain 1 <<<'FAILED: curl --password in-a-cascade'
    same "$(jq -r '.unexplained[0]' stdout)" "line 1: FAILED: curl --password REDACTED"
}

test_real_healthy_logs_have_no_finding() {
    kernel_source
    use gcc-12-nvptx
    compile -v k.c -o app
    mv stderr log
    holds log DT_TEXTREL
    LD_LIBRARY_PATH=$runtimes HSA_RUNTIME_LIB=absent.so GOMP_DEBUG=1 ./app 2>>log
    use clang-22-host
    compile -v k.c -o app
    cat stderr >>log
    LD_LIBRARY_PATH=$runtimes LD_DEBUG=libs LIBOMPTARGET_INFO=63 ./app 2>>log
    holds log "undefined symbol: ompt_start_tool (fatal)"
    printf '%s\n' 'Killed 0 stale workers' 'signal 10 (SIGUSR1) received: writing a checkpoint' \
        'WARNING: no cache: Read-only file system' >>log
    explain 0 log
    same "$(jq -c .unexplained stdout)" '[]'
}

test_lines_across_and_beyond_the_buffer() {
    { seq 400000 && head -c 5000000 /dev/zero | tr '\0' x && echo " target function wasn't mapped"; } >log
    explain 1 - < <(cat log)
    same "$(finding gomp-function-not-mapped line_number)" 400001
}

test_a_sites_diagnostic_serves_too() {
    put expected/diagnostics/t.yaml <<'END'
- {id: t-any-case, pattern: '(?i)^licen[cs]e', cause: None is left., fix: Wait., references: [https://example.org/1]}
END
    echo '[0] LICENSE server down' >log
    explain 1 --root site log
    same "$(finding t-any-case 'references[0]')" https://example.org/1
}

test_what_is_no_log() {
    failed_link >plain
    gzip <plain >log.gz
    iconv -t utf-16le plain >log.16
    iconv -t utf-32 plain >log.32
    { cat plain && head -c 100000 /dev/urandom; } >mixed
    local file
    for file in log.gz log.16 log.32 mixed /bin/sh /dev/urandom . absent; do
        explain 2 $file
        holds stderr $file
    done
    explain 0 /dev/null
}

test_stray_bytes_leave_a_log_readable() {
    { head -c 3000000 /dev/zero && printf '\nd\xe9j\xe0 compil\xe9\0\nЧтение файла\n' && failed_link; } >log
    explain 1 log
    same "$(finding nvptx-unresolved-symbol line_number)" 5
}

test_context_reaches_across_the_buffer() {
    local lines
    for lines in 104030 104036 104855; do
        { yes 123456789 || true; } | head -n $lines >log
        printf '%s\n' 'nvc -acc a.o' 1 2 3 4 5 "nvlink error   : Undefined reference to 'x' in 'a.o'" >>log
        seq 5000 >>log
        explain 1 log
        holds <(finding nvlink-undefined-reference fix) 'acc declare create'
        same "$(finding nvlink-undefined-reference line_number)" $((lines + 7))
    done
}

test_the_probes_of_a_real_cmake_are_no_failure() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(t C)' 'include(CheckLibraryExists)' \
        'check_library_exists(absent f "" FOUND)' >CMakeLists.txt
    cmake -B good >log 2>&1
    cat good/CMakeFiles/CMake*.[ly]* >>log
    holds log 'cannot find -labsent'
    explain 0 log
    exits 1 cmake -B bad -DCMAKE_EXE_LINKER_FLAGS=-labsent
    explain 1 <(cat bad/CMakeFiles/CMake*.[ly]*)
    findings ld-library-not-found
}

test_a_sites_own_contexts_and_their_mistakes() {
    put expected/diagnostics/explain/t.yaml <<'END'
- {id: t-at-night, means: context, pattern: 'night shift'}
- id: t-licence
  pattern: ['^no licence', '^licence lost']
  cause: None is left.
  fix: Wait.
  variants: [{context: t-at-night, fix: Sleep.}]
END
    explain 1 --root site <<<'licence lost'
    same "$(finding t-licence fix)" Wait.
    explain 1 --root site <<<$'night shift\nno licence'
    same "$(finding t-licence cause) $(finding t-licence fix)" 'None is left. Sleep.'
    sed -i 's/context: t-at-night/context: t-at-noon/' site/expected/diagnostics/explain/t.yaml
    explain 2 --root site /dev/null
    holds stderr "t.yaml:6: no diagnostic 't-at-noon'"
    echo "- {id: t-x, pattern: abcdef, sample: abc}" | put expected/diagnostics/explain/t.yaml
    exits 1 offcheck lint --root site
    holds stdout "t.yaml:1: the pattern of 't-x' does not match its sample"
}

test_a_second_cause_is_listed() {
    local line='FATAL ERROR: variable in data clause is partially present on the device: name=props'
    explain 1 <<<"$line"
    holds <(finding nvhpc-partially-present otherwise) "inside 'select type'"
    exits 1 offcheck explain <<<"$line"
    holds stdout "    or        A polymorphic variable"
}

test_an_unknown_error_points_to_no_case() {
    explain 1 <<<'libgomp: the moon is in the wrong phase'
    same "$(jq -c '.findings[0] | [.cases, .references]' stdout)" '[[],[]]'
}

test_a_sites_own_owner_and_its_mistakes() {
    echo '- {id: t-solver, means: owner, pattern: (?:lib|-l)?tide, cause: It is ours., fix: Load tide.}' |
        put expected/diagnostics/t.yaml
    local line
    for line in 'ld: cannot find -ltide' "a.c:(.text+0x1): undefined reference to \`tide_init'" \
        './app: error while loading shared libraries: libtide.so: cannot open shared object file'; do
        explain 1 --root site <<<"$line"
        same "$(jq -r '.findings[0].fix' stdout)" 'Load tide.'
    done
    echo '- {id: t-solver, means: owner, pattern: tide}' | put expected/diagnostics/t.yaml
    explain 2 --root site /dev/null
    holds stderr "t.yaml:1: a diagnostic with 'means: owner' needs the keys 'cause' and 'fix'"
    echo "- {id: t-rule, pattern: lacking, name_after: '('}" | put expected/diagnostics/t.yaml
    explain 2 --root site /dev/null
    holds stderr "t.yaml:1: 'name_after': "
}

cases_of() {
    explain 1 <<<"$1"
    jq -r '.findings[0].cases | join(" ")' stdout
}

test_a_generic_finding_cites_no_case() {
    local line
    for line in "a.c:(.text+0x1): undefined reference to \`mine'" "a.c:(.text+0x1): undefined reference to \`halve_all'" \
        'ld.lld: error: undefined symbol: mine' 'unresolved symbol mine' 'Segmentation fault (core dumped)' \
        "a.c:3:5: error: 'x' undeclared" 'a.c:1:1: internal compiler error: in mine, at mine.cc:12' \
        'a.c:1:1: internal compiler error: Segmentation fault' \
        'libgomp: cuCtxSynchronize error: an illegal memory access was encountered'; do
        same "$line: $(cases_of "$line")" "$line: "
    done
    explain 1 <<<"a.c:(.text+0x1): undefined reference to \`mine'"
    same "$(jq -c '.findings[0].references' stdout)" '[]'
}

test_a_specific_finding_cites_its_cases() {
    same "$(cases_of 'unresolved symbol cos')" libraries/libm
    holds <(cases_of 'unresolved symbol halve') linking/device-routine
    holds <(cases_of "libgomp: target function wasn't mapped") linking/
}

test_a_repeated_error_is_shown_once_with_a_count() {
    local rank
    for rank in 0 1 2; do
        echo "[1,$rank]<stderr>:Memory access fault by GPU node-1 (Agent handle: 0x5$rank) on address 0x7f$rank. Reason: Page not present."
    done >log
    explain 1 log
    same "$(jq -c '.findings[] | [.count, .seen, .other_lines]' stdout)" '[3,"3 times",[]]'

    cat >log <<'END'
a.c:(.text+0x1): undefined reference to `mine'
/usr/bin/ld: a.c:(.text+0x19): undefined reference to `mine'
/usr/bin/ld: /src/b.c:7:(.text+0x9): undefined reference to `yours'
/usr/bin/ld: /src/b.c:9: undefined reference to `mine'
END
    exits 1 offcheck explain log
    holds stdout "line 1: a.c:(.text+0x1): undefined reference to \`mine' (3 times)"
    same "$(grep -c "mine'" stdout) $(grep -c "yours'$" stdout)" "1 1"

    printf 'offcheck-device: race: kernel k: two threads use w with nothing to order them: a read at a.c:%s\n' 3 9 >log
    explain 1 log
    same "$(jq -c '.findings[] | [.count, (.other_lines | length)]' stdout)" '[2,1]'
}

test_it_says_how_to_look_for_a_wrong_answer() {
    local advice='offcheck exec --toolchain NAME --emulate' log
    exits 0 offcheck explain <<<'sum = 41'
    holds stdout "$advice"
    for log in 'offcheck: wrong result' 'STOP 3' 'FAILED: expected 3, got 4' $'residual = NaN\nmake: *** [check] Error 1' \
        'ERROR: result mismatch at 12' "app: a.c:9: main: Assertion \`sum == 42' failed."; do
        exits 1 offcheck explain <<<"$log"
        holds stdout "$advice"
    done
    explain 1 <<<'STOP 3'
    findings unexplained-failure
    lacks stdout "$advice"
    for log in 'make: *** [a.o] Error 1' $'a.c:1:1: error: type mismatch\nmake: *** [a.o] Error 1' \
        $'libgomp: target function wasn\'t mapped\nTest FAILED'; do
        exits 1 offcheck explain <<<"$log"
        lacks stdout "$advice"
    done
}

test_real_the_advice_on_optimised_debugging_works_with_flang() {
    command -v micromamba >/dev/null || skip "there is no micromamba"
    printf '%s\n' 'x = 1' '!$omp target map(x)' 'x = x + 1' '!$omp end target' 'end' >k.f90
    local build=("$top/build/offcheck" exec --setup --yes --toolchain clang-21-nvptx -- sh -c '$FC $OFFCHECK_OPENMP_FLAGS "$@" k.f90' sh)
    exits 0 "${build[@]}" -g
    exits 0 "${build[@]}" -O2
    exits 255 "${build[@]}" -g -O2
    mv stderr log
    exits 1 offcheck explain --json log
    holds <(finding ptxas-optimised-debugging fix) "With flang, use either -g or -O"
}
