"""What the jobs give back."""

import json
from dataclasses import dataclass, fields
from typing import Any

from . import _arguments as check
from . import _native
from ._arguments import Path


@dataclass(frozen=True)
class Score:
    """One player's totals. Weapons and items go by short names, such as rl and ra."""

    name: str
    frags: int
    kills: int
    deaths: int
    suicides: int
    shots: dict[str, int]
    hits: dict[str, int]
    pickups: dict[str, int]


class Match:
    """A match that has been played."""

    def __init__(self, native: _native.Match) -> None:
        self._native = native
        self.details: dict[str, Any] = json.loads(native.to_json())
        """What ``fragmime match --json`` prints."""
        self.scores = [
            Score(**{field.name: player[field.name] for field in fields(Score)})
            for player in self.details["players"]
        ]
        """In the order in which the bots were named."""

    def save(self, path: Path) -> None:
        """Writes a demo: ``.mvd`` for QuakeWorld and ``.dm2`` for Quake II."""
        self._native.save(check.path("path", path))

    def __repr__(self) -> str:
        return f"<Match: {', '.join(f'{it.name} {it.frags}' for it in self.scores)}>"


class Report:
    """A verdict on how much somebody plays like recorded players. It prints as text."""

    def __init__(self, report: tuple[str, str, str]) -> None:
        details, self._text, self._html = report
        self.details: dict[str, Any] = json.loads(details)
        """What the command prints with ``--json``."""

    def save(self, path: Path) -> None:
        """Writes a page that needs no other file."""
        _native.write_report(check.path("path", path), self._html)

    def __str__(self) -> str:
        return self._text


class Evaluation(Report):
    """How human a player in the arena is."""

    @property
    def auc(self) -> float | None:
        """How well a classifier tells 5 s of its play from people's: 0.5 is chance,
        and 1 is always. None if there is too little play."""
        classifier = self.details.get("classifier")
        return float(classifier["auc"]) if classifier else None

    @property
    def score(self) -> float:
        """People score about 1, and higher is less like them."""
        return float(self.details["score"])

    @property
    def still(self) -> float:
        """The share of 3 s windows in which the player went nowhere."""
        return float(self.details["still"])

    def __repr__(self) -> str:
        auc = "unknown" if self.auc is None else f"{self.auc:.2f}"
        return f"<Evaluation: AUC {auc}, score {self.score:.2f}>"


class Waypoints:
    """The places of a map and the ways between them, as in the JSON file."""

    def __init__(self, native: _native.Waypoints) -> None:
        self._native = native
        self.details: dict[str, Any] = json.loads(native.to_json())
        self.nodes: list[dict[str, Any]] = self.details["nodes"]
        self.edges: list[dict[str, Any]] = self.details["edges"]

    def save(
        self, path: Path, *, format: str | None = None, markers: int | None = None
    ) -> None:
        """Writes ``.json``, ``.svg``, ``.gltf``, KTX's ``.bot``, or a ``.nav`` whose
        `format` is kex-nav or jabot-nav, with at most `markers` nodes."""
        self._native.save(
            check.path("path", path),
            check.optional(check.text, "format", format),
            check.optional(check.whole, "markers", markers),
        )

    def __repr__(self) -> str:
        return f"<Waypoints: {len(self.nodes)} nodes, {len(self.edges)} edges>"
