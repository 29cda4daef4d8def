# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Children that misbehave, and a harness that is stopped.

test_nothing_outlives_its_step() {
    local stay="sh -c 'echo \$\$ >>$PWD/pids; exec sleep 300'"
    script_case a "a=$stay & setsid $stay & (setsid $stay >/dev/null 2>&1 &)
        until [ \$(wc -l <$PWD/pids) = 3 ]; do sleep 0.05; done; $on_device" \
        "b=for pid in \$(cat $PWD/pids); do [ ! -e /proc/\$pid ] || exit 1; done; $on_device"
    : >pids
    run 0 -j1
    gone pids || fail "a process is left"
}

test_a_sweep_spares_the_other_jobs_orphans() {
    script_case a "waits=(setsid sh -c 'touch $PWD/up; until [ -e $PWD/go ]; do sleep 0.05; done; touch $PWD/alive' &)
        until [ -e $PWD/alive ]; do sleep 0.05; done; $on_device" \
        "sweeps=until [ -e $PWD/up ]; do sleep 0.05; done; (sleep 300 &); $on_device" \
        "later=touch $PWD/go; $on_device"
    run 0 -j2
}

# The shell makes cat a child of the harness. The second step kills its worker, which brings on another sweep.
test_a_child_from_before_the_start_is_spared() {
    script_case a "good=$on_device" 'kills=kill -KILL $PPID'
    ("$harness" run "${site[@]}" --out run > >(cat >copy) 2>stderr) || same $? 3
    eventually grep -q "^2 cells: " copy
}

test_time_limit_ends_what_resists() {
    run_extra='timeout: 1' script_case a "deaf=echo \$\$ >>$PWD/pids; trap '' TERM; while :; do sleep 1; done" \
        "stopped=echo \$\$ >>$PWD/pids; kill -STOP \$\$"
    run 1
    same "$(cell deaf outcome) $(cell stopped outcome)" "timeout timeout"
    gone pids || fail "a process is left"
}

test_real_mpi_ranks_end_with_their_step() {
    command -v mpirun >/dev/null || skip "there is no mpirun"
    put toolchains/plain.yaml <<<'{family: test, device: host, compilers: {c: cc}}'
    run_extra=$'timeout: 5\n  launcher: $mpirun -n 2' model=none \
        script_case a "deaf=echo \$\$ >>$PWD/pids; trap '' TERM; while :; do sleep 1; done"
    run 1
    same "$(cell deaf outcome) $(wc -l <pids)" "timeout 2"
    gone pids || fail "a rank is left"
}

test_a_step_starts_clean() {
    script_case a "x=cat; [ \$(ulimit -c) = 0 ] && grep -q 'SigBlk:.0*\$' /proc/self/status &&
        grep -q 'SigIgn:.*0000000\$' /proc/self/status && touch \$TMPDIR/litter && echo \$TMPDIR >$PWD/tmp && $on_device"
    ulimit -c "$(ulimit -Hc)"
    trap '' HUP QUIT
    run 0 <<<"offcheck: device=0"
    [ ! -e "$(dirname "$(cat tmp)")" ] || fail "the temporary folder is left"
}

test_a_relative_folder_in_path_is_the_one_that_the_user_means() {
    script_case a "bin=tool-in-bin" "here=tool-here"
    mkdir bin
    printf '#!/bin/sh\n%s\n' "$on_device" | tee bin/tool-in-bin >tool-here
    chmod +x bin/tool-in-bin tool-here
    PATH=bin:$PATH: run 0
    verdicts "pass pass"
}

test_a_relative_folder_in_path_leads_to_a_cases_own_program() {
    toolchain_for host
    put cases/t/a/case.yaml <<<'{title: t, model: none, build: [{command: [own]}], run: {command: [own], kernels: 0}}'
    put cases/t/a/tools/own <<<'#!/bin/sh'
    chmod +x site/cases/t/a/tools/own
    PATH=tools:$PATH run 0
    verdicts pass
    run 2
    verdicts skip
}

test_slow_a_flood_hides_no_evidence() {
    local flood='yes noise | head -n 100000'
    script_case a "good=$flood; $on_device; $flood" "host=$on_device; $flood; $on_host; $flood" \
        "boom=$flood; echo boom; $flood; exit 1" "endless=yes offcheck: device=1 | head -n 100000"
    expect "axes: {how: boom}, stage: run, diagnostic: t-boom"
    run 3
    verdicts "pass fail known error"
    same "$(find run/logs -size +700k)" ""
}

test_jobs_bound_the_steps_at_a_time() {
    local count="touch $PWD/in.\$\$; sleep 0.3; ls $PWD/in.* | wc -l >>$PWD/counts; rm $PWD/in.\$\$; $on_device"
    script_case a "a=$count" "b=$count" "c=$count" "d=$count"
    exits 0 taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')" \
        "$harness" run --root site --toolchain plain --case 't/*' --out run
    same "$(sort -u counts)" 1

    local meet="touch $PWD/met.\$\$; until [ \$(ls $PWD/met.* | wc -l) = 3 ]; do sleep 0.05; done; $on_device"
    script_case a "a=$meet" "b=$meet" "c=$meet"
    run 0 -j3
}

start_hanging_run() {
    script_case a "good=$on_device" "hang=echo \$\$ >$PWD/pids; exec sleep 300" "never=$on_device"
    setsid "$harness" run --root site --toolchain plain --case 't/*' --out run -j1 >stdout 2>stderr &
    harness_pid=$!
    eventually test -s pids
}

# After quick steps, a busy worker is offered its next one.
# among_quick_steps STATUS SCRIPT: runs 40 steps, of which the 21st does SCRIPT.
among_quick_steps() {
    toolchain_for host
    put cases/t/a/case.yaml <<END
title: Quick steps
model: none
axes: {n: [$(seq -s, 40)]}
run: {command: [sh, $PWD/step.sh, \$n], timeout: 30}
END
    echo "echo \$1 >>$PWD/ran; [ \$1 != 21 ] || { $2; }" >step.sh
    harness=$top/build/offcheck run "$1" -j2
    same "$(sort -n ran)" "$(seq 40)"
    same "$(jq -sc 'map(select(.record == "start" or .record == "end")) | group_by(.step) | map(map(.record)) | [length, unique]' \
        run/journal.jsonl)" '[40,[["start","end"]]]'
}

test_no_step_waits_behind_a_slow_one_while_a_job_is_free() {
    among_quick_steps 0 "until [ \$(wc -l <$PWD/ran) = 40 ]; do sleep 0.01; done"
}

test_a_killed_worker_loses_only_the_step_that_it_ran() {
    among_quick_steps 3 'kill -KILL $PPID; sleep 600'
    same "$(jq -r '.cells[] | select(.verdict != "pass") | .id + " " + .verdict' run/results.json)" "t/a/plain/n=21 error"
}

test_an_interrupted_run_reports_what_it_saw() {
    start_hanging_run
    kill -TERM "$harness_pid"
    exits 143 wait "$harness_pid"
    gone pids || fail "a process is left"
    verdicts "pass error error"
    same "$(jq .complete run/results.json)" false
}

test_a_killed_run_leaves_a_journal_and_no_process() {
    start_hanging_run
    kill -KILL -- "-$harness_pid"
    eventually gone pids
    printf '{"record": "end", "st' >>run/journal.jsonl
    exits 3 offcheck report run
    verdicts "pass error error"
}

test_time_spent_suspended_is_no_timeout() {
    run_extra='timeout: 2' script_case a "good=echo \$\$ \$PPID >$PWD/pids; until [ -e $PWD/go ]; do sleep 0.05; done; $on_device"
    "$harness" run "${site[@]}" --out run >stdout 2>stderr &
    local pid=$! step worker
    eventually test -s pids
    read -r step worker <pids
    kill -STOP -- $pid "$worker" "-$step"
    sleep 2.5
    kill -CONT -- "$worker" $pid "-$step"
    touch go
    wait $pid
    verdicts pass
}
