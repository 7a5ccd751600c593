"""Stable-Baselines3's PPO learns from nothing to beat a scripted player.

    python ppo_sb3.py [STEPS]

They play deathmatch 4, in which everybody has all weapons. The policy learns to move
and to aim, and holds the lightning gun's trigger down.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import fragmime

Array = NDArray[Any]

RULES: dict[str, Any] = {"map": "kiln", "mode": 4, "powerups": False}
OPPONENT = "scripted:baseline"
REWARDS = {"damage_dealt": 0.02, "damage_taken": -0.005, "kills": 1, "deaths": -0.5}
FIRING = fragmime.spaces.action(gun="fire lg/hb")
KEYS = np.array([[6, 5, 4], [7, 0, 3], [8, 1, 2]])
IN_SIGHT, MISS, PITCH = map(
    fragmime.spaces.feature_names.index,
    ["opponent.in_sight", "opponent.miss", "body.pitch"],
)


def to_classes(sticks: Array) -> Array:
    """From rows of yaw, pitch, forward and left, each from -1 to 1."""
    actions = np.tile(FIRING, (len(sticks), 1))
    actions[:, :2] += np.rint(sticks[:, :2] * [18, 9]).astype(int)
    actions[:, 2] = KEYS[tuple(np.digitize(sticks[:, 2:], [-0.2, 0.2]).T)]
    return actions


class Arena(VecEnv):  # type: ignore[misc, unused-ignore]
    """The native vector environment, in the form that Stable-Baselines3 takes."""

    def __init__(self, rows: int) -> None:
        self.envs = gymnasium.make_vec(
            "fragmime/Deathmatch-v0",
            rows,
            opponents=[OPPONENT],
            rewards=REWARDS,
            **RULES,
        )
        self.envs.reset(seed=0)
        sticks = gymnasium.spaces.Box(-1, 1, (4,))
        super().__init__(rows, self.envs.single_observation_space, sticks)

    def reset(self) -> Any:
        return self.envs.reset()[0]

    def step_async(self, sticks: Array) -> None:
        self.actions = to_classes(sticks)

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        seen, rewards, _, ends, _ = self.envs.step(self.actions)
        # Hits are rare at first, so a level view and a near miss earn a little too.
        rewards += 0.1 * seen[:, IN_SIGHT] * np.exp(-seen[:, MISS] / 2)
        rewards -= 0.02 * np.abs(seen[:, PITCH])
        if not ends.any():
            return seen, rewards, ends, [{} for _ in seen]
        # All matches end together, by the clock.
        infos = [
            {"terminal_observation": it, "TimeLimit.truncated": True} for it in seen
        ]
        return self.reset(), rewards, ends, infos

    def get_attr(self, *_: Any, **__: Any) -> list[Any]:
        return [None] * self.envs.num_envs

    def close(self, *_: Any, **__: Any) -> Any:
        """Nothing needs doing here, nor for the other methods that it must have."""

    set_attr = env_method = env_is_wrapped = close


def ppo(observation: Array) -> Array:
    return to_classes(model.predict(observation[None])[0])


def report(when: str) -> None:
    played = fragmime.series([ppo, OPPONENT], matches=10, minutes=1, seed=1, **RULES)
    ours, theirs = played["sides"]
    frags = f"{ours['frags']['value']:.1f} to {theirs['frags']['value']:.1f}"
    print(f"{when}: {ours['wins']} wins, {ours['losses']} losses, frags {frags}")


torch.set_num_threads(1)
model = PPO(
    "MlpPolicy",
    Arena(64),
    learning_rate=1e-3,
    n_steps=128,
    batch_size=1024,
    n_epochs=3,
    gamma=0.95,
    gae_lambda=0.85,
    policy_kwargs={"log_std_init": -1.0},
    seed=0,
)
report("Untrained")
model.learn(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
report("Trained")
