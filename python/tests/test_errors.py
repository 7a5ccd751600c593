"""Bad arguments raise ordinary exceptions that name the cause."""

from collections.abc import Callable
from typing import Any

import gymnasium
import pytest

import fragmime

# Without its types, which would not let these calls through.
f: Any = fragmime
BOTS = ["scripted:zapper"] * 2


def make(**options: Any) -> Any:
    return gymnasium.make("fragmime/Deathmatch-v0", **options).unwrapped


def begun(env: Any) -> Any:
    env.reset(seed=0)
    return env


def vector(rows: int, **options: Any) -> Any:
    return gymnasium.make_vec("fragmime/Deathmatch-v0", rows, **options)


CASES: list[tuple[Callable[[], object], type[Exception], str]] = [
    (lambda: f.dataset("missing.mvd"), FileNotFoundError, "missing.mvd"),
    (lambda: f.dataset(__file__), ValueError, "test_errors.py: not a"),
    (lambda: f.dataset([]), ValueError, "demos is empty"),
    (lambda: f.dataset(7), TypeError, "demos must be a path"),
    (lambda: f.dataset(".", team_size=0), ValueError, "team_size must be at least 1"),
    (lambda: f.frames("."), ValueError, "no demos found"),
    (lambda: make(map="nowhere"), FileNotFoundError, "nowhere: no such map"),
    (lambda: make(opponents=[]), ValueError, "2 to 16 players, not 1"),
    (lambda: make(opponents=["scripted:x"]), ValueError, "no such scripted player"),
    (lambda: make(opponents=[3]), TypeError, "a bot must be"),
    (lambda: make(game="doom"), ValueError, "quakeworld, quake2"),
    (lambda: make(mode=9), ValueError, "no deathmatch mode 9"),
    (lambda: make(minutes=float("nan")), ValueError, "cannot last NaN"),
    (lambda: make(rewards={"style": 1}), ValueError, "choose among frags"),
    (lambda: make(rewards={"kills": float("inf")}), ValueError, "cannot be inf"),
    (lambda: make().reset(seed=-1), ValueError, "seed must be at least 0"),
    (lambda: begun(make()).step([0, 0]), ValueError, "5 numbers, not 2"),
    (lambda: begun(make()).step([0, 0, 256, 0, 0]), ValueError, '"keys" has no class'),
    (lambda: begun(make()).step([0.5] * 5), TypeError, "whole numbers, not float"),
    (lambda: vector(3, players=2), ValueError, "a multiple of the 2 players"),
    (lambda: begun(vector(2)).step([[0, 0]] * 5), ValueError, r"shape \(2, 5\)"),
    (lambda: f.parallel_env(players=17), ValueError, "not 17"),
    (lambda: begun(f.parallel_env()).step({"player_0": 0}), ValueError, "player_1"),
    (lambda: f.match([lambda _: None, *BOTS]), TypeError, "not NoneType"),
    (lambda: f.match([lambda _: [99] * 5, *BOTS]), ValueError, '"yaw" has no class'),
    (lambda: f.match([lambda _: 1 / 0, *BOTS]), ZeroDivisionError, "by zero"),
    (lambda: f.match(BOTS, minutes="1"), TypeError, "minutes must be a number"),
    (lambda: f.match(BOTS, minutes=0.1).save("a.txt"), ValueError, "end the name in"),
    (lambda: f.match(BOTS, minutes=0.1).save("no/a.mvd"), FileNotFoundError, "folder"),
    (lambda: f.practice(print, "kiln"), ValueError, "was not learned here"),
    (lambda: f.train(".", without="luck"), ValueError, 'no layer "luck"'),
    (lambda: f.Bot("bundled:base", skill=0), ValueError, "no skill 0"),
    (lambda: f.spaces.action(keys="up"), ValueError, "only none, forward"),
    (lambda: f.fight.match([print]), ValueError, "2 fighters, not 1"),
    (lambda: f.fight.parallel_env(seconds=0), ValueError, "seconds= is out of range"),
    (lambda: f.fight.train("bundled:rusher", learner="x"), ValueError, "no learner"),
]


@pytest.mark.parametrize(("call", "kind", "words"), CASES)
def test_a_bad_argument_is_named(
    call: Callable[[], object], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=words):
        call()


def test_a_panic_is_an_ordinary_exception(capfd: pytest.CaptureFixture[str]) -> None:
    env = make()
    with pytest.raises(RuntimeError, match=r"a bug in fragmime \(index out of bounds"):
        env._batch.native.reset([])
    assert begun(env).step(f.spaces.action())[4]["time_s"] > 0
    assert capfd.readouterr().err == ""
