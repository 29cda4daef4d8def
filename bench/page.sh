#!/usr/bin/env bash
# Times index.html for 10,000 cells in headless Chromium: from the start of navigation to the end of
# the first layout. Each cell has two steps, and one in ten fails with some output.
set -euo pipefail
top=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p site/toolchains
echo '{family: bench, device: none, compilers: {c: cc}}' >site/toolchains/bench.yaml
for number in $(seq 100); do
    mkdir -p "site/cases/bench/$number"
    cat >"site/cases/bench/$number/case.yaml" <<'END'
title: A hundred cells
model: none
axes: {a: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], b: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}
build: [{command: "true"}]
run: {command: [sh, -c, "seq 20; [ $b != 9 ]"]}
END
done
"$top/run.sh" --root site --toolchain bench --case 'bench/*' --out run >/dev/null || [ $? = 1 ]

cat run/index.html - >timed.html <<'END'
<script>document.body.offsetHeight; document.documentElement.dataset.took = Math.round(performance.now());</script>
END
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$work/profile")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
echo "$(du -k run/index.html | cut -f1) KiB"
for _ in 1 2 3 4 5; do
    chromium "${flags[@]}" --dump-dom "file://$work/timed.html" 2>/dev/null |
        sed -n 's/^<html.*data-took="\([0-9]*\)".*/\1 ms/p'
done
