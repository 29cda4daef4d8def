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

commands() { offcheck --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'; }

test_the_manual_page_names_every_command() {
    local command
    for command in $(commands); do
        grep -q "^\\.BR\\? $command\\b" "$top/docs/offcheck.1" || fail "the manual page lacks $command"
    done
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
