"""From cut scores to cuts, for a whole batch at once and in linear time."""

from itertools import pairwise

import numpy
from numpy.typing import NDArray

CUT_THRESHOLD = 0.45


def _neighbours(values: NDArray, opens_doc: NDArray, edge: float) -> tuple[NDArray, NDArray]:
    """The values to the left and right. A doc's first position is no one's neighbour."""
    padded = numpy.full(len(values) + 2, edge)
    padded[1:-1] = numpy.where(opens_doc, edge, values)
    return padded[:-2], padded[2:]


def _peaks(scores: NDArray, opens_doc: NDArray) -> NDArray:
    left, right = _neighbours(scores, opens_doc, -numpy.inf)
    return (scores > left) & (scores >= right)


def likely_cuts(scores: NDArray, opens_doc: NDArray) -> NDArray:
    """Peaks that, with their two neighbours, are likely to hold a cut.

    In unpunctuated text the model is often surer that there is a cut than of its exact place.
    """
    probs = 0.5 + 0.5 * numpy.tanh(scores / 2)  # the logistic function, which can't overflow
    left, right = _neighbours(probs, opens_doc, 0.0)
    return _peaks(scores, opens_doc) & (left + probs + right > CUT_THRESHOLD)


def best_cuts(scores: NDArray, opens_doc: NDArray, count: int) -> NDArray:
    """The `count` highest peaks of each doc, then other positions. One is Equation 12's arg max."""
    preferred = _peaks(scores, opens_doc) | (scores == numpy.inf)
    is_cut = numpy.zeros(len(scores), dtype=bool)
    for first, last in pairwise([*opens_doc.nonzero()[0], len(scores)]):
        ranked = numpy.lexsort((-scores[first + 1 : last], ~preferred[first + 1 : last]))
        is_cut[first + 1 + ranked[:count]] = True
    return is_cut
