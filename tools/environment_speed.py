"""Times the Gymnasium environments, beside ViZDoom if that is installed.

    python tools/environment_speed.py [--map MAP] [--scaling]

Actions are random. Rates are for each second of CPU time, on one thread, the best of
three runs. With --scaling it compares one thread with two by the wall clock instead,
which needs a quiet machine. Either takes under a minute.
"""

import argparse
import os
import resource
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np

import fragmime

ROWS, STEPS, RUNS = 128, 400, 3
# Sight lines are worked out when a place is first visited.
WARM_UP_STEPS = 400
DOOM_STEPS, DOOM_TICS = 4000, 2


def rate(clock: Callable[[], float], threads: int, name: str, **options: Any) -> float:
    os.environ["RAYON_NUM_THREADS"] = str(threads)
    envs = gymnasium.make_vec(f"fragmime/{name}-v0", ROWS, **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(STEPS)]
    for action in actions[:WARM_UP_STEPS]:
        envs.step(action)

    def run() -> float:
        start = clock()
        for action in actions:
            envs.step(action)
        return ROWS * STEPS / (clock() - start)

    return max(run() for _ in range(RUNS))


def doom_rate() -> float:
    """The game is a process of its own, whose time is known once it has ended."""
    import vizdoom

    def seconds(steps: int) -> float:
        start = cpu_seconds()
        game = vizdoom.DoomGame()
        game.load_config(os.path.join(vizdoom.scenarios_path, "deathmatch.cfg"))
        game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        game.set_window_visible(False)
        game.set_seed(0)
        game.init()
        shape = (steps, game.get_available_buttons_size())
        for action in np.random.default_rng(0).integers(2, size=shape).tolist():
            game.get_state()
            game.make_action(action, DOOM_TICS)
            if game.is_episode_finished():
                game.new_episode()
        game.close()
        return cpu_seconds() - start

    # It leaves its settings in the working folder.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        startup = seconds(0)
        return DOOM_STEPS / (min(seconds(DOOM_STEPS) for _ in range(RUNS)) - startup)


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="kiln")
    parser.add_argument("--scaling", action="store_true")
    args = parser.parse_args()
    print(f"fragmime {fragmime.__version__} on {args.map}, agent steps a second")
    for label, options in {
        "Both players from Python": {"players": 2},
        "Against bundled:base": {},
    }.items():
        if args.scaling:
            one, two = (
                rate(time.perf_counter, it, "Deathmatch", map=args.map, **options)
                for it in (1, 2)
            )
            print(f"{label:32} {one:9,.0f} {two:9,.0f} on two: {two / one:.2f} times")
        else:
            one = rate(time.process_time, 1, "Deathmatch", map=args.map, **options)
            print(f"{label:32} {one:9,.0f}")
    if not args.scaling:
        print(
            f"{'2D, against the defender':32} {rate(time.process_time, 1, 'Fight'):9,.0f}"
        )
        doom = f"{doom_rate():9,.0f}" if find_spec("vizdoom") else "not installed"
        print(f"{'ViZDoom, drawing 160x120 pixels':32} {doom}")


if __name__ == "__main__":
    main()
