"""A peer's scorer as a spaCy pipeline that writes what the product writes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_opinionseg.labels import NEGATIVE, NEUTRAL, POSITIVE
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.training.texts import SEGMENTS

from .scorers import Scorer

_STOPS = ".!?…。！？"
_CONTRASTS = frozenset(
    {"although", "but", "except", "however", "though", "unfortunately", "whereas", "while", "yet"}
)


@dataclass(frozen=True)
class Splitter:
    """Cuts after some marks and before some words, then evenly wherever a part is too long."""

    after: str = ""
    before: frozenset[str] = frozenset()
    max_tokens: float = math.inf

    def __call__(self, doc: Doc) -> list[tuple[int, int]]:
        words = [token.lower_ for token in doc]
        cuts = [
            at
            for at, (previous, word) in enumerate(pairwise(words), 1)
            if word in self.before or (previous[-1] in self.after and word[0] not in _STOPS)
        ]
        starts = []
        for start, end in pairwise([0, *cuts, len(doc)]):
            count = max(1, math.ceil((end - start) / self.max_tokens))
            starts += [start + (end - start) * part // count for part in range(count)]
        return [(start, end) for start, end in pairwise([*starts, len(doc)]) if start < end]


SPLITTERS = {
    "none": Splitter(),
    "sentences": Splitter(_STOPS),
    "contrasts": Splitter(_STOPS, _CONTRASTS),
    "clauses": Splitter(_STOPS + ",;:", _CONTRASTS),
    **{f"{size} words": Splitter(_STOPS, _CONTRASTS, size) for size in (8, 12, 24)},
}


class PeerComponent:
    """Labels each part of a doc by its score. `doc.cats` follows the sign of their sum."""

    scorer: Scorer
    splitter = SPLITTERS["none"]
    neutral_below = 0.0

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], **_: Any) -> Iterator[Doc]:
        # All at once, which lets a transformer sort the parts by length.
        split = [(doc, self.splitter(doc)) for doc in docs]
        texts = [doc[start:end].text.strip() for doc, parts in split for start, end in parts]
        scores = iter(self.scorer(texts))
        for doc, parts in split:
            scored = [(start, end, next(scores)) for start, end in parts]
            doc.spans[SEGMENTS] = [Span(doc, a, b, self._label(score)) for a, b, score in scored]
            is_positive = sum(score for _, _, score in scored) > 0
            doc.cats = {POSITIVE: float(is_positive), NEGATIVE: float(not is_positive)}
            yield doc

    def _label(self, score: float) -> str:
        if abs(score) < self.neutral_below:
            return NEUTRAL
        return POSITIVE if score > 0 else NEGATIVE


@Language.factory("benchmark_peer")
def make_peer(nlp: Language, name: str) -> PeerComponent:
    return PeerComponent()


def as_pipeline(scorer: Scorer) -> tuple[Language, PeerComponent]:
    """A pipeline with the product's tokenizer, and the component that holds its settings."""
    nlp = blank()
    component: Any = nlp.add_pipe("benchmark_peer")
    component.scorer = scorer
    return nlp, component
