"""Which words name things, going by the company they keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from ...labels import POSITIVE
from ...models.words import UNSPACED
from .languages import AFTER_OPINION, AFTER_THING, BEFORE_OPINION, BEFORE_THING, STOP, Language
from .opinions import Opinion

_MAX_THINGS = 150
_LONG_STEM = 6
_LONGEST_WORD = 40
# Not a number, a link, a mark, or Japanese grammar, which is written in hiragana.
_IS_WORD = re.compile(r"(?!http$|[\u3041-\u309f]+$)[^\W\d_]").match
_IS_SYLLABLE = re.compile("[가-힣]").match


@dataclass(slots=True)
class Evidence:
    """How one word is used."""

    word: str
    language: Language
    uses: int = 0
    positive: int = 0
    as_thing: float = 0
    as_opinion: int = 0

    def is_thing(self, usual_odds: float) -> bool:
        """`usual_odds` are those of any word's being in a positive opinion."""
        if len(self.word) == 1:  # A lone Chinese character is often a piece of a rare word.
            return self.as_thing >= max(4, 0.17 * self.uses, 3 * self.as_opinion)
        leaning = (self.positive + 0.5) / (self.uses - self.positive + 0.5) / usual_odds
        # An opinion word keeps to one side. So do "refund" and "crash", which need more proof.
        needed = 0.11 if 1 / 7 < leaning < 7 else 0.22
        often = self.as_thing >= max(1, needed * self.uses, 2 * self.as_opinion)
        # Terse writers leave out articles, so a few clear uses and next to no others will do.
        return often or self.as_thing >= max(3, needed / 3 * self.uses, 5 * self.as_opinion)

    @property
    def is_opinion(self) -> bool:
        return self.as_opinion > self.as_thing


def find_things(opinions: Sequence[Opinion]) -> dict[str, str]:
    """Each form of the most discussed things, with the commonest form of that thing."""
    evidence = _gather(opinions)
    common = sorted(evidence, key=lambda word: (-evidence[word].uses, word))
    positive = sum(found.positive for found in evidence.values())
    odds = (positive + 1) / (sum(found.uses for found in evidence.values()) - positive + 1)
    things = set([word for word in common if evidence[word].is_thing(odds)][:_MAX_THINGS])
    return _group_forms(things, [evidence[word] for word in common], opinions)


def _group_forms(
    things: set[str], words: Sequence[Evidence], opinions: Sequence[Opinion]
) -> dict[str, str]:
    """`words` come commonest first, so the first form of each stem names the others."""
    spelling: dict[str, str] = {}  # Stemmers need the accents that normalising has removed.
    for opinion in opinions:
        spelling.update(zip(opinion.words, opinion.spellings, strict=True))
    stemmer = cache(_make_stemmer)

    def stem(found: Evidence) -> str:
        if algorithm := found.language.stemmer:
            return stemmer(algorithm).stemWord(spelling[found.word].lower())
        return found.word

    heads: dict[str, str] = {}
    forms = {}
    # Stemming is slow, so only words that begin like a thing are tried as its forms.
    beginnings = {word[:4] for word in things}
    for found in words:
        word = found.word
        if found.is_opinion or beginnings.isdisjoint((word[:4], word[:3], word[:2])):
            continue
        root = stem(found)
        # Stemmers leave one letter more on some forms of a long word than on others.
        stems = [root, root[:-1]] if len(root) > _LONG_STEM else [root]
        if head := next((heads[each] for each in stems if each in heads), None):
            forms[word] = head
        elif word in things:
            forms[word] = word
            heads.update(dict.fromkeys(stems, word))
    return forms


def _make_stemmer(algorithm: str) -> Any:
    # Not `snowballstemmer.stemmer`, which hands over to PyStemmer wherever that is installed,
    # even to a release that lacks the language.
    module = import_module(f"snowballstemmer.{algorithm}_stemmer")
    return getattr(module, f"{algorithm.title()}Stemmer")()


def _gather(opinions: Sequence[Opinion]) -> dict[str, Evidence]:
    # One run of words for each language and label, so that like contexts are counted together.
    running: dict[tuple[Language, str], list[str]] = defaultdict(list)
    for opinion in opinions:
        running[opinion.language, opinion.segment.label] += [".", *opinion.words]
    evidence: dict[str, Evidence] = {}
    for (language, label), words in sorted(running.items(), key=lambda item: -len(item[1])):
        role = {
            word: language.roles.get(word, 0 if _may_be_topic(word) else STOP)
            for word in set(words)
        }
        roles = [*map(role.__getitem__, words), STOP]
        contexts = Counter(zip(roles, words[1:], roles[2:], strict=False))
        for (before, word, after), n in contexts.items():
            if role[word]:
                continue
            if word not in evidence:
                evidence[word] = Evidence(word, language)
            found = evidence[word]
            found.uses += n
            found.positive += n * (label == POSITIVE)
            found.as_thing += n * _thing_weight(language, before, word, after)
            found.as_opinion += n * bool(before & BEFORE_OPINION or after & AFTER_OPINION)
    return evidence


def _may_be_topic(word: str) -> bool:
    long_enough = len(word) > 1 or UNSPACED.match(word) or _IS_SYLLABLE(word)
    return bool(long_enough and len(word) <= _LONGEST_WORD and _IS_WORD(word))


def _thing_weight(language: Language, before: int, word: str, after: int) -> float:
    if not language.has_cues:
        return 0.15  # Enough for any word that isn't one-sided.
    if after & AFTER_THING or (language.thing_spelling and language.thing_spelling.search(word)):
        return 1
    if before & BEFORE_THING:
        # With more to come, as in "the new screen", it may only describe the thing.
        return 0.6 if after else 0.03
    return 0
