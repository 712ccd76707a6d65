"""What to call a topic: its usual spelling, or the phrase that it is mostly part of."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...models.words import UNSPACED
from ..sample import evenly
from .languages import AFTER_THING, BEFORE_OPINION
from .opinions import Opinion

MOSTLY = 0.6
_MOST_PLACES = 200
_FEWEST_FOR_A_PHRASE = 5
# Words before and after the thing, the longest phrases first.
_PHRASE_SHAPES = ((1, 1), (0, 2), (2, 0), (0, 1), (1, 0))

Place = tuple[Opinion, int]
"""An opinion, and the index of a word in it."""


def name_topic(places: Sequence[Place]) -> str:
    places = evenly(places, _MOST_PLACES)
    for before, after in _PHRASE_SHAPES:
        uses = _commonest_phrase(places, before, after)
        if len(uses) >= _FEWEST_FOR_A_PHRASE and len(uses) > MOSTLY * len(places):
            break
    else:
        uses = _commonest_phrase(places, 0, 0)
    written = Counter(map(_write, uses))
    # A capital may only mark the start of a sentence.
    return max(written, key=lambda name: written[name] * (3 if name.islower() else 1))


def _commonest_phrase(places: Sequence[Place], before: int, after: int) -> list[list[str]]:
    """Its spelling at each place where it is used."""
    uses = defaultdict(list)
    for opinion, at in places:
        start, end = at - before, at + after + 1
        words = tuple(opinion.words[start:end])
        if start >= 0 and end <= len(opinion.words) and _is_phrase(words, opinion):
            uses[words].append(opinion.spellings[start:end])
    return max(uses.values(), key=len, default=[])


def _is_phrase(words: tuple[str, ...], opinion: Opinion) -> bool:
    """Like "battery life" and "salle de bain", unlike "the battery" and "battery is weak"."""
    roles = [opinion.language.roles.get(word, 0) for word in words]
    is_clause = any(role & (AFTER_THING | BEFORE_OPINION) for role in roles)
    has_marks = not all(word[:1].isalpha() for word in words)
    return len(words) == 1 or not (roles[0] or roles[-1] or is_clause or has_marks)


def _write(spellings: list[str]) -> str:
    return ("" if UNSPACED.match(spellings[0]) else " ").join(spellings).replace("' ", "'")
