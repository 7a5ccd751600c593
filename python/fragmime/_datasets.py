"""Recordings as arrays."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _native
from ._arguments import Path, Paths
from ._progress import Progress, watching
from ._spaces import DEATHMATCH, Spaces

Track: TypeAlias = tuple[
    tuple[str, int, str, int, str, str, bool], dict[str, NDArray[Any]]
]

EPISODE = np.dtype(
    [
        ("start", np.int64),
        ("stop", np.int64),
        ("file", object),
        ("level", np.int64),
        ("map", object),
        ("player", np.int64),
        ("name", object),
        ("team", object),
        ("is_bot", bool),
    ]
)
# Each takes some 20 MB for ten minutes of a duel.
DEMOS_AT_ONCE = min(os.cpu_count() or 1, 8)


class Samples:
    """Arrays with a row for each decision of each player."""

    def __init__(self, spaces: Spaces, tracks: Sequence[Track]) -> None:
        self.spaces = spaces
        self._loaded = _joined(spaces, tracks)

    @property
    def observations(self) -> NDArray[np.float32]:
        return self._loaded["observations"]

    @property
    def actions(self) -> NDArray[np.int64]:
        return self._loaded["actions"]

    @property
    def action_masks(self) -> NDArray[np.bool_]:
        """For each class of each head, whether it could be done."""
        return self._loaded["action_masks"]

    @property
    def rewards(self) -> NDArray[np.float32]:
        return self._loaded["rewards"]

    @property
    def terminations(self) -> NDArray[np.bool_]:
        """The last rows of episodes that end in a death or a knock-out."""
        return self._loaded["terminations"]

    @property
    def truncations(self) -> NDArray[np.bool_]:
        """The last rows of the other episodes."""
        return self._loaded["truncations"]

    @property
    def time_ms(self) -> NDArray[np.int64]:
        return self._loaded["time_ms"]

    @property
    def positions(self) -> NDArray[np.float32]:
        """x, y and z in the game's units."""
        return self._loaded["positions"]

    @property
    def episodes(self) -> NDArray[np.void]:
        """A record for each: its rows `start` to `stop`, and its `file`, `level`,
        `map`, `player`, `name`, `team` and `is_bot`."""
        return self._loaded["episodes"]

    @property
    def players(self) -> NDArray[np.object_]:
        """The name of each row's player."""
        episodes = self.episodes
        return np.repeat(episodes["name"], episodes["stop"] - episodes["start"])

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.spaces.feature_names

    def __len__(self) -> int:
        return len(self.time_ms)

    def __repr__(self) -> str:
        return f"<Samples: {len(self)} rows in {len(self.episodes)} episodes>"


class Dataset(Samples):
    """The play in some demos.

    Asking for one of its arrays reads all of them into memory. :meth:`stream` does not.
    """

    def __init__(self, native: _native.Samples, progress: Progress) -> None:
        self.spaces, self._native, self._progress = DEATHMATCH, native, progress
        self.files: tuple[str, ...] = tuple(native.files)
        """The demos that hold any of the play."""

    @cached_property
    def _loaded(self) -> dict[str, NDArray[Any]]:  # type: ignore[override]
        with watching(self._progress) as watcher:
            demos = self._native.read(list(range(len(self.files))), watcher)
        return _joined(self.spaces, [track for demo in demos for track in demo])

    def stream(
        self, *, shuffle: int | None = None, shard: tuple[int, int] = (0, 1)
    ) -> Iterator[Samples]:
        """The samples of one demo after another. Only a few are held at a time.

        `shuffle` is a seed for the order of the demos. With ``shard=(i, n)`` it gives
        the i-th of n parts, for one of several workers.
        """
        part, parts = shard
        check.whole("shard[0]", part, 0, check.whole("shard[1]", parts, 1) - 1)
        order = np.arange(len(self.files))
        if shuffle is not None:
            np.random.default_rng(shuffle).shuffle(order)
        demos = [int(demo) for demo in order[part::parts]]
        return (
            Samples(self.spaces, tracks)
            for at in range(0, len(demos), DEMOS_AT_ONCE)
            for tracks in self._native.read(demos[at : at + DEMOS_AT_ONCE], None)
        )

    def __iter__(self) -> Iterator[Samples]:
        return self.stream()

    def __repr__(self) -> str:
        return f"<Dataset of {len(self.files)} demos>"


def dataset(
    demos: Paths,
    map: Path | None = None,
    *,
    player: str | Iterable[str] | None = None,
    mode: int | Iterable[int] | None = None,
    team_size: int | str | None = None,
    budget: float | None = None,
    rewards: Mapping[str, float] | None = None,
    progress: Progress = None,
) -> Dataset:
    """The play in demos and folders of demos, in the spaces of the environments.

    It is chosen as by `train`, but with `player` nobody else's is taken, and there is
    no `budget` of minutes unless one is given. What is left out gets a warning.
    """
    choice = check.choice(demos, map, player, mode, team_size, budget)
    with watching(progress) as watcher:
        native = _native.Samples(choice, check.rewards(rewards), watcher)
    return Dataset(native, progress)


def _joined(spaces: Spaces, tracks: Sequence[Track]) -> dict[str, NDArray[Any]]:
    """Empties the tracks as it goes, so that no column but one is held twice."""
    episodes, rows = [], 0
    for who, columns in tracks:
        stops = np.flatnonzero(columns["terminations"] | columns["truncations"]) + 1
        bounds = rows + np.concatenate([[0], stops])
        episodes += [(start, stop, *who) for start, stop in pairwise(bounds)]
        rows += len(columns["time_ms"])
    layout: dict[str, tuple[type, tuple[int, ...]]] = {
        "observations": (np.float32, (len(spaces.feature_names),)),
        "actions": (np.int64, spaces.action_shape),
        "action_masks": (np.bool_, (sum(spaces.action_sizes),)),
        "rewards": (np.float32, ()),
        "terminations": (np.bool_, ()),
        "truncations": (np.bool_, ()),
        "time_ms": (np.int64, ()),
        "positions": (np.float32, (3,)),
    }
    joined: dict[str, NDArray[Any]] = {"episodes": np.array(episodes, EPISODE)}
    for name, (dtype, shape) in layout.items():
        parts = [np.empty(0, dtype), *(columns.pop(name) for _, columns in tracks)]
        joined[name] = np.concatenate(parts, dtype=dtype).reshape(rows, *shape)
    return joined
