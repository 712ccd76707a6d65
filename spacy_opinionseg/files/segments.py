"""Result rows as a flat table with a row for each segment, for CSV, XLSX and Parquet."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self

from .records import Row
from .table import unique_names

_BATCH_ROWS = 1_000
_BATCH_CHARS = 1_000_000
_OPINION_COLUMNS = ("start", "end", "text", "label", "score", "polarity")
_TRANSCRIPT_COLUMNS = ("start_time", "end_time", "speaker")


def scratch_folder(beside: BinaryIO) -> Path | None:
    """The output's own folder: the system's temporary one is often small, or held in memory."""
    path = Path(str(getattr(beside, "name", "")))
    return path.parent if path.is_file() else None


class SegmentTable:
    """Any record may bring a new column, so the rows wait on disk until the header is known."""

    def __init__(self, rows: Iterable[Row], *, beside: BinaryIO) -> None:
        self._spool = tempfile.TemporaryFile(dir=scratch_folder(beside))  # noqa: SIM115
        self._n_batches = 0
        self._meta_columns: dict[str, Any] = {}
        self._keys: set[str] = set()
        batch, chars = [], 0
        for row in rows:
            self._meta_columns.update(row["meta"])
            self._keys.update(row, *row["opinions"])
            batch.append(row)
            chars += len(row["text"])
            if len(batch) == _BATCH_ROWS or chars > _BATCH_CHARS:
                self._store(batch)
                batch, chars = [], 0
        self._store(batch)
        self._record_columns = ["id", "source"] if "source" in self._keys else ["id"]
        self._opinion_columns = [*_OPINION_COLUMNS]
        self._opinion_columns += [name for name in _TRANSCRIPT_COLUMNS if name in self._keys]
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

    def _store(self, batch: list[Row]) -> None:
        if batch:
            pickle.dump(batch, self._spool)
            self._n_batches += 1

    def _flatten(self, row: Row) -> Iterator[list[Any]]:
        cats = row["cats"]
        before = [row.get(name) for name in self._record_columns]
        after = [max(cats, key=cats.get, default=None), *map(row["meta"].get, self._meta_columns)]
        # A record without text has no segment, but keeps its row.
        for opinion in row["opinions"] or [{}]:
            yield [*before, *map(opinion.get, self._opinion_columns), *after]
