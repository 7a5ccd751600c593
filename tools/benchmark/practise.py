"""What `practice` gains in strength, and costs in likeness, after a default `train`.

    python3 tools/benchmark/practise.py $CORPUS --out DIR [the options of run.py]

The practised bots are left in DIR/practised, where the ladder against Frogbots takes them from.
One that is there already is kept, so that a run can be resumed.
"""

import json
import sys
from pathlib import Path

import tables
from cases import Case, read_cases
from people import judge
from run import Bench, open_bench, parse_options

HOURS = {"dm6": 700, "dm4": 300, "aerowalk": 400, "povdmm4": 60}
DUELS = 32


def practise(bench: Bench, case: Case, start: str) -> str:
    bot = Path(bench.folder, "practised", f"{case.name}.mime")
    if not bot.exists():
        print(f"{case.name}: practising", file=sys.stderr)
        bot.parent.mkdir(exist_ok=True)
        flags = ["--hours", HOURS[case.map], "--seed", bench.options.seed, "-o", bot]
        bench.run("practice", start, "--map", case.map_file, *flags)
    return str(bot)


def gain(bench: Bench, case: Case, bot: str, start: str) -> str:
    flags: list[object] = ["--map", case.map_file, "--powerups", "off", "--json"]
    flags += ["--mode", 4, "--minutes", 3] if case.rival else ["--mode", 3]
    flags += ["--matches", max(3, round(DUELS * bench.options.scale))]
    series = bench.run("match", bot, start, *flags, "--seed", bench.options.seed)
    return tables.estimate(0, "frag_difference")(json.loads(series))


def likeness(bench: Bench, case: Case, cases: list[Case], bots: dict[str, str]) -> str:
    auc = tables.classifier("auc")
    if not case.rival:
        return f"{auc(bench.measure(case, bots)['likeness'])} | -"
    rival = next(it.person for it in cases if it.name == case.rival)
    return " | ".join(auc(judge(bench, case, bots, it)) for it in (case.person, rival))


def main() -> None:
    options = parse_options()
    options.only = "likeness"
    if not {*options.map} <= {*HOURS}:
        sys.exit(f"choose among {', '.join(HOURS)}")
    cases = read_cases(options.corpus, "final", options.map or [*HOURS])
    with open_bench(options) as bench:
        starts = {it.name: bench.ready_bot(it) or bench.train(it) for it in cases}
        bots = {it.name: practise(bench, it, starts[it.name]) for it in cases}
        print("\n## Practice\n")
        print("| Bot | Hours | Frag difference | AUC, 5 s | Against the rival |")
        print("|---|--:|--:|--:|--:|")
        for case in cases:
            frags = gain(bench, case, bots[case.name], starts[case.name])
            aucs = likeness(bench, case, cases, bots)
            name = case.person or case.map
            print(f"| {name} | {HOURS[case.map]} | {frags} | {aucs} |", flush=True)


if __name__ == "__main__":
    main()
