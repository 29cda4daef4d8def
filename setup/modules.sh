#!/usr/bin/env bash
# Loads environment modules, and writes the environment before and after that into FOLDER.
#
#   modules.sh FOLDER MODULE...
#
# The module system's own shell code does not stand `set -eu`.
offcheck_folder=$1
shift

/usr/bin/env -0 >"$offcheck_folder/before"

# `module` is a shell function. A caller that is csh, cron or a batch script does not pass it on.
for offcheck_file in "${MODULESHOME:-/nowhere}/init/bash" /etc/profile.d/{lmod,modules}.sh; do
    # shellcheck disable=SC1090 # the site's own
    declare -F module >/dev/null || [ ! -r "$offcheck_file" ] || . "$offcheck_file" >/dev/null 2>&1
done
declare -F module >/dev/null || {
    echo "cannot load the module '$1': there is no 'module' command, and MODULESHOME leads to none"
    exit 1
}

for offcheck_name in "$@"; do
    module load "$offcheck_name" >"$offcheck_folder/said" 2>&1 || {
        echo "cannot load the module '$offcheck_name': $(<"$offcheck_folder/said")"
        exit 1
    }
done
/usr/bin/env -0 >"$offcheck_folder/after"
