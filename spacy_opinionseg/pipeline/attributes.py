"""How opinions are stored on a `Doc`, and the span attributes that read them back.

Scores live in the span group's `attrs`, which `DocBin` and `n_process` keep. The attributes
are getters, because a default `DocBin` drops stored extension values.
"""

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc, Span, SpanGroup

from ..labels import LABELS, NEGATIVE, POSITIVE


def set_opinions(doc: Doc, key: str, starts: NDArray, ends: NDArray, probs: NDArray) -> None:
    """Store spans of tokens with their probabilities, a row each in the order of `LABELS`."""
    strings = doc.vocab.strings
    labels = [strings.add(label) for label in LABELS]
    # The id leads from a span back to its group, where several segmenters write to one doc.
    group_id = strings.add(key)
    bounds = zip(starts.tolist(), ends.tolist(), probs.argmax(axis=1).tolist(), strict=True)
    spans = [Span(doc, start, end, labels[best], span_id=group_id) for start, end, best in bounds]
    attrs = {
        "scores": probs.max(axis=1),
        "probs": probs,
        "start_chars": numpy.array([span.start_char for span in spans], dtype="int32"),
    }
    doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)


def opinion_probs(span: Span) -> dict[str, float] | None:
    """A probability for each label, or None for a span that no segmenter made."""
    group = span.doc.spans.get(span.id_)
    if group is None or "probs" not in group.attrs:
        return None
    # By offset, since a user may have filtered or sorted the group.
    starts = group.attrs["start_chars"]
    row = starts.searchsorted(span.start_char)
    if row == len(starts) or starts[row] != span.start_char:
        return None
    return dict(zip(LABELS, group.attrs["probs"][row].tolist(), strict=True))


def opinion_polarity(span: Span) -> float | None:
    probs = opinion_probs(span)
    return None if probs is None else probs[POSITIVE] - probs[NEGATIVE]


Span.set_extension("opinion_probs", getter=opinion_probs, force=True)
Span.set_extension("opinion_polarity", getter=opinion_polarity, force=True)
