# shellcheck shell=bash disable=SC2154,SC2016
# What goes wrong around an unattended run. processes.sh has programs that hang, resist or daemonise,
# devices.sh a probe that hangs, and setup.sh two set-ups at once.

test_slow_killed_at_100_moments_loses_and_doubles_nothing() {
    # Each program holds a lock while it runs, so one that outlived its harness would fail its rerun.
    local note="exec 9>$PWD/lock.\${PWD##*/}; flock -n 9 || exit 9; echo \${PWD##*/} >>$PWD/ran; sleep 0.02" kills=0 round=0 pid
    case_extra=$'build: [{command: [sh, -c, "sleep 0.01"]}]' script_case a "good=$note; $on_device" "boom=$note; echo boom; exit 1"
    sed -i 's/^axes: {\(.*\)}/axes: {\1, n: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}/' site/cases/t/a/case.yaml
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    harness=$top/build/offcheck
    local began=${EPOCHREALTIME/./} span
    exits 0 offcheck run "${site[@]}" -j2 --out whole
    span=$(((${EPOCHREALTIME/./} - began) / 1000))

    RANDOM=7
    while [ $kills -lt 100 ]; do
        rm -rf run ran
        round=$((round + 1))
        for _ in {1..5}; do
            "$harness" run "${site[@]}" -j2 --resume --out run >/dev/null 2>&1 &
            pid=$!
            sleep "$((RANDOM % span + 1))e-3"
            kill -KILL $pid 2>/dev/null || true
            wait $pid 2>/dev/null && break
            [ $? = 137 ] || fail "round $round: a resumed run failed"
            kills=$((kills + 1))
        done
        exits 0 offcheck run "${site[@]}" -j2 --resume --out run
        same "$(outcomes run)" "$(outcomes whole)"
        # No step starts again once it has ended, and each ends once.
        same "$(jq -s 'reduce (.[] | select(.record == "start" or .ending == "exited")) as $r ({};
            if .["\($r.step)"] then .twice = 1 elif $r.ending then .["\($r.step)"] = 1 else . end) | [.twice, length]' -c run/journal.jsonl)" "[null,40]"
        same "$(sort -u ran | wc -l)" 20
    done
}

# on_small_disk FUNCTION: runs it, from this file, with a file system of its own at ./disk.
on_small_disk() {
    needs_namespaces
    mkdir disk
    unshare --mount bash -euo pipefail -c '. "$top/tests/lib.sh"; . "$top/tests/cli/faults.sh"
        mount -t tmpfs -o size=16m tmpfs disk; "$1"' bash "$1"
}

# disturbed SCRIPT UNDO: the second of many cells runs SCRIPT once. After UNDO, the run can be finished.
disturbed() {
    local cells=() n
    for n in {1..30}; do cells+=("c$n=$on_device"); done
    script_case a "first=$on_device" "second=[ -e $PWD/done ] || { touch $PWD/done; $1; }; $on_device" "${cells[@]}"
    exits 3 offcheck run "${site[@]}" -j1 --out disk/run
    holds stderr "$3"
    [[ $(<stdout) != *[0-9]" fail"* ]] || fail "the machine's fault was taken for a failure"
    $2
    exits 0 offcheck run --resume --out disk/run
    same "$(jq .counts.pass disk/run/results.json)" 32
}

disk_fills() { disturbed "cat /dev/zero >$PWD/disk/filler 2>/dev/null" "rm disk/filler" "No space left on device"; }

test_the_disk_fills() {
    on_small_disk disk_fills
}

test_the_run_folder_turns_read_only() {
    if [ "$(id -u)" = 0 ]; then
        command -v setpriv >/dev/null || skip "root would not notice, and there is no setpriv"
        printf '#!/bin/sh\nexec setpriv --bounding-set=-dac_override %s "$@"\n' "$harness" >humble
        chmod +x humble
        harness=$PWD/humble
    fi
    disturbed "chmod -R a-w $PWD/disk" "chmod -R u+w disk" "Permission denied"
}

test_a_compiler_vanishes() {
    mkdir bin
    printf '#!/bin/sh\nexec cc "$@"\n' >bin/mycc
    chmod +x bin/mycc
    put toolchains/plain.yaml <<<"{family: test, device: none, compilers: {c: $PWD/bin/mycc}}"
    put cases/t/a/main.c <<<'int main(void) { return 0; }'
    put cases/t/a/case.yaml <<<"{title: A, model: none, build: [{command: [rm, $PWD/bin/mycc]}, {program: app, sources: main.c}]}"
    run 3
    verdicts error
    holds <(cell plain reason) "mycc could not start"
}

test_a_step_or_its_worker_is_killed_from_outside() {
    script_case a "step=$on_device; kill -KILL \$\$" "worker=echo \$\$ >$PWD/pids; kill -KILL \$PPID; sleep 600" "good=$on_device"
    run 3 -j1
    verdicts "error error pass"
    gone pids || fail "the dead worker's step is left"
}

test_a_crash_leaves_no_core() {
    ulimit -c "$(ulimit -Hc)"
    exits 139 sh -c 'kill -SEGV $$'
    rm core* || skip "no crash leaves a core in its folder here"
    script_case a "crash=ulimit -c \$(ulimit -Hc); kill -SEGV \$\$"
    run 1
    same "$(cell crash signal) $(find . -name 'core*')" "SIGSEGV "
}

test_slow_10_gb_of_output() {
    local flood='yes "step 12345 of the solver has converged, and is not an error" | head -c 5G'
    run_extra='timeout: 800' script_case a "good=$on_device" "boom=echo head; $flood; echo; echo boom, it went; $flood; echo; echo tail; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    # A pattern with little plain text would be tried on each of the 160 million lines.
    echo "- {id: t-boom, pattern: '^boom, it went'}" | put expected/diagnostics/t.yaml
    ulimit -v 1000000
    harness=$top/build/offcheck run 0
    verdicts "pass known"
    same "$(grep -x 'head\|boom.*\|tail' run/logs/1.log | xargs) $(find run -size +1M -name '*.log')" "head boom, it went tail "
}

test_two_runs_at_once() {
    several_cases
    local out statuses=()
    for out in one one two; do
        "$harness" run "${site[@]}" --out $out >/dev/null 2>>errors &
        statuses+=($!)
    done
    for out in 0 1 2; do
        wait "${statuses[out]}" || statuses[out]=$?
    done
    same "$(printf '%s\n' "${statuses[@]}" | sort | xargs) ${statuses[2]}" "1 1 2 1"
    holds errors "name another"
    same "$(outcomes one) $(wc -l <ran)" "$(outcomes two) 22"
}

test_closed_standard_streams_harm_no_run() {
    script_case a "one=$on_device" "two=sleep 0.1; $on_device" "three=$on_device"
    local closing
    for closing in '2>&-' '<&- 2>&-' '>&- 2>&-' '<&- >&- 2>&-'; do
        rm -rf run
        sh -c "exec \"\$@\" $closing" sh "$harness" run "${site[@]}" -j1 --out run >/dev/null || same "$?" 3
        verdicts "pass pass pass"
        exits 0 offcheck show run '*'
    done
}

test_the_reader_goes_away() {
    several_cases
    mkfifo pipe
    local status=0
    true <pipe &
    exec 8>pipe
    wait $!
    offcheck run "${site[@]}" --out run >&8 2>&8 || status=$?
    same "$status $(jq .complete run/results.json)" "1 true"
}

test_real_runtimes_leave_no_temporary_files() {
    mkdir -p site/cases/t/a
    cat >site/cases/t/a/main.c <<END
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void)
{
    char command[300];
#pragma omp target
    ;
    sprintf(command, "(grep -o '/tmp/tmpfile_.*' /proc/%d/maps; ls /dev/shm/__KMP_*_%d_*) >$PWD/made", getpid(), getpid());
    return system(command), abort(), 0;
}
END
    put cases/t/a/case.yaml <<<'{title: A, model: openmp, build: [{program: app, sources: main.c}]}'
    toolchain=clang-22-host run 1
    holds made /dev/shm/__KMP
    holds made /tmp/tmpfile_
    local path
    while read -r path; do
        [ ! -e "$path" ] || fail "$path is left"
    done <made
}

test_only_a_surprise_keeps_its_products() {
    local make="touch product"
    script_case a "good=$make; $on_device" "boom=$make; echo boom; exit 1"
    script_case b "good=$make; $on_device" "bang=$make; exit 1"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 1
    same "$(find run -name product | sort | xargs)" "run/cells/2/product run/cells/3/product"
    run 1 --keep
    same "$(find run -name product | wc -l)" 4
}

# syncs COMMAND...: how often it waits for the disk. The sanitizers do not work under strace.
syncs() {
    strace -f -o calls -e trace=fsync,fdatasync,syncfs,sync "$top/build/offcheck" "$@" >stdout 2>stderr
    awk '/sync.*\(/ { count++ } END { print count + 0 }' calls
}

test_the_disk_is_not_waited_for_once_a_file() {
    script_case a "one=$on_device" "two=$on_device" "three=$on_device"
    same "$(syncs run "${site[@]}" --out run)" 1
    mkdir suite
    touch suite/{1..20}.c
    local flags
    for flags in -O0 -O0 -O1; do
        [ "$(syncs adopt suite --out adopted --flags $flags)" -le 2 ] || fail "adopt syncs more than its record"
    done
}

test_files_that_a_power_failure_left_blank_are_written_again() {
    script_case a "first=$on_device" "second=$on_device"
    run 0 -j1
    sed -i '/"record": "start"/,$d' run/journal.jsonl
    head -c 24 /dev/zero >run/cases/t/a/first.sh
    : >run/cases/t/a/second.sh
    exits 0 offcheck run --resume --out run
    verdicts "pass pass"

    mkdir suite
    touch suite/{a,b}.c
    exits 0 offcheck adopt suite --out adopted
    cp -a adopted before
    head -c 200 /dev/zero >adopted/cases/suite/a.c/case.yaml
    : >adopted/cases/suite/b.c/case.yaml
    exits 0 offcheck adopt suite --out adopted
    diff -r before adopted
}

test_a_cell_gets_nothing_from_the_folder_of_an_earlier_one() {
    toolchain_for host
    put cases/t/a/case.yaml <<END
title: Folders
model: none
axes: {how: [leaves, locks, nothing, again]}
run: {command: [sh, $PWD/step.sh, \$how]}
END
    cat >step.sh <<'END'
[ -z "$(ls -A)" ] && [ "$(stat -c %a .)" = "$(stat -c %a ..)" ] || exit 1
case $1 in leaves) touch .left ;; locks) chmod 500 . ;; esac
END
    run 0 -j1 --keep
    verdicts "pass pass pass pass"
    same "$(find run/cells -mindepth 1 -printf '%y')" df
}
