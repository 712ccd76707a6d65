"""Turn a data set's rows into texts as people type them, with this project's labels."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from ..texts import Mark, Text
from .catalogue import Source
from .formats import FORMATS, Row

_TOKENISER_SPACE = re.compile(
    r"(?i) (?=n ?'t\b|' ?(?:s|t|m|d|re|ve|ll)\b|[.,;:!?)%]|$)"
    r"|(?<=') (?=(?:s|t|m|d|re|ve|ll)\b)|(?<=[($]) "
)
_TREEBANK_MARKS = {"-lrb-": "    (", "-rrb-": ")    ", "``": ' "', "''": '" '}
_LAYOUT = re.compile(r"(?:\s|<br ?/?>)+")


def read_source(source: Source, downloads: Path) -> Iterator[tuple[Text, str | None]]:
    """Each text that has a usable annotation, with its group."""
    seen: Counter[tuple[str, ...]] = Counter()
    for path, captured in source.find_files(downloads):
        for row in FORMATS[source.format](path, **source.options):
            row.labels = row.labels or [captured.get("label", "none")]
            seen[key := tuple(row.labels)] += 1
            if source.most_per_label and seen[key] > source.most_per_label:
                continue
            text = _annotate(row, source)
            text.language = row.language or captured.get("language", source.language)
            if text.text and (text.cats or text.phrases or text.segments):
                yield text, row.group


def _annotate(row: Row, source: Source) -> Text:
    content, marks = _detokenise(row.text, row.marks) if source.tokenised else (row.text, row.marks)
    if not marks:
        content = _LAYOUT.sub(" ", html.unescape(content)).strip()
    named = {mark._replace(label=str(_meaning(mark.label, source))) for mark in marks}
    marks = sorted(mark for mark in named if mark.label in LABELS)
    text = Text(content, cats=_shares([_meaning(label, source) for label in row.labels]))
    if source.kind == "segments":
        text.segments = marks
    else:
        text.phrases = marks
    return text


def _meaning(label: str, source: Source) -> str | dict[str, float] | None:
    return source.labels.get(label.lower().removesuffix(".0"))


def _shares(meanings: list[str | dict[str, float] | None]) -> dict[str, float]:
    """Pool a text's labels. Any opinion outweighs neutral aspects; opposite ones share evenly."""
    if isinstance(meanings[0], dict):
        shares = meanings[0]
    else:
        found = [label for label in (POSITIVE, NEGATIVE) if label in meanings]
        found = found or [NEUTRAL] * (NEUTRAL in meanings)
        shares = {label: 1 / len(found) for label in found}
    return {label: float(shares.get(label, 0)) for label in LABELS} if shares else {}


def _detokenise(text: str, marks: list[Mark]) -> tuple[str, list[Mark]]:
    """Remove the spaces that a tokeniser put in, and move the marks to match."""
    for token, mark in _TREEBANK_MARKS.items():
        text = text.replace(token, mark.replace(" ", "\0"))  # padded, to keep the offsets
    spaces = [match.start() for match in _TOKENISER_SPACE.finditer(text)]
    gone = sorted([*spaces, *(match.start() for match in re.finditer("\0", text))])
    moved = [
        Mark(start - bisect_left(gone, start), end - bisect_left(gone, end), label)
        for start, end, label in marks
    ]
    return _TOKENISER_SPACE.sub("", text).replace("\0", ""), moved
