#!/usr/bin/env bash
# Measures fragmime and its peers in one run, and prints the speed table of docs/results.md.
#
# Usage: tools/speed.sh CORPUS [ROW...]
#   PYTHON    a Python that has faiss-cpu and torch; by default they are installed under target/,
#             where PyPI's torch brings gigabytes of CUDA
#   FRAGMIME  the program that trains; by default a release build
set -euo pipefail

if [[ ! -d ${1:-} ]]; then
    echo "usage: $0 CORPUS [ROW...], where CORPUS is the folder of real demos and maps" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}

if [[ -z ${PYTHON:-} ]]; then
    PYTHON=$target/peers/bin/python
    [[ -x $target/peers/bin/pip ]] || python3 -m venv "$target/peers"
    "$PYTHON" -m pip install --quiet --disable-pip-version-check faiss-cpu torch >&2
fi

packages=(--package fragmime-bench --example speed --features fragmime-bench/quakeworld)
if [[ -z ${FRAGMIME:-} ]]; then
    FRAGMIME=$target/release/fragmime
    packages+=(--package fragmime --bin fragmime)
fi
cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$target" "${packages[@]}"

exec "$target/release/examples/speed" --python "$PYTHON" --fragmime "$FRAGMIME" "$@"
