"""Score a pipeline on the held-out corpora, as written and as transcripts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
import srsly
from numpy.typing import NDArray
from spacy.language import Language
from spacy.training import Example

from ..labels import LABELS, NEGATIVE, POSITIVE
from ..pipeline.loading import load_pipeline
from ..pipeline.scorer import score_opinions
from .corpora.own_data import read_written
from .texts import SEGMENTS, Mark, Text, as_transcript, corpus_files, read_texts, sentence_bounds

MOST_PER_FILE = 1000


def predict(nlp: Language, texts: Sequence[Text]) -> list[Example]:
    docs = nlp.pipe(text.text for text in texts)
    return [Example(doc, text.to_doc(nlp)) for doc, text in zip(docs, texts, strict=True)]


def score_spans(nlp: Language, texts: Sequence[Text], *names: str) -> dict[str, Any]:
    """Each named score of the segmenter in per cent, as written and as a transcript."""
    forms = (texts, [as_transcript(text) for text in texts])
    scores = [score_opinions(predict(nlp, form)) for form in forms]
    return {"texts": len(texts)} | {
        name: [_percent(score[f"{SEGMENTS}_{name}"]) for score in scores] for name in names
    }


def mixed_sentences(texts: Iterable[Text]) -> Iterator[Text]:
    """Sentences with a positive and a negative phrase, which stand in for their segments."""
    for text in texts:
        for start, end in sentence_bounds(text.text):
            marks = [
                Mark(a - start, b - start, label)
                for a, b, label in text.phrases
                if start <= a and b <= end and label in (POSITIVE, NEGATIVE)
            ]
            if len({mark.label for mark in marks}) == 2:
                yield Text(text.text[start:end], text.language, segments=marks)


def whole_sentences(texts: Iterable[Text]) -> Iterator[Text]:
    """Sentences with one label, each as a single segment."""
    for text in texts:
        if label := text.clear_label:
            yield Text(text.text, text.language, segments=[Mark(0, len(text.text), label)])


def balanced_accuracy(nlp: Language, texts: Iterable[Text]) -> dict[str, Any]:
    """The mean recall of `doc.cats` on clearly positive and on clearly negative texts."""
    texts, recalls, count = list(texts), [], 0
    for label, other in ((POSITIVE, NEGATIVE), (NEGATIVE, POSITIVE)):
        clear = [text.text for text in texts if text.clear_label == label]
        right = [doc.cats[label] > doc.cats[other] for doc in nlp.pipe(clear)]
        recalls += [numpy.mean(right)] if right else []
        count += len(right)
    return {"texts": count, "balanced_accuracy": _percent(numpy.mean(recalls)) if recalls else None}


def judged_spans(nlp: Language, texts: Sequence[Text]) -> tuple[NDArray, NDArray]:
    """Each predicted span's probabilities, and the reference label that covers most of it."""
    probs, wanted = [], []
    for doc, text in zip(nlp.pipe(text.text for text in texts), texts, strict=True):
        probs.append(doc.spans[SEGMENTS].attrs["probs"])
        for span in doc.spans[SEGMENTS]:
            cover = numpy.zeros(len(LABELS))
            for start, end, label in text.segments:
                overlap = min(end, span.end_char) - max(start, span.start_char)
                cover[LABELS.index(label)] += max(overlap, 0)
            wanted.append(cover.argmax())
    return numpy.concatenate(probs), numpy.array(wanted)


def calibration_error(nlp: Language, texts: Sequence[Text], bins: int = 10) -> float | None:
    """The expected gap between a span's score and the chance that its label is right, in points."""
    probs, wanted = judged_spans(nlp, texts)
    scores = probs.max(axis=1)
    places = numpy.minimum(scores * bins, bins - 1).astype(int)
    gaps = numpy.bincount(places, scores - (probs.argmax(axis=1) == wanted))
    return _percent(abs(gaps).sum() / len(scores))


def evaluate_split(nlp: Language, folder: Path) -> dict[str, dict[str, Any]]:
    """Every measure that each file's annotation allows, by file."""
    results: dict[str, dict[str, Any]] = defaultdict(dict)
    for path in corpus_files(folder):
        kind, name = path.parent.name, path.stem
        texts = list(read_texts(path))
        sample = texts[:MOST_PER_FILE]
        if kind == "segments":
            results[kind][name] = score_spans(nlp, sample, "label_f", "cut_p", "cut_r", "cut_f")
            results[kind][name]["calibration_error"] = calibration_error(nlp, sample)
        if kind == "sentences":
            results[kind][name] = score_spans(nlp, list(whole_sentences(sample)), "label_f")
        elif any(text.cats and not text.phrases for text in sample):
            results["reviews"][name] = balanced_accuracy(nlp, sample)
        if mixed := list(mixed_sentences(texts)):
            results["mixed"][name] = score_spans(nlp, mixed, "all_right")
    return results


def evaluate_kinds(nlp: Language, written: Path) -> dict[str, Any]:
    """The share of the project's own sentences that are wholly right, by kind of difficulty."""
    kinds = defaultdict(list)
    for text, kind in read_written(written):
        kinds[kind].append(text)
    return {kind: score_spans(nlp, texts, "all_right") for kind, texts in kinds.items()}


def evaluate(pipeline: Path, corpus: Path, written: Path, output: Path) -> None:
    """Write PIPELINE's scores on CORPUS, and on the project's own WRITTEN sentences, as JSON."""
    nlp = load_pipeline(pipeline)
    results = {**evaluate_split(nlp, corpus), "kinds": evaluate_kinds(nlp, written)}
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)


def _percent(share: Any) -> float | None:
    return None if share is None else round(100 * float(share), 1)
