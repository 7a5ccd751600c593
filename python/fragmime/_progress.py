"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Watcher: TypeAlias = Callable[[float, str], object]
Progress: TypeAlias = Watcher | bool | None
"""By default a bar is drawn in a terminal or a notebook. A function is given the
share that is done and the name of the stage."""

WIDTH = 30


@contextmanager
def watching(progress: Progress) -> Iterator[Watcher | None]:
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(
            sys.stderr and sys.stderr.isatty()
        )
    if callable(progress) or not progress:
        yield progress if callable(progress) else None
        return
    shown = ""

    def draw(share: float, stage: str) -> None:
        nonlocal shown
        line = f"{stage} [{'=' * round(share * WIDTH):{WIDTH}}] {share:4.0%}"
        if line != shown:
            print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield draw
    finally:
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)
