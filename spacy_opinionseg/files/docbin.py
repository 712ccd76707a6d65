"""Results as spaCy's `DocBin`."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import numpy
from spacy.tokens import Doc, DocBin

from ..labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from ..pipeline.attributes import set_opinions
from .jsonl import as_text
from .records import TIMELINE_KEYS, Row


def write_docbin(rows: Iterable[Row], file: BinaryIO, *, tokenize: Callable[[str], Doc]) -> None:
    """`tokenize` is that of the pipeline that made the rows. A `DocBin` is built in memory."""
    docs = DocBin(attrs=["ORTH"], store_user_data=True)
    for row in rows:
        docs.add(_to_doc(row, tokenize(row["text"])))
    file.write(docs.to_bytes())


def _to_doc(row: Row, doc: Doc) -> Doc:
    opinions = row["opinions"]
    offsets = doc.to_array("IDX").astype("int64")
    starts = offsets.searchsorted([opinion["start"] for opinion in opinions])
    ends = offsets.searchsorted([opinion["end"] for opinion in opinions])
    probs = numpy.array(list(map(_probs, opinions)), dtype="float32").reshape(-1, len(LABELS))
    set_opinions(doc, "opinions", starts, ends, probs)
    for key in TIMELINE_KEYS:
        if any(key in opinion for opinion in opinions):
            doc.spans["opinions"].attrs[f"{key}s"] = [opinion.get(key) for opinion in opinions]
    doc.cats = row["cats"]
    doc.user_data.update({key: row[key] for key in ("id", "source") if key in row})
    doc.user_data["meta"] = {name: as_text(value) for name, value in row["meta"].items()}
    return doc


def _probs(opinion: dict[str, Any]) -> list[float]:
    """One probability, a difference of two and a sum of one determine all three."""
    label, score, polarity = opinion["label"], opinion["score"], opinion["polarity"]
    positive = {POSITIVE: score, NEGATIVE: score + polarity, NEUTRAL: (1 - score + polarity) / 2}
    probs = {POSITIVE: positive[label], NEGATIVE: positive[label] - polarity}
    probs[NEUTRAL] = 1 - sum(probs.values())
    # Rounding must not put another label level with the chosen one.
    return [score if name == label else min(max(probs[name], 0), score - 1e-6) for name in LABELS]
