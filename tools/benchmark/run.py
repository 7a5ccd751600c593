"""The quick benchmark: how human and how strong the bots are, as Markdown on standard output.

    python3 tools/benchmark/run.py $CORPUS [--final] [--map MAP]... [--bot [NAME=]BOT]...

It needs Python 3.11, and uses nothing of fragmime but the program.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import tables
from cases import Case, read_cases
from tables import Json

ROOT = Path(__file__).resolve().parents[2]
# By the players in a match: the matches for likeness and for strength.
MATCHES = {2: (8, 24), 4: (6, 12), 8: (4, 6)}


@dataclass
class Bench:
    program: list[str]
    folder: Path
    options: argparse.Namespace

    def run(self, *words: object) -> str:
        line = [*self.program, *map(str, words)]
        done = subprocess.run(line, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{' '.join(line)}\n{done.stderr}")
        return done.stdout

    def ready_bot(self, case: Case) -> str | None:
        """The bot named for the case, else for its map, else for all."""
        named: dict[str, str] = {}
        for text in self.options.bot:
            name, _, bot = text.partition("=") if "=" in text else ("", "", text)
            named[name] = bot
        return named.get(case.name) or named.get(case.map) or named.get("")

    def train(self, case: Case) -> str:
        print(f"{case.name}: training", file=sys.stderr)
        bot = self.folder / f"{case.name}.mime"
        flags: list[object] = ["--player", case.person] if case.person else []
        flags += ["--config", self.options.config] if self.options.config else []
        flags += ["--map", case.map_file, "--seed", self.options.seed, "-o", bot]
        self.run("train", *case.training, *flags)
        return str(bot)

    def measure(self, case: Case, bots: dict[str, str]) -> Json:
        """Both are measured in matches like the first of the demos that are judged against."""
        print(f"{case.name}: playing", file=sys.stderr)
        levels = json.loads(self.run("inspect", case.reference[0], "--json"))["levels"]
        level = max(levels, key=lambda it: it["duration_s"])
        players, bot = len(level["players"]), bots[case.name]
        minutes = min(10, round((level["match_end_s"] - level["match_start_s"]) / 60))
        rules = ["--map", case.map_file, "--minutes", minutes, "--mode", level["mode"]]
        rules += [
            "--powerups",
            "on" if level["powerups"] else "off",
            "--seed",
            self.options.seed,
        ]
        rules += ["--json", *(["--teams"] if level["teams"] else [])]
        matches = [
            max(3, round(count * self.options.scale)) for count in MATCHES[players]
        ]
        result: Json = {"name": case.name, "players": players}

        if self.options.only != "strength":
            flags = [
                "--against",
                *case.reference,
                "--floor",
                *case.floor,
                "--players",
                players,
            ]
            flags += ["--matches", matches[0], "-o", self.folder / f"{case.name}.html"]
            if case.person and case.rival:
                flags += [
                    "--against-player",
                    case.person,
                    "--opponent",
                    bots[case.rival],
                ]
            result["likeness"] = json.loads(self.run("eval", bot, *flags, *rules))
        if self.options.only != "likeness":
            opponent = self.options.opponent.replace("{name}", case.name)
            lineup = [bot] * (players // 2) + [opponent] * (players // 2)
            series = self.run("match", *lineup, "--matches", matches[1], *rules)
            result["strength"] = json.loads(series)
        return result


@contextmanager
def open_bench(options: argparse.Namespace) -> Iterator[Bench]:
    manifest = str(ROOT / "Cargo.toml")
    cargo = ["cargo", "run", "-q", "--release", "--manifest-path", manifest, "--"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        yield Bench([options.program] if options.program else cargo, folder, options)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="How human and how strong the bots are."
    )
    add = parser.add_argument
    add("corpus", type=Path, help="the folder that holds quakeworld/")
    add(
        "--final",
        action="store_true",
        help="judge against the final demos, not the tuning ones",
    )
    add("--map", action="append", default=[], help="only this map; may be repeated")
    add(
        "--bot",
        action="append",
        default=[],
        metavar="[NAME=]BOT",
        help="a ready bot, for all maps or for one such as dm6 or povdmm4-Jean; others are trained",
    )
    add(
        "--opponent",
        default="scripted:baseline",
        metavar="BOT",
        help="for strength; {name} in it stands for the map (default: %(default)s)",
    )
    add("--only", choices=["likeness", "strength"], help="leave out the other")
    add("--scale", type=float, default=1.0, help="multiplies the numbers of matches")
    add("--config", metavar="FILE.toml", help="for training")
    add("--seed", type=int, default=0, help="for training and for the matches")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="keep the bots, the reports and results.json",
    )
    add(
        "--program",
        help="the fragmime to run (default: this checkout's, built for release)",
    )
    return parser.parse_args()


def main() -> None:
    options, start = parse_options(), time.monotonic()
    cases = read_cases(
        options.corpus, "final" if options.final else "tuning", options.map
    )
    names = {"", *(case.name for case in cases), *(case.map for case in cases)}
    for text in options.bot:
        if "=" in text and text.partition("=")[0] not in names:
            sys.exit(
                f"--bot {text}: this run has only {', '.join(it.name for it in cases)}"
            )
    with open_bench(options) as bench:
        bots = {case.name: bench.ready_bot(case) or bench.train(case) for case in cases}
        results = [bench.measure(case, bots) for case in cases]
        (bench.folder / "results.json").write_text(json.dumps(results))
    demos = "final" if options.final else "tuning"
    print(
        f"Against the {demos} demos, with seed {options.seed}. Brackets hold 95% intervals."
    )
    # Only the final demos' table has a title of the manual.
    title = "Likeness" if options.final else "Likeness to the tuning demos"
    tables.print_likeness([it for it in results if "likeness" in it], title)
    tables.print_team_play(
        [it for it in results if "likeness" in it and it["players"] > 2]
    )
    tables.print_strength([it for it in results if "strength" in it], options.opponent)
    print(f"took {time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
