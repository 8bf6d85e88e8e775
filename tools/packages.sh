#!/usr/bin/env bash
# Installs the Debian 12 packages that are missing.
# Usage: tools/packages.sh [--list] build|test|lint|fuzz...
set -euo pipefail

build_packages=(
    g++ gcc cmake ninja-build pkg-config
    libcli11-dev libepoxy-dev libfmt-dev libgdal-dev libglm-dev libimgui-dev
    libjpeg-dev libpng-dev libsdl2-dev libspdlog-dev libsqlite3-dev libssl-dev libstb-dev
    libx11-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
    libcurl4-openssl-dev libirrlicht-dev libseccomp-dev libtinygltf-dev
    libopenal-dev libvorbis-dev libfontconfig-dev libfreetype-dev
    # To run: the server, OpenGL with or without a display, and fonts.
    minetest libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libopengl0
    fontconfig fonts-croscore fonts-dejavu-core fonts-droid-fallback
)
test_packages=(
    desktop-file-utils dpkg-dev file man-db
    libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev luajit
    python3 python3-matplotlib python3-numpy python3-pil vorbis-tools xauth xclip xdotool xvfb
)
lint_packages=(clang-22 clang-format clang-tidy-22 flake8 lua-check mypy shellcheck)
fuzz_packages=(clang-22 libclang-rt-22-dev lld llvm)

fail() {
    echo "packages.sh: $1" >&2
    exit "${2:-1}"
}

is_debian_12() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release && command -v apt-get >/dev/null
}

# Prints those of the named packages that are not installed.
missing_from() {
    local installed package
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" \
        2>/dev/null || true)
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
    done
}

install_packages() {
    local as_root=()
    echo "Installing missing packages: $*"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo: as root, run apt-get install $*"
        echo "This uses sudo, for apt-get alone. Goanna is built and run as you."
        as_root=(sudo)
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -q --no-install-recommends -o DPkg::Lock::Timeout=120 "$@" ||
        fail "apt-get could not install $*"
}

usage="usage: tools/packages.sh [--list] build|test|lint|fuzz..."
wanted=()
only_list=false
for argument; do
    case $argument in
        --list) only_list=true ;;
        build) wanted+=("${build_packages[@]}") ;;
        test) wanted+=("${test_packages[@]}") ;;
        lint) wanted+=("${lint_packages[@]}") ;;
        fuzz) wanted+=("${fuzz_packages[@]}") ;;
        *) fail "$usage" 2 ;;
    esac
done
((${#wanted[@]} > 0)) || fail "$usage" 2

if $only_list; then
    printf '%s\n' "${wanted[@]}"
elif is_debian_12; then
    mapfile -t missing < <(missing_from "${wanted[@]}")
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}" >&2
else
    echo "This is not Debian 12, so nothing is installed for you." \
        "Goanna needs your system's equivalents of: ${wanted[*]}" | fold -s -w 100 >&2
fi
