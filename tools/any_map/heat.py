"""Compares a survey's heat map of time with those of people that the bot never saw."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import correlation

from workshop import Workshop, header, row

MAPS = ["dm6", "dm4", "aerowalk"]
SPLIT = Path(__file__).parents[1] / "benchmark/split.toml"
SQUARE = 128
LONGEST_FRAME_MS = 300

Heat = dict[tuple[int, int], float]


def shares(points: Iterable[tuple[float, float, float]]) -> Heat:
    """Each point is x, y and a weight."""
    sums: Heat = defaultdict(float)
    for x, y, weight in points:
        sums[int(x // SQUARE), int(y // SQUARE)] += weight
    total = sum(sums.values())
    return {square: weight / total for square, weight in sums.items()}


def people(shop: Workshop, demo: Path) -> Iterator[tuple[float, float, float]]:
    for now, then in pairwise(shop.rows(demo, "frames")):
        ms = int(then["time_ms"]) - int(now["time_ms"])
        if now["followed"] == now["alive"] == "true" and 0 < ms <= LONGEST_FRAME_MS:
            yield float(now["x"]), float(now["y"]), ms


def likeness(one: Heat, other: Heat, floor: Heat) -> str:
    """The share of time that the two have in common, and their correlation over the floor."""
    common = sum(min(share, other.get(square, 0)) for square, share in one.items())
    ours, theirs = ([it.get(square, 0) for square in floor] for it in (one, other))
    return f"{100 * common:.0f}%, {correlation(ours, theirs):.2f}"


def compare(shop: Workshop) -> None:
    split = tomllib.loads(SPLIT.read_text())
    unseen = [shop.corpus / name for name in split["tuning"] + split["final"]]
    header(
        "Heat maps",
        "Map",
        "People's demo",
        "The survey:",
        "The other demo:",
        "An even spread:",
    )
    for name, file in shop.maps(MAPS):
        graph, page = (shop.folder / f"{name}.{it}" for it in ("json", "html"))
        shop.fragmime("waypoints", file, "-o", graph)
        floor = shares(
            (it["origin"][0], it["origin"][1], 1)
            for it in json.loads(graph.read_text())["nodes"]
        )
        survey = shop.json("survey", file, "--bot", shop.bot, "-o", page)
        bots = shares((x, y, share) for (x, y), share in survey["time"]["squares"])
        demos = {
            it: shares(people(shop, it)) for it in unseen if it.parent.name == name
        }
        for demo, own in demos.items():
            others = shares(
                it for other in demos if other != demo for it in people(shop, other)
            )
            row(
                name,
                demo.name.split(".")[0],
                *(likeness(it, own, floor) for it in (bots, others, floor)),
            )
