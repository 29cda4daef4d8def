# shellcheck shell=bash disable=SC2154,SC2016
# make dist and make install, the manual page and the completion.

test_real_installed_from_the_archive() {
    exits 0 make -s -C "$top" dist DIST="$PWD/offcheck.tar.gz"
    tar xf offcheck.tar.gz
    exits 0 make -s -j2 -C offcheck install CC=clang-14 CFLAGS='-O0 -Werror' PREFIX=/opt/x DESTDIR="$PWD/stage here"
    rm -r offcheck
    chmod -R a-w "stage here"
    mkdir elsewhere
    cd elsewhere || exit
    PATH="$PWD/../stage here/opt/x/bin:$PATH"
    exits 0 command offcheck run --toolchain gcc-14-nvptx --case libraries/libm --case mpi/ranks
    same "$(jq '.counts["no-device"]' reports/latest/results.json)" 8
    [ -s "../stage here/opt/x/share/man/man1/offcheck.1" ] || fail "there is no manual page"
}

install_to() { exits "$1" env PREFIX="$PWD/$2" "$top/setup/install.sh"; }
listing() { find "$1" -printf '%P %y %l %s\n' | sort; }

test_installing_again_replaces_only_its_own_files() {
    local home="it's here/lib/offcheck"
    install_to 0 "it's here"
    mkdir "$home/cases/gone"
    touch "$home/cases/gone/case.yaml" "$home/toolchains/mine.yaml"
    echo lib/offcheck/cases/gone/case.yaml >>"$home/installed-files"
    : >"$home/bin/offcheck"
    install_to 0 "it's here"
    [[ -e $home/toolchains/mine.yaml && ! -e $home/cases/gone ]] || fail "the wrong files were removed"
    cmp "$home/bin/offcheck" "$top/build/offcheck"
    cmp "$home/bin/device/libcuda.so.1" "$top/build/device/libcuda.so.1"
    cmp "$home/bin/device/libcuda.so" "$top/build/device/libcuda.so.1"
    cmp "$home/bin/device/amd/libhsa-runtime64.so.1" "$top/build/device/amd/libhsa-runtime64.so.1"
    cmp "$home/bin/device/amd/libhsa-runtime64.so" "$top/build/device/amd/libhsa-runtime64.so.1"
    cmp "$home/bin/offcheck-keep-ptx.so" "$top/build/offcheck-keep-ptx.so"

    # Without its list, nothing proves that the files are offcheck's.
    rm "$home/installed-files"
    install_to 1 "it's here"
    holds stderr "has no list of installed files"
    rm -r "$home"
    install_to 0 "it's here"
    cmp "$home/bin/offcheck" "$top/build/offcheck"
}

test_an_installed_offcheck_reports_into_the_current_folder() {
    install_to 0 prefix
    script_case a "good=$on_device"
    touch reports
    (ulimit -t 5 && exits 2 prefix/bin/offcheck run "${site[@]}")
    holds stderr "name a folder with --out"
    rm reports
    exits 0 prefix/bin/offcheck run "${site[@]}"
    same "$(run_folder=reports/latest cell good verdict)" pass
}

test_an_install_stops_at_the_files_of_others() {
    local file before
    for file in lib/offcheck/.git/HEAD lib/offcheck/cases/x bin/offcheck share/man/man1/offcheck.1; do
        rm -rf prefix
        mkdir -p "prefix/${file%/*}"
        echo mine >"prefix/$file"
        before=$(listing prefix)
        install_to 1 prefix
        holds stderr "another PREFIX"
        same "$(listing prefix)" "$before"
    done
    install_to 0 linked
    mv linked/lib/offcheck/cases mine
    ln -s "$PWD/mine" linked/lib/offcheck/cases
    install_to 1 linked
    holds stderr "is a link"
}

commands() { offcheck --help | sed -n 's/^  \([a-z]\+\) .*/\1/p' | grep .; }

test_the_manual_page_names_every_command() {
    local command
    for command in $(commands); do
        grep -q "^\\.BR\\? $command\\b" "$top/docs/offcheck.1" || fail "the manual page lacks $command"
    done
}

test_version() {
    [[ $("$top/run.sh" --no-install --version) =~ ^offcheck\ [0-9]+\.[0-9]+$ ]] || fail "no version"
}

completes() {
    read -ra COMP_WORDS <<<"$harness $1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _offcheck
    same "${COMPREPLY[*]}" "$2"
}

test_completion() {
    # shellcheck source=setup/completion.sh
    . "$top/setup/completion.sh"
    completes ins inspect
    completes "doctor --l" --launcher
    completes "--req" --require-device
    completes "run --toolchain gcc-14" "gcc-14-amdgcn gcc-14-nvptx"
    completes "run --case libraries/libm" libraries/libm
    completes "setup libomp-6" libomp-6
}
