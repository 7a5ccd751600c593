"""Measures how training's time, memory and bot grow with the number of demos.

    python3 tools/scale.py FRAGMIME DEMOS MAP [--times 1 10] [--arena]

DEMOS is a folder of .qwd files. Each further copy of one loses one more packet of its
opening, so that it is no duplicate but costs the same. With --arena, scripted players
play new matches instead. The score is against DEMOS. Needs Linux.
"""

import argparse
import gzip
import json
import os
import re
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

COMMAND, PACKET, SEQUENCES = 0, 1, 2
BODY_BYTES = {COMMAND: 36, SEQUENCES: 8}
# Play has begun by then, and the part that tells demos apart has not ended.
FIRST_LOST_PACKET = 700
ARENA_MATCHES, ARENA_MINUTES = 5, 5
DUEL_MINUTES, TICK_S = 4, 0.013


@dataclass
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float
    out: str


def run(*command: str | Path) -> Cost:
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        out = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    cpu_s = usage.ru_utime + usage.ru_stime
    return Cost(time.monotonic() - start, cpu_s, usage.ru_maxrss * 1024 / 1e6, out)


def packets(demo: bytes) -> Iterator[tuple[int, int]]:
    """Where each of the server's packets starts and ends."""
    at = 0
    while at + 9 <= len(demo):
        kind, length = struct.unpack_from("<Bi", demo, at + 4)
        end = at + 5 + BODY_BYTES.get(kind, 4 + length)
        if kind == PACKET:
            yield at, end
        at = end


def add_copy(source: Path, number: int, folder: Path) -> None:
    demo = source.read_bytes()
    if demo.startswith(b"\x1f\x8b"):
        demo = gzip.decompress(demo)
    lost = islice(packets(demo), FIRST_LOST_PACKET, FIRST_LOST_PACKET + 3 * number, 3)
    for start, end in reversed(list(lost)):
        demo = demo[:start] + demo[end:]
    (folder / f"{number:04}-{source.name.removesuffix('.gz')}").write_bytes(demo)


def add_matches(program: str, arena: str, number: int, folder: Path) -> None:
    for seed in range(number * ARENA_MATCHES, (number + 1) * ARENA_MATCHES):
        players = ("scripted:rocketeer", "scripted:zapper")
        flags = (f"--map={arena}", f"--minutes={ARENA_MINUTES}", f"--seed={seed}")
        run(program, "match", *players, *flags, "-o", folder / f"{seed:04}.mvd")


def tick_us(program: str, arena: str, bot: Path) -> float:
    """What a tick of a duel costs for each player, without the loading."""
    short, long = (
        run(program, "match", bot, bot, "--map", arena, f"--minutes={minutes}").cpu_s
        for minutes in (0.02, 0.02 + DUEL_MINUTES)
    )
    return (long - short) * 1e6 / (2 * DUEL_MINUTES * 60 / TICK_S)


def measure(program: str, arena: str, demos: Path, bot: Path, people: Path) -> str:
    trained = run(program, "train", demos, "--map", arena, "-o", bot)
    used = re.search(r"Used ([\d.]+) minutes", trained.out)
    if used is None or "repeats" in trained.out:
        raise SystemExit(f"the demos are not all distinct:\n{trained.out}")
    flags = (f"--map={arena}", "--matches=2", f"--minutes={DUEL_MINUTES}", "--json")
    verdict = json.loads(run(program, "eval", bot, "--against", people, *flags).out)
    return (
        f"{len(list(demos.iterdir()))} | {used[1]} | {trained.wall_s:.0f} "
        f"| {trained.cpu_s:.1f} | {trained.peak_mb:.0f} "
        f"| {bot.stat().st_size / 1e6:.1f} | {tick_us(program, arena, bot):.0f} "
        f"| {verdict['score']:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragmime")
    parser.add_argument("demos", type=Path)
    parser.add_argument("map")
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--arena", action="store_true")
    args = parser.parse_args()

    print(
        "| Times | Demos | Minutes used | Wall s | CPU s | Peak MB | Bot MB "
        "| µs a tick | Score |"
    )
    print("|--:" * 9 + "|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        demos, bot, made = Path(scratch, "demos"), Path(scratch, "bot.mime"), 0
        demos.mkdir()
        for times in sorted(args.times):
            for number in range(made, times):
                if args.arena:
                    add_matches(args.fragmime, args.map, number, demos)
                    continue
                for source in sorted(args.demos.glob("*.qwd*")):
                    add_copy(source, number, demos)
            made = times
            row = measure(args.fragmime, args.map, demos, bot, args.demos)
            print(f"| {times} | {row} |", flush=True)


if __name__ == "__main__":
    main()
