"""What each layer gives, and what more demos and more practice give, on one map.

    python3 tools/benchmark/studies.py $CORPUS --map dm6 [the options of run.py]

The curves start from nothing, as the bundled bot has already seen most of the demos.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import tables
from cases import Case, read_cases
from run import Bench, open_bench, parse_options

LAYERS = ["strategy", "tactics", "reaction", "motion"]
# Maps whose training demos are added to the judged map's own, a group at a time.
MORE_DEMOS = [[], ["dm3"], ["aerowalk", "dm4"]]
HOURS = [0, 10, 30, 90]

Variants = Iterator[tuple[str, Path]]


def train(bench: Bench, case: Case, name: str, *flags: object) -> tuple[str, Path]:
    """The minutes of play that were used, and the bot."""
    bot = bench.folder / f"{name}.mime"
    flags += ("--map", case.map_file.parent, "--seed", bench.options.seed)
    summary = bench.run("train", *case.training, *flags, "--practice", 0, "-o", bot)
    return re.findall(r"Used (\d+)", summary)[0], bot


def ablations(bench: Bench, case: Case) -> Variants:
    yield "Nothing", train(bench, case, "whole")[1]
    for layer in LAYERS:
        yield layer, train(bench, case, f"without-{layer}", "--without", layer)[1]


def curves(bench: Bench, case: Case) -> Variants:
    for step, maps in enumerate(MORE_DEMOS):
        others = read_cases(bench.options.corpus, "final", maps) if maps else []
        demos = {demo for it in [case, *others] for demo in it.training}
        case = replace(case, training=sorted(demos))
        minutes, bot = train(bench, case, f"clone-{step}", "--base", "none")
        yield f"{minutes} minutes of demos", bot
    for before, hours in pairwise(HOURS):
        earlier, bot = bot, bench.folder / f"practised-{hours}.mime"
        flags = ["--map", case.map_file, "--hours", hours - before]
        bench.run("practice", earlier, *flags, "--seed", bench.options.seed, "-o", bot)
        yield f"and {hours} hours of practice", bot


def print_study(
    title: str, column: str, variants: Variants, bench: Bench, case: Case
) -> None:
    print(f"\n## {title}")
    print(f"\n| {column} | AUC, 5 s | Score | Frag difference |\n|---|--:|--:|--:|")
    for label, bot in variants:
        result = bench.measure(case, {case.name: str(bot)})
        likeness = result["likeness"]
        cells = [
            tables.classifier("auc")(likeness),
            tables.figure(likeness["score"], likeness["score_interval"]),
            tables.estimate(0, "frag_difference")(result["strength"]),
        ]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    options = parse_options()
    if len(options.map) != 1 or options.only or options.bot:
        sys.exit("name one --map, and neither --only nor --bot")
    part = "final" if options.final else "tuning"
    case = read_cases(options.corpus, part, options.map)[0]
    with open_bench(options) as bench:
        print_study("Ablation", "Without", ablations(bench, case), bench, case)
        print_study("Learning curves", "Learned from", curves(bench, case), bench, case)


if __name__ == "__main__":
    main()
