"""The segmenter's targets: a user's spans, or else its own, revised by the text's rating."""

from bisect import bisect_right
from itertools import pairwise

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..labels import LABELS, only
from ..training.clauses import Clause
from ..training.texts import SEGMENTS, Text

# How well a text with each of `LABELS` fits what its segments hold, indexed by whether any is
# positive and by whether any is negative. A text of any label may hold both.
_FIT = numpy.array(
    [
        [[0.05, 0.02], [1.0, 0.5]],
        [[0.05, 1.0], [0.02, 0.5]],
        [[1.0, 0.1], [0.1, 0.5]],
    ]
)
# The odds left to a label that opposes the rating. Much lower, and mixed reviews stop being mixed.
_OPPOSING = 0.67


def revise(probs: NDArray, shares: NDArray) -> NDArray:
    """Bayes' rule for each segment's label, given the shares of the labels in the whole text.

    Some segment must account for the rating, so the likeliest ones move most. Once one does, the
    others are free to be neutral or to disagree, and those that the model is sure of stay so.
    """
    probs = probs.astype("float64").clip(min=1e-4)
    probs[:, :2] *= _OPPOSING ** shares[[1, 0]]  # praise opposes NEGATIVE, and complaint POSITIVE
    positive, negative, neutral = (probs / probs.sum(axis=1, keepdims=True)).T
    no_positive, no_negative, neither = map(
        _product_of_others, (negative + neutral, positive + neutral, neutral)
    )
    # For each segment, the chances of what the other segments hold, indexed as in `_FIT`.
    others = numpy.array(
        [
            [neither, no_positive - neither],
            [no_negative - neither, 1 - no_positive - no_negative + neither],
        ]
    )
    fit = numpy.tensordot(shares, _FIT, 1)
    # A segment's own label makes "any is positive" true, or "any is negative", or neither.
    fit_with_own_label = numpy.array([fit[[1, 1]], fit[:, [1, 1]], fit])
    revised = probs * numpy.einsum("lpn,pns->sl", fit_with_own_label, others)
    return revised / revised.sum(axis=1, keepdims=True)


def _product_of_others(values: NDArray) -> NDArray:
    logs = numpy.log(values)
    return numpy.exp(logs.sum() - logs)


def target_clauses(doc: Doc, text: Text) -> list[Clause]:
    """Cut and label the whole of a doc that the segmenter has annotated.

    Its own segments fill the gaps between a user's spans. Otherwise, someone who marks only the
    opinions would teach it that nothing in their field is neutral.
    """
    group, words = doc.spans[SEGMENTS], [token.text for token in doc]
    own_starts, probs = [span.start for span in group], group.attrs["probs"]
    if text.cats:
        probs = revise(probs, numpy.array([text.cats[label] for label in LABELS]))
    # Counted in tokens that are not white space, which goes with the segment before it.
    solid = [token for token in doc if not token.is_space]
    tokens = numpy.array([*(token.i for token in solid), len(doc)])
    offsets = numpy.array([token.idx for token in solid])
    is_cut = numpy.zeros(len(doc) + 1, dtype=bool)
    is_cut[[*own_starts, len(doc)]] = True
    marked = {}
    for mark in text.segments:
        start, end = tokens[offsets.searchsorted([mark.start, mark.end])].tolist()
        if start < end:
            is_cut[start:end] = False
            is_cut[[start, end]] = True
            marked[start] = only(mark.label)  # all zeros for a span with no label
    return [
        Clause(
            words[start:end],
            marked.get(start) or tuple(probs[bisect_right(own_starts, start) - 1].tolist()),
        )
        for start, end in pairwise(is_cut.nonzero()[0].tolist())
    ]
