#!/usr/bin/env bash
# Installs the committed code from its git URL and from its packages, and runs the quickstart outside the checkout.
#
# tools/check_install.sh [git|packages|both] [FLAGS FOR CARGO INSTALL]...
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
way=${1:-both}
flags=("${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

try_program() {
    mkdir "$1/desk"
    (cd "$1/desk" && ../bin/fragmime quickstart && test -s quickstart/match.mvd)
}

if [[ $way != packages ]]; then
    (cd "$work" && cargo install --git "file://$root" --root "$work/git" "${flags[@]}")
    try_program "$work/git"
fi

if [[ $way != git ]]; then
    rm -f "$CARGO_TARGET_DIR"/package/*.crate
    (cd "$root" && cargo package --workspace --exclude fragmime-bench --exclude fragmime-fuzz --exclude fragmime-python --exclude fragmime-testkit --no-verify --locked)
    # The internal crates stand in for those of a registry.
    patches=()
    for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
        tar -xzf "$crate" -C "$work"
        folder=$(basename "$crate" .crate)
        if [[ ${folder%-*} == fragmime ]]; then
            program=$work/$folder
        else
            patches+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'")
        fi
    done
    (cd "$work" && cargo install --path "$program" --root "$work/packages" "${patches[@]}" "${flags[@]}")
    try_program "$work/packages"
fi
