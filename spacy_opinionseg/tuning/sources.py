"""Each kind of annotated file as a table, with a row for each text."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.vocab import Vocab

from ..errors import InputError
from ..files.columns import fold
from ..files.reading import TABLES, open_table, table_records
from ..files.records import ReadOptions
from ..files.table import NumberedRow, Table
from ..files.text import name_of
from ..training.texts import SEGMENTS, Text, read_docs
from .spans import read_span_label

_SPANCAT_KEY = "sc"
_SEGMENT_COLUMNS = {"id", "start", "end", "text", "label"}
_TELLING_COLUMNS = {"polarity", fold("record_label")}
_OWN_COLUMNS = _SEGMENT_COLUMNS | _TELLING_COLUMNS | {"score"}


class _Segment(NamedTuple):
    start: float
    number: int
    words: str
    label: str
    meta: dict[str, Any]


def open_annotated(path: Path, options: ReadOptions) -> Table:
    suffix = path.suffix.lower()
    if suffix == ".spacy":
        return Table(name_of(path), _docs_as_rows(path), unit="doc")
    if suffix not in TABLES and path.exists():
        raise InputError(
            f"{name_of(path)} is not a file of annotated texts: give one that ends with "
            f"{', '.join(TABLES)} or .spacy."
        )
    return open_table(path, options)


def join_segments(table: Table) -> Table:
    """A row for each record, if `analyze` wrote the table with a row for each segment."""
    # The first of each name, since `analyze` writes its own columns before the user's.
    named = {fold(column): column for column in reversed(table.columns)}
    if named.keys() >= _SEGMENT_COLUMNS and named.keys() & _TELLING_COLUMNS:
        return Table(table.name, _records_of(table, named))
    return table


def _docs_as_rows(path: Path) -> Iterator[NumberedRow]:
    try:
        for number, doc in enumerate(read_docs(path, Vocab()), 1):
            group = doc.spans.get(SEGMENTS) or doc.spans.get(_SPANCAT_KEY, ())
            spans = [{"start": s.start_char, "end": s.end_char, "label": s.label_} for s in group]
            meta = doc.user_data.get("meta")
            yield number, {"text": doc.text, "spans": spans, "cats": doc.cats, "meta": meta}
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise InputError(
            f"{name_of(path)} is damaged or is not a DocBin: save it again with DocBin.to_disk."
        ) from error


def _records_of(table: Table, named: dict[str, str]) -> Iterator[NumberedRow]:
    """Rows may have been sorted or deleted."""
    own_columns = {named.get(name) for name in _OWN_COLUMNS}
    records = defaultdict(list)
    for number, record in table_records(table, named["text"]):
        if words := record.text.strip():
            cells, place = record.meta, table.place(number)
            start = _read_start(cells.get(named["start"]), place)
            label = read_span_label(cells.get(named["label"]), place)
            meta = {name: cell for name, cell in cells.items() if name not in own_columns}
            records[str(cells.get(named["id"]))].append(_Segment(start, number, words, label, meta))
    for segments in records.values():
        segments.sort(key=lambda segment: segment.start)
        joined = Text.from_parts((segment.words, segment.label) for segment in segments)
        spans = [mark._asdict() for mark in joined.segments]
        yield segments[0].number, {"text": joined.text, "spans": spans, "meta": segments[0].meta}


def _read_start(cell: Any, place: str) -> float:
    try:
        return float(cell)
    except (ValueError, TypeError):
        raise InputError(
            f"{place} has no number in 'start': give one, which orders the segments of a record."
        ) from None
