"""The commands as functions. Their arguments are the flags of the same names."""

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _arguments as check
from . import _native
from ._arguments import Path, Paths
from ._bots import Bot, BotLike, native_bot, native_bots
from ._progress import Progress, watching
from ._results import Evaluation, Match, Waypoints

BASE = "bundled:base"
ARENA = "kiln"


def train(
    demos: Paths,
    map: Path | None = None,
    *,
    player: str | Iterable[str] | None = None,
    mode: int | Iterable[int] | None = None,
    team_size: int | str | None = None,
    budget: float | None = None,
    base: Bot | Path | None = BASE,
    practice: float | None = None,
    without: str | Iterable[str] = (),
    config: Path | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Bot:
    """Learns a bot from demos, and then lets it `practice` for so many hours."""
    with watching(progress) as watcher:
        native, summary = _native.train(
            check.choice(demos, map, player, mode, team_size, budget),
            None if base is None else native_bot(base),
            check.optional(check.number, "practice", practice),
            check.several(check.text, "without", without),
            check.optional(check.path, "config", config),
            check.seed(seed),
            watcher,
        )
    bot = Bot._of(native)
    bot.summary = summary
    return bot


def practice(
    bot: Bot | Path,
    map: Paths | None = None,
    *,
    hours: float | None = None,
    config: Path | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Bot:
    """The same bot after `hours` of self-play, by default 300, on one map or many."""
    with watching(progress) as watcher:
        native = _native.practice(
            native_bot(bot),
            check.several(check.path, "map", map),
            check.optional(check.number, "hours", hours),
            check.optional(check.path, "config", config),
            check.seed(seed),
            watcher,
        )
    return Bot._of(native)


def match(
    bots: Iterable[BotLike],
    map: Path = ARENA,
    *,
    minutes: float = 10,
    game: str | None = None,
    mode: int | None = None,
    teams: bool = False,
    powerups: bool | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Match:
    """Plays 2 to 16 bots or policies against each other."""
    options = check.match_options(minutes, game, mode, teams, powerups, seed)
    with watching(progress) as watcher:
        arena = check.path("map", map)
        return Match(_native.play(native_bots(bots), arena, options, watcher))


def series(
    bots: Iterable[BotLike],
    map: Path = ARENA,
    *,
    matches: int = 10,
    minutes: float = 10,
    game: str | None = None,
    mode: int | None = None,
    teams: bool = False,
    powerups: bool | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> dict[str, Any]:
    """Plays many matches, and gives what ``fragmime match --matches --json`` prints."""
    with watching(progress) as watcher:
        played = _native.series(
            native_bots(bots),
            check.path("map", map),
            check.match_options(minutes, game, mode, teams, powerups, seed),
            check.whole("matches", matches),
            watcher,
        )
    return dict(json.loads(played))


def evaluate(
    candidate: BotLike | Paths,
    against: Paths,
    map: Path | None = None,
    *,
    floor: Paths = (),
    player: str | None = None,
    against_player: str | None = None,
    matches: int = 3,
    players: int = 2,
    opponent: BotLike | None = None,
    minutes: float = 10,
    mode: int | None = None,
    teams: bool = False,
    powerups: bool | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Evaluation:
    """Measures how much a bot, a policy or demos resemble the people in `against`."""
    with watching(progress) as watcher:
        report = _native.evaluate(
            _subject(candidate),
            check.paths("against", against),
            check.several(check.path, "floor", floor),
            check.optional(check.path, "map", map),
            check.optional(check.text, "player", player),
            check.optional(check.text, "against_player", against_player),
            check.whole("matches", matches),
            check.whole("players", players),
            None if opponent is None else native_bot(opponent),
            check.match_options(minutes, None, mode, teams, powerups, seed),
            watcher,
        )
    return Evaluation(report)


def waypoints(
    source: Bot | Paths = BASE,
    map: Path | None = None,
    *,
    player: str | Iterable[str] | None = None,
    mode: int | Iterable[int] | None = None,
    team_size: int | str | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Waypoints:
    """A bot's graph of a map, that which demos teach, or a map's from its geometry."""
    subject = _subject(source)
    if isinstance(subject, _native.Bot):
        arena = check.optional(check.path, "map", map)
        return Waypoints(_native.Waypoints.of_bot(subject, arena))
    if len(subject) == 1 and _native.names_a_map(subject[0]):
        return Waypoints(_native.Waypoints.of_map(subject[0]))
    choice = check.choice(subject, map, player, mode, team_size, None)
    with watching(progress) as watcher:
        return Waypoints(_native.demo_waypoints(choice, check.seed(seed), watcher))


def view(
    *shown: BotLike,
    map: Path | None = None,
    opponents: Iterable[BotLike] = (),
    minutes: float = 10,
    game: str | None = None,
    mode: int | None = None,
    teams: bool = False,
    powerups: bool | None = None,
    seed: int = 0,
    port: int | None = None,
    open: bool = True,
) -> None:
    """Shows a bot, a policy, a demo or a map in the browser, or two side by side.

    It serves the page until Ctrl-C, which raises KeyboardInterrupt as ever.
    """
    if len(shown) not in (1, 2):
        raise ValueError(f"view shows one or two bots or demos, not {len(shown)}")
    _native.view(
        [_subject(it) for it in shown],
        native_bots(opponents),
        check.optional(check.path, "map", map),
        check.match_options(minutes, game, mode, teams, powerups, seed),
        None if port is None else check.whole("port", port, 0, 65535),
        check.flag("open", open),
    )


def connect(
    address: str,
    bot: BotLike,
    map: Path,
    *,
    name: str | None = None,
    team: str = "mime",
    password: str | None = None,
    commands: str | Iterable[str] = (),
    matches: int | None = None,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """Plays on a QuakeWorld server until Ctrl-C, or for so many `matches`.

    `map` is the server's ``.bsp`` file or a folder that holds it. It gives each
    match's result as ``fragmime connect --json`` prints it.
    """
    results = _native.connect(
        check.text("address", address),
        native_bot(bot),
        check.path("map", map),
        check.optional(check.text, "name", name),
        check.text("team", team),
        check.optional(check.text, "password", password),
        check.several(check.text, "commands", commands),
        None if matches is None else check.whole("matches", matches, 1),
        check.seed(seed),
    )
    return [
        {"map": level, "players": [{"name": who, "frags": it} for who, it in frags]}
        for level, frags in results
    ]


def _subject(given: BotLike | Paths) -> _native.Bot | list[str]:
    """A bot, or the paths of demos."""
    if isinstance(given, str | os.PathLike):
        path = check.path("a path", given)
        return native_bot(path) if _native.names_a_bot(path) else [path]
    if isinstance(given, Bot) or callable(given):
        return native_bot(given)
    return check.paths("demos", given)
