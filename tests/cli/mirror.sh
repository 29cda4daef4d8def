# shellcheck shell=bash disable=SC2154,SC2016
# Set-up from a Debian mirror of the tests' own, on loopback, and from packed files. The harness that they start
# trusts the tests' key in place of Debian's, and has no apt, dpkg or ar on its PATH.

# make_key NAME: prints its fingerprint.
make_key() {
    gpg --quiet --batch --passphrase '' --quick-generate-key "$1" ed25519 sign never 2>/dev/null
    gpg --with-colons --list-keys "=$1" 2>/dev/null | awk -F: '$1 == "fpr" { print $10 }'
}

# package ARCHIVE NAME VERSION [FIELD]...: it holds usr/lib/NAME, which holds its version, and $noise random bytes.
package() {
    local path=pool/$2_$3.deb deb=www/$1/pool/$2_$3.deb
    rm -rf made
    mkdir -p made/usr/lib "www/$1/pool"
    echo "$3" >"made/usr/lib/$2"
    head -c "${noise:-0}" /dev/urandom >made/usr/lib/noise
    echo 2.0 >debian-binary
    printf odd >control.tar.xz
    tar -cJf data.tar.xz -C made .
    ar rc "$deb" debian-binary control.tar.xz data.tar.xz
    printf '%s\n' "Package: $2" "Version: $3" "${@:4}" "Filename: $path" "Size: $(wc -c <"$deb")" \
        "SHA256: $(sha256sum <"$deb" | cut -c-64)" '' >>"www/$1/Packages"
}

# publish ARCHIVE SUITE [KEY]...
publish() {
    local folder=www/$1/dists/$2 index=main/binary-amd64/Packages.xz keys=("${@:3}")
    [ $# -gt 2 ] || keys=(known)
    mkdir -p "$folder/${index%/*}"
    xz -0 <"www/$1/Packages" >"$folder/$index"
    printf '%s\n' "Codename: $2" ${release_extra:+"$release_extra"} SHA256: \
        " $(sha256sum <"$folder/$index" | cut -c-64) $(wc -c <"$folder/$index") $index" |
        gpg --batch --clearsign "${keys[@]/#/--local-user==}" >"$folder/InRelease"
}

own_mirror() {
    local program
    export GNUPGHOME=$PWD/gnupg OFFCHECK_CACHE=$PWD/cache XDG_CONFIG_HOME=$PWD/config TMPDIR=$PWD/tmp SHELL=/bin/sh
    unset OFFCHECK_SECURITY_MIRROR http_proxy all_proxy ALL_PROXY
    mkdir -m 700 gnupg bin tmp own own/bin
    trap 'gpgconf --kill gpg-agent' EXIT
    cp "$harness" own/bin/offcheck
    cp -R "$top/setup" own/
    ln -s "$top"/{cases,expected,runtimes,toolchains} own/
    make_key known >own/setup/debian-fingerprints
    gpg --export >own/setup/debian-keyring.gpg
    for program in awk base64 basename bash cp curl cut date dd dirname du find flock gpgv grep head install ln \
        mkdir mktemp mv od chmod realpath rm rmdir sed sha256sum sleep sort sqv sync tail tar tr uname uniq wc wget xz; do
        ! command -v $program >/dev/null || ln -s "$(command -v $program)" bin/
    done
    printf '#!/bin/sh\nPATH=%q exec %q "$@" --root site\n' "$PWD/bin" "$PWD/own/bin/offcheck" >bare
    chmod +x bare

    put runtimes/thing.yaml <<<'{title: a thing, setup: {debian: trixie, packages: [thing]}}'
    package debian thing 1.0-1
    publish debian trixie
    cc -D_GNU_SOURCE "$top/tests/standin/mirror.c" -o serve
    ./serve www port &
    eventually test -s port
    mirror=http://127.0.0.1:$(<port)/debian
    export OFFCHECK_MIRROR=$mirror
}

# unpacked VERSION: thing is set up. The cache is then emptied.
unpacked() {
    same "$(cat cache/thing-????????/{usr/lib/thing,offcheck-ready})" "$1"$'\n'"thing $1"
    rm -r cache
}

# refused TEXT [ARGUMENT]...: setup says so, and leaves nothing.
refused() {
    [ $# -gt 1 ] || set -- "$1" thing
    exits 2 ./bare setup "${@:2}"
    holds stderr "$1"
    mkdir -p cache
    same "$(find cache tmp -mindepth 1)" ""
}

test_a_changed_package_is_refused() {
    own_mirror
    exits 0 ./bare setup thing
    unpacked 1.0-1
    sed -i s/odd/bad/ www/debian/pool/*.deb
    refused "pool/thing_1.0-1.deb does not have the SHA-256 digest that Debian signed"
}

test_a_changed_index_is_refused() {
    own_mirror
    local release=www/debian/dists/trixie/InRelease
    cp $release first
    package debian thing 6.6-6
    publish debian trixie
    cp $release second
    cp first $release
    refused "Packages.xz does not have the SHA-256 digest"

    # The new digest under the old signature, and then after it.
    { sed '/BEGIN PGP SIGNATURE/,$d' second && sed -n '/BEGIN PGP SIGNATURE/,$p' first; } >$release
    refused "InRelease has no good signature"
    { cat first && sed -n '/^SHA256:/,+1p' second; } >$release
    refused "Packages.xz does not have the SHA-256 digest"
    sed '/^-----/d' second >$release
    refused "InRelease has no good signature"

    publish debian bookworm
    cp www/debian/dists/bookworm/InRelease $release
    refused "is the index of bookworm, not of trixie"
}

test_an_unknown_key_is_refused() {
    own_mirror
    make_key other >/dev/null
    publish debian trixie other
    refused "its key is unknown"
    # Beside a known one it does no harm, as when Debian adds a key, even with a gpgv that stops there.
    rm -f bin/gpgv
    printf '#!/bin/sh\n%q "$@" | sed /ERRSIG/q\n' "$(command -v gpgv)" >bin/gpgv
    chmod +x bin/gpgv
    publish debian trixie other known
    exits 0 ./bare setup thing
    unpacked 1.0-1

    # The keyring is not enough without the fingerprint.
    gpg --export >own/setup/debian-keyring.gpg
    publish debian trixie other
    refused "its key is unknown"

    publish debian trixie
    package debian-security thing 1.0-2
    publish debian-security trixie-security other
    refused "trixie-security/InRelease has no good signature"
}

cut_connections() {
    local file
    for file in www/debian/{dists/trixie/{InRelease,main/*/Packages.xz},pool/*.deb}; do
        touch "$file.cut"
        refused "cannot download $mirror/${file#www/debian/}"
        mv "$file.cut" "$file.cut-once"
    done
    exits 0 ./bare setup thing
    unpacked 1.0-1
}

test_a_cut_connection_leaves_nothing() {
    own_mirror
    cut_connections
}

test_wget_serves_in_place_of_curl() {
    command -v wget >/dev/null || skip "there is no wget"
    own_mirror
    rm -f bin/curl
    cut_connections
}

test_each_missing_program_is_named() {
    own_mirror
    rm -f bin/{curl,wget,gpgv,sqv,xz}
    refused "not on PATH: gpgv or sqv; xz; curl or wget"
}

test_the_newest_version_of_either_archive_is_taken() {
    own_mirror
    package debian-security thing 1.0-1+deb13u1
    release_extra='Valid-Until: Mon, 01 Jan 2001 00:00:00 UTC' publish debian-security trixie-security
    exits 0 ./bare setup thing
    holds stderr "index of trixie-security expired"
    unpacked 1.0-1+deb13u1
    OFFCHECK_SECURITY_MIRROR=none OFFCHECK_MIRROR=file://$PWD/www/debian exits 0 ./bare setup thing
    unpacked 1.0-1
    OFFCHECK_SECURITY_MIRROR=http://me:hunter2@${mirror#*//}-typo refused "cannot download $mirror-typo"
    lacks stderr hunter2
}

# chosen NAMES: prints what the file `index` gives for a root.
chosen() { awk -v kind=root -v names="$1" -f "$top/setup/resolve.awk" index | cut -d ' ' -f 1,2 | sort | xargs; }
entry() { printf '%s\n' "Package: $1" "Version: $2" "${@:3}" 'Description: x' ' Depends: prose' '' >>index; }

test_dependencies_are_resolved() {
    entry cc 1 'Depends: old (>= 2) | new, shell | dash, libc:any (= 1:2-1), api (>= 3)' 'Pre-Depends: tool' 'Recommends: old'
    entry tool 1 'Depends: dash, cc'
    entry old 2~rc1
    entry new 1
    entry shell 1
    entry dash 1
    entry libc 1:2-1
    entry libc 1:2-2
    entry early 1 'Provides: api (= 2)'
    entry late 1 'Provides: other, api (= 3)'
    entry broken 1 'Depends: libc (<< 1:2)'
    same "$(chosen cc)" "cc 1 dash 1 late 1 libc 1:2-1 new 1 tool 1"
    same "$(chosen libc)" "libc 1:2-2"
    same "$(chosen 'libc=*-1')" "libc 1:2-1"
    exits 1 awk -v kind=root -v names="broken gone" -f "$top/setup/resolve.awk" index
    holds stderr "libc (<< 1:2), which broken needs"
    holds stderr "for gone"

    local older=0 newer
    for newer in 1~~ 1~ 1 1-1~bpo1 1-1 1-1+b1 1-2 1-10 1a 1+dfsg 1.2 1.10 1.10-a-1 1:0; do
        rm index
        entry a "$older" && entry a "$newer" && entry b "$newer" && entry b "$older"
        same "$(chosen 'a b')" "a $newer b $newer"
        older=$newer
    done
}

test_a_mirror_is_asked_for_and_remembered() {
    own_mirror
    unset OFFCHECK_MIRROR
    refused "set OFFCHECK_MIRROR to the address"
    exits 2 script -qec "./bare setup thing" /dev/null <<<$'y\n'"$mirror-typo"
    [ ! -e config ] || fail "a mirror that does not serve was remembered"
    exits 0 script -qec "./bare setup thing" /dev/null <<<$'y\n'"$mirror"
    holds stdout "Debian mirror: "
    holds stdout $'\r  downloading 1 package: 0 kB of 1 kB (0%)'
    holds stdout $'\r  unpacking: 1 kB of 1 kB (100%)'
    unpacked 1.0-1
    same "$(stat -c %a config/offcheck/mirror)" 600
    exits 0 ./bare setup thing
    unpacked 1.0-1
}

test_only_the_debian_sources_of_apt_are_used() {
    own_mirror
    unset OFFCHECK_MIRROR
    printf '#!/bin/sh\nsed "" %q\n' "$PWD/sources" >bin/apt-get
    chmod +x bin/apt-get
    echo "$mirror noble main" >sources
    refused "set OFFCHECK_MIRROR"
    echo "$mirror" >list
    printf '%s\n' "$mirror-vendor stable main" "mirror+file:$PWD/list bookworm main" \
        "$mirror-fixes bookworm-security main" >>sources
    package debian-fixes thing 1.0-2
    publish debian-fixes trixie-security
    exits 0 ./bare setup thing
    unpacked 1.0-2
}

test_a_log_gets_the_progress_of_a_download() {
    own_mirror
    noise=400000 package debian thing 2
    publish debian trixie
    # Ten seconds then pass in a moment.
    rm bin/sleep
    printf '#!/bin/sh\nexec %q 0.01\n' "$(command -v sleep)" >bin/sleep
    chmod +x bin/sleep
    touch www/debian/pool/thing_2.deb.stall
    ./bare setup thing 2>log &
    eventually grep -qE '^  downloading 1 package: [0-9]+ kB of 4[0-9]{2} kB \([45][0-9]%\)$' log
    rm www/debian/pool/thing_2.deb.stall
    wait $!
    lacks log $'\r'
}

# A micromamba whose package holds its own path, in a script and in a binary's string.
relocating_fetcher() {
    cat >bin/micromamba <<'END'
#!/bin/bash
while [ "$1" != --relocate-prefix ]; do shift; done
final=$2
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/conda-meta"
: >"$2/conda-meta/tool-1.2-0.json"
echo "$final/lib" >"$2/script"
printf 'a\0%s/x:%s/y\0end' "$final" "$final" >"$2/binary"
END
    chmod +x bin/micromamba
    put runtimes/tool.yaml <<<'{title: a tool, setup: {conda: [tool=1.2], with_dependencies: true}}'
    toolchain_for host
    echo 'runtimes: [thing, tool]' >>site/toolchains/plain.yaml
}

test_a_packed_file_sets_up_another_cache() {
    own_mirror
    relocating_fetcher
    exits 0 ./bare setup --pack "-a file" plain thing
    [ ! -e cache ] || fail "packing changed the cache"
    rm bin/micromamba
    exits 0 ./bare setup --pack less plain
    holds stderr "tool is left out, because downloading it needs micromamba"

    rm -rf www bin/{curl,wget}
    exits 0 ./bare setup --from "-a file"
    local tool
    tool=$(echo "$PWD"/cache/tool-1.2-????????)
    same "$(cat "$tool"/{script,offcheck-ready})" "$tool/lib"$'\n'"tool 1.2"
    same "$(tr -s '\0' ' ' <"$tool/binary")" "a $tool/x:$tool/y end"
    same "$(wc -c <"$tool/binary")" $((2 * 200 + 11))
    exits 0 ./bare setup thing tool
    unpacked 1.0-1
    same "$(ls -A tmp)" ""
}

test_a_bad_packed_file_is_refused() {
    own_mirror
    exits 0 ./bare setup --pack whole thing
    cp whole before
    refused "whole already exists" --pack whole thing
    cmp whole before
    refused "takes no names" --from whole thing
    refused "not a file that you can read" --from absent
    refused "was not written by" --from serve
    local size
    for size in 1024 3000 7000; do
        head -c $size whole >short
        refused "damaged" --from short
    done
    sed s/odd/bad/ whole >changed
    refused "does not have the SHA-256 digest" --from changed

    sed -i 's/\[thing\]/[thing, gone]/' site/runtimes/thing.yaml
    refused "use the same version of offcheck and the same --root" --from whole
    refused "does not offer all of its packages" --pack partly thing
    same "$(find . -name 'partly*')" ""
}

test_the_keyring_holds_the_listed_keys() {
    same "$(gpg --homedir . --show-keys --with-colons "$top/setup/debian-keyring.gpg" 2>/dev/null |
        awk -F: '$1 == "pub" { is_primary = 1 } $1 == "fpr" && is_primary-- > 0 { print $10 }' | sort)" \
        "$(grep -oE '^[0-9A-F]{40}' "$top/setup/debian-fingerprints" | sort)"
}
