"""Measures play, surveys and exports on maps without demos, and prints the docs' tables.

    python3 tools/any_map/measure.py $CORPUS [TABLE...] [--bot BOT.mime] [--out DIR]

It needs Python 3.11 and Linux, and for the Frogbots mvdsv and KTX.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import duels
import frogbots
import heat
from workshop import Workshop

ROOT = Path(__file__).resolve().parents[2]
TABLES = {
    "duels": duels.quakeworld,
    "quake2": duels.quake2,
    "items": duels.items,
    "ready": duels.readiness,
    "heat": heat.compare,
    "frogbots": frogbots.duels,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Play on maps without demos.")
    add = parser.add_argument
    add("corpus", type=Path, help="the folder that holds quakeworld/")
    add("tables", nargs="*", help=f"among {', '.join(TABLES)} (default: all)")
    add("--bot", type=Path, help="in place of the bundled bot")
    add("--map", action="append", default=[], help="only this map; may be repeated")
    add("--out", type=Path, metavar="DIR", help="keep the bots, demos and reports")
    add(
        "--built",
        type=Path,
        metavar="DIR",
        help="such as target/debug, to skip the build",
    )
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table {', '.join(unknown)}")
    if not options.built:
        targets = ["--bins", "--example=forget_maps", "--example=frogbots"]
        subprocess.run(
            ["cargo", "build", "-q", "--release", *targets], cwd=ROOT, check=True
        )
    with tempfile.TemporaryDirectory() as scratch:
        built, folder = (
            options.built or ROOT / "target/release",
            options.out or Path(scratch),
        )
        folder.mkdir(parents=True, exist_ok=True)
        shop = Workshop(options.corpus, built, folder, options.map)
        source = ["--bot", options.bot] if options.bot else []
        shop.example("forget_maps", *source, shop.bot, *duels.QUAKEWORLD, *heat.MAPS)
        for name in options.tables or TABLES:
            TABLES[name](shop)


if __name__ == "__main__":
    main()
