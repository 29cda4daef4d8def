# shellcheck shell=bash disable=SC2034
# What the set-up scripts share: a folder is built aside and appears only when it is whole.
#
# For `setup --pack`, OFFCHECK_SETUP_TO names a folder that gets what was fetched, and nothing is installed.
# For `setup --from`, OFFCHECK_SETUP_FROM names that folder, and nothing is fetched.

die() {
    end_progress
    echo "offcheck setup: $*" >&2
    exit 1
}

# The harness knows these exit statuses: see harness/probe/setup_script.c.
no_program=3
no_mirror=4

has() { command -v "$1" >/dev/null; }

# Names each program that is missing, and exits. "A or B" is met by either.
need() {
    local choice missing=''
    for choice in "$@" du find flock grep sed sort; do
        has "${choice% or *}" || has "${choice#* or }" || missing+="; $choice"
    done
    [ -z "$missing" ] || {
        echo "offcheck setup: these programs are needed, and are not on PATH:${missing#;}" >&2
        exit $no_program
    }
}

in_units() { (($1 < 1000000)) && echo "$((($1 + 999) / 1000)) kB" || echo "$(($1 / 1000000)).$(($1 / 100000 % 10)) MB"; }

bytes_in() { { du -sb -- "$1" 2>/dev/null || echo 0; } | sed -n '1s/[^0-9].*//;1p'; }

# report_progress LABEL TOTAL PATH [done]
report_progress() {
    local bytes line
    bytes=$(($(bytes_in "$3") - bytes_before))
    bytes=$((bytes < 0 ? 0 : $2 > 0 && (bytes > $2 || $# > 3) ? $2 : bytes))
    line="  $1: $(in_units $bytes)"
    [ "$2" = 0 ] || line+=" of $(in_units "$2") ($((bytes * 100 / $2))%)"
    if on_terminal; then printf '\r%s\033[K' "$line"; else echo "$line"; fi >&2
}

# The harness reads this script's output through a pipe, and says where it goes.
on_terminal() { [[ -t 2 || -n ${OFFCHECK_SETUP_TERMINAL:-} ]]; }

# with_progress LABEL TOTAL PATH COMMAND...: runs COMMAND, which makes PATH grow by TOTAL bytes, or by an unknown
# amount if TOTAL is 0. A terminal's line changes twice a second, and a log gets one every ten seconds and at the end.
with_progress() {
    local tick=0 pause=20 bytes_before
    bytes_before=$(bytes_in "$3")
    if on_terminal; then
        pause=1
        report_progress "${@:1:3}"
    fi
    while sleep 0.5 && kill -0 $$; do
        ((++tick % pause)) || report_progress "${@:1:3}" 2>&3
    done 3>&2 >/dev/null 2>&1 9>&- &
    watcher=$!
    disown
    "${@:4}"
    stop_watcher
    watcher=
    report_progress "${@:1:3}" "done"
    ! on_terminal || echo >&2
}

# On a signal that it can catch, a subshell that has only just started may run this script's exit trap.
stop_watcher() { kill -KILL "$watcher" 2>/dev/null || true; }

# Leaves the terminal's line, so that a message starts on its own.
end_progress() {
    [ -n "${watcher:-}" ] || return 0
    stop_watcher
    watcher=
    ! on_terminal || echo >&2
}

# The holder removes the file, so one that waited must see that it has locked the current one.
take_lock() {
    while true; do
        exec 9>"$1"
        flock -n 9 || {
            echo "waiting for another set-up of $dest" >&2
            flock 9
        }
        [ ! "$1" -ef /proc/self/fd/9 ] || return 0
    done
}

# Takes the lock on DEST and sets $work to an empty scratch folder, with $tree inside it.
# Exits if another set-up finished DEST while this one waited.
begin_install() {
    dest=$1
    # Compilers, run paths and LD_PRELOAD each split or expand some other character.
    [[ -n ${OFFCHECK_SETUP_TO:-} || ${dest//[\/._+@~-]/} != *[[:space:][:punct:]]* ]] ||
        die "compilers cannot work from $(dirname "$dest"); set OFFCHECK_CACHE to a path with no spaces or special characters"
    mkdir -p "$(dirname "$dest")"
    take_lock "$dest.lock"
    work=$dest.partial
    trap 'end_progress; rm -rf "$work" "$dest.lock"' EXIT
    [ ! -e "$dest/offcheck-ready" ] || exit 0

    tree=$work/tree
    rm -rf "$work" "$dest"
    mkdir -p "$tree"
    : >"$work/manifest"
}

# Makes each NAME=TARGET a link in $tree; TARGET is relative to the top of the tree.
make_links() {
    local link name target
    for link in "$@"; do
        name=$tree/${link%%=*}
        target=$tree/${link#*=}
        [ -e "$target" ] || die "the packages do not contain ${link#*=}"
        mkdir -p "$(dirname "$name")"
        ln -sfn "$(realpath -sm --relative-to="$(dirname "$name")" "$target")" "$name"
    done
}

# Publishes $tree as DEST. The manifest, one "package version" a line, marks it as ready.
finish_install() {
    sort "$work/manifest" >"$tree/offcheck-ready"
    sync -f "$tree"
    mv -T "$tree" "$dest"
}

# Sorts the arguments into three arrays: $links (--link NAME=TARGET), $unwanted (--without GLOB) and $packages.
read_package_arguments() {
    packages=() links=() unwanted=()
    while [ $# -gt 0 ]; do
        case $1 in
        --link) links+=("$2") && shift ;;
        --without) unwanted+=("$2") && shift ;;
        *) packages+=("$1") ;;
        esac
        shift
    done
}
