"""The product beside its peers on the test split, as written and as transcripts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from spacy.language import Language

import spacy_opinionseg
from spacy_opinionseg.labels import NEGATIVE, POSITIVE
from spacy_opinionseg.pipeline.scorer import score_opinions
from spacy_opinionseg.training import evaluate
from spacy_opinionseg.training.texts import SEGMENTS, Text, as_transcript, language_of, read_texts

from .cache import remembering
from .scorers import PEERS, PRODUCT
from .tables import markdown, note
from .wrapping import SPLITTERS, PeerComponent, as_pipeline

REVIEWS_PER_LABEL = 150
SENTENCES_PER_SET = 300
FORMS = ("written", "transcript")
THRESHOLDS = (0.0, 0.05, 0.15, 0.3, 0.45, 0.6, 0.8, 0.9, 0.97, 0.99, 0.997)
_BY_PUNCTUATION = ("sentences", "contrasts", "clauses")
_BY_LENGTH = ("8 words", "12 words", "24 words")
_CUT_MEASURES = {"cut_f": "F1", "cut_p": "precision", "cut_r": "recall"}

Scores = dict[str, Any]
Wrapped = dict[str, tuple[Language, PeerComponent]]


def score_spans(nlp: Language, texts: Sequence[Text], names: Sequence[str]) -> Scores:
    scores = score_opinions(evaluate.predict(nlp, texts))
    return {name: round(100 * scores[f"{SEGMENTS}_{name}"], 1) for name in names}


def score_cats(nlp: Language, texts: Sequence[Text]) -> Scores:
    return {"balanced_accuracy": evaluate.balanced_accuracy(nlp, texts)["balanced_accuracy"]}


def clear_reviews(texts: Iterable[Text]) -> Iterator[Text]:
    texts = list(texts)
    for label in (POSITIVE, NEGATIVE):
        clear = (text for text in texts if text.clear_label == label)
        yield from islice(clear, REVIEWS_PER_LABEL)


def labelled_sentences(texts: Iterable[Text]) -> Iterator[Text]:
    return islice(evaluate.whole_sentences(texts), SENTENCES_PER_SET)


@dataclass(frozen=True)
class Task:
    """A measure, the files that it is taken on, and the settings that a peer may choose from."""

    title: str
    files: Sequence[str]
    select: Callable[[Iterable[Text]], Iterable[Text]]
    score: Callable[[Language, Sequence[Text]], Scores]
    """A peer keeps the setting at which the first of these scores is highest."""
    splitters: tuple[Sequence[str], Sequence[str]] = (_BY_PUNCTUATION, _BY_LENGTH)
    """For each of the two forms."""
    thresholds: Sequence[float] = THRESHOLDS


TASKS = {
    "segments": Task(
        "Segment macro-F1", ["segments/spot.en"], list, partial(score_spans, names=["label_f"])
    ),
    "cuts": Task(
        "Cuts",
        ["segments/spot.en"],
        list,
        partial(score_spans, names=list(_CUT_MEASURES)),
        thresholds=[0.0],
    ),
    "mixed": Task(
        "Mixed sentences wholly right",
        ["sentences/aste-v2.en", "reviews/dmaste.en"],
        evaluate.mixed_sentences,
        partial(score_spans, names=["all_right"]),
        (_BY_PUNCTUATION, ("contrasts", *_BY_LENGTH)),
        thresholds=[0.0],  # no reference label is NEUTRAL
    ),
    "sentences": Task(
        "Labelled sentences, macro-F1",
        [
            "sentences/dynasent.en",
            "sentences/semeval2016-restaurants.fr",
            "sentences/umsab.de",
            "sentences/semeval2016-restaurants.es",
            "sentences/umsab.pt",
            "sentences/it-absita2018.it",
            "reviews/el-phones-and-tweets.el",
            "sentences/dimabsa2026-ja-zh.zh",
            "reviews/ja-jrte-pn.ja",
        ],
        labelled_sentences,
        partial(score_spans, names=["label_f"]),
        (["none"], ["none"]),
    ),
    "reviews": Task(
        "Whole reviews, balanced accuracy",
        [
            "segments/spot.en",
            "reviews/fr-allocine-sample.fr",
            "reviews/pt-b2w-10k.pt",
            "reviews/ja-jrte-pn.ja",
            "reviews/el-skroutz-shops.el",
            "reviews/webis-cls-de-fr.de",
            "reviews/es-hotels-ahr.es",
            "sentences/it-absita2018.it",
            "reviews/zh-hotels.zh",
        ],
        clear_reviews,
        score_cats,
        (["none"], ["none"]),
        thresholds=[0.0],
    ),
}


def load_systems(
    model: Path | None, cache: Path, *, transformers: bool
) -> tuple[Language, Wrapped]:
    return spacy_opinionseg.load(model), {
        name: as_pipeline(remembering(peer.load, cache / f"{peer.cache_name}.sqlite"))
        for name, peer in PEERS.items()
        if transformers or name == "VADER"
    }


def measure(task: Task, folder: Path, nlp: Language, peers: Wrapped) -> dict[str, Any]:
    """Scores by set, system and form."""
    results = {}
    for path in (folder / f"{file}.spacy" for file in task.files):
        note(f"{task.title}: {path.stem}")
        texts = list(task.select(read_texts(path)))
        forms = dict(zip(FORMS, (texts, [as_transcript(text) for text in texts]), strict=True))
        systems = {PRODUCT: {form: task.score(nlp, forms[form]) for form in FORMS}}
        for name, pipeline in peers.items():
            if language_of(path) == "en" or not PEERS[name].english_only:
                systems[name] = {
                    form: _at_its_best(*pipeline, task, forms[form], splitters)
                    for form, splitters in zip(FORMS, task.splitters, strict=True)
                }
        results[path.stem] = {"texts": len(texts), "systems": systems}
    return results


def _at_its_best(
    nlp: Language, peer: PeerComponent, task: Task, texts: list[Text], splitters: Sequence[str]
) -> Scores:
    trials: list[Scores] = []
    for splitter, threshold in product(splitters, task.thresholds):
        peer.splitter, peer.neutral_below = SPLITTERS[splitter], threshold
        trials.append(task.score(nlp, texts) | {"splitter": splitter, "neutral_below": threshold})
    return max(trials, key=lambda scores: next(iter(scores.values())))


def table(part: str, sets: dict[str, Any]) -> str:
    rows = []
    for file, result in sets.items():
        corpus, language = file.rsplit(".", 1)
        for name in result["systems"][PRODUCT]["written"]:
            row = {"Language": language, "Set": corpus, "Texts": result["texts"]}
            if part == "cuts":
                row["Measure"] = _CUT_MEASURES[name]
            for system, forms in result["systems"].items():
                row[system] = " / ".join(f"{forms[form][name]:.1f}" for form in FORMS)
            rows.append(row)
    return markdown(f"{TASKS[part].title} (as written / as a transcript)", rows)
