"""Splitting opinions into words, in scripts with and without spaces.

The models read unspaced scripts a character at a time, but a topic must be a whole word.
Japanese shows its words by changes of script. Chinese and Thai words are learned from the
texts themselves, as the characters that keep turning up together.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from ...models.words import UNSPACED, WORD
from .languages import STOP, languages

_HAN, _HIRAGANA, _KATAKANA = "\u3400-\u9fff々", "\u3041-\u309f", "\u30a1-\u30fa\u30fc\uff66-\uff9f"
_KANA = re.compile(f"[{_HIRAGANA}{_KATAKANA}]")
_JAPANESE_WORD = re.compile(
    f"([{_HAN}]+|[{_KATAKANA}]+|(?<![{_HIRAGANA}])(?:[がはもをな]|です|でした)|[{_HIRAGANA}]+)"
)
_KOREAN_PARTICLE = re.compile(r"(?<=[가-힣])(?=[이가도을를]\b)|(?<=[가-힣]{2})(?=[은는]\b)")
_IS_HAN = re.compile(f"[{_HAN}]").match
_ROUNDS = 3


def split_opinions(texts: Sequence[str]) -> list[list[str]]:
    """The words of each text, as they are written."""
    split, unspaced = [], []
    for text in texts:
        if text.isascii():
            words = WORD.findall(text)
        elif _KANA.search(text):
            words = _split_japanese(text)
        else:
            words = WORD.findall(_KOREAN_PARTICLE.sub(" ", text))
            if UNSPACED.search(text):
                unspaced.append(words)
        split.append(words)
    for _ in range(_ROUNDS):
        bonds = _bonds(unspaced)
        for words in unspaced:
            words[:] = _join(words, bonds)
    return split


def _split_japanese(text: str) -> list[str]:
    words: list[str] = []
    for index, part in enumerate(_JAPANESE_WORD.split(text)):
        words += [part] if index % 2 else WORD.findall(part)
    return words


def _bonds(texts: list[list[str]]) -> dict[tuple[str, str], float]:
    """The pairs of neighbours that belong to one word, and how strongly."""
    known = languages()["zh"].roles | languages()["th"].roles
    counts = Counter(chain.from_iterable(texts))
    total = counts.total()
    letters = {word for word in counts if UNSPACED.match(word) and word[0].isalpha()}
    bonds = {}
    for (left, right), together in Counter(chain.from_iterable(map(pairwise, texts))).items():
        if together < 2 or left not in letters or right not in letters:
            continue
        word = left + right
        strength = together / (counts[left] * counts[right]) ** 0.5
        if word in known:
            bound = True
        elif known.get(left, STOP) != STOP or known.get(right, STOP) != STOP:
            bound = False  # a cue such as 很 stays a word of its own
        elif len(word) <= (2 if _IS_HAN(word) else 5):
            # The usual length of a word, in a pair that is four times commoner than by chance.
            bound = together * total >= 4 * counts[left] * counts[right] and strength >= 0.03
        else:
            # Longer words are rare, and are those with a part that seldom stands alone.
            short = len(word) <= (3 if _IS_HAN(word) else 10)
            bound = short and together >= 0.4 * min(counts[left], counts[right]) and strength >= 0.1
        if bound:
            bonds[left, right] = strength
    return bonds


def _join(words: list[str], bonds: dict[tuple[str, str], float]) -> list[str]:
    """Join bound neighbours. A piece that is bound on both sides goes with the stronger."""
    strengths = [bonds.get(pair, 0.0) for pair in pairwise(words)] + [0.0, 0.0]
    joined, at = [], 0
    while at < len(words):
        if strengths[at] and strengths[at] >= strengths[at + 1]:
            joined.append(words[at] + words[at + 1])
            at += 2
        else:
            joined.append(words[at])
            at += 1
    return joined
