"""What is praised and what is criticised: the things that recur in opinions."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...labels import NEGATIVE, POSITIVE
from ..records import Record
from .naming import MOSTLY, name_topic
from .opinions import Opinion, read_opinions
from .quotations import Quoter
from .things import find_things

_TOPICS_A_SIDE = 10
_QUOTATIONS = 3
_MIN_MENTIONS = 2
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
        return sorted(recurring, key=lambda topic: -len(topic.mentions[label]))[:_TOPICS_A_SIDE]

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
        if max(company.values(), default=0) > MOSTLY * len(found):
            continue
        mentions: dict[str, list[Opinion]] = {POSITIVE: [], NEGATIVE: []}
        for opinion in found:
            mentions[opinion.segment.label].append(opinion)
            named[opinion].append(thing)
        topics.append(Topic(name_topic(list(found.items())), mentions))
    return topics
