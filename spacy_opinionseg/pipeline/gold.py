"""Align reference spans with the predicted doc's tokens."""

from typing import NamedTuple

import numpy
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example

from ..errors import InputError
from ..labels import LABELS, only

UNKNOWN = -1
_ONE_HOT = {label: only(label) for label in ("", *LABELS)}


class Gold(NamedTuple):
    """What is known of one doc, counted in tokens that are not white space."""

    cuts: NDArray
    """For each token: 1 if a segment begins with it, 0 if none does, or `UNKNOWN`."""
    bounds: NDArray
    """The start and end of each span."""
    targets: NDArray
    """Each span's share of each label. All zeros where the label is unknown."""


def align_gold(example: Example, spans_key: str) -> Gold:
    """Text outside the spans is unannotated, as is a boundary inside one of our tokens."""
    orths, is_space = example.predicted.to_array([ORTH, IS_SPACE]).T
    is_solid = numpy.append(is_space == 0, True)  # with the doc's end
    if numpy.array_equal(orths, example.reference.to_array(ORTH)):
        ours = theirs = is_solid.cumsum() - is_solid
    else:
        ours, theirs = _letters_before(example.predicted), _letters_before(example.reference)
    edges = ours[is_solid]
    cuts = numpy.full(len(edges), UNKNOWN, dtype="int8")
    group = example.reference.spans.get(spans_key, ())
    tokens = numpy.array([(span.start, span.end) for span in group], dtype=int).reshape(-1, 2)
    wanted = theirs[tokens]
    bounds = edges[:-1].searchsorted(wanted)
    for start, end in bounds.tolist():
        cuts[start + 1 : end] = 0
    cuts[bounds[edges[bounds] == wanted]] = 1
    return Gold(cuts[:-1], bounds, _targets(group))


def _letters_before(doc: Doc) -> NDArray:
    """Characters other than white space before each token, and last in the whole doc.

    These offsets agree between two tokenizations, even if they differ in their white space.
    """
    return numpy.cumsum([0, *(len("".join(token.text.split())) for token in doc)])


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
