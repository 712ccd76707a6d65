"""Texts to plain results, which are cheap to send between processes."""

import gc
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ..errors import InputError
from ..files.batches import batched
from ..labels import LABELS, NEGATIVE, POSITIVE

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MAX_NEW_STRINGS = 200_000
_DECIMALS = 4


class Result(TypedDict):
    cats: dict[str, float]
    opinions: list[dict[str, Any]]


class Analyzer:
    """Call it with texts for a result each. The pipeline loads on first use.

    spaCy keeps every word that it has seen, so the pipeline is loaded afresh once it has gained
    `MAX_NEW_STRINGS`. A memory zone would bound it too, but makes each batch pay for its words
    again.
    """

    def __init__(self, model: str | Path | None = None, *, merge: bool = False) -> None:
        self.model = model
        self.merge = merge
        self._nlp: Language | None = None
        self._max_strings = 0

    def __getstate__(self) -> dict[str, Any]:
        """Only the settings travel: each process loads its own pipeline."""
        return {**vars(self), "_nlp": None}

    @property
    def nlp(self) -> "Language":
        if self._nlp is not None and len(self._nlp.vocab.strings) > self._max_strings:
            self._nlp = None
            gc.collect()  # a pipeline has reference cycles
        if self._nlp is None:
            from .. import load

            self._nlp = load(self.model, merge=self.merge)
            self._max_strings = len(self._nlp.vocab.strings) + MAX_NEW_STRINGS
        return self._nlp

    def __call__(self, texts: Iterable[str]) -> list[Result]:
        results = []
        for batch in batched(texts, len):
            docs = list(self.nlp.pipe(batch, batch_size=len(batch)))
            if "opinions" not in docs[0].spans:
                raise InputError(
                    f'{self.model} does not write doc.spans["opinions"]: use a pipeline that has '
                    "an opinion_segmenter with its default spans_key."
                )
            results += _describe(batch, docs)
        return results


def _describe(texts: Sequence[str], docs: Sequence["Doc"]) -> list[Result]:
    import numpy

    # Whole batches go through NumPy: span by span, this would cost a tenth of the model's time.
    groups = [doc.spans["opinions"] for doc in docs]
    probs = numpy.concatenate([group.attrs["probs"] for group in groups], dtype="float64")
    polarities = probs[:, LABELS.index(POSITIVE)] - probs[:, LABELS.index(NEGATIVE)]
    verdicts = zip(
        probs.argmax(axis=1).tolist(),
        probs.max(axis=1).round(_DECIMALS).tolist(),
        (polarities.round(_DECIMALS) + 0.0).tolist(),  # adding zero turns -0.0 into 0.0
        strict=True,
    )
    labels = [label for label in LABELS if label in docs[0].cats]
    cats = numpy.array([[doc.cats[label] for label in labels] for doc in docs], dtype="float64")
    results: list[Result] = []
    for text, group, scores in zip(texts, groups, cats.round(6).tolist(), strict=True):
        opinions = []
        for span in group:
            start, end = span.start_char, span.end_char
            best, score, polarity = next(verdicts)
            opinions.append(
                {
                    "start": start,
                    "end": end,
                    "text": text[start:end],
                    "label": LABELS[best],
                    "score": score,
                    "polarity": polarity,
                }
            )
        results.append({"cats": dict(zip(labels, scores, strict=True)), "opinions": opinions})
    return results
