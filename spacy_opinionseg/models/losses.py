"""The segmenter's losses, each returned with its gradient."""

import numpy
from numpy.typing import NDArray

STRETCH = 4
"""Positions that compete for one cut, when the model decides how many cuts there are."""


def divide_into_stretches(is_cut: NDArray, opens_stretch: NDArray) -> NDArray:
    """The first position of each stretch, with further divisions so that none holds two cuts."""
    (cuts,) = is_cut.nonzero()
    stretch_of_cut = opens_stretch.cumsum()[cuts]
    shared = stretch_of_cut[1:] == stretch_of_cut[:-1]
    halfway = (cuts[:-1] + cuts[1:] + 1) // 2
    return numpy.union1d(opens_stretch.nonzero()[0], halfway[shared])


def boundary_softmax_loss(
    scores: NDArray, is_cut: NDArray, starts: NDArray, *, allow_no_cut: bool
) -> tuple[float, NDArray]:
    """Equation 12's softmax over each stretch, which holds at most one true cut.

    With `allow_no_cut`, each stretch has one more outcome, scored zero, which is right where it
    holds none. Without it, such stretches are left out.
    """
    lengths = numpy.diff(starts, append=len(scores))
    log_totals = numpy.logaddexp.reduceat(scores.astype("float64"), starts)
    counted = numpy.logical_or.reduceat(is_cut, starts) | allow_no_cut
    if allow_no_cut:
        log_totals = numpy.logaddexp(log_totals, 0)
    probs = numpy.exp(scores - log_totals.repeat(lengths)) * counted.repeat(lengths)
    return float(log_totals[counted].sum() - scores[is_cut].sum()), probs - is_cut


def mean_over_spans(values: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """The mean of each span of rows, or zeros for an empty one."""
    totals = numpy.zeros((len(values) + 1, values.shape[1]))
    values.cumsum(axis=0, dtype="float64", out=totals[1:])
    return (totals[ends] - totals[starts]) / numpy.maximum(ends - starts, 1)[:, None]


def softmax(scores: NDArray) -> NDArray:
    weights = numpy.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def label_loss(
    scores: NDArray, starts: NDArray, ends: NDArray, targets: NDArray
) -> tuple[float, NDArray]:
    """The cross-entropy of each span's mean scores, plus the mean of its words' own.

    The second term makes every word know its segment's label, so that a segment is still
    labelled well when its ends are found a little off.
    """
    lengths = ends - starts
    span = numpy.arange(len(starts)).repeat(lengths)
    rows = numpy.arange(len(span)) + (ends - lengths.cumsum())[span]
    pooled, own = softmax(mean_over_spans(scores, starts, ends))[span], softmax(scores[rows])
    shares, wanted = 1 / lengths[span, None], targets[span]
    gradient = numpy.zeros_like(scores)
    gradient[rows] = (pooled + own - 2 * wanted) * shares
    return float(-(wanted * numpy.log(pooled * own + 1e-30) * shares).sum()), gradient
