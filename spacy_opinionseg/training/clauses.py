"""Training text as lists of words, which are quick to cut, join and alter."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.attrs import ORTH
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab

from ..labels import LABELS, only
from .texts import SEGMENTS, corpus_files, language_of, read_docs

Shares = tuple[float, ...]
"""The share of each of `LABELS`."""


class Clause(NamedTuple):
    words: list[str]
    shares: Shares

    @property
    def label(self) -> str:
        return LABELS[self.shares.index(max(self.shares))]


class Passage(NamedTuple):
    language: str
    clauses: list[Clause]
    is_segmented: bool
    """If not, its one clause is a whole text, which may hold cuts that nobody has marked."""


def read_passages(folder: Path, pattern: str) -> Iterator[Passage]:
    for path in corpus_files(folder, [pattern]):
        vocab = Vocab()
        strings: Mapping[int, str] = {}
        for doc in read_docs(path, vocab):
            # One string object for each word of the file, which is all in the vocab by now.
            strings = strings or {lexeme.orth: lexeme.text for lexeme in vocab}
            words = [strings[orth] for orth in doc.to_array(ORTH).tolist()]
            if group := doc.spans.get(SEGMENTS):
                probs = group.attrs.get("probs")
                shares = [only(s.label_) for s in group] if probs is None else probs.tolist()
                pairs = zip(group, shares, strict=True)
                clauses = [Clause(words[span.start : span.end], tuple(s)) for span, s in pairs]
                yield Passage(language_of(path), clauses, True)
            elif doc.cats:
                whole = Clause(words, tuple(doc.cats[label] for label in LABELS))
                yield Passage(language_of(path), [whole], False)


def segments_example(vocab: Vocab, clauses: Sequence[Clause]) -> Example:
    doc = Doc(vocab, words=[word for clause in clauses for word in clause.words])
    predicted = doc.copy()
    ends = list(accumulate(len(clause.words) for clause in clauses))
    spans = [Span(doc, start, end) for start, end in zip([0, *ends], ends, strict=False)]
    targets = numpy.array([clause.shares for clause in clauses])
    doc.spans[SEGMENTS] = SpanGroup(doc, spans=spans, attrs={"targets": targets})
    return Example(predicted, doc)


def cats_example(vocab: Vocab, clause: Clause) -> Example:
    doc = Doc(vocab, words=clause.words)
    doc.cats = dict(zip(LABELS, clause.shares, strict=True))
    return Example(doc, doc)  # one doc serves as both, since `nlp.update` copies it
