# shellcheck shell=bash disable=SC2154
# Fetches from a Debian mirror, which is not trusted. A key in debian-fingerprints signs a release, the release has
# the digest of its index, and the index has the digest of each package. debian.sh sets $release and $kind.
#
# There are two archives, `main` and `security`. A packed file holds a partial mirror of each.

here=$(dirname "$0")
remembered=${XDG_CONFIG_HOME:-${HOME:-}/.config}/offcheck/mirror
declare -A address
absent=44

# slice FILE OFFSET LENGTH
slice() { dd if="$1" skip="$2" count="$3" bs=1M iflag=skip_bytes,count_bytes status=none; }

# An address may hold a password.
shown() { sed -E 's,://[^/]*@,://,' <<<"$1"; }

# Prints the machine's own apt sources for Debian's suites that end so. A third party's source may have such a
# suite too, and drops out for its signature.
own_sources() {
    local source
    has apt-get || return 0
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 2>/dev/null |
        awk -v suite="^(buster|bullseye|bookworm|trixie|forky|duke|sid|(old|un)*stable|testing)$1\$" \
            '$2 ~ suite && $3 == "main" && !seen[$1]++ { print $1 }' |
        while read -r source; do
            case $source in
            mirror+file:*) awk '/^[a-z]/ { print $1 }' "${source#*:}" ;;
            *) echo "$source" ;;
            esac
        done
}

use_own_proxy() {
    local scheme proxy
    has apt-config || return 0
    for scheme in http https; do
        proxy=$(apt-config dump --format '%v%n' "Acquire::$scheme::Proxy" | sed -n 1p)
        [[ -v ${scheme}_proxy || $proxy != *://* ]] || export "${scheme}_proxy=$proxy"
    done
}

# transfer URL FILE: returns $absent if the server answers that it has no such file.
transfer() {
    local code
    if [[ $1 == /* || $1 == file:* ]]; then
        [ -e "${1#file:}" ] || { echo "there is no such file" >&2 && return $absent; }
        cp -- "${1#file:}" "$2"
    elif has curl; then
        code=$(curl --silent --show-error --fail --location --globoff --netrc-optional --connect-timeout 20 \
            --speed-limit 1 --speed-time 60 --write-out '%{http_code}' --output "$2" --url "$1") && return
        [[ $code == 40[34] || $code == 410 ]] && return $absent || return 1
    else
        wget --no-verbose --tries=1 --timeout=60 --no-hsts --output-document="$2" -- "$1" && return
        grep -qE 'ERROR (40[34]|410)' "$work/why" && return $absent || return 1
    fi
}

# download ARCHIVE PATH FILE: as transfer, but it tries three times, and a failure sets $problem.
download() {
    local url=${address[$1]%/}/$2 status
    for _ in 1 2 3; do
        transfer "$url" "$3" 2>"$work/why" && break
        status=$?
        rm -f "$3"
        problem=$(shown "cannot download $url: $(tail -n 1 "$work/why" | grep . || echo "the transfer failed")")
        [ $status != $absent ] || break
    done
    [ -e "$3" ] || return "$status"
    [ -z "${OFFCHECK_SETUP_TO:-}" ] || install -D -m 644 "$3" "$OFFCHECK_SETUP_TO/$1/$2" || die "cannot keep $2"
}

# check_digest FILE SHA256 NAME
check_digest() {
    [ "$(sha256sum <"$1")" = "$2  -" ] || die "$3 does not have the SHA-256 digest that Debian signed"
}

# Splits InRelease into $work/release and $work/signatures, so that only the text that was verified is ever read.
split_signed() {
    awk '/^-----BEGIN PGP SIGNATURE-----$/ { exit }
         inside { sub(/^- /, ""); printf "%s%s", newline, $0; newline = "\n" }
         /^$/ { inside = 1 }' "$1" >"$work/release"
    sed -n '/^-----BEGIN PGP SIGNATURE-----$/,/^-----END/p' "$1" | sed -n '/^[A-Za-z0-9+\/][A-Za-z0-9+\/=]*$/p' |
        base64 -d >"$work/signatures" 2>/dev/null
}

# Prints the fingerprint of the key of $work/signature, if that is good.
signer() {
    local keyring
    keyring=$(realpath "$here/debian-keyring.gpg")
    if has gpgv; then
        gpgv --status-fd 1 --keyring "$keyring" "$work/signature" "$work/release" |
            awk '$2 == "VALIDSIG" && good { print $NF } $2 ~ /SIG$/ { good = $2 == "GOODSIG" }'
    else
        sqv --keyring "$keyring" "$work/signature" "$work/release"
    fi 2>/dev/null || true
}

# Debian also signs with keys that are older or newer than ours, and GnuPG 2.5 stops at the first of those. So each
# OpenPGP packet is verified alone. Its first byte says how its length is written.
signers() {
    local offset=0 form first second length
    while read -r form first second < <(slice "$work/signatures" $offset 3 | od -An -tu1) && [ -n "$second" ]; do
        case $form in
        136) length=$((2 + first)) ;;
        137) length=$((3 + first * 256 + second)) ;;
        194) length=$((first < 192 ? 2 + first : 3 + (first - 192) * 256 + second + 192)) ;;
        *) return 0 ;;
        esac
        slice "$work/signatures" $offset $length >"$work/signature"
        signer
        offset=$((offset + length))
    done
}

field() { sed -n "s/^$1: *//p" "$work/release"; }

# read_release ARCHIVE ADDRESS SUITE: verifies $work/release, or sets $problem.
read_release() {
    local signers name
    address[$1]=$2
    name=$(shown "${2%/}/dists/$3/InRelease")
    download "$1" "dists/$3/InRelease" "$work/InRelease" || return
    split_signed "$work/InRelease" && signers=$(signers) || signers=
    problem="$name has no good signature by one of Debian's keys: it was changed, or its key is unknown"
    grep -oE '^[0-9A-F]{40}' "$here/debian-fingerprints" | grep -xF -- "${signers:-none}" >/dev/null || return 1
    problem="$name is the index of $(field Codename), not of $3"
    [[ $(field Codename) == "$3" || $(field Suite) == "$3" ]]
}

# Sites freeze their mirrors, and a packed file is frozen too.
warn_if_expired() {
    local until
    until=$(field Valid-Until)
    [[ -z $until || -n ${OFFCHECK_SETUP_FROM:-} || $(date -d "$until" +%s) -gt $(date +%s) ]] ||
        echo "  the mirror's index of $1 expired on $until, so it may lack Debian's latest fixes" >&2
}

# By its digest if the mirror allows, as the file under the plain name changes while a mirror is updated.
fetch_index() {
    if [ "$(field Acquire-By-Hash)" != yes ] || ! download "$1" "${2%/*}/by-hash/SHA256/$3" "$work/$1.xz"; then
        download "$1" "$2" "$work/$1.xz" || die "$problem"
    fi
    check_digest "$work/$1.xz" "$3" "$(shown "${address[$1]%/}/$2")"
}

# read_index ARCHIVE SUITE: fetches the index that $work/release names, as $work/ARCHIVE.xz.
read_index() {
    local path=main/binary-amd64/Packages.xz digest size
    [ "$kind" != source ] || path=main/source/Sources.xz
    warn_if_expired "$2"
    read -r digest size < <(awk -v path=$path '/^[^ ]/ { list = $1 } list == "SHA256:" && $3 == path { print $1, $2 }' \
        "$work/release") || die "Debian $2 has no $path"
    if [ -n "${OFFCHECK_SETUP_FROM:-}" ]; then
        fetch_index "$1" "dists/$2/$path" "$digest"
    else
        with_progress "downloading the index of $2" "$size" "$work/$1.xz" fetch_index "$1" "dists/$2/$path" "$digest"
    fi
}

# Sets $is_own if the mirror is one of apt's.
find_main() {
    local mirror
    is_own=
    if [ -n "${OFFCHECK_SETUP_FROM:-}" ]; then
        read_release main "$OFFCHECK_SETUP_FROM/main" "$release" || die "the packed file is damaged: $problem"
        return
    fi
    use_own_proxy
    if [ -n "${OFFCHECK_MIRROR:-}" ]; then
        read_release main "$OFFCHECK_MIRROR" "$release" ||
            die "$problem"$'\n'"OFFCHECK_MIRROR must be the address of a Debian mirror: the folder that holds dists/ and pool/"
        return
    fi
    if [ -s "$remembered" ]; then
        ! read_release main "$(<"$remembered")" "$release" || return 0
        echo "offcheck setup: the mirror in $remembered does not work: $problem" >&2
    fi
    is_own=yes
    while read -r mirror; do
        ! read_release main "$mirror" "$release" || return 0
        echo "offcheck setup: skipping an apt source: $problem" >&2
    done < <(own_sources '')
    exit "$no_mirror"
}

# Some compilers, such as Debian 12's clang 22, are only in the security archive. Mirrors that have it keep it
# beside debian/. Returns 1 if there is none.
find_security() {
    local named=${OFFCHECK_SECURITY_MIRROR:-} status=0
    if [ -n "${OFFCHECK_SETUP_FROM:-}" ]; then
        named=$OFFCHECK_SETUP_FROM/security
        [ -e "$named" ] || return 1
    fi
    [[ -n $named || -z $is_own ]] || named=$(own_sources -security | sed -n 1p)
    [ "$named" != none ] || return 1
    read_release security "${named:-${address[main]%/}-security}" "$release-security" || status=$?
    [[ $status != "$absent" || -n $named ]] || return 1
    [ $status = 0 ] || die "$problem"$'\n'"Set OFFCHECK_SECURITY_MIRROR to the address of Debian's security archive, or to 'none' to do without it"
}

open_archives() {
    archives=(main)
    find_main
    read_index main "$release"
    if find_security; then
        archives+=(security)
        read_index security "$release-security"
    fi
}

# Writes $work/wanted, with a line for each file: package, version, archive, path, size and digest.
choose_packages() {
    local archive advice=
    [ ${#archives[@]} = 2 ] ||
        advice=". Some compilers are only in Debian's security archive, which was not found; set OFFCHECK_SECURITY_MIRROR to its address"
    for archive in "${archives[@]}"; do
        printf '\nOffcheck-Archive: %s\n\n' "$archive"
        xz -dc "$work/$archive.xz"
    done | awk -v kind="$kind" -v names="$*" -f "$here/resolve.awk" | sort >"$work/wanted" ||
        die "this cannot be set up: Debian $release does not offer all of its packages today$advice"
}

wanted_bytes() { awk '{ bytes += $5 } END { printf "%.0f\n", bytes }' "$work/wanted"; }

fetch_wanted() {
    local archive path digest
    while read -r _ _ archive path _ digest; do
        download "$archive" "$path" "$work/fetched/${path##*/}" || die "$problem"
        check_digest "$work/fetched/${path##*/}" "$digest" "$(shown "${address[$archive]%/}/$path")"
    done <"$work/wanted"
}

# Puts the wanted files into $work/fetched. All are checked before any is unpacked.
fetch_packages() {
    local verb=downloading count
    [ -z "${OFFCHECK_SETUP_FROM:-}" ] || verb=checking
    count=$(wc -l <"$work/wanted")
    mkdir "$work/fetched"
    with_progress "$verb $count package$([ "$count" = 1 ] || echo s)" "$(wanted_bytes)" "$work/fetched" fetch_wanted
}
