#!/usr/bin/env bash
# run.sh [--tier first|second] [WORD]: runs the unit tests, and each test_* function in tests/cli/.
# With WORD, only those whose names hold it. A test that exits 77 is skipped, and says why.
#
# A test is in the second tier if its name, or its file's, has one of these words:
#   real   it takes an offload compiler, MPI, a daemon, a browser, or another large package
#   slow   it takes more than about three seconds
#
# Each test adds a line to build/test-results: outcome, name, and real, user and system seconds.
# A caller that names another file in OFFCHECK_TEST_RESULTS prints the total itself, with total.sh.
set -euo pipefail
top=$(dirname "$(dirname "$(readlink -f "$0")")")
export top
second_tier='(^|[-:_])(real|slow)([:_]|$)'

# Those of the NVIDIA device start with "device", and those of the AMD one with "device-amd".
unit_test() {
    local program=$top/build/unit-tests path=/${1#*/} owner=${1%%/*} output
    [ -z "$owner" ] || program=$top/build/${owner/-//}/tests
    output=$(timeout -k 30 900 "$program" -p "$path" 2>&1) || { echo "$output" && return 1; }
    # GLib also exits 0 if it skips the test, or finds none.
    grep "^ok 1 $path # SKIP" <<<"$output" && return 77
    [[ $output == *"ok 1 $path"$'\n'* ]] || { echo "it did not run" && return 1; }
}

shell_test() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    timeout -k 30 900 bash -c '. "$top/tests/lib.sh"; . "$top/tests/cli/$1.sh"; "test_$2"' bash "${1%:*}" "${1#*:}"
}

run_one() {
    local name=$1 kind=shell_test folder status=0 TIMEFORMAT='%1R %1U %1S' outcome
    folder=$(mktemp -d "$work/XXXXXX")
    [[ $name != */* ]] || kind=unit_test
    export failures=$folder.failures
    # Nothing in the first tier may lean on a toolchain that happens to be set up. A build from
    # conda-forge has its libraries in the cache, though.
    [[ $tier = second || -e $top/build/conda.mk ]] || export OFFCHECK_CACHE=$folder.cache
    cd "$folder" || return
    { time $kind "$name" </dev/null >"$folder.log" 2>&1 || status=$?; } 2>"$folder.time"
    [ ! -s "$failures" ] || { cat "$failures" >>"$folder.log" && status=1; }
    case $status in
    0) outcome=passed && echo "ok    $name$([ $SECONDS -lt 10 ] || echo " ($SECONDS s)")" ;;
    77) outcome=skipped && echo "skip  $name: $(tail -n 1 "$folder.log")" ;;
    *) outcome=failed && echo "FAIL  $name"$'\n'"$(tail -n 60 "$folder.log" | sed 's/^/      /')" ;;
    esac
    echo "$outcome $name $(<"$folder.time")" >>"$results"
}

list_tests() {
    grep -HE '^(function +)?test_' "$top"/tests/cli/*.sh | sed -E 's,^.*/cli/([^:/]*)\.sh:(function +)?test_(\w*).*,\1:\3,'
    "$top/build/device/tests" -l | grep '^/' | sed 's/^/device/'
    "$top/build/device/amd/tests" -l | grep '^/' | sed 's/^/device-amd/'
    "$top/build/unit-tests" -l | grep '^/'
}

# in_tier TIER: the chosen tests of that tier.
in_tier() {
    local name its_tier
    while read -r name; do
        [[ $name =~ $second_tier ]] && its_tier=second || its_tier=first
        [[ $its_tier != "$1" || $name != *"$word"* ]] || echo "$name"
    done <"$work/all"
}

set_up_toolchains() {
    local names=(gcc-14-nvptx gcc-12-nvptx gcc-14-amdgcn clang-14-host clang-22-host clang-19-amdgcn clang-21-amdgcn)
    ! command -v micromamba >/dev/null || names+=(clang-19-nvptx clang-21-nvptx)
    "$top/build/offcheck" setup --yes "${names[@]}" 2> >(grep -v " is ready: " >&2)
}

# Debian 12 has none.
set_up_apptainer() {
    local folder=${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offcheck}/apptainer-1.4
    ! command -v apptainer >/dev/null && command -v micromamba >/dev/null || return 0
    "$top/setup/conda.sh" "$folder" --with-dependencies apptainer=1.4
    PATH+=:$folder/bin
}

run_tier() {
    local names began jobs
    export tier=$1
    names=$(in_tier "$tier")
    [ -n "$names" ] || return 0
    [[ $tier = first || $names != *real* ]] || set_up_toolchains
    [[ $names != *apptainer:* ]] || set_up_apptainer
    began=$EPOCHSECONDS
    jobs=$(nproc)
    # Its tests often wait, and those of the second tier keep several cores busy.
    [ "$tier" = second ] || jobs=$((jobs + 1))
    # shellcheck disable=SC2016 # expanded by the inner shell
    xargs -P "$jobs" -n 1 bash -c 'run_one "$1"' bash <<<"$names"
    echo "The $tier tier took $((EPOCHSECONDS - started)) s, of which $((began - started)) s to install and build."
    started=$EPOCHSECONDS
}

tiers=(first second)
if [ "${1:-}" = --tier ]; then
    [[ ${2:-} == first || ${2:-} == second ]] || { echo "the tiers are first and second" >&2 && exit 2; }
    tiers=("$2")
    shift 2
fi
word=${1:-}
started=${OFFCHECK_TEST_STARTED:-$EPOCHSECONDS}
caller_results=${OFFCHECK_TEST_RESULTS:-}
results=${caller_results:-$top/build/test-results}
unset OFFCHECK_TEST_STARTED OFFCHECK_TEST_RESULTS
[ -n "$caller_results" ] || : >"$results"

work=$(mktemp -d)
trap 'chmod -R u+rwX "$work"; rm -rf "$work"' EXIT
chmod go+rx "$work"
export work results
export -f run_one unit_test shell_test
list_tests >"$work/all"
# The later of two functions with one name would run twice, and the earlier never.
doubled=$(sort "$work/all" | uniq -d)
[ -z "$doubled" ] || { echo "two tests have one name: $doubled" >&2 && exit 2; }

for one in "${tiers[@]}"; do
    run_tier "$one"
done
if [[ -n $word && ${tiers[*]} == first && -n $(in_tier second) ]]; then
    echo "The second tier has $(in_tier second | wc -l) more: make test-all ONLY=$word"
fi
if [ -n "$caller_results" ]; then
    "$top/tests/total.sh" "$results" >/dev/null
else
    "$top/tests/total.sh" "$results"
fi
