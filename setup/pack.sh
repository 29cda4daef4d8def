#!/usr/bin/env bash
# The file of `setup --pack` and `setup --from`: a tar file that begins with the member offcheck-pack.
#
#   pack.sh write FILE FOLDER    FILE appears only when it is whole, and never replaces another
#   pack.sh read  FILE FOLDER
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup/common.sh
. "$(dirname "$0")/common.sh"

[ $# = 3 ] || die "usage: pack.sh write|read FILE FOLDER"
need tar
file=$2
folder=$3

write() {
    tar -c -C "$folder" --sort=name --owner=0 --group=0 --numeric-owner --mode=u+rw,a+rX offcheck-pack parts >"$partial" ||
        die "cannot write $file"
}

extract() {
    tar -x -C "$folder" --no-same-owner --no-same-permissions <"$file" ||
        die "cannot unpack $file: it is damaged or cut short, or $folder is full"
}

if [ "$1" = write ]; then
    partial=$(mktemp -- "$file.XXXXXX")
    trap 'end_progress; rm -f -- "$partial"' EXIT
    chmod '=rw' -- "$partial"
    with_progress writing 0 "$partial" write
    mv -nT -- "$partial" "$file" || true
    [ ! -e "$partial" ] || die "$file already exists"
else
    [ "$(head -c 13 <"$file" | tr -d '\0')" = offcheck-pack ] || die "$file was not written by 'offcheck setup --pack'"
    # tar says nothing of a file that was cut between two members. A whole one ends in two empty blocks.
    [ "$(tail -c 1024 <"$file" | tr -d '\0' | wc -c)" = 0 ] || die "$file is damaged or cut short"
    with_progress reading "$(wc -c <"$file")" "$folder" extract
fi
