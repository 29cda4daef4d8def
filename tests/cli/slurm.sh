# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# --slurm, on a real Slurm of two nodes.

# on_cluster FUNCTION: runs it, from this file, with the cluster up.
on_cluster() {
    needs_namespaces
    command -v slurmd >/dev/null || skip "there is no Slurm"
    unshare --net --pid --fork --kill-child --mount-proc "$top/tests/slurm-up.sh" \
        bash -euo pipefail -c '. "$top/tests/lib.sh"; . "$top/tests/cli/slurm.sh"; "$1"' bash "$1"
}

queue_is_empty() { squeue --noheader >queue && [ ! -s queue ]; }
has_pending_task() { [ -e stalled ] && [ -n "$(squeue --noheader --states=PENDING)" ]; }

array_equals_one_run() {
    several_cases
    local out="it's a \$run 100%j"
    exits 1 offcheck run "${site[@]}" --slurm --shards 4 --sbatch '--time=5 --comment="a b"' --out "$out"
    same "$(grep -c submitted stderr)" 1
    run 1
    same "$(outcomes "$out")" "$(outcomes run)"
    same "$(jq -c '[.cells[].node] | unique - ["n1", "n2"]' "$out/results.json")" "[]"
    exits 2 offcheck run "${site[@]}" --slurm --sbatch --partition=none --out refused
    holds stderr "invalid partition"
    same "$(find . -path './refused/*')" ""
}

test_real_an_array_equals_one_run() {
    on_cluster array_equals_one_run
}

each_node_runs_all() {
    script_case a "good=[ \$SLURMD_NODENAME != n2 ] && $on_device"
    run 1 --slurm --nodes n1,n2
    same "$(jq -c '[.cells[] | [.node, .verdict]]' run/results.json)" '[["n1","pass"],["n2","fail"]]'
}

test_real_an_odd_node_stands_out() {
    on_cluster each_node_runs_all
}

# Three shards on two nodes, which hang while the file `stall` exists.
start_stalled_array() {
    local name
    for name in a b c; do
        script_case $name "good=while [ -e $PWD/stall ]; do touch $PWD/stalled; sleep 0.1; done; $on_device"
    done
    touch stall
    env --default-signal=INT "$harness" run "${site[@]}" --slurm --shards 3 --out run >out 2>err &
    submitter=$!
    eventually has_pending_task
}

cancelled_task() {
    start_stalled_array
    scancel "$(squeue --noheader --format=%F | sed -n 1p)_3"
    rm stall
    exits 3 wait $submitter
    holds out "shard 3/3 is missing"
    same "$(jq .complete run/results.json)" false

    exits 0 offcheck run --slurm --out run --resume
    verdicts "pass pass pass"

    # Old results must not pass for new ones, whether the change shows here or only to the jobs.
    eventually queue_is_empty
    exits 2 offcheck run --slurm --out run --resume --repeat 2
    holds stderr "--repeat has changed since the run began"
    exits 3 offcheck run --slurm --out run --resume --sbatch "--export=ALL,PATH=/nowhere"
    holds stdout "ended before it wrote its results"
}

test_real_a_cancelled_task_makes_the_run_incomplete() {
    on_cluster cancelled_task
}

interrupted_submitter() {
    start_stalled_array
    exits 2 offcheck run "${site[@]}" --slurm --shards 3 --out run --resume
    holds stderr "still queued or running"
    kill -INT $submitter
    exits 130 wait $submitter
    eventually queue_is_empty
    same "$(jq -c '[.complete, .counts.fail]' run/results.json)" "[false,0]"
}

test_real_ctrl_c_cancels_the_jobs() {
    on_cluster interrupted_submitter
}

doctor_under_srun() {
    echo 'int omp_get_max_threads(void); int main(void) { return !omp_get_max_threads(); }' | cc -fopenmp -x c - -o app
    echo | cc -shared -x c - -o extra.so
    exits 1 "$top/build/offcheck" doctor --json --launcher "srun -N2 -n2 --export=ALL,LD_PRELOAD=$PWD/extra.so" -- ./app
    same "$(finding launcher-preloads seen) $(jq -c '[.ranks[].rank]' stdout)" "under the launcher, in every rank [0,1]"
}

test_real_doctor_under_srun() {
    on_cluster doctor_under_srun
}

# Stand-ins for a cluster `far`, which takes a database to set up. Its job runs once squeue has seen it.
other_cluster() {
    script_case a "good=$on_device"
    mkdir bin
    cat >bin/sbatch <<END
#!/bin/sh
touch $PWD/queued; echo '7;far'; echo 'sbatch: a notice of the site'
END
    cat >bin/squeue <<END
#!/bin/sh
case "\$*" in *--clusters=far*) echo 'CLUSTER: far' ;; *) exit 0 ;; esac
[ -e $PWD/queued ] || exit 0
echo '7_1 PENDING (Priority)'
[ -e $PWD/stall ] || { rm $PWD/queued; SLURM_ARRAY_TASK_ID=1 sh job.sh >/dev/null 2>&1; }
END
    cat >bin/scancel <<END
#!/bin/sh
case "\$*" in *--clusters=far*) rm $PWD/queued ;; esac
END
    chmod +x bin/*
    PATH=$PWD/bin:$PATH
}

test_jobs_on_another_cluster_are_followed_and_cancelled() {
    other_cluster
    local command=(run "${site[@]}" --slurm --shards 1 --sbatch '-M far' --resume --out run)
    touch stall
    "$harness" "${command[@]}" >out 2>err &
    eventually grep -q 'waiting for 7_1' err
    holds err "submitted job 7 "
    exits 2 offcheck "${command[@]}"
    holds stderr "--clusters=far"
    kill -TERM $!
    exits 143 wait $!
    [ ! -e queued ] || fail "the job is still queued"
    rm stall
    exits 0 offcheck "${command[@]}"
    verdicts pass
}

controller_goes_away() {
    script_case a "good=$on_device"
    kill -KILL "$(<cluster/controller.pid)"
    echo MessageTimeout=1 >>"$SLURM_CONF"
    run 3 --slurm
    holds stderr "Unable to contact slurm controller"
}

test_real_an_unreachable_controller_is_the_machines_fault() {
    on_cluster controller_goes_away
}
