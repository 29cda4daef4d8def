#!/usr/bin/env bash
# Unpacks conda-forge packages into a folder, by default without what they depend on.
#
#   conda.sh DEST [--with-dependencies] PACKAGE=VERSION... [--without GLOB]... [--link NAME=TARGET]...
set -euo pipefail
# shellcheck source=setup/common.sh
. "$(dirname "$0")/common.sh"

[ $# -ge 2 ] || die "usage: conda.sh DEST [--with-dependencies] PACKAGE=VERSION..."
command -v micromamba >/dev/null || die "packages from conda-forge take micromamba on PATH"

begin_install "$1"
shift
extent=(--no-deps)
if [ "$1" = --with-dependencies ]; then
    # These are programs that hold their own path, which must be the final one.
    extent=(--relocate-prefix "$dest")
    shift
fi
wanted=()
unwanted=()
while [ $# -gt 0 ]; do
    if [ "$1" = --without ]; then
        unwanted+=("$2")
        shift
    else
        wanted+=("$1")
    fi
    shift
done
read_packages_and_links "${wanted[@]}"
rmdir "$tree"
MAMBA_ROOT_PREFIX=$work/mamba CONDA_PKGS_DIRS=$(dirname "$dest")/conda-packages \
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
