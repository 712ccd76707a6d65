"""A user's spans, checked and brought to the shape of the model's segments."""

import re
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..labels import LABELS
from ..models.words import WORD, has_content
from ..training.texts import Mark
from .ratings import parse_label

_LONGEST_CONNECTIVE = 2  # words, as in "and yet" or "但是"
_WHOLE_NUMBER = re.compile(r"(\d{1,12})(?:\.0*)?")
_OPENING_MARKS = re.compile(r"(?:(?<=\s)[^\w\s]+|[「『（“]+)$")


def read_spans(text: str, spans: list[Any], place: str) -> list[Mark]:
    """Objects with `start` and `end` in characters, or `text`, or both, and perhaps a `label`."""
    marks: list[Mark] = []
    for number, span in enumerate(spans, 1):
        subject = f"{place}, span {number}"
        if not isinstance(span, dict):
            raise InputError(
                f'{subject} is not an object: write {{"start": 0, "end": 9, "label": "POSITIVE"}}.'
            )
        if span.get("answer", "accept") == "accept":
            start, end = _locate(text, span, marks[-1].end if marks else 0, subject)
            marks.append(Mark(start, end, read_span_label(span.get("label"), subject)))
    marks = sorted({mark for mark in marks if text[mark.start : mark.end].strip()})
    for first, second in pairwise(marks):
        if second.start < first.end:
            raise InputError(
                f"{place} has spans that overlap at character {second.start}: shorten or delete "
                "one, since each word belongs to one segment."
            )
    return _close_gaps(text, marks)


def read_span_label(name: Any, place: str) -> str:
    """Empty for a span that gives only its boundaries."""
    if name is None or not str(name).strip():
        return ""
    if label := parse_label(name):
        return label
    raise InputError(
        f"{place} is labelled {str(name)[:40]!r}: use one of {', '.join(LABELS)}, or no label."
    )


def _locate(text: str, span: dict[str, Any], after: int, subject: str) -> tuple[int, int]:
    start, end, words = span.get("start"), span.get("end"), span.get("text")
    if start is None and end is None and isinstance(words, str):
        start = text.find(words, after)
        if start < 0:  # spans need not come in order
            start = text.find(words)
        if start < 0:
            raise InputError(f"{subject} is not in the text: copy its words exactly.")
        return start, start + len(words)
    first, last = _offset(start), _offset(end)
    if first is None or last is None or not first < last <= len(text):
        raise InputError(
            f"{subject} runs from {start} to {end}: give a start and an end in characters, "
            f"from 0 to {len(text)}."
        )
    if isinstance(words, str) and words.split() != text[first:last].split():
        raise InputError(
            f"{subject} has the text {words[:40]!r}, but its offsets give "
            f"{text[first:last][:40]!r}: make them agree, or delete its text or its start and end."
        )
    return first, last


def _offset(value: Any) -> int | None:
    """A table's offsets may have become 12.0 or "12"."""
    found = _WHOLE_NUMBER.fullmatch(str(value))
    return int(found[1]) if found else None


def _close_gaps(text: str, marks: list[Mark]) -> list[Mark]:
    """People highlight a clause without its full stop or its "but", which a segment includes.

    Left out, these would be learnt as segments of their own.
    """
    closed: list[Mark] = []
    following = [mark.start for mark in marks[1:]] + [len(text)]
    for (start, end, label), limit in zip(marks, following, strict=False):
        floor = closed[-1].end if closed else 0
        before = text[floor:start]
        if sum(map(has_content, WORD.findall(before))) <= _LONGEST_CONNECTIVE:
            start = floor
        while text[start].isspace():
            start += 1
        end += _closing_length(text[end:limit], ends_text=limit == len(text))
        closed.append(Mark(start, end, label))
    return closed


def _closing_length(gap: str, *, ends_text: bool) -> int:
    """How much of the text after a span is the punctuation that closes it."""
    word = next((word for word in WORD.finditer(gap) if has_content(word[0])), None)
    marks = gap[: word.start()] if word else gap
    return len((marks if ends_text and not word else _OPENING_MARKS.sub("", marks)).rstrip())
