"""The results as Markdown, with a column for each case."""

import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

# The habits that are shown: the label, the factor and the decimals.
HABITS = {
    "accuracy.lg": ("Lightning hits, %", 100, 0),
    "accuracy.rl": ("Rocket hits, %", 100, 0),
    "shots.rl": ("Rockets a minute", 1, 1),
    "mouse_rest": ("Mouse at rest, %", 100, 0),
    "respawn.quick": ("Quick respawn, s", 1, 2),
    "heavy_in_hand": ("Heavy weapon in hand, %", 100, 0),
    "facing_wall": ("Facing a wall, %", 100, 1),
    "view_reversals": ("View reversals a second", 1, 2),
    "pace.faster": ("Faster than a run, %", 100, 0),
}
TEAM_HABITS = {
    "team.together": ("A teammate in sight, %", 100, 0),
    "team.distance": ("Distance to the nearest", 1, 0),
    "team.same_item": ("Going for the same item, %", 100, 1),
    "team.weapons_denied": ("Weapons denied a minute", 1, 2),
    "team.damage": ("Team damage, %", 100, 1),
    "team.kills": ("Team kills, %", 100, 1),
    "first.quad": ("First quad, s", 1, 1),
    "wait.quad": ("Quad lies for, s", 1, 1),
}


def figure(
    value: float | None, interval: Json | None, factor: int = 1, decimals: int = 2
) -> str:
    if value is None:
        return "-"
    text = f"{value * factor:.{decimals}f}"
    if interval and interval["low"] is not None:
        text += f" [{span(interval, factor, decimals, ', ')}]"
    return text


def span(
    ends: Json | None, factor: int = 1, decimals: int = 2, joint: str = " to "
) -> str:
    if not ends:
        return "-"
    return joint.join(f"{ends[end] * factor:.{decimals}f}" for end in ("low", "high"))


def print_table(
    results: list[Json], key: str, rows: dict[str, Callable[[Json], str]]
) -> None:
    names = [
        f"{it['name']}, {it['players'] // 2}on{it['players'] // 2}" for it in results
    ]
    print(f"\n| | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for label, cell in rows.items():
        print(f"| {label} | {' | '.join(cell(it[key]) for it in results)} |")


def classifier(name: str) -> Callable[[Json], str]:
    def cell(verdict: Json) -> str:
        found = verdict["classifier"] or {}
        return figure(found.get(name), found.get(f"{name}_interval"))

    return cell


def habit(
    name: str, factor: int, decimals: int, *, with_interval: bool = False
) -> Callable[[Json], str]:
    def cell(verdict: Json) -> str:
        found = next((it for it in verdict["habits"] if it["name"] == name), None)
        if not found:
            return "-"
        interval = found["candidate_interval"] if with_interval else None
        own = figure(found["candidate"], interval, factor, decimals)
        return f"{own} ({span(found['humans'], factor, decimals)})"

    return cell


def print_likeness(results: list[Json], title: str) -> None:
    if not results:
        return
    print(f"\n## {title}\n\nLower AUC and score are more human.", end=" ")
    print("People's range is in parentheses.")
    rows: dict[str, Callable[[Json], str]] = {
        "AUC, 5 s": classifier("auc"),
        "AUC, a minute": classifier("minute_auc"),
        "AUC of a person in its place": lambda it: span(
            (it["classifier"] or {}).get("people_auc")
        ),
        "Score": lambda it: figure(it["score"], it["score_interval"]),
        "Still, %": lambda it: figure(it["still"], it["still_interval"], 100, 1),
    }
    rows |= {label: habit(name, *form) for name, (label, *form) in HABITS.items()}
    print_table(results, "likeness", rows)
    for result in results:
        verdict = result["likeness"]
        tells = [
            tell["text"] for tell in (verdict["classifier"] or {}).get("tells", [])
        ]
        leaks = [f"**{text}**" for text in verdict["warnings"] if "trained on" in text]
        remarks = " ".join(leaks + tells) or "No tell."
        print(f"{result['name']}: {remarks}", file=sys.stderr)


def print_team_play(results: list[Json]) -> None:
    if not results:
        return
    print("\n## Team measures\n\nPeople's range is in parentheses.")
    rows = {
        label: habit(name, factor, decimals, with_interval=True)
        for name, (label, factor, decimals) in TEAM_HABITS.items()
    }
    print_table(results, "likeness", rows)


def estimate(side: int, name: str, factor: int = 1) -> Callable[[Json], str]:
    def cell(series: Json) -> str:
        found = series["sides"][side][name]
        return figure(found["value"], found, factor, 1)

    return cell


def record(series: Json) -> str:
    return "-".join(
        str(series["sides"][0][name]) for name in ("wins", "draws", "losses")
    )


def print_strength(results: list[Json], opponent: str) -> None:
    if not results:
        return
    print(f"\n## Strength\n\nAgainst {opponent}. Frags are a side's in a match.")
    rows: dict[str, Callable[[Json], str]] = {
        "Won-drawn-lost": record,
        "Wins, %": estimate(0, "win_share", 100),
        "Frags": estimate(0, "frags"),
        "The opponent's": estimate(1, "frags"),
        "Difference": estimate(0, "frag_difference"),
    }
    print_table(results, "strength", rows)
