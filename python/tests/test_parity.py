"""A match that is played, saved and read back gives what its players saw and did."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from policies import hunter

import fragmime
from fragmime.parallel import ParallelEnv

Columns = dict[str, NDArray[Any]]


def play(env: ParallelEnv, policy: Callable[[NDArray[np.float32]], Any]) -> Columns:
    """The first player's steps. Each head is drawn at random one time in five."""
    observations, infos = env.reset(seed=1)
    random, space, rows = np.random.default_rng(0), env.action_space("player_0"), []
    space.seed(0)
    while env.agents:
        chosen = {
            agent: np.where(
                random.random(space.shape) < 0.2, space.sample(), policy(it)
            )
            for agent, it in observations.items()
        }
        row = {
            "time_ms": round(infos["player_0"]["time_s"] * 1000),
            "observations": observations["player_0"],
            "action_masks": env.action_masks()["player_0"],
            "chosen": chosen["player_0"],
        }
        observations, rewards, _, _, infos = env.step(chosen)
        taken = infos["player_0"]["action"]
        rows.append(row | {"actions": taken, "rewards": rewards["player_0"]})
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


@pytest.mark.parametrize(
    "options",
    [
        {"mode": 4, "opponents": ["scripted:zapper"] * 3},
        {"map": "millrace", "teams": True, "opponents": ["bundled:base"] * 2},
    ],
)
def test_in_the_arena(options: dict[str, Any]) -> None:
    env = fragmime.parallel_env(minutes=2, **options)
    played = play(env, hunter)
    env.save("match.mvd")
    data = fragmime.dataset("match.mvd", player="player_0")
    assert data.terminations.sum() >= 1 and data.rewards.any()

    # A demo has no rows of the dead, nor of a decision that a death ends at once.
    assert len(data) >= played["observations"].any(1).sum() - len(data.episodes)
    rows = np.searchsorted(played["time_ms"], data.time_ms)
    played = {name: column[rows] for name, column in played.items()}
    assert np.array_equal(played["time_ms"], data.time_ms)
    assert (played["actions"] == data.actions).mean(0).min() > 0.999
    assert (played["chosen"] == data.actions).mean(0)[[0, 2]].min() > 0.995
    assert (played["action_masks"] == data.action_masks).all(1).mean() > 0.995
    assert np.array_equal(
        played["rewards"][~data.terminations], data.rewards[~data.terminations]
    )

    # It rounds places to eighths of a unit, which shows most in the finest errors of aim.
    is_same = np.abs(played["observations"] - data.observations) < 0.05
    assert is_same.mean() > 0.998
    assert [
        it for it, same in zip(data.feature_names, is_same.T) if same.mean() < 0.9
    ] == []


def test_in_the_2d_game() -> None:
    env = fragmime.fight.parallel_env(players=1, opponents="scripted:rusher", delay=5)
    played = play(env, lambda _: fragmime.fight.spaces.action(action="WalkToward"))
    env.save("match.fight")
    data = fragmime.fight.dataset("match.fight", delay=5)
    assert np.array_equal(played["observations"], data.observations)
    assert np.array_equal(played["actions"], data.actions)
    assert (
        np.allclose(played["rewards"], data.rewards, atol=1e-6) and data.rewards.any()
    )
