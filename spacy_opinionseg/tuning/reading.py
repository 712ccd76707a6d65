"""From a user's file to annotated texts."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.columns import find_text_column, key_for
from ..files.reading import table_records
from ..files.records import ReadOptions
from ..files.table import Table
from ..labels import LABELS
from ..models.words import has_content
from ..training.texts import SEGMENTS, Text
from .label_column import find_label_column, no_annotations
from .scales import Scale, read_ratings
from .sources import join_segments, open_annotated
from .spans import read_spans

logger = logging.getLogger(__name__)

_SPAN_KEYS = ("spans", SEGMENTS)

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
    table = open_annotated(path, options)
    place = table.place  # it counts as the file does, in lines or in rows
    table = join_segments(table)
    if not table.sample:
        raise InputError(f"{table.name} has no rows of data: give a file of annotated texts.")
    text_column = find_text_column(table, options.text_column)
    others = [
        {name: cell for name, cell in _with_meta(row).items() if name != text_column}
        for row in table.sample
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
    return cells.get(key_for(cells, column))
