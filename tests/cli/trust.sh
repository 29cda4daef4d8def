# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# What must not reach a verdict: another cell, the caller's environment, another compiler.

# changes_in_place BUILD RUN: of two cells with one build, the second changes its products.
changes_in_place() {
    toolchain_for host
    echo 'int f(void) { return 0; }' | put cases/t/a/f.c
    echo 'int f(void); int main(void) { return f(); }' | put cases/t/a/main.c
    put cases/t/a/case.yaml <<END
title: One cell changes what both build
model: none
axes: {how: {spoil: rm, leave: ls}}
build:
  - {library: part, kind: $1, sources: [f.c]}
  - {program: app, sources: [main.c], libraries: [part]}
  $2
run: {command: $3}
END
    run 1 -j1
    verdicts "fail pass"
}

test_a_cell_changes_only_its_own_products() {
    changes_in_place static '- command: [$how, $app]' '[$app]'
    changes_in_place shared '- command: [$how, $part]' '[$app]'
    changes_in_place shared '' "[sh, -c, '\$how \$1 && \$0', \$app, \$part]"
    changes_in_place static '' "[sh, -c, '\$how \$0 && \$0', \$app]"
}

test_variables_that_choose_the_device_are_set_aside() {
    script_case a "clean=[ -z \"\$OMP_TARGET_OFFLOAD\$ACC_DEVICE_TYPE\$PMI_SIZE\$SLURM_PROCID\" ] && $on_device"
    run_extra='env: {OMP_TARGET_OFFLOAD: mandatory}' script_case b "own=[ \$OMP_TARGET_OFFLOAD = mandatory ] && $on_device"
    OMP_TARGET_OFFLOAD=disabled ACC_DEVICE_TYPE=host PMI_SIZE=4 SLURM_PROCID=3 run 0
    verdicts "pass pass"
    holds stderr "will not inherit these environment variables: ACC_DEVICE_TYPE, OMP_TARGET_OFFLOAD, PMI_SIZE, SLURM_PROCID"
    same "$(jq -r '.toolchains[0].set_aside.OMP_TARGET_OFFLOAD' run/results.json)" disabled
}

test_a_surprise_names_the_inherited_variables() {
    script_case a "good=$on_device" "odd=[ -z \"\$OMP_STACKSIZE\" ] && $on_device"
    OMP_STACKSIZE=1K run 1
    holds <(cell how=odd reason) "with inherited OMP_STACKSIZE"
    holds stdout OMP_STACKSIZE
    lacks <(cell how=good reason) inherited
}

# Ranks that the case starts, and a single process, from a harness that is itself a rank.
launched_cases() {
    toolchain_for host
    sed -i 's/^tools: .*/tools: {cmake: null, gold: null, lld: null}/' site/toolchains/plain.yaml
    printf '#include "offcheck.h"\nint main(void) { offcheck_witness("k", 1); return 0; }\n' | put cases/t/one/main.c
    put cases/t/one/case.yaml <<<'{title: T, model: openmp, build: [{program: app, sources: [main.c]}]}'
    cp -r site/cases/t/one site/cases/t/two
    put cases/t/two/case.yaml <<<'{title: T, model: openmp, build: [{program: app, sources: [main.c]}], run: {launcher: $mpirun -n 2, command: $app}}'
    echo "[ \"\${OMPI_COMM_WORLD_RANK:-\$SLURM_PROCID}\" != 0 ] || exec '$harness' run --root site --toolchain plain --case 't/*' --out run" >first-rank.sh
}

test_real_a_run_under_mpirun_works() {
    mpirun --version | grep -q "Open MPI" || skip "there is no Open MPI"
    launched_cases
    exits 0 mpirun --allow-run-as-root --oversubscribe -n 3 sh first-rank.sh
    verdicts "pass pass"
}

under_srun() {
    launched_cases
    OMPI_MCA_oob_tcp_if_include=lo exits 0 srun --mpi=pmi2 --overcommit -N 1 -n 3 sh first-rank.sh
    verdicts "pass pass"
}

test_real_a_run_under_srun_works() {
    needs_namespaces
    command -v slurmd >/dev/null || skip "there is no Slurm"
    unshare --net --pid --fork --kill-child --mount-proc "$top/tests/slurm-up.sh" \
        bash -euo pipefail -c '. "$top/tests/lib.sh"; . "$top/tests/cli/trust.sh"; under_srun'
}

# As if the harness had been killed before the last step ended.
unfinish() {
    grep -v '"record": "finish"' run/journal.jsonl | head -n -1 >journal
    mv journal run/journal.jsonl
}

test_resume_tells_two_builds_of_one_version_apart() {
    script_case a "good=$on_device"
    printf '#!/bin/sh\n# Monday\nexec cc "$@"\n' >nightly
    chmod +x nightly
    sed -i "s,c: cc,c: $PWD/nightly," site/toolchains/plain.yaml
    run 0
    unfinish
    sed -i s/Monday/Tuesday/ nightly
    exits 2 offcheck run --resume --out run
    holds stderr "the compiler's build"
    sed -i s/Tuesday/Monday/ nightly
    exits 0 offcheck run --resume --out run
}

test_require_device_holds_across_resume() {
    toolchain_for nvptx
    script_case a "host=$on_host"
    run 3 --require-device
    unfinish
    exits 3 offcheck run --resume --out run
    run 0
    unfinish
    exits 3 offcheck run --resume --out run --require-device
    exits 3 offcheck run --resume --out run
    exits 3 offcheck report run
}

test_a_run_of_the_first_format_resumes() {
    local fixture=$top/tests/fixtures/format-1
    script_case a "good=$on_device"
    run 0
    local here
    here=$(jq -c '.toolchains[0] | {version, compiler, tools}' run/results.json)
    rm -r run site
    cp -r "$fixture" run
    cp -r "$fixture/roots/1" site
    cp -r "$fixture/cases" site/cases
    # It was made on another machine, and stops here after its plan.
    sed '/"planned"/q' "$fixture/journal.jsonl" |
        jq -c --argjson here "$here" 'if .record == "toolchain" then . + $here | del(.tools.cmake) else . end' >run/journal.jsonl
    rm -r run/logs/* run/results.json
    exits 2 offcheck run --resume --out run --root site --case t/a
    exits 1 offcheck run --resume --out run --root site
    holds stderr "recorded only the version of plain"
    same "$(outcomes run)" "$(outcomes "$fixture" | as_diagnosed_today)"
}

test_a_step_ends_soon_after_the_line_that_a_hang_follows() {
    run_extra='timeout: 800' script_case a "good=$on_device" "hangs=printf bo; sleep 0.1; echo om; sleep 900" "ends=echo boom; exit 1"
    expect "axes: {how: [hangs, ends]}, stage: run, diagnostic: t-boom, then: hang"
    run 1
    verdicts "pass known changed"
    same "$(jq -s 'map(select(.ending == "timed-out" and .seconds < 800)) | length' run/journal.jsonl)" 1
    # What was cut short shows no time-out.
    expect "axes: {how: hangs}, stage: run, outcome: timeout"
    exits 1 offcheck report run
    same "$(cell how=hangs verdict)" changed
}
