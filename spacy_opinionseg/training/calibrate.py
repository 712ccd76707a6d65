"""Fit the segmenter's confidence to development data."""

from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy
import spacy
from numpy.typing import NDArray

from ..labels import NO_OPINION
from ..models.losses import softmax
from .evaluate import judged_spans, whole_sentences
from .texts import SEGMENTS, corpus_files, read_texts

MOST_PER_FILE = 500


def calibrate(pipeline: Path, dev: Path, patterns: list[str]) -> None:
    """Scale PIPELINE's label scores, and shift NEUTRAL's, to suit the files that match PATTERNS.

    Each pattern counts equally. People find more text neutral than the teachers do, and agree
    less with each other, so some should name sets that annotators labelled.
    """
    nlp: Any = spacy.load(pipeline)
    judged = []
    for pattern in patterns:
        texts = [
            text
            for path in corpus_files(dev, [pattern])
            for read in islice(read_texts(path), MOST_PER_FILE)
            for text in ([read] if read.segments else whole_sentences([read]))
        ]
        # A sentence's label is no reference for a part of it.
        counts = (len(doc.spans[SEGMENTS]) for doc in nlp.pipe(text.text for text in texts))
        usable = [t for t, n in zip(texts, counts, strict=True) if n == 1 or len(t.segments) > 1]
        probs, wanted = judged_spans(nlp, usable)
        judged.append((numpy.log(probs + 1e-6), wanted))

    def loss(setting: tuple[float, float]) -> float:
        return sum(_log_loss(_adjust(scores, *setting), wanted) for scores, wanted in judged)

    scale, shift = min(product(numpy.arange(0.4, 1.5, 0.05), numpy.arange(-1, 1, 0.05)), key=loss)
    output = nlp.get_pipe("opinion_segmenter").model.get_ref("label_output")
    output.set_param("W", (output.get_param("W") * scale).astype("float32"))
    output.set_param("b", _adjust(output.get_param("b"), scale, shift).astype("float32"))
    nlp.to_disk(pipeline)
    print(f"Label scores are scaled by {scale:.2f}, and NEUTRAL's is shifted by {shift:+.2f}.")


def _adjust(scores: NDArray, scale: float, shift: float) -> NDArray:
    return scale * scores + shift * numpy.array(NO_OPINION)


def _log_loss(scores: NDArray, wanted: NDArray) -> float:
    return -numpy.log(softmax(scores)[numpy.arange(len(wanted)), wanted]).mean()
