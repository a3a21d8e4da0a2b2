# What the scripts in this folder share. They set $root, and then source this file.
# shellcheck shell=bash disable=SC2154

build=${CLEAVE_BUILD_DIR:-$root/build}

# Installs what is missing from the named groups of build-aux/packages.
install_packages() {
    local group package wanted=() missing=() sudo=()
    while read -r group package; do
        [[ -n $group && " $* " == *" $group "* ]] && wanted+=("$package")
    done <"$root/build-aux/packages"

    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        [[ -e $build/build.ninja ]] ||
            echo "This is not Debian. Cleave needs your system's packages for: ${wanted[*]}" >&2
        return 0
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing these packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        sudo=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${sudo[@]}" apt-get update || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# Sets the build folder up, with any Meson options, unless that has been done.
configure() {
    [[ -e $build/build.ninja ]] || meson setup "$build" "$root" "$@"
}
