"""Whoever plays the 2D game."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TypeAlias

from . import _arguments as check
from . import _native
from ._arguments import Path
from ._bots import Factory, Policy

DEFENDER = "scripted:defender"


class Fighter:
    """A ``.mime`` file, a file of formulas, ``scripted:NAME`` or a policy.

    Wherever a fighter is wanted, its `source` does too.
    """

    def __init__(self, source: Path | Policy) -> None:
        if isinstance(source, str | os.PathLike):
            self._load(check.path("a fighter", source), "")
        elif callable(source):
            self._load(Factory(source, makes_policies=False), "")
        else:
            raise check.mistyped("a fighter", "a path, a name or a callable", source)

    @classmethod
    def from_factory(cls, factory: Callable[[int], Policy]) -> Fighter:
        """For a policy with a memory or with chance.

        `factory` is called with a seed for each match.
        """
        return cls._of(Factory(factory, makes_policies=True))

    @property
    def name(self) -> str:
        return self._native.name

    def explain(self) -> str:
        """What a learned fighter has learned."""
        return self._native.explanation()

    def save(self, path: Path) -> None:
        """Writes a learned fighter as a ``.mime`` file."""
        self._native.save(check.path("path", path))

    @classmethod
    def _of(cls, source: _Source, name: str = "") -> Fighter:
        fighter = cls.__new__(cls)
        fighter._load(source, name)
        return fighter

    def _load(self, source: _Source, name: str) -> None:
        self._source = source
        match source:
            case str():
                self._native = _native.Fighter.open(source)
            case bytes():
                self._native = _native.Fighter.from_bytes(source, name)
            case Factory():
                self._native = _native.Fighter.from_factory(source, source.name)
            case _:
                self._native = source

    def __reduce__(self) -> tuple[object, ...]:
        source = self._source
        if isinstance(source, _native.Fighter):
            source = source.to_bytes()
        return Fighter._of, (source, self.name)

    def __deepcopy__(self, memo: object) -> Fighter:
        return self

    def __repr__(self) -> str:
        return f"<Fighter {self.name}>"


_Source: TypeAlias = str | bytes | Factory | _native.Fighter
FighterLike: TypeAlias = Fighter | Path | Policy


def native_fighter(fighter: FighterLike) -> _native.Fighter:
    return (fighter if isinstance(fighter, Fighter) else Fighter(fighter))._native
