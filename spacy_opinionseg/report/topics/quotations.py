"""Choosing the opinions that best stand for many."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ...labels import NEGATIVE, POSITIVE
from ..sample import evenly
from .languages import STOP
from .opinions import Opinion

_MAX_CANDIDATES = 500
_READABLE_WORDS = (6, 16)


class Quoter:
    """Quotes opinions that say what many others say, each only once."""

    def __init__(self, opinions: Sequence[Opinion]) -> None:
        self._uses = {
            label: Counter(
                chain.from_iterable(each.words for each in opinions if each.segment.label == label)
            )
            for label in (POSITIVE, NEGATIVE)
        }
        self._totals = {label: uses.total() + 1 for label, uses in self._uses.items()}
        self._quoted: set[frozenset[str]] = set()

    def typical(self, opinions: Sequence[Opinion], n: int) -> list[Opinion]:
        """Up to `n` of opinions that have one label and one topic, each making another point."""
        spread = evenly(opinions, _MAX_CANDIDATES)
        content = {opinion: _content_words(opinion) for opinion in spread}
        fitness = {opinion: opinion.segment.score**2 * _readability(opinion) for opinion in spread}
        weights = {
            word: self._weight(word, shared / len(spread), spread[0].segment.label) * (shared > 1)
            for word, shared in Counter(chain.from_iterable(content.values())).items()
        }

        def merit(opinion: Opinion) -> float:
            words = content[opinion]
            typicality = math.fsum(map(weights.__getitem__, words)) / (len(words) + 3)
            return (typicality + 0.001) * fitness[opinion]

        chosen: list[Opinion] = []
        while len(chosen) < n:
            fresh = [opinion for opinion in spread if content[opinion] not in self._quoted]
            if not fresh:
                break
            chosen.append(best := max(fresh, key=merit))
            self._quoted.add(content[best])
            for word in content[best]:
                weights[word] *= 0.2  # so that the next one makes another point
        return chosen or [max(spread, key=merit)]

    def _weight(self, word: str, share: float, label: str) -> float:
        """High for a word that these opinions share, and that is rare and on their side."""
        rates = {side: (uses[word] + 1) / self._totals[side] for side, uses in self._uses.items()}
        loyalty = rates[label] / sum(rates.values())
        # The topic's own name is in them all, and so tells none apart.
        return math.sqrt(share) * (1 - share) ** 2 * -math.log(rates[label]) * loyalty**2


def _content_words(opinion: Opinion) -> frozenset[str]:
    roles = opinion.language.roles
    return frozenset(word for word in opinion.words if word[:1].isalpha() and word not in roles)


def _readability(opinion: Opinion) -> float:
    """Best for a short, unshouted statement that stands alone, unlike "and then it broke"."""
    shortest, longest = _READABLE_WORDS
    length, text = len(opinion.words), opinion.segment.text
    continues = opinion.language.roles.get(opinion.words[0]) == STOP
    awkward = continues + text[0].islower() + text.isupper()
    return min(1, length / shortest, longest / length) * 0.7**awkward
