"""What is praised and what is criticised: the things that recur in opinions."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...labels import NEGATIVE, POSITIVE
from ...models.words import UNSPACED
from ..records import Record
from .languages import AFTER_THING, BEFORE_OPINION
from .opinions import Opinion, read_opinions
from .quotations import Quoter
from .things import find_things

TOPICS_A_SIDE = 10
_QUOTATIONS = 3
_MIN_MENTIONS = 2
_MOSTLY = 0.6
_TOPICS_A_GROUP = 3
_MIN_DEVIATIONS = 3


@dataclass(eq=False)
class Topic:
    name: str
    mentions: dict[str, list[Opinion]]
    """The positive and the negative opinions that name it."""
    quotations: dict[str, list[Opinion]] = field(default_factory=dict)


class Topics:
    def __init__(self, records: Sequence[Record]) -> None:
        self._opinions = read_opinions(records)
        self._topics = _distinct_topics(self._opinions, find_things(self._opinions))
        self.ranked = {label: self._most_mentioned(label) for label in (POSITIVE, NEGATIVE)}
        """The most praised and the most criticised topics."""
        quoter = Quoter(self._opinions)
        for label, topics in self.ranked.items():
            for topic in topics:
                topic.quotations[label] = quoter.typical(topic.mentions[label], _QUOTATIONS)

    def _most_mentioned(self, label: str) -> list[Topic]:
        recurring = [topic for topic in self._topics if len(topic.mentions[label]) >= _MIN_MENTIONS]
        return sorted(recurring, key=lambda topic: -len(topic.mentions[label]))[:TOPICS_A_SIDE]

    def distinctive(self) -> dict[tuple[str | None, str], list[str]]:
        """For each group and label, the topics that it has more of than chance would explain."""
        sizes = Counter(opinion.record.group for opinion in self._opinions)
        excess: dict[tuple[str | None, str], dict[str, float]] = defaultdict(dict)
        for topic in self._topics:
            for label, mentions in topic.mentions.items():
                # By record, since one writer may go on about one thing.
                records = dict.fromkeys(opinion.record for opinion in mentions)
                for group, n in Counter(record.group for record in records).items():
                    share = sizes[group] / len(self._opinions)
                    expected = share * len(records)
                    # The spread of the count found, so that a small one can't stand out by luck.
                    if n - expected > _MIN_DEVIATIONS * math.sqrt(n * (1 - share)):
                        excess[group, label][topic.name] = n - expected
        return {
            key: sorted(names, key=names.__getitem__, reverse=True)[:_TOPICS_A_GROUP]
            for key, names in excess.items()
        }


def _distinct_topics(opinions: Sequence[Opinion], forms: dict[str, str]) -> list[Topic]:
    # For each thing, the opinions that name it, and where.
    places: dict[str, dict[Opinion, int]] = defaultdict(dict)
    for opinion in opinions:
        for word in forms.keys() & opinion.words:
            if word not in opinion.language.roles:
                at, found = opinion.words.index(word), places[forms[word]]
                found[opinion] = min(at, found.get(opinion, at))
    topics = []
    named: dict[Opinion, list[str]] = defaultdict(list)
    for thing, found in sorted(places.items(), key=lambda item: (-len(item[1]), item[0])):
        # "Customer" is no topic of its own where it mostly comes with "service".
        company = Counter(chain.from_iterable(named[opinion] for opinion in found))
        if max(company.values(), default=0) > _MOSTLY * len(found):
            continue
        mentions: dict[str, list[Opinion]] = {POSITIVE: [], NEGATIVE: []}
        for opinion in found:
            mentions[opinion.segment.label].append(opinion)
            named[opinion].append(thing)
        topics.append(Topic(_name(found), mentions))
    return topics


def _name(places: dict[Opinion, int]) -> str:
    """The usual spelling of a thing, or of the phrase that it is mostly part of."""
    spread = list(places.items())[:: len(places) // 200 + 1]
    for before, after in ((1, 1), (0, 2), (2, 0), (0, 1), (1, 0), (0, 0)):
        spellings = defaultdict(list)
        for opinion, at in spread:
            phrase = slice(at - before, at + after + 1)
            words = tuple(opinion.words[phrase])
            if at >= before and len(words) == before + after + 1 and _is_phrase(words, opinion):
                spellings[words].append(opinion.spellings[phrase])
        words = max(spellings, key=lambda words: len(spellings[words]), default=())
        if len(words) == 1 or len(spellings[words]) > max(_MOSTLY * len(spread), 4):
            break
    written = Counter(map(_write, spellings[words]))
    # A capital may only mark the start of a sentence.
    return max(written, key=lambda name: written[name] * (3 if name.islower() else 1))


def _is_phrase(words: tuple[str, ...], opinion: Opinion) -> bool:
    """Like "battery life" and "salle de bain", unlike "the battery" and "battery is weak"."""
    roles = [opinion.language.roles.get(word, 0) for word in words]
    is_clause = any(role & (AFTER_THING | BEFORE_OPINION) for role in roles)
    has_marks = not all(word[:1].isalpha() for word in words)
    return len(words) == 1 or not (roles[0] or roles[-1] or is_clause or has_marks)


def _write(spellings: list[str]) -> str:
    return ("" if UNSPACED.match(spellings[0]) else " ").join(spellings).replace("' ", "'")
