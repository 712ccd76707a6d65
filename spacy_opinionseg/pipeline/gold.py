"""Align reference spans with the predicted doc's tokens."""

from typing import NamedTuple

import numpy
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, LENGTH
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example

from ..errors import InputError
from ..labels import LABELS

UNKNOWN = -1
_ONE_HOT = {"": [0.0] * len(LABELS)} | {
    label: [float(label == other) for other in LABELS] for label in LABELS
}


class Gold(NamedTuple):
    """What is known of one doc, counted in tokens that are not white space."""

    cuts: NDArray
    """For each token: 1 if a segment begins with it, 0 if none does, or `UNKNOWN`."""
    bounds: NDArray
    """The start and end of each span."""
    targets: NDArray
    """Each span's share of each label. All zeros where the label is unknown."""


def letters_before(doc: Doc) -> tuple[NDArray, NDArray]:
    """Characters other than white space before each token and the end, and which tokens are solid.

    These offsets agree between two tokenizations, even if they differ in their white space.
    """
    lengths, is_space = doc.to_array([LENGTH, IS_SPACE]).astype("int64").T
    is_solid = numpy.ones(len(doc) + 1, dtype=bool)
    is_solid[:-1] = is_space == 0
    offsets = numpy.zeros(len(doc) + 1, dtype="int64")
    (lengths * is_solid[:-1]).cumsum(out=offsets[1:])
    return offsets, is_solid


def align_gold(example: Example, spans_key: str) -> Gold:
    """Text outside the spans is unannotated, as is a boundary that falls inside one of our tokens."""
    offsets, is_solid = letters_before(example.predicted)
    edges = offsets[is_solid]
    cuts = numpy.full(len(edges), UNKNOWN, dtype="int8")
    group = example.reference.spans.get(spans_key, ())
    tokens = numpy.array([(span.start, span.end) for span in group], dtype=int).reshape(-1, 2)
    wanted = letters_before(example.reference)[0][tokens]
    bounds = edges[:-1].searchsorted(wanted)
    for start, end in bounds.tolist():
        cuts[start + 1 : end] = 0
    cuts[bounds[edges[bounds] == wanted]] = 1
    return Gold(cuts[:-1], bounds, _targets(group))


def _targets(group: SpanGroup | tuple) -> NDArray:
    if isinstance(group, SpanGroup) and "targets" in group.attrs:
        return group.attrs["targets"]
    try:
        return numpy.array([_ONE_HOT[span.label_] for span in group]).reshape(-1, len(LABELS))
    except KeyError as error:
        raise InputError(
            f"An opinion span is labelled {error}. Use one of {', '.join(LABELS)}, "
            "or no label where only its boundaries are known."
        ) from None
