"""Reads what `fragmime export` writes with DuckDB and Polars, and checks it against `inspect`.

pip install duckdb polars
python3 tools/check_export.py FRAGMIME DEMO...
"""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# Imported by name, so that checking this file's types needs neither installed.
duckdb: Any = importlib.import_module("duckdb")
polars: Any = importlib.import_module("polars")

Facts = set[tuple[object, ...]]

COUNTS = """
    SELECT file, level, player, kind, coalesce(item, weapon_shot, ''), count(*)
    FROM (SELECT *, CASE kind WHEN 'shot' THEN weapon END AS weapon_shot FROM events)
    WHERE in_match AND (kind IN ('death', 'pickup') OR weapon_shot IN ('rl', 'lg'))
    GROUP BY ALL
"""
PEOPLE = """
    SELECT DISTINCT file, level, game, coalesce(map, ''), player, coalesce(name, ''),
        coalesce(team, ''), is_bot
    FROM frames WHERE followed
"""


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def stated(lines: list[bytes]) -> tuple[Facts, Facts]:
    """What COUNTS and PEOPLE should give."""
    counts: Facts = set()
    people: Facts = set()
    for demo in map(json.loads, lines):
        for number, level in enumerate(demo["levels"]):
            where = (demo["file"], number)
            for index, it in enumerate(level["players"]):
                totals: list[tuple[object, ...]] = [("death", "", it["deaths"])]
                totals += [("pickup", *pair) for pair in it["pickups"].items()]
                totals += [("shot", w, it["shots"].get(w, 0)) for w in ("rl", "lg")]
                counts |= {(*where, index, *total) for total in totals if total[2]}
                if it["followed"]:
                    who = (index, it["name"], it["team"], it["is_bot"])
                    people.add((*where, demo["game"], level["map"], *who))
    return counts, people


def check(what: str, holds: bool) -> None:
    if not holds:
        raise SystemExit(f"wrong: {what}")
    print(f"right: {what}")


def compare_readers(stem: Path) -> None:
    parquet = polars.read_parquet(f"{stem}.parquet")
    csv = polars.read_csv(f"{stem}.csv", schema=parquet.schema)
    csv = csv.with_columns(polars.col(polars.String).str.strip_prefix("'"))
    what = f"{parquet.height} {stem.name}"
    check(f"Polars reads the same {what} from Parquet and CSV", parquet.equals(csv))
    parts = polars.scan_parquet(f"{stem}/*.parquet").select(polars.len()).collect()
    check(f"the folder has the {what}", parts.item() == parquet.height)
    sums = "SELECT count(*), sum(time_ms), count(weapon), count(name) FROM '{}.{}'"
    both = [duckdb.sql(sums.format(stem, it)).fetchall() for it in ("parquet", "csv")]
    check(f"DuckDB reads the {what} from both", both[0] == both[1])


def main() -> None:
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    program, *demos = sys.argv[1:]
    counts, people = stated(output(program, "inspect", "--json", *demos).splitlines())
    with tempfile.TemporaryDirectory() as scratch:
        for table in ("frames", "events"):
            stem = Path(scratch, table)
            for target in (f"{stem}.parquet", f"{stem}.csv", f"{stem}/"):
                output(program, "export", *demos, "--table", table, "-o", target)
            compare_readers(stem)
            duckdb.sql(f"CREATE VIEW {table} AS FROM '{stem}.parquet'")
        for what, facts, query in (
            ("totals", counts, COUNTS),
            ("players", people, PEOPLE),
        ):
            found = set(duckdb.sql(query).fetchall())
            check(f"{len(facts)} {what} are inspect's", bool(facts) and found == facts)


if __name__ == "__main__":
    main()
