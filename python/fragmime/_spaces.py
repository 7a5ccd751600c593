"""What the numbers of observations, actions and rewards mean."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


class Feature(NamedTuple):
    """One or more columns of an observation."""

    name: str
    columns: slice
    description: str
    """Empty if that of the feature before it covers this one too."""


class Head(NamedTuple):
    """One choice of an action."""

    name: str
    description: str
    classes: tuple[str, ...]
    idle: int
    """The class that does nothing."""


class Counter(NamedTuple):
    """Something that a reward can pay for."""

    name: str
    description: str
    weight: float


@dataclass(frozen=True)
class Spaces:
    """The meaning of one game's observations, actions and rewards."""

    features: tuple[Feature, ...]
    limit: float
    """No number of an observation is larger, whatever its sign."""
    heads: tuple[Head, ...]
    counters: tuple[Counter, ...]
    step_s: float
    """The game time that a step takes."""

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        """One for each column, such as ``body.speed`` and ``rays.walls[2]``."""
        return tuple(
            name if columns.stop - columns.start == 1 else f"{name}[{at}]"
            for name, columns, _ in self.features
            for at in range(columns.stop - columns.start)
        )

    @property
    def action_sizes(self) -> tuple[int, ...]:
        """The number of classes of each head."""
        return tuple(len(head.classes) for head in self.heads)

    @property
    def action_shape(self) -> tuple[int, ...]:
        """That of one action. With one head it is a single number."""
        return (len(self.heads),) if len(self.heads) > 1 else ()

    def action(self, **choices: str | float) -> NDArray[np.int64]:
        """An action from the names of its classes, or for a turn from its degrees.

        Heads that are left out do nothing: ``action(keys="forward", yaw=-5)``.
        """
        heads = {head.name: head for head in self.heads}
        classes = {head.name: head.idle for head in self.heads}
        for name, choice in choices.items():
            if name not in heads:
                raise ValueError(f"there is no head {name!r}, only {', '.join(heads)}")
            classes[name] = _class_of(heads[name], choice)
        return np.array(list(classes.values()), np.int64).reshape(self.action_shape)


def _class_of(head: Head, choice: str | float) -> int:
    if choice in head.classes:
        return head.classes.index(choice)
    try:
        return int(np.abs(np.array(head.classes, float) - float(choice)).argmin())
    except ValueError:
        known = ", ".join(head.classes)
        raise ValueError(f"{head.name} cannot be {choice!r}, only {known}") from None


def flat_actions(actions: ArrayLike) -> NDArray[np.int64]:
    """As the native module takes them. It checks their number and range."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        found = type(actions).__name__ if array.dtype == object else array.dtype
        raise TypeError(f"an action must be whole numbers, not {found}")
    return np.ascontiguousarray(array, np.int64).ravel()


def _of(of_fight: bool) -> Spaces:
    features, limit, heads, counters, step_s = _native.spaces(of_fight)
    ends = accumulate(size for _, size, _ in features)
    return Spaces(
        tuple(
            Feature(name, slice(end - size, end), text)
            for (name, size, text), end in zip(features, ends)
        ),
        limit,
        tuple(
            Head(name, text, tuple(names), idle) for name, text, names, idle in heads
        ),
        tuple(Counter(name, text, round(it, 6)) for name, text, it in counters),
        step_s,
    )


DEATHMATCH = _of(False)
FIGHT = _of(True)
