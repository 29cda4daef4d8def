#!/usr/bin/env bash
# Runs the unit tests, and each test_* function in tests/cli/. With WORD, only names that hold it.
# A test that exits 77 is skipped, and says why.
set -euo pipefail
top=$(dirname "$(dirname "$(readlink -f "$0")")")
export top

run_one() {
    local name=$1 folder status=0
    folder=$(mktemp -d "$results/work.XXXXXX")
    if [[ $name == /* ]]; then
        "$top/build/unit-tests" -q -p "$name" >"$folder.log" 2>&1 || status=$?
    else
        # shellcheck disable=SC2016 # expanded by the inner shell
        (cd "$folder" && timeout 900 bash -euo pipefail -c \
            '. "$top/tests/lib.sh"; . "$top/tests/cli/$1.sh"; "test_$2"' bash "${name%:*}" "${name#*:}") \
            </dev/null >"$folder.log" 2>&1 || status=$?
    fi
    case $status in
    0) echo "ok    $name$([ $SECONDS -lt 10 ] || echo " ($SECONDS s)")" ;;
    77) echo "skip  $name: $(tail -n 1 "$folder.log")" ;;
    *) echo "FAIL  $name"$'\n'"$(tail -n 60 "$folder.log" | sed 's/^/      /')" ;;
    esac
    echo "$status" >>"$results/statuses"
}

list_tests() {
    "$top/build/unit-tests" -l | grep '^/'
    local file
    for file in "$top"/tests/cli/*.sh; do
        sed -n "s/^test_\(\w*\)() {$/$(basename "$file" .sh):\1/p" "$file"
    done
}

mapfile -t names < <(list_tests | grep -F -- "${1:-}")
if [[ " ${names[*]}" == *[\ :]real[:_]* ]]; then
    "$top/build/offcheck" setup --yes gcc-14-nvptx gcc-12-nvptx clang-22-host clang-19-amdgcn 2> >(grep -v " is ready: " >&2)
fi
if [[ " ${names[*]}" == *" devices:"* ]] && command -v micromamba >/dev/null; then
    "$top/build/offcheck" setup --yes cuda-12
fi

results=$(mktemp -d)
trap 'chmod -R u+rwX "$results"; rm -rf "$results"' EXIT
chmod go+rx "$results"
export results
export -f run_one
: >"$results/statuses"
# shellcheck disable=SC2016 # expanded by the inner shell
printf '%s\n' "${names[@]}" | xargs -r -P "$(nproc)" -n 1 bash -c 'run_one "$1"' bash

passed=$(grep -cx 0 "$results/statuses" || true)
skipped=$(grep -cx 77 "$results/statuses" || true)
failed=$((${#names[@]} - passed - skipped))
[ "$skipped" = 0 ] && and_skipped='' || and_skipped=", $skipped skipped"
echo "$passed passed, $failed failed$and_skipped"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]
