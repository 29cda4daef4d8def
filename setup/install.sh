#!/usr/bin/env bash
# `make install`: copies what is built to $DESTDIR$PREFIX.
#
# It lists its files in lib/offcheck/installed-files. The next install replaces or removes those and
# no others, and stops before it changes anything if someone else's file is in its way.
set -euo pipefail
umask 022
export LC_ALL=C
cd "$(dirname "$(readlink -f "$0")")/.."

prefix=${DESTDIR:-}${PREFIX-/usr/local}
home=lib/offcheck
list=$prefix/$home/installed-files
link=../$home/bin/offcheck

die() {
    echo "offcheck install: $*" >&2
    exit 1
}

# The program finds the catalogue in the folder above its own, as it does in a checkout.
stage() {
    install -D -t "$1/$home/bin" build/offcheck build/offcheck-shim build/offcheck-keep-ptx.so
    install -D -t "$1/$home/bin/device" build/device/{libcuda.so.1,offcheck-early.so}
    ln -s libcuda.so.1 "$1/$home/bin/device/libcuda.so"
    install -D -t "$1/$home/bin/device/amd" build/device/amd/{libhsa-runtime64.so.1,offcheck-early.so}
    ln -s libhsa-runtime64.so.1 "$1/$home/bin/device/amd/libhsa-runtime64.so"
    install -D -t "$1/$home/setup" setup/*.sh
    install -m 644 -t "$1/$home/setup" setup/{resolve.awk,debian-fingerprints,debian-keyring.gpg}
    cp -R cases expected runtimes toolchains "$1/$home"
    install -d "$1/bin"
    ln -s "$link" "$1/bin/offcheck"
    install -D -m 644 -t "$1/share/man/man1" docs/offcheck.1
    install -D -m 644 setup/completion.sh "$1/share/bash-completion/completions/offcheck"
    install -D -m 644 -t "$1/share/doc/offcheck" README.md CHANGELOG.md
    install -D -m 644 -t "$1/share/doc/offcheck/docs" docs/*.md docs/*.png
    install -D -m 644 -t "$1/share/doc/offcheck/reports/example" reports/example/*
    chmod -R u+w,a+rX "$1"
}

# Prints the paths that an earlier install put here.
earlier_files() {
    if [ -f "$list" ]; then
        grep -E '^(bin|lib|share)/' "$list" | grep -vF /../ || true
    elif [ -n "$(ls -A "$prefix/$home" 2>/dev/null)" ]; then
        die "$prefix/$home is not empty, and has no list of installed files; move it away, or choose another PREFIX"
    elif [ "$(readlink "$prefix/bin/offcheck")" = "$link" ]; then
        grep ^share/ "$work/new" # someone removed only lib/offcheck
    fi
}

# A link below lib/offcheck would lead into someone else's folder.
check_way() {
    local path=$prefix/$1
    while path=${path%/*} && [[ $path == "$prefix/$home/"* ]]; do
        [ ! -L "$path" ] || die "$path is a link that offcheck did not make; move it away"
    done
}

check_replaceable() {
    local path=$prefix/$1
    [[ -e $path || -L $path ]] || return 0
    if [ "$1" = bin/offcheck ]; then
        [ "$(readlink "$path")" != "$link" ] || return 0
    elif [[ ${ours[$1]:-} && (-L $path || ! -d $path) ]] || cmp -s "$path" "$work/tree/$1"; then
        return 0
    fi
    die "$path is not from an earlier install; move it away, or choose another PREFIX"
}

remove_stale() {
    local folder=${1%/*}
    rm -f -- "$prefix/$1"
    while [[ $folder == */offcheck/* ]] && rmdir -- "$prefix/$folder" 2>/dev/null; do
        folder=${folder%/*}
    done
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage "$work/tree"
find "$work/tree" ! -type d -printf '%P\n' | sort >"$work/new"
earlier_files | sort -u >"$work/old"
sort -u "$work/new" "$work/old" >"$work/both"

declare -A ours
while IFS= read -r file; do ours[$file]=1; done <"$work/old"
while IFS= read -r file; do check_way "$file"; done <"$work/both"
while IFS= read -r file; do check_replaceable "$file"; done <"$work/new"

# The list comes first, so that an install that is cut short can be repeated.
install -D -m 644 "$work/both" "$list"
comm -13 "$work/new" "$work/old" | while IFS= read -r file; do remove_stale "$file"; done
tar -c -C "$work/tree" --no-recursion --verbatim-files-from -T "$work/new" |
    (cd -- "$prefix/" && tar -x --no-same-owner --no-same-permissions --touch)
install -m 644 "$work/new" "$list"
