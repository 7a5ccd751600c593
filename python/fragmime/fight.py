"""The 2D fighting game. Its environment is ``fragmime/Fight-v0``.

Matches are ``.fight`` files, FG's logs and tables, FightingICE replays, folders of
them, or those of a scripted teacher, such as ``bundled:rusher``.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from . import _arguments as check
from . import _batch, _native
from ._arguments import Path, Paths
from ._datasets import Samples
from ._fighters import DEFENDER, Fighter, FighterLike, native_fighter
from ._progress import Progress, watching
from ._results import Report
from ._spaces import FIGHT as spaces

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .parallel import ParallelEnv

__all__ = [
    "Fighter",
    "Match",
    "Report",
    "Score",
    "dataset",
    "evaluate",
    "match",
    "parallel_env",
    "spaces",
    "train",
]


class Score(NamedTuple):
    name: str
    wins: int
    """1 if it ended the match with more health."""
    hits: int
    damage: float
    actions: int


class Match:
    """A match that has been played."""

    def __init__(self, native: _native.Fight) -> None:
        self._native = native
        self.scores = [Score(*score) for score in native.scores()]

    def save(self, path: Path) -> None:
        """Writes a ``.fight`` file."""
        self._native.save(check.path("path", path))

    def __repr__(self) -> str:
        return f"<Match: {', '.join(f'{it.name} {it.damage}' for it in self.scores)}>"


def dataset(
    matches: Paths,
    *,
    player: str | None = None,
    delay: int = 0,
    rewards: Mapping[str, float] | None = None,
) -> Samples:
    """An episode for each match of `player`, or of each match's first player.

    The opponent is seen `delay` frames late.
    """
    tracks = _native.fight_tracks(
        check.paths("matches", matches),
        check.optional(check.text, "player", player),
        check.whole("delay", delay, 0, 600),
        check.rewards(rewards),
    )
    return Samples(spaces, tracks)


def train(
    matches: Paths,
    *,
    learner: str | None = None,
    player: str | None = None,
    seed: int = 0,
) -> Fighter:
    """Learns a fighter, as ``fragmime fight train`` does."""
    native = _native.Fighter.train(
        check.paths("matches", matches),
        check.optional(check.text, "learner", learner),
        check.optional(check.text, "player", player),
        check.seed(seed),
    )
    return Fighter._of(native)


def match(
    fighters: Iterable[FighterLike],
    *,
    seconds: float = 20,
    delay: int = 0,
    start: tuple[float, float] = (-2, 2),
    knockout: bool = False,
    seed: int = 0,
) -> Match:
    """Plays two fighters or policies against each other."""
    both = check.several(lambda _, it: native_fighter(it), "fighters", fighters)
    if len(both) != 2:
        raise ValueError(f"a match takes 2 fighters, not {len(both)}")
    options = check.fight_options(seconds, delay, start, knockout, seed)
    return Match(_native.fight_match(both[0], both[1], options))


def evaluate(
    fighter: FighterLike,
    against: Paths,
    *,
    player: str | None = None,
    matches: int = 20,
    opponent: FighterLike = DEFENDER,
    seconds: float | None = None,
    delay: int = 0,
    start: tuple[float, float] = (-2, 2),
    knockout: bool = False,
    seed: int = 0,
    progress: Progress = None,
) -> Report:
    """Measures how much a fighter or a policy resembles the players in `against`."""
    with watching(progress) as watcher:
        report = _native.fight_evaluate(
            native_fighter(fighter),
            check.paths("against", against),
            check.optional(check.text, "player", player),
            check.whole("matches", matches, 1),
            native_fighter(opponent),
            check.fight_options(seconds, delay, start, knockout, seed),
            watcher,
        )
    return Report(report)


def parallel_env(
    *,
    players: int = 2,
    render_mode: str | None = None,
    **options: Unpack[_batch.FightOptions],
) -> ParallelEnv:
    """A PettingZoo environment in which you drive both fighters."""
    from .parallel import ParallelEnv

    batch = _batch.fight(1, players, **options)
    return ParallelEnv("fragmime_fight_v0", batch, render_mode)
