"""Make new training text from labelled clauses: joins, social media marks and speech."""

import re
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

import srsly

from ..labels import NEGATIVE, NEUTRAL, POSITIVE, only
from ..models.words import WORD, has_content
from .clauses import Clause
from .corpora.own_data import read_symbols

_CLITIC = re.compile(r"(?i)(\w+?)(n['’]t|['’](?:s|m|d|re|ve|ll))")
_MARKS_BEFORE_CONNECTIVE = ("", "", "", ",", ",", ".")
_MARKS_ALONE = (",", ",", ",", ",", ".", "!", "-", ";", "")
_NOT_BAD = (0.8, 0.0, 0.2)
_STOPS = re.compile(r"[.!?…。！？]+")


@lru_cache(maxsize=1_000_000)
def is_punctuation(word: str) -> bool:
    return not has_content(word)


class Augmenter:
    def __init__(self, assets: Path, random: Random) -> None:
        self.random = random
        self.symbols = read_symbols(assets / "symbols.txt")
        listed: Any = srsly.read_yaml(assets / "connectives.yml")
        self.connectives: dict[str, dict[str, list[list[str]]]] = {
            language: {kind: list(map(WORD.findall, phrases)) for kind, phrases in kinds.items()}
            for language, kinds in listed.items()
        }
        self.negations: Any = srsly.read_yaml(assets / "negations.yml")

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _connective(self, language: str, kind: str) -> list[str]:
        return self.random.choice(self.connectives.get(language, {}).get(kind, [[]]))

    def may_hold_cut(self, words: list[str], language: str) -> bool:
        """Whether a sentence has inner punctuation or a contrast, which may hide a cut."""
        inner = [word.lower() for word in words[1:-1]]
        contrasts = self.connectives.get(language, {}).get("contrast", [])
        return any(word[0] in ",;:.!?(，。、；！" for word in inner) or any(
            phrase[0] in inner for phrase in contrasts if len(phrase) == 1
        )

    def bare(self, clause: Clause, language: str) -> Clause:
        """A clause without the connective that opens it or the punctuation that ends it."""
        words = clause.words
        kinds = self.connectives.get(language, {})
        for phrase in (*kinds.get("contrast", ()), *kinds.get("addition", ())):
            if [word.lower() for word in words[: len(phrase)]] == phrase:
                words = words[len(phrase) :]
                break
        kept = [at for at, word in enumerate(words) if not is_punctuation(word)]
        return Clause(words[kept[0] : kept[-1] + 1] if kept else [], clause.shares)

    def join(self, clauses: list[tuple[Clause, str]]) -> list[Clause]:
        """Join bare clauses, each with a connective of its language, a mark, both or neither."""
        joined = [clauses[0][0]]
        for clause, language in clauses[1:]:
            last = joined.pop()
            are_opposite = {last.label, clause.label} == {POSITIVE, NEGATIVE}
            before: list[str] = []
            between: list[str] = []
            # Some contrasts join like opinions, so that "but" alone never decides a label.
            if self._chance(0.55 if are_opposite else 0.08):
                if not joined and self._chance(0.15):
                    before = self._connective(language, "concession")
                else:
                    between = self._connective(language, "contrast")
            elif self._chance(0.35):
                between = self._connective(language, "addition")
            mark = self.random.choice(_MARKS_BEFORE_CONNECTIVE if between else _MARKS_ALONE)
            joined.append(Clause([*before, *last.words, *mark], last.shares))
            joined.append(Clause([*between, *clause.words], clause.shares))
        ending = self.random.choice(["", "", ".", ".", "!"])
        joined[-1] = Clause([*joined[-1].words, *ending], joined[-1].shares)
        return joined

    def negated(self, clause: Clause, language: str) -> Clause:
        """A short, plain opinion turned round, or the clause as it is if that isn't safe."""
        rules, words = self.negations.get(language), [word.lower() for word in clause.words]
        if not rules or clause.label == NEUTRAL or len(words) > 7:
            return clause
        if any(word in rules["unless"] or "n't" in word or is_punctuation(word) for word in words):
            return clause
        for at in range(max(len(words) - 4, 0), len(words) - 1):
            if forms := rules["verbs"].get(words[at]):
                words[at : at + 1] = WORD.findall(self.random.choice(forms))
                return Clause(words, only(NEGATIVE) if clause.label == POSITIVE else _NOT_BAD)
        return clause

    def with_symbol(self, clause: Clause) -> Clause:
        """Add emoji or an emoticon. After a plain statement, it carries the opinion."""
        label = clause.label
        if label == NEUTRAL:
            label = self.random.choice(list(self.symbols))
        elif self._chance(0.15):
            return self._append(clause, self.random.choice(self.symbols[NEUTRAL]), label)
        symbols = self.random.choices(self.symbols[label], k=self.random.choice([1, 1, 1, 2, 3]))
        return self._append(clause, " ".join(symbols), label)

    def with_hashtag(self, clause: Clause, tag: Clause) -> Clause:
        """Add a short clause as a hashtag, unless it contradicts this one."""
        if {clause.label, tag.label} == {POSITIVE, NEGATIVE}:
            return clause
        label = clause.label if tag.label == NEUTRAL else tag.label
        return self._append(clause, "#" + "".join(filter(str.isalnum, "".join(tag.words))), label)

    def _append(self, clause: Clause, text: str, label: str) -> Clause:
        return Clause([*clause.words, *WORD.findall(text)], only(label))

    def distort(self, clauses: list[Clause], language: str, transcripts: float) -> list[Clause]:
        """The same segments as a speech recogniser, a hasty writer or another tokenizer has them.

        Case, accents and apostrophes need no such care, as the models never see them.
        """
        texts = [clause.words for clause in clauses]
        if self._chance(transcripts):
            texts = [[word for word in words if not is_punctuation(word)] for words in texts]
            if self._chance(0.2):
                texts = [self._hesitate(words, language) for words in texts]
        elif self._chance(0.15):
            ending = ["\n"] if self._chance(0.3) else []
            texts = [w[:-1] + ending if _STOPS.fullmatch(w[-1]) else w for w in texts]
        elif self._chance(0.25) and is_punctuation(texts[-1][-1]):
            texts[-1] = texts[-1][:-1]
        if self._chance(0.02):  # wrapped lines
            texts = [self._insert(words, ["\n"]) for words in texts]
        if language == "en" and self._chance(0.15):
            texts = [[part for word in words for part in _split_clitic(word)] for words in texts]
        pairs = zip(texts, clauses, strict=True)
        return [Clause(words, clause.shares) for words, clause in pairs if words]

    def _hesitate(self, words: list[str], language: str) -> list[str]:
        if words and self._chance(0.15):
            at = self.random.randrange(min(len(words), 3))
            words = [*words[: at + 1], *words[at:]]
        if self._chance(0.3):
            words = self._insert(words, self._connective(language, "filler"))
        return [*self._connective(language, "filler"), *words] if self._chance(0.25) else words

    def _insert(self, words: list[str], extra: list[str]) -> list[str]:
        if len(words) < 2:
            return words
        at = self.random.randrange(1, len(words))
        return [*words[:at], *extra, *words[at:]]


def _split_clitic(word: str) -> tuple[str, ...]:
    """As spaCy's English tokenizer does: "do", "n't"."""
    match = None if word.isalpha() else _CLITIC.fullmatch(word)
    return match.groups() if match else (word,)
