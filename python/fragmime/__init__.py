"""Demos as training data, the arena as an environment, and your own policy as a bot.

Importing it registers ``fragmime/Deathmatch-v0`` and ``fragmime/Fight-v0`` with
Gymnasium, if that is installed. The 2D game is in :mod:`fragmime.fight`.
"""

from . import _native, _registration, fight
from ._bots import Bot, Policy
from ._datasets import Dataset, Samples, dataset
from ._jobs import connect, evaluate, match, practice, series, train, view, waypoints
from ._registration import parallel_env
from ._results import Evaluation, Match, Score, Waypoints
from ._spaces import DEATHMATCH as spaces
from ._spaces import Counter, Feature, Head, Spaces
from ._tables import Table, events, frames

__version__: str = _native.VERSION
__all__ = [
    "Bot",
    "Counter",
    "Dataset",
    "Evaluation",
    "Feature",
    "Head",
    "Match",
    "Policy",
    "Samples",
    "Score",
    "Spaces",
    "Table",
    "Waypoints",
    "connect",
    "dataset",
    "evaluate",
    "events",
    "fight",
    "frames",
    "match",
    "parallel_env",
    "practice",
    "series",
    "spaces",
    "train",
    "view",
    "waypoints",
]

_registration.register()
