"""Runs faiss or PyTorch on one thread, on the data that the benchmark has just used.

Usage: peers.py kmeans|mlp FILE WIDTH SETTING...

FILE holds rows of little-endian 32-bit floats. Prints the library's name, its
CPU-seconds, its error and its rounds, with tabs between.
"""

import importlib
import itertools
import math
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

SEED = 1
RUNS = 3
FAISS_DEFAULT_ITERATIONS = 25


class Outcome(NamedTuple):
    name: str
    seconds: float
    error: float
    rounds: int


def quickest(run: Callable[[], Outcome]) -> Outcome:
    return min((run() for _ in range(RUNS)), key=lambda outcome: outcome.seconds)


def kmeans(rows: Any, settings: list[float]) -> Outcome:
    """Gives faiss the fewest iterations that reach our error, up to its default."""
    faiss = importlib.import_module("faiss")
    faiss.omp_set_num_threads(1)
    clusters, wanted_error = int(settings[0]), settings[1]
    count, width = rows.shape

    def fit(iterations: int) -> Any:
        # Without the limit on points, faiss would train on a sample.
        model = faiss.Kmeans(
            width, clusters, niter=iterations, seed=SEED, max_points_per_centroid=count
        )
        model.train(rows)
        return model

    # Entry n is the error after n iterations.
    errors = fit(FAISS_DEFAULT_ITERATIONS).obj / count
    enough = (n for n, error in enumerate(errors) if n and error <= wanted_error)
    iterations = next(enough, FAISS_DEFAULT_ITERATIONS)

    def run() -> Outcome:
        start = time.process_time()
        model = fit(iterations)
        seconds = time.process_time() - start
        error = float(model.assign(rows)[0].mean(dtype="f8"))
        return Outcome(f"faiss {faiss.__version__}", seconds, error, iterations)

    return quickest(run)


def perceptron(torch: Any, sizes: list[int]) -> Any:
    layers = []
    for inputs, outputs in itertools.pairwise(sizes):
        linear = torch.nn.Linear(inputs, outputs)
        torch.nn.init.xavier_uniform_(linear.weight)
        torch.nn.init.zeros_(linear.bias)
        layers += [linear, torch.nn.ReLU()]
    return torch.nn.Sequential(*layers[:-1])


def mlp(rows: Any, settings: list[float]) -> Outcome:
    """Our schedule, written the quick way: fused AdamW, and no data loader."""
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)
    epochs, batch, rate, decay = int(settings[0]), int(settings[1]), *settings[2:4]
    sizes = [int(size) for size in settings[4:]]
    table = torch.from_numpy(rows)
    inputs, targets = table[:, : sizes[0]], table[:, sizes[0] :]
    steps = epochs * math.ceil(len(rows) / batch)

    def run() -> Outcome:
        torch.manual_seed(SEED)
        network = perceptron(torch, sizes)
        groups = [
            {"params": [layer.weight for layer in network[::2]], "weight_decay": decay},
            {"params": [layer.bias for layer in network[::2]], "weight_decay": 0.0},
        ]
        optimiser = torch.optim.AdamW(groups, lr=rate, fused=True)
        start, step, total = time.process_time(), 0, 0.0
        for _ in range(epochs):
            order, total = torch.randperm(len(rows)), 0.0
            for x, y in zip(inputs[order].split(batch), targets[order].split(batch)):
                for group in optimiser.param_groups:
                    group["lr"] = rate * 0.5 * (1 + math.cos(math.pi * step / steps))
                optimiser.zero_grad()
                loss = torch.nn.functional.mse_loss(network(x), y)
                loss.backward()
                optimiser.step()
                step, total = step + 1, total + loss.item() * len(x)
        seconds = time.process_time() - start
        name = f"PyTorch {torch.__version__}"
        return Outcome(name, seconds, total / len(rows), epochs)

    return quickest(run)


def main() -> None:
    peer, file, width, *settings = sys.argv[1:]
    # The libraries read these as they load.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    numpy = importlib.import_module("numpy")
    rows = numpy.fromfile(file, dtype="<f4").reshape(-1, int(width))
    run = {"kmeans": kmeans, "mlp": mlp}[peer]
    print(*run(rows, [float(setting) for setting in settings]), sep="\t")


if __name__ == "__main__":
    main()
