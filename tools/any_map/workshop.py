"""Runs the programs, and prints tables."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from resource import struct_rusage
from typing import Any

Json = dict[str, Any]
WEAPONS = {"ssg", "ng", "sng", "gl", "rl", "lg", "sg", "mg", "cg", "hb", "rg", "bfg"}
ARMOURS = {"ga", "ya", "ra", "ja", "ca", "ba"}


def run(*words: object) -> tuple[str, struct_rusage]:
    """The output, and what it cost. A failure ends the measurement."""
    line = list(map(str, words))
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            line, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process:
            assert process.stdout is not None
            out = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(line)}\n{errors.read()}")
    return out, usage


@dataclass
class Workshop:
    corpus: Path
    built: Path
    folder: Path
    only: list[str]

    @property
    def bot(self) -> Path:
        """The bot that has forgotten the measured maps."""
        return self.folder / "stranger.mime"

    def maps(self, names: Iterable[str]) -> Iterator[tuple[str, Path]]:
        for name in names:
            if self.only and name not in self.only:
                continue
            files = sorted(self.corpus.glob(f"*/maps/{name}.bsp"))
            yield name, files[0] if files else sys.exit(f"the corpus lacks {name}.bsp")

    def fragmime(self, *words: object) -> tuple[str, struct_rusage]:
        return run(self.built / "fragmime", *words)

    def example(self, name: str, *words: object) -> None:
        run(self.built / "examples" / name, *words)

    def json(self, *words: object) -> Json:
        result: Json = json.loads(self.fragmime(*words, "--json")[0])
        return result

    def rows(self, demo: Path, table: str) -> Iterator[dict[str, str]]:
        """Those of the match."""
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "table.csv")
            self.fragmime("export", demo, "--table", table, "-o", path)
            with path.open(encoding="utf-8", newline="") as file:
                yield from (
                    it for it in csv.DictReader(file) if it["in_match"] == "true"
                )


def header(title: str, *columns: str) -> None:
    """A column whose name ends in a colon holds numbers."""
    print(f"\n## {title}\n")
    row(*(name.removesuffix(":") for name in columns))
    print("".join("|--:" if it.endswith(":") else "|---" for it in columns) + "|")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def named(name: str, origin: Iterable[float]) -> str:
    return f"{name} ({' '.join(f'{it:.0f}' for it in origin)})"
