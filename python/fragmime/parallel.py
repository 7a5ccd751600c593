"""The PettingZoo environment, which ``parallel_env`` gives."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
import pettingzoo
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import envs
from ._arguments import Path
from ._batch import Batch, Step
from ._spaces import flat_actions
from .envs import Flags, Info, Observation

T = TypeVar("T")


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, Any]):
    """One match. All agents stay in it until it ends, however often they die."""

    def __init__(self, name: str, batch: Batch, render_mode: str | None) -> None:
        self._batch, self._random = batch, np.random.default_rng()
        self.metadata = envs.metadata(batch.spaces, name=name)
        self.render_mode = envs.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{row}" for row in range(batch.rows)]
        self.agents = []
        self.observation_spaces = {
            it: envs.observation_space(batch.spaces) for it in self.possible_agents
        }
        self.action_spaces = {
            it: envs.action_space(batch.spaces) for it in self.possible_agents
        }

    def observation_space(self, agent: str) -> Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        if seed is None:
            seed = envs.drawn_seed(self._random)
        else:
            self._random = np.random.default_rng(check.seed(seed))
        step, self.agents = self._batch.reset([seed]), list(self.possible_agents)
        return self._by_agent(list(step.observations)), self._infos(step)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[
        dict[str, Observation],
        dict[str, float],
        dict[str, bool],
        dict[str, bool],
        dict[str, Info],
    ]:
        if not self.agents:
            raise ResetNeeded("no match is under way; call reset() first")
        if not isinstance(actions, Mapping):
            raise check.mistyped("actions", "a dict by agent", actions)
        if odd := sorted(map(str, set(actions) ^ set(self.agents))):
            raise ValueError(f"give each agent an action, and nobody else: {odd}")
        rows, heads = [flat_actions(actions[it]) for it in self.agents], self._heads
        for agent, row in zip(self.agents, rows):
            if len(row) != heads:
                raise ValueError(f"{agent} needs {heads} numbers, not {len(row)}")
        step = self._batch.step(np.concatenate(rows))
        if step.terminations[0] or step.truncations[0]:
            self.agents = []
        return (
            self._by_agent(list(step.observations)),
            self._by_agent(step.rewards.tolist()),
            self._by_agent(step.terminations.tolist()),
            self._by_agent(step.truncations.tolist()),
            self._infos(step),
        )

    def render(self) -> NDArray[np.uint8] | None:
        return self._batch.picture(0) if self.render_mode else None

    def action_masks(self) -> dict[str, Flags]:
        """For each class of each head, whether it can be done now."""
        return self._by_agent(list(self._batch.action_masks()))

    def save(self, path: Path) -> None:
        """Writes the episode so far as a demo, or in 2D as a ``.fight`` file."""
        self._batch.save(0, path)

    @property
    def _heads(self) -> int:
        return len(self._batch.spaces.heads)

    def _by_agent(self, rows: list[T]) -> dict[str, T]:
        return dict(zip(self.possible_agents, rows))

    def _infos(self, step: Step) -> dict[str, Info]:
        rows = range(self._batch.rows)
        return self._by_agent([self._batch.info(step, row) for row in rows])
