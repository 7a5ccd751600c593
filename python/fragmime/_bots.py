"""Whoever plays in the arena."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _native
from ._arguments import Path
from ._spaces import flat_actions

Policy: TypeAlias = Callable[[NDArray[np.float32]], ArrayLike]
"""Turns one observation into one action."""


class Factory:
    """Gives each player their policy, in the form that the native module calls."""

    def __init__(self, source: Callable[[Any], Any], makes_policies: bool) -> None:
        if not callable(source):
            raise check.mistyped("the factory", "callable", source)
        self.source, self.makes_policies = source, makes_policies

    def __call__(self, seed: int) -> Policy:
        policy = self.source(seed) if self.makes_policies else self.source
        return lambda observation: flat_actions(policy(observation))

    @property
    def name(self) -> str:
        name = getattr(self.source, "__name__", type(self.source).__name__)
        return "policy" if name == "<lambda>" else str(name)


class Bot:
    """A player: a ``.mime`` file, ``bundled:base``, ``scripted:NAME`` or a policy.

    Wherever a bot is wanted, its `source` does too. `skill`, from 0.1 to 10, is as on
    the command line, and a policy has none.
    """

    summary: str | None = None
    """What the training used and learned, if the bot comes from one."""

    def __init__(
        self, source: Path | Policy, *, name: str | None = None, skill: float = 1.0
    ) -> None:
        if isinstance(source, str | os.PathLike):
            self._load(check.path("a bot", source), name, skill)
        elif callable(source):
            self._load(Factory(source, makes_policies=False), name, skill)
        else:
            raise check.mistyped("a bot", "a path, a name or a callable", source)

    @classmethod
    def from_factory(
        cls, factory: Callable[[int], Policy], *, name: str | None = None
    ) -> Bot:
        """For a policy with a memory or with chance.

        `factory` is called with a seed for each player of each match.
        """
        return cls._of(Factory(factory, makes_policies=True), name, 1.0)

    @property
    def name(self) -> str:
        return self._native.name

    def save(self, path: Path) -> None:
        """Writes a learned bot as a ``.mime`` file."""
        self._native.save(check.path("path", path))

    @classmethod
    def _of(cls, source: _Source, name: str | None = None, skill: float = 1.0) -> Bot:
        bot = cls.__new__(cls)
        bot._load(source, name, skill)
        return bot

    def _load(self, source: _Source, name: str | None, skill: float) -> None:
        self._source, self._skill = source, check.number("skill", skill)
        match source:
            case str():
                native = _native.Bot.open(source)
            case bytes():
                native = _native.Bot.from_bytes(source)
            case Factory() if skill != 1:
                raise ValueError("a policy of your own has no skill to set")
            case Factory():
                native = _native.Bot.from_factory(source, source.name)
            case _:
                native = source
        name = native.name if name is None else check.text("name", name)
        self._native = native.changed(name, self._skill)

    def __reduce__(self) -> tuple[object, ...]:
        source = self._source
        if isinstance(source, _native.Bot):
            source = source.to_bytes()
        return Bot._of, (source, self.name, self._skill)

    def __deepcopy__(self, memo: object) -> Bot:
        return self

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


_Source: TypeAlias = str | bytes | Factory | _native.Bot
BotLike: TypeAlias = Bot | Path | Policy


def native_bot(bot: BotLike) -> _native.Bot:
    return (bot if isinstance(bot, Bot) else Bot(bot))._native


def native_bots(bots: object) -> list[_native.Bot]:
    """Takes one or many. A file that is named twice is read and prepared once."""
    listed = check.several(lambda _, bot: bot, "bots", bots)
    named = {it: native_bot(it) for it in listed if isinstance(it, str | os.PathLike)}
    return [
        named[it] if isinstance(it, str | os.PathLike) else native_bot(it)
        for it in listed
    ]
