#!/usr/bin/env bash
# Unpacks conda-forge packages into a folder, by default without what they depend on.
#
#   conda.sh DEST [--with-dependencies] PACKAGE=VERSION... [--without GLOB]... [--link NAME=TARGET]...
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup/common.sh
. "$(dirname "$0")/common.sh"

# Packed programs hold this in place of their path. It is long, as a path in a binary can only shrink.
placeholder=/offcheck-placeholder$(printf '%0179d' 0)

# A binary's strings are padded, so that nothing after them moves.
replace_placeholder() {
    local file padding
    grep -rlZF "$placeholder" "$tree" >"$work/holders" || [ $? = 1 ]
    [[ ! -s $work/holders || ${#dest} -le ${#placeholder} ]] ||
        die "$dest is too long; set OFFCHECK_CACHE to a shorter path"
    padding=$(printf '%*s' $((${#placeholder} - ${#dest})) '' | sed 's/ /\\x00/g')
    while IFS= read -r -d '' file; do
        if grep -qaP '\x00' "$file"; then
            sed -zi -e :again -e "s|$placeholder\(.*\)|$dest\1$padding|" -e 't again' "$file"
        else
            sed -i "s|$placeholder|$dest|g" "$file"
        fi
    done <"$work/holders"
}

[ $# -ge 2 ] || die "usage: conda.sh DEST [--with-dependencies] PACKAGE=VERSION..."
packed=${OFFCHECK_SETUP_TO:-${OFFCHECK_SETUP_FROM:-}}
programs=()
[ -n "${OFFCHECK_SETUP_FROM:-}" ] || programs+=(micromamba)
[ -z "$packed" ] || programs+=(tar xz)
need "${programs[@]}"

begin_install "$1"
shift
if [ -n "${OFFCHECK_SETUP_FROM:-}" ]; then
    with_progress unpacking 0 "$tree" tar -xJf "$packed/tree.tar.xz" -C "$tree" --no-same-owner
    replace_placeholder
    mv "$tree/offcheck-ready" "$work/manifest"
    finish_install
    exit
fi

extent=(--no-deps)
if [ "$1" = --with-dependencies ]; then
    # These are programs that hold their own path, which must be the final one.
    extent=(--relocate-prefix "$dest")
    [ -z "$packed" ] || extent=(--relocate-prefix "$placeholder")
    shift
fi
read_package_arguments "$@"
rmdir "$tree"
export MAMBA_ROOT_PREFIX=$work/mamba CONDA_PKGS_DIRS=${dest%/*}/conda-packages
with_progress "downloading and unpacking" 0 "$CONDA_PKGS_DIRS" \
    micromamba create --quiet --yes "${extent[@]}" --always-copy --prefix "$tree" \
    --override-channels --channel conda-forge "${packages[@]}"
for record in "$tree"/conda-meta/*.json; do
    basename "$record" .json | sed -E 's/-([^-]+)-[^-]+$/ \1/' >>"$work/manifest"
done
for glob in "${unwanted[@]}"; do
    (cd "$tree" && find . ! -type d -path "./$glob" -delete)
done
make_links "${links[@]}"
finish_install
[ -z "$packed" ] || XZ_OPT='-1 -T0' with_progress compressing 0 "$packed" tar -cJf "$packed/tree.tar.xz" -C "$dest" .
