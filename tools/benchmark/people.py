"""How near a copy of one person comes to matches of theirs that it has not seen.

    python3 tools/benchmark/people.py $CORPUS [the options of run.py]

`--bot NAME=FILE` takes a row's bot ready made, by the name of its file in `--out`.
"""

import json
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

import tables
from cases import Case, read_cases
from run import Bench, open_bench, parse_options
from tables import Json

MATCHES = 8
SHORT_S = 120
HABITS = {
    "accuracy.lg": ("Lightning hits, %", 100, 0),
    "accuracy.rl": ("Rocket hits, %", 100, 0),
    "shots.lg": ("Cells a minute", 1, 0),
    "shots.rl": ("Rockets a minute", 1, 1),
}


@dataclass
class Row:
    label: str
    case: Case
    # For `train`. Without any, the bundled bot plays.
    flags: list[object] = field(default_factory=list)


def beginning(bench: Bench, demo: Path) -> Path:
    """A copy that is cut off early in the match. A server demo's bytes come at an even rate."""
    level = json.loads(bench.run("inspect", demo, "--json"))["levels"][0]
    share = (level["match_start_s"] + SHORT_S) / level["duration_s"]
    cut, whole = bench.folder / demo.name, demo.read_bytes()
    cut.write_bytes(whole[: int(len(whole) * share)])
    return cut


def rows(bench: Bench) -> list[Row]:
    corpus = bench.options.corpus

    def row(label: str, case: Case, *flags: object) -> Row:
        maps = case.map_file.parent
        return Row(label, case, [*case.training, "--map", maps, *flags])

    def alone(map_name: str, person: str, *demos: str) -> Case:
        case = read_cases(corpus, "final", [map_name])[0]
        training = [corpus / "quakeworld/demos" / demo for demo in demos]
        return replace(case, name=person, person=person, training=training)

    found = []
    for case in read_cases(corpus, "final", ["povdmm4"]):
        found.append(row(f"{case.person}", case, "--player", case.person))
        demos = [beginning(bench, case.training[0])]
        short = replace(case, name=f"{case.name}-short", training=demos)
        label = f"{case.person}, from two minutes"
        found.append(row(label, short, "--player", case.person))
    reppie = alone("aerowalk", "reppie", "aerowalk/2on2_bga_vs_fs_aerowalk.mvd")
    slime = alone("dm4", "slime", "dm6/duel-slime.qwd.gz", "dm2/4on4-slime.qwd.gz")
    return [
        *found,
        row("reppie, from a 2on2", reppie, "--player", "reppie"),
        row("slime, from other maps", slime, "--player", "slime"),
        Row("The bundled bot in slime's place", replace(slime, name="base")),
    ]


def make_bot(bench: Bench, row: Row) -> str:
    if ready := bench.ready_bot(row.case):
        return ready
    if not row.flags:
        return "bundled:base"
    print(f"{row.label}: training", file=sys.stderr)
    bot = bench.folder / f"{row.case.name}.mime"
    bench.run("train", *row.flags, "--seed", bench.options.seed, "-o", bot)
    return str(bot)


def judge(bench: Bench, case: Case, bots: dict[str, str], person: str | None) -> Json:
    """In matches like the person's, against the rival's copy if there is one."""
    flags: list[object] = ["--against", *case.reference, "--against-player", person]
    flags += ["--map", case.map_file, "--powerups", "off", "--seed", bench.options.seed]
    flags += ["--matches", max(3, round(MATCHES * bench.options.scale)), "--json"]
    if case.rival:
        flags += ["--opponent", bots[case.rival], "--mode", 4, "--minutes", 3]
    else:
        flags += ["--mode", 3]
    verdict: Json = json.loads(bench.run("eval", bots[case.name], *flags))
    return verdict


def habit(verdict: Json, name: str, factor: int, decimals: int) -> str:
    found = next(it for it in verdict["habits"] if it["name"] == name)
    own = tables.figure(found["candidate"], None, factor, decimals)
    return f"{own} ({tables.figure(found['humans']['median'], None, factor, decimals)})"


def main() -> None:
    labels = " | ".join(label for label, *_ in HABITS.values())
    auc = tables.classifier("auc")
    with open_bench(parse_options()) as bench:
        every = rows(bench)
        people = {row.case.name: row.case.person for row in every}
        bots = {row.case.name: make_bot(bench, row) for row in every}
        print("\n## One person\n\nThe person's median is in parentheses.\n")
        print(
            f"| Copy | AUC against the person | Against the rival | Score | {labels} |"
        )
        print(f"|---|{'--:|' * (3 + len(HABITS))}")
        for row in every:
            case = row.case
            own = judge(bench, case, bots, case.person)
            rival = case.rival and auc(judge(bench, case, bots, people[case.rival]))
            cells = [auc(own), rival or "-", tables.figure(own["score"], None)]
            cells += [habit(own, name, *form) for name, (_, *form) in HABITS.items()]
            print(f"| {row.label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
