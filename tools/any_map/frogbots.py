"""Two Frogbots duel on a real server, on waypoints that were exported from the map alone."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workshop import ARMOURS, WEAPONS, Workshop, header, named, row

MAPS = ["skull", "lqdm2", "dm6"]
MINUTES = 10
# A pickup's place may be the taker's.
REACH = 96


def duels(shop: Workshop) -> None:
    header(
        "Frogbots on exported waypoints",
        "Map",
        "Kills:",
        "Suicides:",
        "Weapons and armours taken:",
        "Never taken",
    )
    with ThreadPoolExecutor(len(MAPS)) as pool:
        for cells in pool.map(lambda it: duel(shop, *it), shop.maps(MAPS)):
            row(*cells)


def duel(shop: Workshop, name: str, file: Path) -> list[object]:
    graph, waypoints, demo = (
        shop.folder / f"{name}.{it}" for it in ("json", "bot", "mvd")
    )
    for output in graph, waypoints:
        shop.fragmime("waypoints", file, "-o", output)
    shop.example("frogbots", file, waypoints, demo, MINUTES)
    players = shop.json("inspect", demo)["levels"][0]["players"]
    kills, suicides = (sum(it[key] for it in players) for key in ("kills", "suicides"))
    pickups = [
        (it["item"], [float(it[axis]) for axis in "xyz"])
        for it in shop.rows(demo, "events")
        if it["kind"] == "pickup" and it["x"]
    ]
    items = [
        it["item"] for it in json.loads(graph.read_text())["nodes"] if "item" in it
    ]
    items = [it for it in items if it["name"] in WEAPONS | ARMOURS]
    missed = [
        named(it["name"], it["origin"])
        for it in items
        if not any(
            kind == it["name"] and math.dist(place, it["origin"]) < REACH
            for kind, place in pickups
        )
    ]
    taken = f"{len(items) - len(missed)} of {len(items)}"
    return [name, kills, suicides, taken, ", ".join(missed)]
