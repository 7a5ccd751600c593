"""Clones a linear policy from demos with NumPy alone, and lets it play.

python clone_numpy.py recordings/scripted-kiln.mvd.gz kiln
"""

import sys

import numpy as np
from numpy.typing import NDArray

import fragmime

STEPS, BATCH, RATE = 3000, 128, 0.1

demos, arena = sys.argv[1:]
data = fragmime.dataset(demos, arena)
print(f"{len(data)} samples in {len(data.episodes)} lives")
mean, spread = data.observations.mean(0), data.observations.std(0) + 0.1
sizes = fragmime.spaces.action_sizes
starts = np.cumsum([0, *sizes[:-1]])
weights = np.zeros((len(mean), sum(sizes)), np.float32)
biases = np.zeros(sum(sizes), np.float32)


def logits(observations: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray((observations - mean) / spread @ weights + biases)


for rows in np.random.default_rng(0).integers(len(data), size=(STEPS, BATCH)):
    odds = np.exp(logits(data.observations[rows]))
    errors = odds / np.add.reduceat(odds, starts, axis=1).repeat(sizes, axis=1)
    errors[np.arange(BATCH)[:, None], data.actions[rows] + starts] -= 1
    weights -= RATE * ((data.observations[rows] - mean) / spread).T @ errors / BATCH
    biases -= RATE * errors.mean(0)


def linear(seed: int) -> fragmime.Policy:
    random = np.random.default_rng(seed)

    def act(observation: NDArray[np.float32]) -> list[int]:
        # With Gumbel noise, the largest logit is a draw from its head.
        drawn = logits(observation) + random.gumbel(size=len(biases))
        return [int(head.argmax()) for head in np.split(drawn, starts[1:])]

    return act


clone = fragmime.Bot.from_factory(linear)
for score in fragmime.match([clone, "scripted:baseline"], arena, minutes=3).scores:
    print(f"{score.name}: {score.frags} frags, {sum(score.pickups.values())} items")
print(repr(fragmime.evaluate(clone, demos, arena, matches=1, minutes=3)))
