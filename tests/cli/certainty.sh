# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Alternatives, undefined behaviour, and expectations that no such device has confirmed.

fault() { echo "echo 'libgomp: cuCtxSynchronize error: $1'; exit 1"; }
wrong="$on_device; echo offcheck: wrong result"
software_site() {
    toolchain_for nvptx
    echo "software_device: true" >>site/toolchains/plain.yaml
}

test_any_alternative_meets_an_expectation() {
    script_case a "good=$on_device" "boom=echo boom; exit 1" "refused=echo refused; exit 1" "wrong=$wrong" \
        "bang=echo bang; exit 1" "both=echo boom; echo refused; exit 1" "cured=$on_device"
    local cells="axes: {how: [boom, refused, wrong, bang, both, cured]}, stage: run, diagnostic: t-boom"
    expect "$cells, or: [{stage: load, diagnostic: t-refused}, {outcome: wrong-result}]"
    run 1
    verdicts "pass known known known changed changed fixed"
    holds <(cell bang reason) "expected t-boom at run, or t-refused at load, or wrong-result at run, but"
    same "$(cell refused 'diagnostics[0]')" t-refused
    expect "$cells, or: [{outcome: works}]"
    exits 1 offcheck report run
    verdicts "pass known changed changed changed changed pass"
}

test_an_alternative_with_a_mistake_is_refused() {
    script_case a "good=$on_device"
    local row
    for row in "or: [boom]|must be a map" "or: [{device: nvptx, status: 2}]|may only describe another result" \
        "or: [{status: 2, or: []}]|cannot be nested" "or: [{outcome: undefined}]|move it up into the expectation" \
        "or: [{mentions: x}]|exactly one of" "pinned: [{diagnostic: t-bom}]|did you mean 't-boom'"; do
        expect "stage: run, status: 1, ${row%|*}"
        exits 2 offcheck lint --root site
        holds stderr "t.yaml:1: "
        holds stderr "${row#*|}"
    done
}

test_one_diagnostic_covers_every_fault_of_a_kernel() {
    local scripts=() words
    for words in "an illegal memory access was encountered" "hardware stack error" "an illegal instruction was encountered" \
        "misaligned address" "operation not supported on global/shared address space" "invalid program counter" \
        "unspecified launch failure (perhaps abort was called)"; do
        scripts+=("f${#scripts[@]}=$(fault "$words")")
    done
    script_case a "good=$on_device" "${scripts[@]}" \
        "f7=echo 'Memory access fault by GPU node-4 (Agent handle: 0x1) on address 0x7f. Reason: Unknown.'; kill -ABRT \$\$" \
        "f8=echo 'libgomp: GCN fatal error: Asynchronous queue error'; echo 'Runtime message: HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: x'; exit 1" \
        "f9=echo '\"PluginInterface\" error: Failure to synchronize stream (nil): Error in cuStreamSynchronize: misaligned address'; kill -ABRT \$\$" \
        "other=$(fault 'out of memory')"
    expect "stage: run, diagnostic: kernel-fault" "axes: {how: good}, outcome: works"
    run 1
    verdicts "pass known known known known known known known known known known changed"
    # The id may be a runtime's general one, but the advice is for a fault.
    same "$(jq '[.cells[] | select(.verdict == "known" and (.cause | test("does not know")))] | length' run/results.json)" 0
}

test_undefined_is_met_by_a_fault_a_wrong_result_or_success() {
    gpu_site
    script_case a "good=$on_device" "faults=$(fault 'misaligned address')" "wrong=$wrong" "lucky=$on_device" \
        "host=$on_host" "boom=echo boom; exit 1"
    expect "axes: {how: [faults, wrong, lucky, host, boom]}, outcome: undefined, cause: It reads past the end."
    run 1
    verdicts "pass known known pass changed changed"
    holds <(cell lucky reason) "the program is invalid"
    exits 0 offcheck guide run
    holds run/guide-plain.md "the program is invalid and may fail on any GPU"
    same "$(grep -c 'Variant that works.*lucky' run/guide-plain.md || true)" 0
    lacks <(sed -n '/What works/,/What fails/p' run/guide-plain.md) lucky

    script_case a "good=exit 1" "faults=$(fault 'misaligned address')" "lucky=$on_device"
    expect "axes: {how: [faults, lucky]}, outcome: undefined"
    run 1
    verdicts "fail changed changed"
}

test_the_host_plugin_does_not_make_an_invalid_program_work() {
    script_case a "good=$on_device" "lucky=$on_device"
    expect "axes: {how: lucky}, device: [nvptx, amdgcn], outcome: undefined"
    run 0
    verdicts "pass pass"
    exits 0 offcheck guide run
    same "$(grep lucky run/guide-plain.md | grep -c -v 'the program is invalid' || true)" 0
    holds run/guide-plain.md "the program is invalid and may fail on any GPU"
}

test_a_failed_build_is_no_undefined_behaviour() {
    gpu_site
    case_extra='build: [{command: [test, $how, = , good]}]' script_case a "good=$on_device" "bad=$on_device"
    expect "axes: {how: bad}, outcome: undefined, evidence: reported"
    run 1
    verdicts "pass changed"
}

test_the_software_device_stays_pinned() {
    software_site
    script_case a "good=$on_device" "bad=$wrong"
    expect "axes: {how: bad}, stage: run, outcome: undefined,
        pinned: [{reads_host_memory: true, outcome: wrong-result}, {diagnostic: cuda-illegal-address}]"
    run 1 --emulate
    verdicts "emulated changed"
    OFFCHECK_DEVICE_HMM=1 run 0 --emulate
    verdicts "emulated known"
    standin cuda
    run 0
    verdicts "pass known"
}

test_accept_leaves_an_invalid_program_invalid() {
    software_site
    script_case a "good=$on_device" "lucky=$on_device"
    expect "axes: {how: lucky}, stage: run, outcome: undefined, pinned: [{outcome: wrong-result}]"
    run 1 --emulate
    exits 0 offcheck accept run --out site/expected/accepted.yaml
    run 0 --emulate
    holds <(cell lucky reason) "the program is invalid"
    script_case a "good=$on_device" "lucky=$wrong"
    run 1 --emulate
}

test_nothing_was_emulated_for_a_toolchain_that_cannot_be() {
    toolchain_for nvptx
    script_case a "good=$on_host" "bad=$on_host"
    expect "axes: {how: bad}, needs_device: true, stage: run, diagnostic: t-boom, evidence: emulated"
    run 0
    exits 0 offcheck guide run
    holds run/guide-plain.md "reported or inferred"
    lacks run/guide-plain.md "software device" "has failed on a device"
    software_site
    run 0
    exits 0 offcheck guide run
    holds run/guide-plain.md "has failed on a device"
}

test_a_missed_guess_is_unconfirmed() {
    gpu_site
    script_case a "good=$on_device" "other=echo bang; exit 1" "cured=$on_device" "seen=echo bang; exit 1"
    local boom="stage: run, diagnostic: t-boom, blame: compiler-bug" file
    expect "axes: {how: other}, $boom, evidence: reported" "axes: {how: cured}, $boom, evidence: emulated" \
        "axes: {how: seen}, stage: run, diagnostic: t-bang"
    run 0
    verdicts "pass unconfirmed unconfirmed known"
    for file in stdout run/{summary.md,index.html,junit.xml,results.json}; do
        holds "$file" "expected t-boom at run, but failed at run: t-bang"
    done
    lacks stdout compiler-bug
    lacks run/summary.md compiler-bug
    same "$(xmllint --xpath 'concat(/testsuites/@failures, " ", count(//skipped))' run/junit.xml)" "0 3"
    exits 0 offcheck guide run
    same "$(grep -c 'unconfirmed: the catalogue expected t-boom at run' run/guide-plain.md)" 2
    cp -r run before

    exits 0 offcheck accept run --out site/expected/accepted.yaml
    lacks site/expected/accepted.yaml "evidence:"
    run 0
    verdicts "pass known pass known"
    exits 0 offcheck diff before run
    exits 0 offcheck diff run before
    holds stdout "expected t-boom at run, but failed at run: t-bang"
}

test_only_a_guess_beside_a_working_control_is_unconfirmed() {
    software_site
    script_case a "good=$on_device" "other=echo bang; exit 1" "plain=echo bang; exit 1"
    script_case b "good=exit 1" "other=echo bang; exit 1"
    expect "axes: {how: other}, stage: run, diagnostic: t-boom, evidence: emulated"
    run 1 --emulate
    verdicts "emulated changed fail fail changed"
    standin cuda
    run 1
    verdicts "pass unconfirmed fail fail changed"
}

test_lint_wants_a_word_on_the_other_vendor() {
    script_case a "good=$on_device" "boom=echo boom; exit 1"
    local boom="axes: {how: boom}, family: gcc, stage: run, diagnostic: t-boom"
    expect "$boom, device: nvptx"
    exits 1 offcheck lint --root site
    holds stdout "nothing says what t/a does on amdgcn"
    expect "$boom, device: nvptx" "axes: {how: boom}, device: amdgcn, outcome: works"
    exits 0 offcheck lint --root site
    local other
    for other in 'version: "12"' "reads_host_memory: true"; do
        expect "$boom, device: nvptx, reads_host_memory: false" "axes: {how: boom}, device: amdgcn, $other, outcome: works"
        exits 1 offcheck lint --root site
        holds stdout "nothing says what t/a does on amdgcn"
    done
    expect "$boom, device: nvptx, toolchain: gcc-14-nvptx"
    exits 0 offcheck lint --root site
    case_extra='requires: {device: nvptx}' script_case a "good=$on_device" "boom=echo boom; exit 1"
    expect "$boom, device: nvptx"
    exits 0 offcheck lint --root site
}
