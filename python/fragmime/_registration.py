"""The ways into the optional Gymnasium and PettingZoo."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._batch import DeathmatchOptions
    from .parallel import ParallelEnv


def register() -> None:
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    for game in ("Deathmatch", "Fight"):
        gymnasium.register(
            f"fragmime/{game}-v0",
            entry_point=f"fragmime.envs:{game}Env",
            vector_entry_point=f"fragmime.envs:{game}VectorEnv",
        )


def parallel_env(
    *,
    players: int = 2,
    render_mode: str | None = None,
    **options: Unpack[DeathmatchOptions],
) -> ParallelEnv:
    """A PettingZoo environment in which you drive `players`, and there may be bots too."""
    from ._batch import deathmatch
    from .parallel import ParallelEnv

    batch = deathmatch(1, players, **options)
    return ParallelEnv("fragmime_deathmatch_v0", batch, render_mode)
