#!/usr/bin/env bash
# The static checks: format, compiler warnings, clang-tidy and shellcheck. Run by `make check`,
# which passes the compiler's flags.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

read -ra library_flags < <(pkg-config --cflags glib-2.0 yaml-0.1 libxml-2.0 jansson libelf | sed 's/-I/-isystem/g')
flags=("$@" -I. "${library_flags[@]}")
sources() { find "$@" -name '*.c' -not -path 'tests/fixtures/*' -not -path 'tests/projects/*' | sort; }
# The programs in bench/ have OpenACC's directives, which this clang does not know.
flags+=(-Wno-unknown-pragmas)

# The tests that include cuda.h are checked where there is a toolkit.
without_cuda=(-not -path tests/abi/cuda.c -not -path tests/abi/device.c)
for header in "${CUDA_HOME:-/usr/local/cuda}"/include/cuda.h \
    "${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offcheck}"/cuda-nvcc-tools-*/include/cuda.h; do
    if [ -e "$header" ]; then
        flags+=(-isystem "$(dirname "$header")")
        without_cuda=()
    fi
done

echo "clang-format"
find harness device tests bench cases -name '*.[ch]' -not -path 'tests/fixtures/*' -print0 |
    xargs -0 clang-format-14 --dry-run -Werror
echo "includes"
# one_way PARENT PREFIX ALLOWED FOLDER...: each folder of PARENT may include only from those before it, from
# itself, and from what the pattern ALLOWED matches. Its includes begin with PREFIX.
one_way() {
    local parent=$1 prefix=$2 allowed=$3 folder
    for folder in "${@:4}"; do
        allowed+="|$prefix$folder"
        if grep -rn '^#include "' "$parent/$folder" | grep -Ev "#include \"($allowed)/"; then
            exit 1
        fi
    done
}
# A folder that a list lacks or misnames would go unchecked.
only_folders() { diff <(printf '%s\n' "${@:2}" | sort) <(basename -a "$1"/*/ | sort); }

folders=(base catalog probe inspect diagnose plan store exec judge report run cluster triage adopt intake cli)
one_way harness "" shim "${folders[@]}"
only_folders harness shim "${folders[@]}"
one_way device device/ device/base base core
only_folders device base core checks early nvidia amd
folders=(host items finders entry)
one_way device/checks device/checks/ 'device/base|device/core' "${folders[@]}"
only_folders device/checks "${folders[@]}"
folders=(ptx linker warps instructions parser driver)
one_way device/nvidia device/nvidia/ 'device/base|device/core|device/checks/entry' "${folders[@]}"
only_folders device/nvidia "${folders[@]}"
folders=(code waves instructions decoder translator engine runtime)
one_way device/amd device/amd/ 'device/base|device/core|device/checks/entry' "${folders[@]}"
only_folders device/amd "${folders[@]}"
echo "compiler"
sources harness device tests/unit tests/device | xargs -P "$(nproc)" -n 8 "${CC:-cc}" "${flags[@]}" -Werror -fsyntax-only
echo "clang-tidy"
# shellcheck disable=SC2016 # expanded by the inner shell
sources harness device tests bench "${without_cuda[@]}" | xargs -P "$(nproc)" -I{} bash -c \
    'output=$(clang-tidy-14 --quiet "$0" -- "$@" 2>&1) || { echo "$output"; exit 1; }' {} "${flags[@]}"
echo "eslint and tsc"
tests/web/check.sh
echo "shellcheck"
shellcheck -x run.sh .ci/run bench/*.sh setup/*.sh tests/*.sh tests/*/*.sh
