# shellcheck shell=bash disable=SC2154,SC2016
# The reports in reports/upstream.

# links_to_one_device FOLDER: its device/ has a link for each file that its scripts take from there, to that of the build.
links_to_one_device() {
    local name built device=device
    ! grep -q libhsa-runtime64 "$1/repro.sh" || device=device/amd
    same "$(find "$1/device" -mindepth 1 -printf '%f\n' | sort)" "$(grep -ohP '\$here/device/\K[^"]+' "$1"/*.sh | sort -u)"
    for name in "$1"/device/*; do
        built=build/$device/${name##*/}
        [[ $name != *keep-ptx* ]] || built=build/${name##*/}
        same "$(readlink "$name")" "../../../../$built"
        [ -s "$top/$built" ] || fail "make does not build $built"
    done
}

test_the_archive_holds_each_report_whole() {
    exits 0 make -s -C "$top" dist DIST="$PWD/offcheck.tar.gz"
    tar xf offcheck.tar.gz offcheck/reports
    cd offcheck/reports/upstream || exit
    local folder
    same "$(printf '%s\n' */REPORT.md | sort)" "$(grep -oP '^\| \[.*?\]\(\K[^)]+' README.md | sort)"
    diff -r --no-dereference "$top/reports/upstream" . >&2 || fail "the archive differs"
    for folder in */; do
        if grep -q '$here/device/' "$folder/repro.sh"; then
            holds "$folder/REPORT.md" "has not been seen on a GPU"
            links_to_one_device "$folder"
        fi
        exits 0 shellcheck "$folder"/{repro,control}.sh
        exits 1 grep -rE '(^|[^[:alnum:]])/(home|root|tmp)/' "$folder"
    done
}

# shows STATUS REPORT...: each one's repro.sh exits so, and its control works.
shows() {
    local name
    for name in "${@:2}"; do
        cp -RL "$top/reports/upstream/$name" .
        exits "$1" "$name/repro.sh"
        exits 0 "$name/control.sh"
    done
}

# GCC's were made with GCC 16, which the tests do not set up.
test_real_those_for_nvptx_show_with_gcc_14_but_for_the_regression() {
    use gcc-14-nvptx
    export CC=${words[1]} CXX=${words[1]%gcc*}g++${words[1]##*gcc} FC=${words[1]%gcc*}gfortran${words[1]##*gcc}
    shows 0 duplicate-node dropped-acc-update mapped-vtable tile-indices
    shows 1 nested-pointer
}

test_real_those_for_amdgcn_show_with_gcc_14() {
    use gcc-14-amdgcn
    CC=${words[1]} shows 0 one-image idle-threads
}

test_real_those_for_llvm_on_a_gpu_show() {
    use clang-21-nvptx
    CC=${words[1]} FC=${words[1]%clang*}flang${words[1]##*clang} shows 0 dynamic-schedule strided-update
}
