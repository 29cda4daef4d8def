# shellcheck shell=bash disable=SC2154
# Follows a page of the manual as its reader would, in a checkout of the test's own.
#
# Each line of an `sh` block is a command, and the test must take them all, in order. A block whose first line is
# a comment with a path in site/ is a file, which is written when the reader gets to it. A `text` block is output.

# Makes this folder a checkout. Runs go into reports/ beside the program, so that is a copy and not a link.
own_checkout() {
    mkdir build
    find "$top" -mindepth 1 -maxdepth 1 ! -name build ! -name reports ! -name run.sh ! -name site -exec ln -st . {} +
    find "$top/build" -mindepth 1 -maxdepth 1 ! -name offcheck -exec ln -st build {} +
    cp -p "$top/run.sh" .
    cp -p "$top/build/offcheck" build/
    unset MAKEFLAGS
}

# open_page FILE [only|except HEADING]: the steps to follow are those of the whole page, or of that choice of sections.
open_page() {
    mkdir page
    touch page/{steps,shown,transcript}
    awk -v choice="${2:-except}" -v heading="## ${3:-}" '
        /^ *```/ && open { open = 0; next }
        /^ *```/ { open = 1; kind = $1; first = NR + 1; file = ""; next }
        !open && /^## / { inside = $0 == heading }
        !open || inside != (choice == "only") { next }
        kind == "```" || kind ~ /```(bash|shell|console)/ { print "line " NR ": mark the block as sh or text"; exit 1 }
        NR == first && kind != "```sh" && $2 ~ /^site\// { file = "page/" NR; print "write " file " " $2 >"page/steps" }
        file { print >file }
        kind == "```sh" { print >"page/steps" }
        kind == "```text" { print >"page/shown" }' "$1" >stdout || fail "$1 has a block that no test would read"
    mapfile -t page_steps <page/steps
    [ ${#page_steps[@]} != 0 ] || fail "$1 has no commands"
}

# Writes the files that come before the next command, and leaves that in $next_command.
advance() {
    local path
    while next_command=${page_steps[0]:-} && page_steps=("${page_steps[@]:1}") && [[ $next_command == "write "* ]]; do
        path=${next_command#write }
        install -D -m 644 "${path% *}" "${path#* }"
    done
}

# printed STATUS WORDS [PLACEHOLDER VALUE]: runs the next command, which must hold WORDS and exit so.
printed() {
    advance
    [[ $next_command == *"$2"* ]] || fail "the page's next command should hold '$2', but is: $next_command"
    [ $# = 2 ] || next_command=${next_command//"$3"/"$4"}
    exits "$1" bash -c "$next_command"
    cat stdout stderr >>page/transcript
}

# Counts, times and the width of columns depend on the machine.
without_numbers() { sed -E 's/[0-9]+/0/g; s/ +/ /g; s/^ //; s/ $//' "$1"; }

# No command is left over, and the commands have printed all the output that the page shows.
# A line "..." marks a gap.
close_page() {
    local line
    advance
    [ -z "$next_command" ] || fail "no test runs this command: $next_command"
    without_numbers page/transcript >page/seen
    while read -r line; do
        [[ $line == ... ]] || grep -qF -- "$line" page/seen || fail "no command printed this line: $line"
    done < <(without_numbers page/shown)
}
