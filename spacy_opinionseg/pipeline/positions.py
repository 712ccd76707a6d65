"""The places where a segment may begin: every token of a batch that is not white space."""

from collections.abc import Sequence
from itertools import accumulate

import numpy
from numpy.typing import NDArray
from spacy.attrs import IS_ALPHA, IS_SPACE
from spacy.tokens import Doc

from ..models.words import count_line_breaks, has_content


class Positions:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        flags = numpy.concatenate([doc.to_array([IS_SPACE, IS_ALPHA]) for doc in docs])
        self.doc_tokens = numpy.array([0, *accumulate(map(len, docs))])
        """Each doc's first token in the batch, and last the number of all tokens."""
        (self.tokens,) = (flags[:, 0] == 0).nonzero()
        """Each position's token in the batch."""
        self.doc_positions = self.tokens.searchsorted(self.doc_tokens)
        self._is_space, self._is_alpha = flags[:, 0], flags[self.tokens, 1]
        opens_doc = numpy.zeros(len(self.tokens) + 1, dtype=bool)
        opens_doc[self.doc_positions] = True
        self.opens_doc = opens_doc[:-1]

    def __len__(self) -> int:
        return len(self.tokens)

    def locate(self, tokens: NDArray) -> zip:
        """The doc of each token of the batch, and its index there."""
        numbers = self.doc_tokens.searchsorted(tokens, side="right") - 1
        docs = map(self.docs.__getitem__, numbers.tolist())
        return zip(docs, (tokens - self.doc_tokens[numbers]).tolist(), strict=True)

    def after_blank_lines(self) -> NDArray:
        """Whether each position follows two line breaks or more."""
        (spaces,) = self._is_space.nonzero()
        if not len(spaces):
            return numpy.zeros(len(self), dtype=bool)
        breaks = [count_line_breaks(doc[i].text) for doc, i in self.locate(spaces)]
        # Summed, since some tokenizers make a token of each line break.
        totals = numpy.bincount(self.tokens.searchsorted(spaces), breaks, len(self) + 1)
        return totals[:-1] >= 2

    def without_content(self, starts: NDArray, ends: NDArray) -> list[int]:
        """Which of the segments that tile the positions are nothing but punctuation."""
        (doubtful,) = (numpy.maximum.reduceat(self._is_alpha, starts) == 0).nonzero()
        if not len(doubtful):
            return []
        firsts = self.tokens[starts[doubtful]]
        lengths = self.tokens[ends[doubtful] - 1] + 1 - firsts
        places = zip(doubtful.tolist(), self.locate(firsts), lengths.tolist(), strict=True)
        return [n for n, (doc, i), length in places if not has_content(doc[i : i + length].text)]
