"""Clones a small PyTorch policy from demos, and scores it beside the bundled bot.

python clone_torch.py MAP --train DEMO... --test DEMO...
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray

import fragmime

EPOCHS, BATCH, HIDDEN = 12, 512, 256

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("map")
parser.add_argument("--train", nargs="+", required=True)
parser.add_argument("--test", nargs="+", required=True)
args = parser.parse_args()
torch.manual_seed(0)
torch.set_num_threads(1)

data = fragmime.dataset(args.train, args.map)
print(f"{len(data)} samples of {', '.join(sorted(set(data.players)))}")
observations, actions = torch.tensor(data.observations), torch.tensor(data.actions)
mean, spread = observations.mean(0), observations.std(0) + 0.05
# Without noise on its last turns, a policy learns little but to repeat them.
noise = torch.tensor([0.6 * it.startswith("turns.") for it in data.feature_names])
sizes = list(fragmime.spaces.action_sizes)

network = torch.nn.Sequential(
    torch.nn.Linear(len(mean), HIDDEN),
    torch.nn.ReLU(),
    torch.nn.Linear(HIDDEN, HIDDEN),
    torch.nn.ReLU(),
    torch.nn.Linear(HIDDEN, sum(sizes)),
)
optimiser = torch.optim.AdamW(network.parameters(), 2e-3, weight_decay=0.1)
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS)
for _ in range(EPOCHS):
    for rows in torch.randperm(len(data)).split(BATCH):
        inputs = (observations[rows] - mean) / spread
        heads = network(inputs + noise * torch.randn_like(inputs)).split(sizes, dim=1)
        losses = map(torch.nn.functional.cross_entropy, heads, actions[rows].T)
        optimiser.zero_grad()
        torch.stack(list(losses)).sum().backward()
        optimiser.step()
    schedule.step()


def clone(observation: NDArray[np.float32]) -> list[int]:
    with torch.no_grad():
        logits = network((torch.from_numpy(observation) - mean) / spread)
    # With Gumbel noise, the largest logit is a draw from its head.
    drawn = logits - torch.empty_like(logits).exponential_().log()
    return [int(head.argmax()) for head in drawn.split(sizes)]


for bot in (fragmime.Bot(clone), fragmime.Bot("bundled:base")):
    verdict = fragmime.evaluate(bot, args.test, args.map, floor=args.train, matches=2)
    print(bot.name, repr(verdict), f"still {verdict.still:.0%}")
print(fragmime.match([clone, "bundled:base"], args.map))
