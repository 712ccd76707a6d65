"""How the words' label scores become each segment's label, and how they learn to."""

from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ..labels import LABELS, NEGATIVE, POSITIVE
from .losses import label_loss, mean_over_spans, softmax

POLAR_COLUMNS = [LABELS.index(POSITIVE), LABELS.index(NEGATIVE)]


class Spans(NamedTuple):
    """Stretches of a batch's rows, in order."""

    starts: NDArray
    ends: NDArray
    doc_rows: list[int]


class SegmentLabeller:
    """Labels each segment from the mean of its own words' scores, one for each label."""

    def probs(self, scores: NDArray, spans: Spans) -> NDArray:
        return softmax(mean_over_spans(scores, spans.starts, spans.ends))

    def loss(self, scores: NDArray, spans: Spans, targets: NDArray) -> tuple[float, NDArray]:
        return label_loss(scores, spans.starts, spans.ends, targets)


class PairLabeller:
    """Equations 13 to 15: the mean over a whole text picks one of ++, +-, -+ and --."""

    def probs(self, scores: NDArray, spans: Spans) -> NDArray:
        """A segment's labels given the best for the other, so that the best class wins."""
        docs, classes = _classes_by_span(scores, spans)
        is_first = numpy.diff(docs, prepend=-1) > 0
        best = numpy.where(is_first[:, None], classes.max(axis=2), classes.max(axis=1))
        probs = numpy.zeros((len(docs), len(LABELS)))
        probs[:, POLAR_COLUMNS] = best / best.sum(axis=1, keepdims=True)
        return probs

    def loss(self, scores: NDArray, spans: Spans, targets: NDArray) -> tuple[float, NDArray]:
        """Cross-entropy, over the texts that have exactly two labelled segments."""
        docs, classes = _classes_by_span(scores, spans)
        firsts, seconds = (numpy.bincount(docs)[docs] == 2).nonzero()[0].reshape(-1, 2).T
        polar = targets[:, POLAR_COLUMNS]
        wanted = (polar[firsts, :, None] * polar[seconds, None, :]).reshape(-1, 4)
        probs, lengths = classes[firsts].reshape(-1, 4), numpy.diff(spans.doc_rows)
        d_means = numpy.zeros((len(lengths), 4))
        d_means[docs[firsts]] = probs * wanted.sum(axis=1, keepdims=True) - wanted
        gradient = d_means.repeat(lengths, axis=0) / lengths.repeat(lengths)[:, None]
        return float(-(wanted * numpy.log(probs + 1e-30)).sum()), gradient


def _classes_by_span(scores: NDArray, spans: Spans) -> tuple[NDArray, NDArray]:
    """Each span's doc, and that doc's probabilities by first label and second."""
    edges = numpy.array(spans.doc_rows)
    docs = edges[:-1].searchsorted(spans.starts, side="right") - 1
    return docs, softmax(mean_over_spans(scores, edges[docs], edges[docs + 1])).reshape(-1, 2, 2)
