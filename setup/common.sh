# shellcheck shell=bash
# What the set-up scripts share: a folder is built aside and appears only when it is whole.

die() {
    echo "offcheck setup: $*" >&2
    exit 1
}

# Takes the lock on DEST and sets $work to an empty scratch folder, with $tree inside it.
# Exits if another set-up finished DEST while this one waited.
begin_install() {
    dest=$1
    # Compilers, run paths and LD_PRELOAD each split or expand some other character.
    [[ ${dest//[\/._+@~-]/} != *[[:space:][:punct:]]* ]] ||
        die "compilers cannot work from $(dirname "$dest"); set OFFCHECK_CACHE to a path with no spaces or odd punctuation"
    mkdir -p "$(dirname "$dest")"
    exec 9>"$dest.lock"
    flock -n 9 || {
        echo "waiting for another set-up of $dest" >&2
        flock 9
    }
    [ ! -e "$dest/offcheck-ready" ] || exit 0

    work=$dest.partial
    tree=$work/tree
    rm -rf "$work" "$dest"
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$tree"
    : >"$work/manifest"
}

# Makes each NAME=TARGET a link in $tree; TARGET is relative to the top of the tree.
make_links() {
    local link name target
    for link in "$@"; do
        name=$tree/${link%%=*}
        target=$tree/${link#*=}
        [ -e "$target" ] || die "the packages do not hold ${link#*=}"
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

# Sorts the arguments into the arrays $packages and $links (each given as --link NAME=TARGET).
read_packages_and_links() {
    packages=()
    links=()
    while [ $# -gt 0 ]; do
        if [ "$1" = --link ]; then
            links+=("$2")
            shift
        else
            packages+=("$1")
        fi
        shift
    done
}
