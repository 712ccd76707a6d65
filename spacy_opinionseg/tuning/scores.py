"""How well each component of a pipeline agrees with annotated texts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example

from ..errors import InputError
from ..files.batches import batched
from ..labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from ..pipeline.polarity import MultilingualPolarity
from ..pipeline.scorer import score_labels, score_opinions
from ..pipeline.segmenter import OpinionSegmenter
from ..training.texts import SEGMENTS, Text
from .reading import Annotations

SEGMENTER = "opinion_segmenter"
POLARITY = "multilingual_polarity"
MEASURES = {
    "span_label_f": "Span labels, macro F1",
    "cut_f": "Cuts, F1",
    "text_label_f": "Text labels, macro F1",
    "balanced_accuracy": "Positive or negative, balanced accuracy",
}

Scores = dict[str, dict[str, float]]
"""By component, each of the `MEASURES` that the annotations allow, in per cent."""

_WORSE_THAN_CHANCE = 35
_FEWEST_TO_JUDGE, _MOST_TO_JUDGE = 20, 500


class _Verdict(NamedTuple):
    """A component's view of a whole text."""

    label: str
    lean: float
    """Above zero for praise, below for complaint."""


def score(nlp: Language, texts: Sequence[Text]) -> Scores:
    """Score the last enabled component of each kind, under whatever names it writes."""
    pipes = [pipe for _, pipe in reversed(nlp.pipeline)]
    segmenter = next((pipe for pipe in pipes if isinstance(pipe, OpinionSegmenter)), None)
    polarity = next((pipe for pipe in pipes if isinstance(pipe, MultilingualPolarity)), None)
    verdicts: dict[str, list[tuple[Text, _Verdict]]] = defaultdict(list)

    def examples() -> Iterator[Example]:  # a stream, so that the docs need not all be kept
        for batch in batched(texts, lambda text: len(text.text)):
            for text, doc in zip(batch, nlp.pipe(text.text for text in batch), strict=True):
                if polarity and text.cats:
                    verdicts[POLARITY].append((text, _from_cats(doc, polarity.labels)))
                if segmenter and text.cats:
                    verdicts[SEGMENTER].append((text, _from_spans(doc.spans[segmenter.spans_key])))
                if segmenter and text.segments:
                    doc.spans[SEGMENTS] = doc.spans[segmenter.spans_key]
                    yield Example(doc, text.to_doc(nlp))

    spans = score_opinions(examples())
    of_spans = {"span_label_f": spans[f"{SEGMENTS}_label_f"], "cut_f": spans[f"{SEGMENTS}_cut_f"]}
    shares = {
        SEGMENTER: of_spans | _score_verdicts(verdicts[SEGMENTER]),
        POLARITY: _score_verdicts(verdicts[POLARITY]),
    }
    scores = {
        component: {name: round(100 * x, 1) for name, x in measures.items() if x is not None}
        for component, measures in shares.items()
    }
    return {component: measures for component, measures in scores.items() if measures}


def check_direction(nlp: Language, data: Annotations) -> None:
    """School grades and "is a complaint" run from best to worst, which the numbers don't show."""
    rated = [text for text in data.texts if text.cats]
    if data.inferred_scale is None or len(rated) < _FEWEST_TO_JUDGE:
        return
    scores = score(nlp, rated[:: 1 + len(rated) // _MOST_TO_JUDGE]).values()
    if max((s.get("balanced_accuracy", 50) for s in scores), default=50) < _WORSE_THAN_CHANCE:
        worst, best = data.inferred_scale
        raise InputError(
            f"In {data.name}, the low ratings read as praise and the high ones as complaints: "
            f"give --scale={best:g}..{worst:g} if {worst:g} is best, or else "
            f"--scale={data.inferred_scale}."
        )


def _from_cats(doc: Doc, keys: Sequence[str]) -> _Verdict:
    probs = {label: doc.cats[key] for label, key in zip(LABELS, keys, strict=True)}
    return _Verdict(max(probs, key=probs.__getitem__), probs[POSITIVE] - probs[NEGATIVE])


def _from_spans(spans: SpanGroup) -> _Verdict:
    """The polarity of most spans, or NEUTRAL for a draw."""
    probs = spans.attrs["probs"]
    votes = Counter(LABELS[best] for best in probs.argmax(axis=1))
    totals = dict(zip(LABELS, probs.sum(axis=0).tolist(), strict=True))
    is_draw = votes[POSITIVE] == votes[NEGATIVE]
    label = NEUTRAL if is_draw else max((POSITIVE, NEGATIVE), key=votes.__getitem__)
    return _Verdict(label, totals[POSITIVE] - totals[NEGATIVE])


def _score_verdicts(pairs: Sequence[tuple[Text, _Verdict]]) -> dict[str, float | None]:
    label_f, _ = score_labels((text.main_label or NEUTRAL, found.label) for text, found in pairs)
    leans_right = defaultdict(list)
    for text, verdict in pairs:
        if (wanted := text.clear_label) in (POSITIVE, NEGATIVE):
            leans_right[wanted].append((verdict.lean > 0) == (wanted == POSITIVE))
    recalls = list(map(fmean, leans_right.values()))
    return {
        "text_label_f": label_f,
        "balanced_accuracy": fmean(recalls) if len(recalls) == 2 else None,
    }
