#!/usr/bin/env bash
# Installs what this machine lacks for the named groups: see the table.
#
# With root it uses apt, and never removes a package. Without, it builds against conda-forge.
# With neither, or with OFFCHECK_INSTALL=no, it prints the packages and exits 2. Three groups are
# optional: without mpi some cells are skips, without extra some tests, and without fetch `setup` names what it
# lacks. OFFCHECK_INSTALL=yes does not ask first.
#
# The group `portable` is `build` from conda-forge whatever the machine has, with a compiler for glibc 2.28.
set -euo pipefail
top=$(dirname "$(dirname "$(readlink -f "$0")")")
install=${OFFCHECK_INSTALL:-ask}
conda_env=${OFFCHECK_CACHE:-${XDG_CACHE_HOME:-${HOME:-$top/build}/.cache}/offcheck}/build-tools
conda_mk=$top/build/conda.mk
mpi_declined=$top/build/no-mpi

# The first tier of tests takes `test`. The second also takes `mpi`, `second` and `extra`.
# group | probe | Debian | RHEL | conda-forge
needs='
build  | has_compiler | gcc libc6-dev | gcc glibc-static | gcc_linux-64 sysroot_linux-64=2.28
build  | has make | make | make | make
build  | has pkg-config | pkgconf | pkgconf-pkg-config | pkg-config
build  | has_library glib-2.0 >= 2.68 | libglib2.0-dev | glib2-devel | glib expat zlib
build  | has_library yaml-0.1 | libyaml-dev | libyaml-devel | yaml
build  | has_library libxml-2.0 | libxml2-dev | libxml2-devel | libxml2-devel
build  | has_library jansson | libjansson-dev | jansson-devel | jansson
build  | has_library libelf | libelf-dev | elfutils-libelf-devel | elfutils zstd
fetch  | has_one curl wget | curl ca-certificates | curl | curl
fetch  | has_one gpgv sqv | gpgv | gnupg2 | gnupg
fetch  | has xz | xz-utils | xz | xz
bundle | has xz | xz-utils | xz | xz
mpi    | has_mpi | openmpi-bin libopenmpi-dev | openmpi-devel | openmpi
test   | has git | git | git | git
test   | has gpg | gpg gpg-agent | gnupg2 | gnupg
test   | has gpgv | gpgv | gnupg2 | gnupg
test   | has jq | jq | jq | jq
test   | has strace | strace | strace | strace
test   | has xmllint | libxml2-utils | libxml2 | libxml2
test   | has ps | procps | procps-ng | procps-ng
test   | has shellcheck | shellcheck | ShellCheck | shellcheck
second | has gfortran | gfortran | gcc-gfortran | gfortran
second | has cmake | cmake | cmake | cmake
second | has clang-14 | clang-14 | clang | clang=14
second | has ip | iproute2 | iproute | iproute2
second | has_header hsa/hsa.h | libhsa-runtime-dev | rocm-runtime-devel | rocr-runtime
extra  | has chromium | chromium fonts-dejavu-core | chromium | -
extra  | test -e /usr/share/lmod/lmod/libexec/lmod | lmod | Lmod | lmod
extra  | has bwrap | bubblewrap | bubblewrap | bubblewrap
extra  | has npm | nodejs npm | nodejs npm | nodejs
extra  | has cvise | cvise | cvise | -
extra  | has slurmd | slurmctld slurmd slurm-client munge | slurm-slurmctld slurm-slurmd munge | -
bare   | has mmdebstrap | mmdebstrap | - | -
bench  | has ninja | ninja-build | ninja-build | ninja
bench  | has /usr/bin/time | time | time | time
lit    | test -e /usr/lib/llvm-22/bin/lit | llvm-22-tools | python3-lit | lit
fuzz   | has_fuzzer | clang-14 libclang-rt-14-dev | clang compiler-rt | clang=14 compiler-rt=14
check  | has clang-format-14 | clang-format-14 | clang-tools-extra | clang-format=14
check  | has clang-tidy-14 | clang-tidy-14 | clang-tools-extra | clang-tools=14
check  | has npm | nodejs npm | nodejs npm | nodejs
check  | has shellcheck | shellcheck | ShellCheck | shellcheck
check  | has_header hsa/hsa.h | libhsa-runtime-dev | rocm-runtime-devel | rocr-runtime
'

has() { command -v "$1" >/dev/null; }
has_one() { has "$1" || has "$2"; }
has_library() { has pkg-config && pkg-config --exists "$*"; }
has_compiler() { has "${CC:-cc}" && [ -f "$("${CC:-cc}" -print-file-name=libc.a)" ]; }
has_header() { has_compiler && echo "#include <$1>" | "${CC:-cc}" -E - >/dev/null 2>&1; }
has_fuzzer() { has clang-14 && [ -f "$(clang-14 -print-file-name=libclang_rt.fuzzer-x86_64.a)" ]; }
# Any MPI counts: Open MPI on top of another would change which mpirun the whole machine gets.
has_mpi() { has mpirun || [ -e "$mpi_declined" ]; }
on_terminal() { [ -t 0 ] && [ -t 2 ]; }

# Sets debian, rhel and conda to what the named groups lack.
find_missing() {
    local group probe for_debian for_rhel for_conda
    debian='' rhel='' conda=''
    while IFS='|' read -r group probe for_debian for_rhel for_conda; do
        [[ -n $probe && " $* " == *" ${group// /} "* ]] || continue
        $probe && continue
        debian+=${for_debian% } rhel+=${for_rhel% } conda+=$for_conda
    done <<<"$needs"
}

agreed() {
    echo "offcheck: $1" >&2
    if [ "$install" = yes ] || ! on_terminal; then
        return 0
    fi
    local answer
    read -r -p "Go ahead? [Y/n] " answer && [[ -z $answer || $answer == [Yy]* ]]
}

can_use_apt() {
    [ "$install" != no ] && has apt-get || return 1
    as_root=()
    [ "$(id -u)" != 0 ] || return 0
    as_root=(sudo)
    has sudo && [[ " $(id -nG) " =~ \ (sudo|wheel|admin)\  ]] &&
        { on_terminal || sudo -n true 2>/dev/null; }
}

apt_install() {
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=300)
    # One dead third-party source must not stop us: the install shows whether enough is there.
    "${apt[@]}" update || true
    # shellcheck disable=SC2086 # a list of names
    "${apt[@]}" install -y --no-install-recommends --no-remove $debian </dev/null >/dev/null
}

conda_is_ready() { [ -e "$conda_env/offcheck-ready" ] && [ -e "$conda_mk" ]; }

# All the libraries come from there, as a mix with the system's would not load.
conda_install() {
    local tool packages
    tool=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    packages=$(awk -F'|' '/^build/ && !/has_compiler/ { printf "%s", $5 }' <<<"$needs")
    [[ -z $portable ]] && has_compiler || packages+=$(awk -F'|' '/has_compiler/ { print $5 }' <<<"$needs")
    packages+=${portable:+ patchelf}
    if [ ! -e "$conda_env/offcheck-ready" ]; then
        agreed "installing from conda-forge into $conda_env:$packages" || return 1
        if [[ -e $conda_env && ! -e $conda_env.begun ]]; then
            echo "offcheck: $conda_env is in the way; move it, or set OFFCHECK_CACHE" >&2
            return 1
        fi
        rm -rf "$conda_env"
        install -D -m 644 /dev/null "$conda_env.begun"
        # shellcheck disable=SC2086 # a list of names
        MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$conda_env-state} "$tool" create --yes \
            --prefix "$conda_env" --override-channels --channel conda-forge $packages >&2 || return 1
        touch "$conda_env/offcheck-ready"
    fi

    local compiler=$conda_env/bin/x86_64-conda-linux-gnu-gcc
    mkdir -p "$top/build/tools"
    ln -sf "$conda_env/bin/make" "$top/build/tools/make"
    {
        echo "PKG_CONFIG = PKG_CONFIG_PATH=$conda_env/lib/pkgconfig $conda_env/bin/pkg-config"
        echo "LDFLAGS += -Wl,-rpath,$conda_env/lib"
        [ ! -x "$compiler" ] || echo "CC = $compiler"
    } >"$conda_mk"
}

give_up() {
    cat <<END
offcheck: some packages are missing, and nothing more was installed. Use one of:
  Debian:  sudo apt-get install$debian
  RHEL:    sudo dnf install$rhel    (with CRB and EPEL enabled)
  conda:   conda install -c conda-forge$conda
With micromamba or conda on PATH, ./run.sh can build without root.
END
    exit 2
}

portable=
if [ "$*" = portable ]; then
    portable=yes
    conda_env=${conda_env%/*}/portable-tools
    conda_install && echo "$conda_env" && exit
    echo "offcheck: a portable build needs conda-forge's compiler; put micromamba, mamba or conda on PATH" >&2
    exit 2
fi

required=("${@/mpi/}")
required=("${required[@]/fetch/}")
required=("${required[@]/extra/}")
if conda_is_ready; then
    set -- "${@/build/}"
    required=("${required[@]/build/}")
elif [ -e "$conda_mk" ]; then
    rm "$conda_mk"
fi

find_missing "$@"
[ -n "$debian" ] || exit 0
if can_use_apt; then
    if agreed "installing with apt-get:$debian"; then
        apt_install || echo "offcheck: apt-get could not install them"
    elif [[ $debian == *openmpi* ]]; then
        install -D -m 644 /dev/null "$mpi_declined" || true # an archive may be read-only
    fi
fi

find_missing build
if [[ -n $debian && $install != no && " $* " == *" build "* ]] && conda_install; then
    required=("${required[@]/build/}")
fi
find_missing "${required[@]}"
[ -z "$debian" ] || give_up
