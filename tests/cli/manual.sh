# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The commands in the manual, as they are printed. Most of the README's are in catalogue.sh, as they need a whole run.
# shellcheck source=tests/printed.sh
. "$top/tests/printed.sh"

# follows STATUS PAGE: a reader who expects one command, which prints "2 apples", ends so on that page.
follows() {
    rm -rf page
    printf '%b' "$2" >page.md
    # Its failures are its own, and not this test's.
    exits "$1" env failures=problems bash -c \
        '. "$top/tests/lib.sh"; . "$top/tests/printed.sh"; open_page page.md; printed 0 echo; close_page'
}

test_a_page_that_has_drifted_fails() {
    local good='```sh\necho 2 apples # a comment\n```\n'
    follows 0 "$good"'```text\n...\n13   apples\n```\n'
    follows 1 "$good"'```sh\ntrue\n```\n'
    holds problems "no test runs this command: true"
    follows 1 "$good"'```text\n2 pears\n```\n'
    holds problems "no command printed this line: 0 pears"
    follows 1 "$good"'```\nfalse\n```\n'
    holds problems "a block that no test would read"
    follows 1 '```sh\necho 2 apples; false\n```\n'
    holds problems "exit status 1, not 0"
}

test_the_readmes_figures_are_the_catalogues() {
    local cases cells
    read -r cases _ _ cells _ < <(grep -E '^[0-9]+ cases with' "$top/docs/catalogue.md")
    holds "$top/README.md" "catalogue of $cases small"
    same "$(grep -oE '^[0-9]+ cells' "$top/README.md")" "$cells cells"
}

# In the layout of the binary archive. The mirror is on loopback, and a small package stands in for GCC's.
test_the_readmes_routes_for_other_systems() {
    # shellcheck source=tests/cli/mirror.sh
    . "$top/tests/cli/mirror.sh"
    own_mirror
    rm own/{runtimes,toolchains}
    cp -R "$top"/{runtimes,toolchains} own/
    echo '{family: test, device: none, compilers: {c: cc}, models: {openmp: []}, runtimes: [thing]}' >own/toolchains/gcc-14-nvptx.yaml
    cp site/runtimes/thing.yaml own/runtimes/
    mkdir lib no-mpi
    ln -s ../own lib/offcheck
    cp "$top/run.sh" .
    # With no mpirun, run.sh would install Open MPI.
    ln -s /bin/false no-mpi/mpirun
    PATH=$PWD/no-mpi:$PATH

    open_page "$top/README.md" only "Other Linux systems"
    OFFCHECK_MIRROR=$PWD/nowhere printed 0 OFFCHECK_MIRROR= https://HOST/debian "$mirror"
    unpacked 1.0-1
    printed 0 --pack
    rm -r www
    printed 0 --from
    unpacked 1.0-1
    close_page
}

test_real_the_tutorial() {
    local run_folder=reports/latest
    own_checkout
    open_page "$top/docs/tutorial.md"
    printed 1 --emulate
    same "$(cell helper=marked verdict) $(cell helper=unmarked verdict)" "emulated fail"
    printed 0 show
    printed 0 accept
    holds stdout "diagnostic: nvptx-unresolved-symbol"
    printed 0 lint
    printed 0 report
    same "$(cell helper=marked verdict) $(cell helper=unmarked verdict)" "emulated known"
    printed 0 toolchains
    printed 0 hardened-gcc
    same "$(cell hardened-gcc/helper=marked verdict) $(cell hardened-gcc/helper=unmarked verdict)" "emulated known"
    holds reports/latest/journal.jsonl -D_FORTIFY_SOURCE=2
    close_page
    # The last file names a compiler that is not here, so it can only be checked.
    [ -s site/toolchains/our-gcc.yaml ] || fail "the last file was not written"
    exits 0 offcheck lint --root site
}
