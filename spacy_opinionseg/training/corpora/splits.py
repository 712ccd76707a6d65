"""Deal texts into train, dev and test so that none recurs, whole or in part, across them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..texts import Text, fingerprint, sentence_bounds

SPLITS = ("test", "dev", "train")
# Shorter sentences ("Great food.") recur by chance, and say nothing of where a text came from.
TELLING_LENGTH = 30


@dataclass
class Group:
    """Texts that stay together: a review's sentences, or a sentence's translations or edits."""

    file: str
    split: str | None
    texts: list[Text]


def group_texts(
    file: str, split: str | None, texts: Iterable[tuple[Text, str | None]]
) -> list[Group]:
    members = defaultdict(list)
    for number, (text, group) in enumerate(texts):
        members[group or number].append(text)
    return [Group(file, split, texts) for texts in members.values()]


def deal(groups: Iterable[Group]) -> Iterator[tuple[str, str, Text]]:
    """Each distinct text with its split and file. Of duplicates, the first in `SPLITS` stays."""
    by_split = defaultdict(list)
    for group in groups:
        by_split[group.split or _draw_split(group.texts[0])].append(group)
    held_out: set[str] = set()
    for split in SPLITS:
        kept, parts_here = set(), set()
        for group in by_split[split]:
            parts = [fingerprints(text.text) for text in group.texts]
            if any(not held_out.isdisjoint(found) for found in parts):
                continue
            for text, found in zip(group.texts, parts, strict=True):
                parts_here.update(found)
                if found[0] not in kept:
                    kept.add(found[0])
                    yield split, group.file, text
        held_out |= parts_here


def _draw_split(text: Text) -> str:
    """One in twenty each for test and dev. By content, so that it is the same on every run."""
    return SPLITS[min(int(fingerprint(text.text), 16) % 20, 2)]


def fingerprints(text: str) -> list[str]:
    """Fingerprints of a text, then of its longer sentences."""
    bounds = [(start, end) for start, end in sentence_bounds(text) if end - start >= TELLING_LENGTH]
    return [fingerprint(text), *(fingerprint(text[start:end]) for start, end in bounds)]
