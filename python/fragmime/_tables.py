"""Demos' frames and events as Arrow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _arguments as check
from . import _native
from ._arguments import Paths
from ._progress import Progress, watching

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Table:
    """The columns of ``fragmime export``, for any library that reads Arrow streams.

    It holds no rows: each reading takes the demos one level at a time.
    """

    def __init__(self, demos: Paths, of_events: bool, progress: Progress) -> None:
        with watching(progress) as watcher:
            paths = check.paths("demos", demos)
            self._native = _native.Table(paths, of_events, watcher)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._native.stream()

    def to_arrow(self) -> pyarrow.Table:
        import pyarrow

        reader = pyarrow.RecordBatchReader.from_stream(self)
        # Between the batches, Python hears Ctrl-C.
        return pyarrow.Table.from_batches([it for it in reader], reader.schema)

    def to_polars(self) -> polars.DataFrame:
        import polars

        return polars.DataFrame(self)

    def to_pandas(self) -> pandas.DataFrame:
        """Needs PyArrow too."""
        return self.to_arrow().to_pandas()


def frames(demos: Paths, *, progress: Progress = None) -> Table:
    """A row for each player in each frame."""
    return Table(demos, False, progress)


def events(demos: Paths, *, progress: Progress = None) -> Table:
    """A row for each shot, hit, pickup, death and sound."""
    return Table(demos, True, progress)
