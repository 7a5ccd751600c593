from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Watcher: TypeAlias = Callable[[float, str], object] | None
_Rewards: TypeAlias = list[tuple[str, float]] | None
_Report: TypeAlias = tuple[str, str, str]
_Who: TypeAlias = tuple[str, int, str, int, str, str, bool]
_Track: TypeAlias = tuple[_Who, dict[str, NDArray[Any]]]
_Factory: TypeAlias = Callable[[int], object]
_Subject: TypeAlias = Bot | list[str]
Step: TypeAlias = tuple[
    NDArray[np.float32],
    NDArray[np.float32],
    NDArray[np.bool_],
    NDArray[np.bool_],
    NDArray[np.int64],
    NDArray[np.float64],
]

VERSION: str

@final
class MatchOptions:
    def __new__(
        cls,
        minutes: float,
        game: str | None,
        mode: int | None,
        teams: bool,
        powerups: bool | None,
        seed: int,
    ) -> MatchOptions: ...

@final
class FightOptions:
    def __new__(
        cls,
        seconds: float | None,
        delay: int,
        start: Sequence[float],
        knockout: bool,
        seed: int,
    ) -> FightOptions: ...

@final
class Choice:
    def __new__(
        cls,
        demos: list[str],
        map: str | None,
        players: list[str],
        modes: list[int],
        team_size: int | None,
        budget: float | None,
    ) -> Choice: ...

@final
class Bot:
    @staticmethod
    def open(source: str) -> Bot: ...
    @staticmethod
    def from_bytes(data: bytes) -> Bot: ...
    @staticmethod
    def from_factory(factory: _Factory, name: str) -> Bot: ...
    @property
    def name(self) -> str: ...
    def changed(self, name: str, skill: float) -> Bot: ...
    def to_bytes(self) -> bytes: ...
    def save(self, path: str) -> None: ...

@final
class Fighter:
    @staticmethod
    def open(source: str) -> Fighter: ...
    @staticmethod
    def from_bytes(data: bytes, name: str) -> Fighter: ...
    @staticmethod
    def from_factory(factory: _Factory, name: str) -> Fighter: ...
    @staticmethod
    def train(
        matches: list[str], learner: str | None, player: str | None, seed: int
    ) -> Fighter: ...
    @property
    def name(self) -> str: ...
    def explanation(self) -> str: ...
    def to_bytes(self) -> bytes: ...
    def save(self, path: str) -> None: ...

@final
class Match:
    def to_json(self) -> str: ...
    def save(self, path: str) -> None: ...

@final
class Fight:
    def scores(self) -> list[tuple[str, int, int, float, int]]: ...
    def save(self, path: str) -> None: ...

@final
class Waypoints:
    @staticmethod
    def of_bot(bot: Bot, map: str | None) -> Waypoints: ...
    @staticmethod
    def of_map(map: str) -> Waypoints: ...
    def to_json(self) -> str: ...
    def save(self, path: str, format: str | None, markers: int | None) -> None: ...

@final
class Samples:
    def __new__(
        cls, choice: Choice, rewards: _Rewards, progress: _Watcher
    ) -> Samples: ...
    @property
    def files(self) -> list[str]: ...
    def read(self, demos: list[int], progress: _Watcher) -> list[list[_Track]]: ...

@final
class Table:
    def __new__(
        cls, demos: list[str], of_events: bool, progress: _Watcher
    ) -> Table: ...
    def stream(self) -> object: ...

@final
class Batch:
    @staticmethod
    def deathmatch(
        count: int,
        map: str,
        players: int,
        opponents: list[Bot],
        options: MatchOptions,
        rewards: _Rewards,
    ) -> Batch: ...
    @staticmethod
    def fight(
        count: int, opponent: Fighter | None, options: FightOptions, rewards: _Rewards
    ) -> Batch: ...
    def reset(self, seeds: list[int]) -> Step: ...
    def step(self, actions: NDArray[np.int64]) -> Step: ...
    def action_masks(self) -> NDArray[np.bool_]: ...
    def picture(self, number: int) -> tuple[int, int, NDArray[np.uint8]]: ...
    def save(self, number: int, path: str) -> None: ...

def main(arguments: list[str]) -> int: ...
def spaces(
    of_fight: bool,
) -> tuple[
    list[tuple[str, int, str]],
    float,
    list[tuple[str, str, list[str], int]],
    list[tuple[str, str, float]],
    float,
]: ...
def names_a_bot(path: str) -> bool: ...
def names_a_map(path: str) -> bool: ...
def write_report(path: str, html: str) -> None: ...
def train(
    choice: Choice,
    base: Bot | None,
    practice: float | None,
    without: list[str],
    config: str | None,
    seed: int,
    progress: _Watcher,
) -> tuple[Bot, str]: ...
def demo_waypoints(choice: Choice, seed: int, progress: _Watcher) -> Waypoints: ...
def practice(
    bot: Bot,
    maps: list[str],
    hours: float | None,
    config: str | None,
    seed: int,
    progress: _Watcher,
) -> Bot: ...
def play(
    bots: list[Bot], map: str, options: MatchOptions, progress: _Watcher
) -> Match: ...
def series(
    bots: list[Bot], map: str, options: MatchOptions, matches: int, progress: _Watcher
) -> str: ...
def evaluate(
    candidate: _Subject,
    against: list[str],
    floor: list[str],
    map: str | None,
    player: str | None,
    against_player: str | None,
    matches: int,
    players: int,
    opponent: Bot | None,
    play: MatchOptions,
    progress: _Watcher,
) -> _Report: ...
def view(
    shown: list[_Subject],
    opponents: list[Bot],
    map: str | None,
    options: MatchOptions,
    port: int | None,
    opens: bool,
) -> None: ...
def connect(
    address: str,
    bot: Bot,
    map: str,
    name: str | None,
    team: str,
    password: str | None,
    commands: list[str],
    matches: int | None,
    seed: int,
) -> list[tuple[str, list[tuple[str, int]]]]: ...
def fight_match(first: Fighter, second: Fighter, options: FightOptions) -> Fight: ...
def fight_evaluate(
    fighter: Fighter,
    against: list[str],
    player: str | None,
    matches: int,
    opponent: Fighter,
    play: FightOptions,
    progress: _Watcher,
) -> _Report: ...
def fight_tracks(
    matches: list[str], player: str | None, delay: int, rewards: _Rewards
) -> list[_Track]: ...
