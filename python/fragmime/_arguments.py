"""Checks that name the argument at fault, before it reaches the native module."""

import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from . import _native

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]

T = TypeVar("T")


def mistyped(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise mistyped(name, "a path or a name", value)
    return os.path.expanduser(os.fsdecode(value))


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise mistyped(name, "a string", value)
    return value


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise mistyped(name, "True or False", value)
    return bool(value)


def number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise mistyped(name, "a number", value)
    return float(value)


def whole(name: str, value: object, least: int = 0, most: int = 2**31 - 1) -> int:
    if not isinstance(value, numbers.Integral):
        raise mistyped(name, "a whole number", value)
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    if int(value) > most:
        raise ValueError(f"{name} must be at most {most}, not {value}")
    return int(value)


def byte(name: str, value: object) -> int:
    return whole(name, value, 0, 255)


def seed(value: object) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def optional(check: Callable[[str, Any], T], name: str, value: object) -> T | None:
    return None if value is None else check(name, value)


def several(check: Callable[[str, Any], T], name: str, value: object) -> list[T]:
    """Takes None, one value or many."""
    is_one = isinstance(value, str | bytes) or callable(value)
    if isinstance(value, Iterable) and not is_one:
        return [check(name, each) for each in value]
    return [] if value is None else [check(name, value)]


def paths(name: str, value: object) -> list[str]:
    if found := several(path, name, value):
        return found
    raise ValueError(f"{name} is empty; name at least one file or folder")


def rewards(value: object) -> list[tuple[str, float]] | None:
    if value is None:
        return None
    if not isinstance(value, Mapping):
        raise mistyped("rewards", "a dict of weights", value)
    return [
        (text("a key of rewards", key), number(f"rewards[{key!r}]", weight))
        for key, weight in value.items()
    ]


def match_options(
    minutes: float,
    game: str | None,
    mode: int | None,
    teams: bool,
    powerups: bool | None,
    match_seed: int,
) -> _native.MatchOptions:
    return _native.MatchOptions(
        number("minutes", minutes),
        optional(text, "game", game),
        optional(byte, "mode", mode),
        flag("teams", teams),
        optional(flag, "powerups", powerups),
        seed(match_seed),
    )


def fight_options(
    seconds: float | None,
    delay: int,
    start: tuple[float, float],
    knockout: bool,
    match_seed: int,
) -> _native.FightOptions:
    places = several(number, "start", start)
    if len(places) != 2:
        raise ValueError("start must be two places, one for each fighter")
    return _native.FightOptions(
        optional(number, "seconds", seconds),
        whole("delay", delay, 0, 600),
        places,
        flag("knockout", knockout),
        seed(match_seed),
    )


def choice(
    demos: Paths,
    map: Path | None,
    player: str | Iterable[str] | None,
    mode: int | Iterable[int] | None,
    team_size: int | str | None,
    budget: float | None,
) -> _native.Choice:
    if team_size == "ffa":
        size: int | None = 0
    else:
        size = None if team_size is None else whole("team_size", team_size, 1, 255)
    if budget is not None and not number("budget", budget) > 0:
        raise ValueError(f"budget must be above 0 minutes, not {budget}")
    return _native.Choice(
        paths("demos", demos),
        optional(path, "map", map),
        several(text, "player", player),
        several(byte, "mode", mode),
        size,
        budget,
    )
