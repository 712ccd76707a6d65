"""Opinions as words, ready to be searched for topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ...labels import NEUTRAL
from ...models.words import normalize
from ..records import Record, Segment
from .languages import Language, identify
from .splitting import split_opinions

_WORDS_TO_IDENTIFY = 60


@dataclass(slots=True, eq=False)
class Opinion:
    record: Record
    segment: Segment
    language: Language
    spellings: list[str]
    words: list[str]
    """The normalised form of each spelling."""


def read_opinions(records: Sequence[Record]) -> list[Opinion]:
    """The positive and negative segments of the records."""
    found = [
        (record, segment)
        for record in records
        for segment in record.segments
        if segment.label != NEUTRAL
    ]
    spellings = split_opinions([segment.text for _, segment in found])
    normal = cache(normalize)
    words = [list(map(normal, written)) for written in spellings]
    # One opinion may be too short to show its language, so a record's are taken together.
    words_of: dict[Record, list[str]] = {record: [] for record in records}
    for (record, _), normalised in zip(found, words, strict=True):
        words_of[record] += normalised
    languages = identify(each[:_WORDS_TO_IDENTIFY] for each in words_of.values())
    language_of = dict(zip(words_of, languages, strict=True))
    return [
        Opinion(record, segment, language_of[record], written, normalised)
        for (record, segment), written, normalised in zip(found, spellings, words, strict=True)
    ]
