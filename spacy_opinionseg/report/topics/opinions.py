"""Opinions as words, ready to be searched for topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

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
    segments = [[each for each in record.segments if each.label != NEUTRAL] for record in records]
    split = iter(split_opinions([each.text for each in chain.from_iterable(segments)]))
    spellings = [list(islice(split, len(each))) for each in segments]
    normal = cache(normalize)
    words = [[list(map(normal, opinion)) for opinion in each] for each in spellings]
    spoken = identify(islice(chain.from_iterable(each), _WORDS_TO_IDENTIFY) for each in words)
    return [
        Opinion(record, segment, language, written, normalised)
        for record, language, *parts in zip(
            records, spoken, segments, spellings, words, strict=True
        )
        for segment, written, normalised in zip(*parts, strict=True)
    ]
