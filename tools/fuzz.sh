#!/usr/bin/env bash
# Usage: tools/fuzz.sh [CPU_SECONDS [TARGET...]]
# Fuzzes each target in turn. With FRAGMIME_CORPUS set, real files are seeds too.
# Needs Linux and a C++ compiler. Seeds, logs and finds stay in target/fuzz, and the next run goes on from them.
# A find is a panic, 5 CPU-seconds on one input, 1 GiB in use or 4 GiB reserved; the exit code is then 1. To run one again:
#   FUZZ_TARGET=bsp target/debug/examples/fuzz-run target/fuzz/finds/FILE
set -euo pipefail

# Cargo calls this script in place of rustc for the workspace's own crates, so that only those
# are instrumented, and are kept apart from their ordinary builds.
if [[ ${1:-} == *rustc ]]; then
    exec "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=3,inline-8bit-counters,pc-table,trace-compares}
fi

cd "$(dirname "$0")/.."
work=target/fuzz
export FUZZ_CPU_SECONDS=${1:-120} FUZZ_FINDS=$work/finds RAYON_NUM_THREADS=1
targets=("${@:2}")

RUSTC_WORKSPACE_WRAPPER=$PWD/tools/fuzz.sh "${CARGO:-cargo}" build --quiet -p fragmime-fuzz --example fuzz-run --features libfuzzer
# The inputs that a run finds worth keeping stay beside the seeds, for the next run to go on from.
FUZZ_SEEDS=$work/inputs target/debug/examples/fuzz-run
((${#targets[@]})) || mapfile -t targets < <(ls "$work/inputs")
mkdir -p "$FUZZ_FINDS" "$work/logs"

# Memory that is reserved and never touched counts too.
ulimit -v $((4 << 20))
status=0
for target in "${targets[@]}"; do
    log=$work/logs/$target.log
    largest_seed=$(for seed in "$work/inputs/$target"/seed-*; do wc -c <"$seed"; done | sort -n | tail -n 1)
    FUZZ_TARGET=$target nice -n 15 target/debug/examples/fuzz-run "$work/inputs/$target" -mutate_depth=1 -max_len=$((largest_seed + 4096)) \
        -rss_limit_mb=1024 -timeout=120 -artifact_prefix="$FUZZ_FINDS/$target-" 2>"$log" && continue
    echo "$target: see $log and $FUZZ_FINDS" >&2
    status=1
done
exit $status
