"""From a user's file to annotated texts."""

import logging
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.vocab import Vocab

from ..errors import InputError
from ..files.columns import find_text_column, fold
from ..files.reading import TABLES, open_table, table_records
from ..files.records import ReadOptions
from ..files.table import NumberedRow, Table
from ..files.text import name_of
from ..labels import LABELS
from ..models.words import has_content
from ..training.texts import SEGMENTS, Text, read_docs
from .label_column import find_label_column, no_annotations
from .scales import Scale, read_ratings
from .spans import read_span_label, read_spans

logger = logging.getLogger(__name__)

_SPAN_KEYS = ("spans", SEGMENTS)
_SPANCAT_KEY = "sc"
_SEGMENT_COLUMNS = ("id", "start", "end", "text", "label")
_PREDICTED_COLUMNS = ("score", "polarity", "record_label")

Cells = dict[str, Any]


@dataclass(frozen=True)
class Annotations:
    name: str
    texts: list[Text]
    inferred_scale: Scale | None = None


def read_annotations(
    path: Path,
    options: ReadOptions | None = None,
    *,
    label_column: str | None = None,
    scale: str | None = None,
) -> Annotations:
    """Every text that has a rating, spans or both."""
    options = options or ReadOptions()
    given = None if scale is None else Scale.parse(scale)
    table = _open(path, options)
    place = table.place
    if {*_SEGMENT_COLUMNS, "record_label"} <= set(table.columns):
        table = Table(table.name, _join_segments(table))
    if not table.sample:
        raise InputError(f"{table.name} has no rows of data: give a file of annotated texts.")
    text_column = find_text_column(table, options.text_column)
    others = [
        {k: v for k, v in _with_meta(row).items() if k != text_column} for row in table.sample
    ]
    header = Table(table.name, enumerate(others))
    column = find_label_column(header, label_column, has_spans=any(map(_spans_of, others)))

    texts, verdicts, count = {}, {}, 0
    for number, record in table_records(table, text_column):
        count += 1
        cells = _with_meta(record.meta)
        if _is_accepted(cells) and has_content(record.text):
            marks = read_spans(record.text, _spans_of(cells), place(number))
            texts[number] = Text(record.text, segments=marks)
            verdicts[number] = _cell(cells, column) if column else None
    shares, inferred = read_ratings(verdicts, given, column=column or "", place=place)
    for number, row in shares.items():
        texts[number].cats = dict(zip(LABELS, row, strict=True))

    annotated = [text for text in texts.values() if text.cats or text.segments]
    if not annotated:
        raise no_annotations(header)
    _tell_what_was_read(table.name, annotated, count, column)
    return Annotations(table.name, annotated, inferred)


def _tell_what_was_read(name: str, texts: list[Text], count: int, column: str | None) -> None:
    counts = {
        f"with a rating in {column!r}": sum(bool(text.cats) for text in texts),
        "with spans": sum(bool(text.segments) for text in texts),
        "left out as empty, unannotated or rejected": count - len(texts),
    }
    told = ", ".join(f"{number:,} {kind}" for kind, number in counts.items() if number)
    logger.info("%s has %s records: %s.", name, f"{count:,}", told)


def _open(path: Path, options: ReadOptions) -> Table:
    suffix = path.suffix.lower()
    if suffix == ".spacy":
        return Table(name_of(path), _docs_as_rows(path), unit="doc")
    if suffix not in TABLES and path.exists():
        raise InputError(
            f"{name_of(path)} is not a file of annotated texts: give one that ends with "
            f"{', '.join(TABLES)} or .spacy."
        )
    return open_table(path, options)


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


def _join_segments(table: Table) -> Iterator[NumberedRow]:
    """The records of a table that `analyze` wrote, whose rows may have been sorted or deleted."""
    records = defaultdict(list)
    for number, record in table_records(table, "text"):
        cells, words = record.meta, record.text.strip()
        if words:
            try:
                start = float(cells["start"])
            except (ValueError, TypeError):
                raise InputError(
                    f"{table.place(number)} has no number in 'start': give one, which orders the "
                    "segments of a record."
                ) from None
            label = read_span_label(cells["label"], table.place(number))
            records[str(cells["id"])].append((start, number, words, label, cells))
    for rows in records.values():
        rows.sort(key=lambda row: row[:2])
        joined = Text.from_parts((words, label) for _, _, words, label, _ in rows)
        _, number, _, _, cells = rows[0]
        meta = {k: v for k, v in cells.items() if k not in _SEGMENT_COLUMNS + _PREDICTED_COLUMNS}
        spans = [mark._asdict() for mark in joined.segments]
        yield number, {"text": joined.text, "spans": spans, "meta": meta}


def _with_meta(cells: Cells) -> Cells:
    """`analyze` and Prodigy keep a row's other columns under "meta"."""
    meta = cells.get("meta")
    own = {name: cell for name, cell in cells.items() if name != "meta"}
    return meta | own if isinstance(meta, dict) else cells


def _spans_of(cells: Cells) -> list[Any]:
    return next((cells[key] for key in _SPAN_KEYS if isinstance(cells.get(key), list)), [])


def _is_accepted(cells: Cells) -> bool:
    return cells.get("answer") not in ("reject", "ignore")


def _cell(cells: Cells, column: str) -> Any:
    if column in cells:
        return cells[column]
    return next((cell for name, cell in cells.items() if fold(name) == fold(column)), None)
