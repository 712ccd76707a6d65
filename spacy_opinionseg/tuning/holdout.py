"""Setting aside the texts that tuning is judged on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..models.words import normalize
from ..training.texts import Mark, Text, fingerprint

HELD_OUT_EVERY = 5
MOST_TEXTS = 25_000
_SEGMENTS_PER_PART = 20


class Split(NamedTuple):
    train: list[Text]
    held_out: list[Text]
    distinct: int
    """The number of different texts there were to choose from."""


def split(texts: Iterable[Text]) -> Split:
    """A fifth of each label is held out, whatever the order of the rows.

    Copies of a text stay on one side, and count once among those held out.
    """
    copies = defaultdict(list)
    for text in texts:
        for part in _in_parts(text):
            copies[_key(part)].append(part)
    # The keys are hashes, so their order is a shuffle that does not depend on the file's.
    groups = [sorted(copies[key], key=repr) for key in sorted(copies)[:MOST_TEXTS]]
    # With like texts side by side, every fifth group is a fifth of each label.
    groups.sort(key=lambda group: (bool(group[0].segments), group[0].main_label or ""))
    held_out = [group[len(group) // 2] for group in groups[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]]
    del groups[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
    train = {repr(text): text for group in groups for text in group}
    return Split(list(train.values()), held_out, len(copies))


def digest(texts: Iterable[Text]) -> str:
    """Tells whether two files hold the same texts, and gives away none of them."""
    return hashlib.sha256(" ".join(sorted(set(map(_key, texts)))).encode()).hexdigest()


def _key(text: Text) -> str:
    # As the models spell it. The space keeps a text that opens with a link from passing for one.
    return fingerprint(normalize(f" {text.text}"))


def _in_parts(text: Text) -> Iterator[Text]:
    """A few corrected transcripts are data enough. A rating holds only for the whole text."""
    if text.cats or len(text.segments) <= 2 * _SEGMENTS_PER_PART:
        yield text
        return
    for first in range(0, len(text.segments), _SEGMENTS_PER_PART):
        marks = text.segments[first : first + _SEGMENTS_PER_PART]
        at = marks[0].start
        moved = [Mark(start - at, end - at, label) for start, end, label in marks]
        yield Text(text.text[at : marks[-1].end], segments=moved)
