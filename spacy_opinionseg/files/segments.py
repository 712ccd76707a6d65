"""Result rows as a flat table with a row for each segment, for CSV, XLSX and Parquet."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self

from .batches import batched
from .records import TIMELINE_KEYS, Row, record_label
from .table import check_width, unique_names

_OPINION_COLUMNS = ("start", "end", "text", "label", "score", "polarity")


def scratch_folder(beside: BinaryIO) -> Path | None:
    """The output's own folder: the system's temporary one is often small, or held in memory."""
    path = Path(str(getattr(beside, "name", "")))
    return path.parent if path.is_file() else None


class SegmentTable:
    """Any record may bring a new column, so the rows wait on disk until the header is known."""

    def __init__(self, rows: Iterable[Row], *, beside: BinaryIO) -> None:
        self._spool = tempfile.TemporaryFile(dir=scratch_folder(beside))  # noqa: SIM115
        self._n_batches = 0
        self._meta_columns: dict[str, None] = {}  # a set that keeps its order
        keys: set[str] = set()
        for batch in batched(rows, lambda row: len(row["text"])):
            for row in batch:
                self._meta_columns.update(dict.fromkeys(row["meta"]))
                keys.update(row, *row["opinions"])
            check_width("The output", len(self._meta_columns))
            pickle.dump(batch, self._spool)
            self._n_batches += 1
        self._record_columns = ["id", "source"] if "source" in keys else ["id"]
        self._opinion_columns = [*_OPINION_COLUMNS, *(key for key in TIMELINE_KEYS if key in keys)]
        self.own_columns = [*self._record_columns, *self._opinion_columns, "record_label"]
        theirs = [f"meta_{n}" if n in self.own_columns else n for n in self._meta_columns]
        self.columns = unique_names(self.own_columns + theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.close()

    def batches(self) -> Iterator[list[list[Any]]]:
        """Lists of cells in the order of `columns`. Each call starts from the top."""
        self._spool.seek(0)
        for _ in range(self._n_batches):
            yield [cells for row in pickle.load(self._spool) for cells in self._flatten(row)]

    def _flatten(self, row: Row) -> Iterator[list[Any]]:
        before = [row.get(name) for name in self._record_columns]
        after = [record_label(row), *map(row["meta"].get, self._meta_columns)]
        # A record without text has no segment, but keeps its row.
        for opinion in row["opinions"] or [{}]:
            yield [*before, *map(opinion.get, self._opinion_columns), *after]
