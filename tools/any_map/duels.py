"""How bots play maps from the geometry, what they can reach, and what exploring costs."""

from pathlib import Path
from statistics import mean, median

from workshop import ARMOURS, WEAPONS, Workshop, header, row

QUAKEWORLD = ["ztndm3", "lqdm2", "lqdm11", "skull", "pkeg1", "cmt4", "cmt1b"]
QUAKEWORLD += ["dm1", "dm5", "e1m2", "e3m4"]
QUAKE2 = ["koldduel1", "q2rdm2", "spirit2dm9"]
QUAKE2_DUELS = ["q2demo-myr.dm2", "libq2-testduel.dm2"]
SEEDS = range(3)
TIMED = ["dm6", "e3m4"]
MAJOR = WEAPONS | ARMOURS | {"mega"}


def quakeworld(shop: Workshop) -> None:
    play(shop, "Unfamiliar maps", shop.bot, QUAKEWORLD)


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
    play(shop, "Quake II maps", bot, QUAKE2)


def play(shop: Workshop, title: str, bot: Path, maps: list[str]) -> None:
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
        row(name, f"{speed:.0f}", f"{still:.1f}", f"{stay:.0f}", kills, suicides)


def items(shop: Workshop) -> None:
    header("Items reached", "All:", "On foot:", "By a trick:", "Out of reach:")
    maps = [shop.json("inspect", file) for _, file in shop.maps(QUAKEWORLD + QUAKE2)]
    count = sum(it["items"].get(name, 0) for it in maps for name in MAJOR)
    tricks, lost = (
        sum(item["name"] in MAJOR for it in maps for item in it[key])
        for key in ("by_trick", "unreachable")
    )
    row(count, count - tricks - lost, tricks, lost)


def readiness(shop: Workshop) -> None:
    header("Getting a map ready", "Map", "CPU-seconds:", "Peak MB:")
    for name, file in shop.maps(TIMED):
        _, usage = shop.fragmime(
            "match", shop.bot, shop.bot, "--map", file, "--minutes=0.02"
        )
        seconds = usage.ru_utime + usage.ru_stime
        row(name, f"{seconds:.1f}", f"{usage.ru_maxrss * 1024 / 1e6:.0f}")
