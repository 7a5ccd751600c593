"""The Gymnasium environments, which ``gymnasium.make`` and ``make_vec`` give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Space
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _batch
from ._arguments import Path
from ._batch import Batch, Step
from ._spaces import DEATHMATCH, FIGHT, Spaces

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


def observation_space(spaces: Spaces) -> Space[Any]:
    return Box(-spaces.limit, spaces.limit, (len(spaces.feature_names),), np.float32)


def action_space(spaces: Spaces) -> Space[Any]:
    sizes = spaces.action_sizes
    return MultiDiscrete(list(sizes)) if spaces.action_shape else Discrete(sizes[0])


def metadata(spaces: Spaces, **more: object) -> dict[str, Any]:
    return {"render_modes": ["rgb_array"], "render_fps": 1 / spaces.step_s, **more}


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise ValueError(f"render_mode must be None or 'rgb_array', not {mode!r}")
    return mode


def drawn_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


class Env(gymnasium.Env[Observation, Any]):
    """A match in which you drive the first player."""

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch, self._is_running = batch, False
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = observation_space(batch.spaces)
        self.action_space = action_space(batch.spaces)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=None if seed is None else check.seed(seed))
        step = self._batch.reset([drawn_seed(self.np_random) if seed is None else seed])
        self._is_running = True
        return step.observations[0], self._batch.info(step, 0)

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_running:
            raise ResetNeeded("no match is under way; call reset() first")
        step = self._batch.step(action)
        terminated, truncated = bool(step.terminations[0]), bool(step.truncations[0])
        self._is_running = not (terminated or truncated)
        reward, info = float(step.rewards[0]), self._batch.info(step, 0)
        return step.observations[0], reward, terminated, truncated, info

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode else None

    def action_masks(self) -> Flags:
        """For each class of each head, whether it can be done now."""
        return self._batch.action_masks().ravel()

    def save(self, path: Path) -> None:
        """Writes the episode so far as a demo, or in 2D as a ``.fight`` file."""
        self._batch.save(0, path)


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many matches, stepped on all cores without the GIL.

    Each has a row for each player that you drive, and those rows are neighbours.
    """

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch, self._is_running, self.num_envs = batch, False, batch.rows
        self.metadata = metadata(batch.spaces, autoreset_mode=AutoresetMode.NEXT_STEP)
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = observation_space(batch.spaces)
        self.single_action_space = action_space(batch.spaces)
        self.observation_space = batch_space(self.single_observation_space, batch.rows)
        self.action_space = batch_space(self.single_action_space, batch.rows)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Each match adds 1 to `seed`, unless there is one for each."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: matches reset themselves")
        matches = range(self._batch.matches)
        if seed is None:
            seeds = [drawn_seed(self.np_random) for _ in matches]
        else:
            seeds = check.several(lambda _, it: check.seed(it), "seed", seed)
            if len(seeds) == 1:
                seeds = [(seeds[0] + match) % 2**64 for match in matches]
            if len(seeds) != len(matches):
                raise ValueError(f"{len(seeds)} seeds for {len(matches)} matches")
            super().reset(seed=seeds[0])
        step, self._is_running = self._batch.reset(seeds), True
        return step.observations, self._infos(step)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Info]:
        if not self._is_running:
            raise ResetNeeded("no match is under way; call reset() first")
        if np.shape(actions) != self.action_space.shape:
            wanted, found = self.action_space.shape, np.shape(actions)
            raise ValueError(f"the actions must have the shape {wanted}, not {found}")
        step = self._batch.step(actions)
        return (*step[:4], self._infos(step))

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        pictures = map(self._batch.picture, range(self._batch.matches))
        return tuple(it for it in pictures for _ in range(self._batch.players))

    def action_masks(self) -> Flags:
        """For each row and each class of each head, whether it can be done now."""
        return self._batch.action_masks()

    def save(self, path: Path, row: int = 0) -> None:
        """Writes that row's episode. One that has ended lasts until the next step."""
        row = check.whole("row", row, 0, self.num_envs - 1)
        self._batch.save(row // self._batch.players, path)

    def _infos(self, step: Step) -> Info:
        infos: Info = dict(zip(self._batch.counted, step.counts.T), action=step.actions)
        present = np.ones((len(infos), self.num_envs), np.bool_)
        return infos | {f"_{key}": mask for key, mask in zip(infos, present)}


def _matches(num_envs: int, players: int) -> int:
    rows = check.whole("num_envs", num_envs, 1, 2**16)
    if rows % check.whole("players", players, 1):
        raise ValueError(f"num_envs must be a multiple of the {players} players")
    return rows // players


class DeathmatchEnv(Env):
    metadata = metadata(DEATHMATCH)

    def __init__(
        self,
        render_mode: str | None = None,
        **options: Unpack[_batch.DeathmatchOptions],
    ) -> None:
        super().__init__(_batch.deathmatch(1, 1, **options), render_mode)


class FightEnv(Env):
    metadata = metadata(FIGHT)

    def __init__(
        self, render_mode: str | None = None, **options: Unpack[_batch.FightOptions]
    ) -> None:
        super().__init__(_batch.fight(1, 1, **options), render_mode)


class DeathmatchVectorEnv(VectorEnv):
    def __init__(
        self,
        num_envs: int = 1,
        players: int = 1,
        render_mode: str | None = None,
        **options: Unpack[_batch.DeathmatchOptions],
    ) -> None:
        batch = _batch.deathmatch(_matches(num_envs, players), players, **options)
        super().__init__(batch, render_mode)


class FightVectorEnv(VectorEnv):
    def __init__(
        self,
        num_envs: int = 1,
        players: int = 1,
        render_mode: str | None = None,
        **options: Unpack[_batch.FightOptions],
    ) -> None:
        batch = _batch.fight(_matches(num_envs, players), players, **options)
        super().__init__(batch, render_mode)
