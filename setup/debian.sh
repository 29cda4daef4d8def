#!/usr/bin/env bash
# Unpacks Debian packages into a folder, as any user, and leaves the system alone.
#
#   debian.sh DEST root  RELEASE PACKAGE...   with all they depend on, able to run from there
#   debian.sh DEST files RELEASE PACKAGE...   those packages alone
#   debian.sh DEST source RELEASE PACKAGE...  the tar files of those source packages, still packed
#
# A root's programs are pointed at its own loader and libraries. That takes no namespace, so it
# also works inside containers and on clusters that forbid them.
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=setup/mirror.sh
. "$(dirname "$0")/mirror.sh"

libraries=usr/lib/x86_64-linux-gnu

# Prints the tar file in a package. The wrapper is ar's format, but a machine with no compiler has no ar.
contents_of() {
    local offset=8 header size
    while header=$(slice "$1" $offset 60) && size=${header:48:10} && [[ $size =~ ^[0-9]+\ *$ ]]; do
        offset=$((offset + 60))
        case ${header%%[ /]*} in
        data.tar) slice "$1" $offset $((size)) ;;
        data.tar.xz) slice "$1" $offset $((size)) | xz -dc -T0 ;;
        data.tar.gz) slice "$1" $offset $((size)) | gzip -dc ;;
        data.tar.zst) slice "$1" $offset $((size)) | zstd -dc ;;
        *) offset=$((offset + size + size % 2)) && continue ;;
        esac
        return
    done
    return 1
}

# Each package's list of files is kept as $work/lists/NAME.
unpack_downloads() {
    local name path
    mkdir "$work/lists"
    while read -r name _ _ path _; do
        contents_of "$work/fetched/${path##*/}" |
            tar -xv --ignore-zeros -C "$tree" --keep-directory-symlink --no-same-owner \
                --exclude=./usr/share/{doc,man,locale,info} >"$work/lists/$name" ||
            die "cannot unpack ${path##*/}"
        mv "$work/fetched/${path##*/}" "$work/unpacked/"
    done <"$work/wanted"
}

unpack() {
    mkdir "$work/unpacked"
    with_progress unpacking "$(wanted_bytes)" "$work/unpacked" unpack_downloads
    rm -r "$work/unpacked"
    keep_links_inside
}

merge_usr() {
    local folder
    for folder in bin sbin lib lib64; do
        mkdir -p "$tree/usr/$folder"
        ln -s "usr/$folder" "$tree/$folder"
    done
}

keep_links_inside() {
    local link
    while IFS= read -r -d '' link; do
        ln -sfn "$(realpath -sm --relative-to="$(dirname "$link")" "$tree$(readlink "$link")")" "$link"
    done < <(find "$tree" -type l -lname '/*' -print0)
}

# A program built here runs with runtime/, and with glibc/ only where the host's is older.
split_libraries() {
    mkdir "$tree/glibc" "$tree/runtime"
    local path name
    for path in "$tree/$libraries"/*.so*; do
        ln -s "../$libraries/${path##*/}" "$tree/runtime/"
    done
    sed -n 's|.*/x86_64-linux-gnu/\([^/]*\.so[^/]*\)$|\1|p' "$work/lists/libc6" | while read -r name; do
        mv "$tree/runtime/$name" "$tree/glibc/"
    done
    # What is left of glibc is for the linker only.
    rm -f "$tree"/runtime/lib{c,m,mvec,resolv,anl}.so
    # The GPU's driver must be the host's, which fits its kernel.
    rm -f "$tree"/runtime/lib{hsa,drm,cuda}*
}

in_root() {
    "$tree/glibc/ld-linux-x86-64.so.2" --library-path "$tree/glibc:$tree/runtime" "$@"
}

relocate_programs() {
    local file own
    while IFS= read -r -d '' file; do
        in_root "$work/patchelf" --print-interpreter "$file" >/dev/null 2>&1 || continue
        own=$(in_root "$work/patchelf" --print-rpath "$file")
        in_root "$work/patchelf" --force-rpath --set-rpath "$dest/glibc:$dest/runtime${own:+:$own}" "$file"
        # LLVM's linker plugin has a RUNPATH, and would otherwise get the host's libm, which may be too old.
        [[ $file != *ld.@(bfd|gold) ]] || in_root "$work/patchelf" --add-needed libm.so.6 "$file"
        in_root "$work/patchelf" --set-interpreter "$dest/glibc/ld-linux-x86-64.so.2" "$file"
    done < <(find "$tree/usr" -type f -perm -u+x ! -name '*.so' ! -name '*.so.*' -print0)
}

# A library with a RUNPATH ignores its program's RPATH, and would take the host's libraries.
relocate_libraries() {
    local file own
    while IFS= read -r -d '' file; do
        own=$(in_root "$work/patchelf" --print-rpath "$file" 2>/dev/null) || continue
        [ -z "$own" ] || in_root "$work/patchelf" --set-rpath "$own:$dest/runtime" "$file"
    done < <(find "$tree/usr" -type f -name '*.so*' ! -path '*/gconv/*' -print0)
}

# An offload link starts the compiler's driver again, without the command line's --sysroot. It would
# then take headers and start files from the host, which may have none.
make_sysroot_the_default() {
    local folder version
    for folder in "$tree"/usr/lib/gcc/x86_64-linux-gnu/*; do
        version=${folder##*/}
        [ -x "$tree/usr/bin/gcc-$version" ] || continue
        in_root "$tree/usr/bin/gcc-$version" -dumpspecs >"$work/specs"
        printf '*self_spec:\n+ %%{!-sysroot=*:--sysroot=%s}\n\n' "$dest" >>"$work/specs"
        mv "$work/specs" "$folder/"
    done
    for folder in "$tree"/usr/lib/llvm-*/bin; do
        version=${folder%/bin}
        version=${version##*-}
        [ -f "$folder/clang" ] || continue
        mv -f "$folder/clang" "$folder/clang-$version"
        ln -sf "clang-$version" "$folder/clang++"
        ln -sf "../lib/llvm-$version/bin/clang-$version" "$tree/usr/bin/"
        printf '#!/bin/sh\nexec "%s" "--sysroot=%s" "$@"\n' "$dest/usr/bin/clang-$version" "$dest" >"$folder/clang"
        chmod +x "$folder/clang"
    done
}

[ $# -ge 4 ] || die "usage: debian.sh DEST root|files|source RELEASE PACKAGE..."
programs=(awk base64 dd 'gpgv or sqv' od sha256sum tar xz)
[ -n "${OFFCHECK_SETUP_FROM:-}" ] || programs+=('curl or wget')
need "${programs[@]}"
[ "$(uname -m)" = x86_64 ] || die "the packages are for x86-64, and this machine is $(uname -m)"

begin_install "$1"
kind=$2
release=$3
read_package_arguments "${@:4}"
[ "$kind" != root ] || packages+=(patchelf)
open_archives
choose_packages "${packages[@]}"
fetch_packages
[ -z "${OFFCHECK_SETUP_TO:-}" ] || exit 0

cut -d ' ' -f 1,2 "$work/wanted" | uniq >"$work/manifest"
if [ "$kind" = root ]; then
    merge_usr
    unpack
    split_libraries
    mv "$tree/usr/bin/patchelf" "$work/"
    relocate_programs
    relocate_libraries
    make_sysroot_the_default
elif [ "$kind" = source ]; then
    mv "$work"/fetched/* "$tree/"
else
    unpack
fi
make_links "${links[@]}"
finish_install
