# shellcheck shell=bash disable=SC2154,SC2016
# inspect's findings in the matrix.

test_real_a_no_device_cell_carries_them_in_every_report() {
    exits 0 offcheck run --out run --toolchain gcc-12-nvptx --case linking/gc-sections
    same "$(cell openmp,sections=collected verdict) $(cell openmp,sections=collected 'predicted[0].id')" "no-device tables-disagree"
    same "$(cell openmp,sections=kept 'predicted | length')" 0
    holds stdout "Predicted from the binaries, not observed"
    holds run/summary.md "Predicted from the binaries, not observed"
    holds run/junit.xml "predicted: tables-disagree"
    holds run/index.html "tables-disagree: "
}

test_real_a_program_that_is_only_built_has_them_too() {
    mkdir -p site/cases/t
    cp -r "$top/cases/linking/gc-sections" site/cases/t/built
    echo 'run: {needs_device: true}' >>site/cases/t/built/case.yaml
    toolchain=gcc-12-nvptx run 0
    holds <(cell openacc,sections=collected reason) "only built"
    same "$(cell openacc,sections=collected 'predicted[0].id')" tables-disagree
    exits 0 offcheck report run
    holds stdout tables-disagree
}

# The library's kernel has no image, but nothing calls it.
test_real_a_wrong_one_is_flagged() {
    mkdir -p site/cases/t
    cp -r "$top/cases/linking/gc-sections" site/cases/t/unused
    printf 'void unused(int x)\n{\n#pragma omp target\nx++;\n}\n' | put cases/t/unused/unused.c
    put cases/t/unused/case.yaml <<'END'
title: A kernel with no image, which is never called
model: openmp
build:
  - {library: unused, kind: object, sources: [unused.c], compile_flags: -fPIC}
  - command: [cc, -shared, $unused, -o, libunused.so]
  - program: app
    sources: [main.c]
    link_flags: [$cell_dir/libunused.so]
END
    toolchain=clang-22-host run 0
    same "$(cell clang-22-host verdict) $(cell clang-22-host 'mispredicted[0].id')" "pass no-device-image"
    holds stdout "Predictions that a device proved wrong"
    holds run/summary.md "Predictions that a device proved wrong"
    holds run/junit.xml "predicted: wrongly"
}

# Its library path is then among the command's words, and no longer in its environment.
test_a_container_changes_none() {
    put toolchains/inside.yaml <<<'{extends: plain, container: [env, INSIDE=1]}'
    toolchain_for nvptx
    put cases/t/a/main.c <<<'int part(void), omp_get_thread_num(void); int main(void) { return part() + omp_get_thread_num(); }'
    put cases/t/a/part.c <<<'int part(void) { return 0; }'
    put cases/t/a/case.yaml <<'END'
title: A library that only LD_LIBRARY_PATH finds
model: openmp
axes: {path: {set: $cell_dir, unset: []}}
build:
  - command: [cc, -shared, -fPIC, part.c, -o, libpart.so]
  - {program: app, sources: main.c, link_flags: [-L$cell_dir, -lpart, -lgomp]}
run: {env: {LD_LIBRARY_PATH: $path}, kernels: 0, needs_device: true}
END
    for toolchain in plain inside; do
        run 0
        same "$(jq -c '[.cells[] | [.predicted[]?.id]]' run/results.json)" '[[],["library-missing"]]'
    done
}

# What the real libgomp did in a run step's log, as the test below names the findings that would predict it.
seen_in() {
    if grep -q "target function wasn't mapped" "$1"; then
        echo no-device-image
    elif grep -q "Cannot map target functions" "$1"; then
        echo tables-disagree
    elif grep -q "Duplicate node" "$1"; then
        echo duplicate
    elif grep -q 'offcheck: device=0' "$1"; then
        echo no-device-image
    fi
}

# OFFCHECK_AGREE names other toolchains to try.
test_real_libgomp_agrees_on_the_software_device() {
    local toolchain step predicted id tried=0 faults=0 started=0
    for toolchain in ${OFFCHECK_AGREE:-gcc-12-nvptx gcc-14-nvptx}; do
        rm -rf run
        exits 0 "$top/build/offcheck" run --emulate --out run --toolchain "$toolchain" \
            --case 'linking/*' --case 'fortran/*'
        while read -r step id predicted; do
            # No binary shows that a program will close a library and open it again.
            [[ $id != linking/reopened-library/gcc-1[34]-nvptx/on_close=unloaded ]] || predicted+=duplicate
            same "$id: $(seen_in "run/logs/$step.log")" "$id: $predicted"
            tried=$((tried + 1))
            [ -z "$predicted" ] || { faults=$((faults + 1)) && echo "$predicted" >>kinds; }
        done < <(jq -rs '(map(select(.record == "end" and .ending)) | INDEX(.step)) as $ends
            | .[] | select(.record == "cell" and .model != "none") | .id as $id | $ends[.runs[0] | tostring] // empty
            | "\(.step) \($id) \([.predictions[]? | if .cause | test("Duplicate node") then "duplicate" else .id end
                | select(. == "no-device-image" or . == "tables-disagree" or . == "duplicate")] | unique | join(" "))"' run/journal.jsonl)
        started=$((started + $(jq '[.cells[] | select(.model != "none" and .verdict != "skip" and .stage != "compile" and .stage != "link")]
            | length' run/results.json)))
    done
    same "$tried" "$started"
    same "$(sort -u kinds | xargs)" "duplicate no-device-image tables-disagree"
    echo "$tried cells, $faults with a fault" >"${OFFCHECK_AGREE_COUNT:-count}"
}
