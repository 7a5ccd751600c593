"""How bots play maps from the geometry, what they can reach, and what exploring costs."""

from pathlib import Path
from statistics import mean, median

from workshop import ARMOURS, WEAPONS, Workshop, header, marked, named, row

# Each map with the fewest kills that it should show.
QUAKEWORLD = {
    **dict.fromkeys(["ztndm3", "lqdm2", "lqdm11", "skull", "pkeg1", "cmt4"], 8),
    "cmt1b": 4,
    "dm1": 8,
    "dm5": 8,
    "e1m2": 4,
    "e3m4": 4,
}
QUAKE2 = dict.fromkeys(["koldduel1", "q2rdm2", "spirit2dm9"], 6)
QUAKE2_DUELS = ["q2demo-myr.dm2", "libq2-testduel.dm2"]
SEEDS = range(3)
MAX_STILL_PERCENT, MAX_STAY_S = 5, 45
READY_S, READY_MB = {"dm6": 2, "e3m4": 10}, 1000
MAJOR = WEAPONS | ARMOURS | {"mega"}


def quakeworld(shop: Workshop) -> None:
    play(shop, "QuakeWorld duels", shop.bot, QUAKEWORLD, 250)


def quake2(shop: Workshop) -> None:
    folder, bot = shop.corpus / "quake2", shop.folder / "quake2.mime"
    demos = [folder / "demos" / name for name in QUAKE2_DUELS]
    shop.fragmime(
        "train",
        *demos,
        "--map",
        folder / "maps",
        "--base",
        shop.bot,
        "--practice=0",
        "-o",
        bot,
    )
    play(shop, "Quake II duels", bot, QUAKE2, 220)


def play(
    shop: Workshop, title: str, bot: Path, maps: dict[str, int], min_speed: int
) -> None:
    header(
        title, "Map", "Speed:", "Still, %:", "Longest stay, s:", "Kills:", "Suicides:"
    )
    for name, file in shop.maps(maps):
        matches = []
        for seed in SEEDS:
            players = shop.json("match", bot, bot, "--map", file, "--seed", seed)[
                "players"
            ]
            matches.append(
                [
                    mean(it["mean_speed"] for it in players),
                    max(100 * it["still"] for it in players),
                    max(it["longest_stay_s"] for it in players),
                    sum(it["kills"] for it in players),
                    sum(it["suicides"] for it in players),
                ]
            )
        speed, still, stay, kills, suicides = map(median, zip(*matches, strict=True))
        row(
            name,
            marked(speed, speed >= min_speed),
            marked(still, still <= MAX_STILL_PERCENT, 1),
            marked(stay, stay <= MAX_STAY_S),
            marked(kills, kills >= maps[name]),
            suicides,
        )


def items(shop: Workshop) -> None:
    header(
        "Weapons, armours and megas",
        "Map",
        "All:",
        "On foot:",
        "By a trick:",
        "Out of reach",
    )
    for name, file in shop.maps([*QUAKEWORLD, *QUAKE2]):
        summary = shop.json("inspect", file)
        count = sum(count for item, count in summary["items"].items() if item in MAJOR)
        tricks, lost = (
            [it for it in summary[key] if it["name"] in MAJOR]
            for key in ("by_trick", "unreachable")
        )
        reasons = "; ".join(
            f"{named(it['name'], it['origin'])}: {it['reason']}" for it in lost
        )
        row(name, count, count - len(tricks) - len(lost), len(tricks), reasons)


def readiness(shop: Workshop) -> None:
    header("Getting a map ready", "Map", "CPU-seconds:", "Peak MB:")
    for name, file in shop.maps(READY_S):
        _, usage = shop.fragmime(
            "match", shop.bot, shop.bot, "--map", file, "--minutes=0.02"
        )
        seconds, megabytes = (
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss * 1024 / 1e6,
        )
        row(
            name,
            marked(seconds, seconds <= READY_S[name], 1),
            marked(megabytes, megabytes <= READY_MB),
        )
