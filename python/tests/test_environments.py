import pickle
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test.parallel_test import parallel_api_test
from pettingzoo.test.seed_test import parallel_seed_test

import fragmime
from fragmime.envs import Env, VectorEnv

DEATHMATCH, FIGHT = "fragmime/Deathmatch-v0", "fragmime/Fight-v0"
SHORT: dict[str, dict[str, Any]] = {
    DEATHMATCH: {"minutes": 0.05},
    FIGHT: {"seconds": 1},
}


def single(name: str, **options: Any) -> Env:
    env = gymnasium.make(name, **options).unwrapped
    assert isinstance(env, Env)
    return env


def vector(name: str, rows: int, **options: Any) -> VectorEnv:
    envs = gymnasium.make_vec(name, rows, **options)
    assert isinstance(envs, VectorEnv)
    return envs


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (DEATHMATCH, {}),
        (DEATHMATCH, {"game": "quake2", "opponents": ["scripted:zapper"]}),
        (FIGHT, {"delay": 15}),
    ],
)
def test_gymnasium_accepts_it(name: str, options: dict[str, Any]) -> None:
    check_env(single(name, **options))


@pytest.mark.parametrize(
    "make",
    [
        lambda: fragmime.parallel_env(minutes=0.1),
        lambda: fragmime.parallel_env(players=16, teams=True, minutes=0.1),
        lambda: fragmime.parallel_env(opponents=["bundled:base"] * 2, minutes=0.1),
        lambda: fragmime.fight.parallel_env(seconds=2),
    ],
)
def test_pettingzoo_accepts_it(make: Callable[[], Any]) -> None:
    parallel_api_test(make(), num_cycles=200)
    parallel_seed_test(make)  # type: ignore[no-untyped-call]


@pytest.mark.parametrize("name", SHORT)
def test_a_vector_plays_what_single_ones_do_and_then_resets_itself(name: str) -> None:
    envs, env = vector(name, 3, **SHORT[name]), single(name, **SHORT[name])
    envs.action_space.seed(0)
    assert np.array_equal(envs.reset(seed=5)[0][2], env.reset(seed=7)[0])
    is_over = False
    while not is_over:
        actions = envs.action_space.sample()
        observations, rewards, _, truncations, infos = envs.step(actions)
        observation, reward, _, is_over, info = env.step(actions[2])
        assert observations in envs.observation_space
        assert np.array_equal(observations[2], observation)
        assert (rewards[2], truncations[2]) == (reward, is_over)
        assert all(np.array_equal(infos[key][2], info[key]) for key in info)
        assert np.array_equal(envs.action_masks()[2], env.action_masks())
    with pytest.raises(ResetNeeded):
        env.step(actions[2])
    _, rewards, _, truncations, infos = envs.step(actions)
    assert not (rewards.any() or truncations.any()) and infos["time_s"].max() < 0.1


def test_the_number_of_threads_changes_nothing(monkeypatch: pytest.MonkeyPatch) -> None:
    def play(threads: int) -> list[Any]:
        monkeypatch.setenv("RAYON_NUM_THREADS", str(threads))
        envs = vector(DEATHMATCH, 8, players=2, opponents=["bundled:base"], minutes=0.1)
        envs.reset(seed=1)
        envs.action_space.seed(1)
        return [envs.step(envs.action_space.sample()) for _ in range(150)]

    assert data_equivalence(play(1), play(3), exact=True)


def test_rewards_follow_the_counters_and_the_dead_see_nothing_and_return() -> None:
    rewards = {"deaths": -2, "damage_taken": -0.5}
    env = single(DEATHMATCH, mode=4, opponents="scripted:zapper", rewards=rewards)
    env.reset(seed=0)
    alive, total, lives = fragmime.spaces.feature_names.index("place.alive"), 0.0, []
    rocket_at_the_floor = fragmime.spaces.action(pitch=20, gun="fire rl")
    for _ in range(1000):
        observation, reward, _, _, info = env.step(rocket_at_the_floor)
        total += reward
        lives.append(observation[alive])
        assert observation.any() == observation[alive]
    assert info["deaths"] > 1 and (np.diff(lives) > 0).sum() >= info["deaths"] - 1
    assert total == pytest.approx(-2 * info["deaths"] - info["damage_taken"] / 2)


def test_an_action_does_what_its_name_says() -> None:
    env, column = single(DEATHMATCH), fragmime.spaces.feature_names.index
    before = env.reset(seed=0)[0]
    after = env.step(fragmime.spaces.action(yaw=20, keys="left", gun="fire sg"))[0]
    yaws = [complex(*it[column("place.heading[0]") :][:2]) for it in (before, after)]
    assert 15 < np.angle(yaws[1] / yaws[0], deg=True) < 25
    assert after[column("keys.left")] == 1 and after[column("supplies.reloading")] > 0
    assert env.action_masks()[-fragmime.spaces.action_sizes[-1] :].sum() == 1


@pytest.mark.parametrize("name", SHORT)
def test_the_picture_shows_both_players(name: str) -> None:
    env = single(name, render_mode="rgb_array")
    env.reset(seed=0)
    colours = {tuple(pixel) for pixel in env.render().reshape(-1, 3).tolist()}
    assert {(0, 114, 178), (213, 94, 0)} <= colours


def test_a_policy_can_be_an_opponent_and_its_exception_arrives() -> None:
    calls: list[object] = []

    def tiring(observation: object) -> Any:
        calls.append(observation)
        return fragmime.spaces.action() if len(calls) <= 6 else 1 / 0

    envs = vector(DEATHMATCH, 2, opponents=[tiring])
    envs.reset(seed=0)
    for _ in range(3):
        envs.step(envs.action_space.sample())
    with pytest.raises(ZeroDivisionError):
        envs.step(envs.action_space.sample())


def test_it_runs_in_other_processes() -> None:
    bot = pickle.loads(pickle.dumps(fragmime.Bot("scripted:zapper", skill=0.5)))
    envs = gymnasium.make_vec(
        DEATHMATCH, 2, "async", vector_kwargs={"context": "spawn"}, opponents=[bot]
    )
    observations, _ = envs.reset(seed=3)
    envs.close()
    assert np.array_equal(observations[1], single(DEATHMATCH).reset(seed=4)[0])
