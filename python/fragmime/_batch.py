"""Matches that are stepped together, which every form of environment wraps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _native
from ._arguments import Path
from ._bots import BotLike, native_bots
from ._fighters import DEFENDER, FighterLike, native_fighter
from ._jobs import ARENA, BASE
from ._spaces import DEATHMATCH, FIGHT, Spaces, flat_actions


class DeathmatchOptions(TypedDict, total=False):
    map: Path
    opponents: Iterable[BotLike] | None
    minutes: float
    game: str | None
    mode: int | None
    teams: bool
    powerups: bool | None
    rewards: Mapping[str, float] | None


class FightOptions(TypedDict, total=False):
    opponents: Iterable[FighterLike] | None
    seconds: float
    delay: int
    start: tuple[float, float]
    knockout: bool
    rewards: Mapping[str, float] | None


class Step(NamedTuple):
    """Each has a row for each player of each match."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float32]
    terminations: NDArray[np.bool_]
    truncations: NDArray[np.bool_]
    actions: NDArray[np.int64]
    """As they took effect."""
    counts: NDArray[np.float64]
    """By `Batch.counted`."""


class Batch:
    def __init__(
        self, native: _native.Batch, spaces: Spaces, matches: int, players: int
    ) -> None:
        self.native, self.spaces = native, spaces
        self.matches, self.players, self.rows = matches, players, matches * players
        self.counted = ("time_s", *(counter.name for counter in spaces.counters))
        self._actions_shape = (self.rows, *spaces.action_shape)

    def reset(self, seeds: Sequence[int]) -> Step:
        return self._shaped(self.native.reset([check.seed(it) for it in seeds]))

    def step(self, actions: ArrayLike) -> Step:
        """A match that is over begins anew instead."""
        return self._shaped(self.native.step(flat_actions(actions)))

    def info(self, step: Step, row: int) -> dict[str, Any]:
        counts = zip(self.counted, step.counts[row].tolist())
        return dict(counts, action=step.actions[row])

    def action_masks(self) -> NDArray[np.bool_]:
        return self.native.action_masks().reshape(self.rows, -1)

    def picture(self, match: int) -> NDArray[np.uint8]:
        height, width, pixels = self.native.picture(match)
        return pixels.reshape(height, width, 3)

    def save(self, match: int, path: Path) -> None:
        self.native.save(match, check.path("path", path))

    def _shaped(self, flat: _native.Step) -> Step:
        observations, rewards, terminations, truncations, actions, counts = flat
        return Step(
            observations.reshape(self.rows, -1),
            rewards,
            terminations,
            truncations,
            actions.reshape(self._actions_shape),
            counts.reshape(self.rows, -1),
        )


def deathmatch(
    matches: int,
    players: int,
    /,
    *,
    map: Path = ARENA,
    opponents: Iterable[BotLike] | None = None,
    minutes: float = 2,
    game: str | None = None,
    mode: int | None = None,
    teams: bool = False,
    powerups: bool | None = None,
    rewards: Mapping[str, float] | None = None,
) -> Batch:
    native = _native.Batch.deathmatch(
        matches,
        check.path("map", map),
        check.whole("players", players, 1),
        native_bots(BASE if opponents is None and players == 1 else opponents),
        check.match_options(minutes, game, mode, teams, powerups, 0),
        check.rewards(rewards),
    )
    return Batch(native, DEATHMATCH, matches, players)


def fight(
    matches: int,
    players: int,
    /,
    *,
    opponents: Iterable[FighterLike] | None = None,
    seconds: float = 20,
    delay: int = 0,
    start: tuple[float, float] = (-2, 2),
    knockout: bool = False,
    rewards: Mapping[str, float] | None = None,
) -> Batch:
    named = DEFENDER if opponents is None and players == 1 else opponents
    others = check.several(lambda _, it: native_fighter(it), "opponents", named)
    if (count := check.whole("players", players, 1) + len(others)) != 2:
        raise ValueError(f"a fight takes 2 players with the opponents, not {count}")
    native = _native.Batch.fight(
        matches,
        others[0] if others else None,
        check.fight_options(seconds, delay, start, knockout, 0),
        check.rewards(rewards),
    )
    return Batch(native, FIGHT, matches, players)
