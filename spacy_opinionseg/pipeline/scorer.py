"""Scores for cuts and for labels, each measured without regard to the other."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy import registry
from spacy.scorer import PRFScore
from spacy.training import Example

from ..labels import LABELS, NEUTRAL
from .gold import UNKNOWN, Gold, align_gold


@registry.scorers("spacy_opinionseg.opinion_scorer.v1")
def make_opinion_scorer() -> Callable:
    return score_opinions


def score_opinions(
    examples: Iterable[Example], *, spans_key: str = "opinions", **_: Any
) -> dict[str, Any]:
    """Score the docs that have reference spans under `spans_key`.

    A cut is right within one token. A reference span is right if its label is the predicted one
    that covers most of it. `all_right` is the share of docs in which every span is right.
    """
    cuts = PRFScore()
    label_pairs = []
    all_right = []
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        gold = align_gold(example, spans_key)
        found = align_gold(Example(example.predicted, example.predicted), spans_key)
        cuts += _match_cuts(gold.cuts, found.cuts)
        pairs = list(_pair_labels(gold, found))
        label_pairs += pairs
        if pairs:
            all_right.append(all(wanted == given for wanted, given in pairs))
    label_f, labels = score_labels(label_pairs)
    has_cuts = cuts.tp + cuts.fp + cuts.fn > 0
    scores = {
        "cut_p": cuts.precision if has_cuts else None,
        "cut_r": cuts.recall if has_cuts else None,
        "cut_f": cuts.fscore if has_cuts else None,
        "label_f": label_f,
        "label_per_type": {k: v.to_dict() for k, v in labels.items()} if label_pairs else None,
        "all_right": sum(all_right) / len(all_right) if all_right else None,
    }
    return {f"{spans_key}_{name}": score for name, score in scores.items()}


def score_labels(pairs: Iterable[tuple[str, str]]) -> tuple[float | None, dict[str, PRFScore]]:
    """From wanted and given labels: the macro F1 of those that are ever wanted, and each's own."""
    labels = {label: PRFScore() for label in LABELS}
    for wanted, given in pairs:
        labels[wanted].tp += wanted == given
        labels[wanted].fn += wanted != given
        labels[given].fp += wanted != given
    present = [score.fscore for score in labels.values() if score.tp + score.fn]
    return (sum(present) / len(present) if present else None), labels


def _match_cuts(gold: NDArray, found: NDArray) -> PRFScore:
    missed = set((gold == 1).nonzero()[0].tolist()) - {0}
    spare = set((found == 1).nonzero()[0].tolist()) - {0}
    hits = 0
    for shift in (0, -1, 1):
        matched = {at for at in spare if at + shift in missed}
        spare -= matched
        missed -= {at + shift for at in matched}
        hits += len(matched)
    return PRFScore(tp=hits, fp=sum(int(gold[at] != UNKNOWN) for at in spare), fn=len(missed))


def _pair_labels(gold: Gold, found: Gold) -> Iterator[tuple[str, str]]:
    token_labels = numpy.full(len(gold.cuts), LABELS.index(NEUTRAL))
    for (start, end), target in zip(found.bounds, found.targets, strict=True):
        token_labels[start:end] = target.argmax()
    for (start, end), target in zip(gold.bounds, gold.targets, strict=True):
        if start < end and target.any():
            yield LABELS[target.argmax()], LABELS[numpy.bincount(token_labels[start:end]).argmax()]
