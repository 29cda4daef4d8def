# shellcheck shell=bash disable=SC2154,SC2016
# The parts that `make gpu-parts` builds for a GPU node, run on the driver that plays one.

# Compressing well would take minutes.
export XZ_OPT=-0

on_played_node() { env -u CUDA_VISIBLE_DEVICES LD_LIBRARY_PATH="$top/build/played-node" "$@"; }

pack() { exits "$1" env TOOLCHAINS=gcc-14-nvptx "${@:2}" "$top/tests/node/pack.sh" parts; }

forms_part_names_what_disagrees() {
    # The played node's trap differs by itself. The swap makes two forms compute others.
    exits 1 on_played_node STANDIN_SWAP=min.s32=max.s32 sh parts/forms/run.sh out
    cmp stdout out/recorded/forms/forms.txt
    same "$(grep -o '^[a-z][^ ]* ([a-z=]*)' stdout | xargs)" "min.s32 (w=ww) trap () atom.min.s32 (w=mw)"
    holds stdout "of 0xffffffff 0 gives 0, not 0xffffffff"
    holds stdout "ends with status 715, not 719"

    # On a node whose glibc is older, the part's own is used.
    mkdir old
    printf '#!/bin/sh\necho glibc 2.17\n' >old/getconf
    chmod +x old/getconf
    exits 1 on_played_node PATH="$PWD/old:$PATH" LD_DEBUG=libs sh parts/forms/run.sh out
    grep -q 'calling init: .*/offcheck-part.*/glibc/libc.so.6' stderr || fail "the node's glibc was used"

    exits 3 env -u CUDA_VISIBLE_DEVICES LD_LIBRARY_PATH="$top/build/device" sh parts/forms/run.sh nothing
    holds stdout "the driver is the software device"
    [ ! -e nothing/recorded ] || fail "the software device's run was recorded"
}

test_parts_say_where_the_software_device_disagrees() {
    pack 0 CASES='linking/gc-sections mapping/two-halves mapping/unmapped-pointer' PART_CASES=2
    same "$(echo parts/*)" "parts/forms parts/gcc-14-nvptx-1 parts/gcc-14-nvptx-2"
    same "$(cat parts/*/cases | xargs)" "linking/gc-sections mapping/unmapped-pointer mapping/two-halves"
    chmod -R a-wx,a+rX parts
    forms_part_names_what_disagrees

    exits 3 on_played_node sh parts/gcc-14-nvptx-2/run.sh out 1
    holds stderr "the same command goes on"
    exits 1 on_played_node sh parts/gcc-14-nvptx-2/run.sh out
    same "$(sed -n '/^They disagree/,$p' stdout | tail -n +2)" '- `mapping/two-halves/gcc-14-nvptx/model=openmp,entered=halves`'
    same "$(cd out/recorded/gcc-14-nvptx-2 && echo ./* gpu/*)" \
        "./diff.md ./emulated ./gpu gpu/index.html gpu/junit.xml gpu/results.json gpu/summary.md"
    holds out/recorded/gcc-14-nvptx-2/gpu/results.json "played node, not a GPU"

    # The unmapped pointer agrees only if the software device is given HMM, as the node has.
    exits 0 on_played_node sh parts/gcc-14-nvptx-1/run.sh out
    local cells
    cells=$(jq '[.cells[] | select(.verdict != "skip")] | length' out/recorded/gcc-14-nvptx-1/gpu/results.json)
    holds stdout "agree in $cells of $cells cells"
}

test_no_part_is_too_large() {
    pack 2 CASES='mapping/two-halves mapping/unmapped-pointer' PART_MIB=10
    holds stderr "for mapping/two-halves alone"
    same "$(ls -A parts)" forms
    pack 2
    holds stderr "parts exists"
    rm -r parts
    pack 2 TOOLCHAINS=clang-22-host
    holds stderr "not an nvptx toolchain"
}

# The software device is more lenient than NVIDIA's compiler, whose refusal would waste the node's time.
test_ptxas_takes_the_kernels_of_the_instruction_tests() {
    local ptxas
    ptxas=$(command -v ptxas || echo "$(runtime 'cuda-nvcc-tools-*')/bin/ptxas")
    [ -x "$ptxas" ] || skip "there is no ptxas"
    exits 1 on_played_node STANDIN_KEEP=all.ptx "$top/build/node/forms"
    # One module for each target, as starting ptxas takes longer than a kernel does.
    awk '/^\.version/ { version = $0; next }
         /^\.target/ { file = $2 ".ptx"; if (!(file in begun)) print version "\n" $0 "\n.address_size 64" >file; begun[file]; next }
         /^\.address_size/ || (/^\.shared/ && declared[file]++) { next }
         { sub(/\.entry k/, ".entry k" NR); print >file }' all.ptx
    same "$(echo sm_*.ptx) $(cat sm_*.ptx | grep -c '\.entry')" "sm_60.ptx sm_70.ptx sm_75.ptx $(grep -c '\.entry' all.ptx)"
    for file in sm_*.ptx; do
        exits 0 "$ptxas" -O0 --gpu-name sm_90 "$file" -o /dev/null
    done
}
