#!/usr/bin/env bash
# Unpacks conda-forge packages, without what they depend on, into a folder.
#
#   conda.sh DEST PACKAGE=VERSION...
set -euo pipefail
# shellcheck source=setup/common.sh
. "$(dirname "$0")/common.sh"

[ $# -ge 2 ] || die "usage: conda.sh DEST PACKAGE=VERSION..."
command -v micromamba >/dev/null || die "packages from conda-forge take micromamba on PATH"

begin_install "$1"
read_packages_and_links "${@:2}"
rmdir "$tree"
MAMBA_ROOT_PREFIX=$work/mamba CONDA_PKGS_DIRS=$(dirname "$dest")/conda-packages \
    micromamba create --quiet --yes --no-deps --always-copy --prefix "$tree" \
    --override-channels --channel conda-forge "${packages[@]}"
for record in "$tree"/conda-meta/*.json; do
    basename "$record" .json | sed -E 's/-([^-]+)-[^-]+$/ \1/' >>"$work/manifest"
done
make_links "${links[@]}"
finish_install
