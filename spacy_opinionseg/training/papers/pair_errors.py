"""Sheikh et al.'s measures: the segmentation error rate, SER, and the classification one, CER."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any, NamedTuple

from spacy import registry
from spacy.training import Example

TOLERANCE = 3
"""Words by which a cut may be off."""


class Outcome(NamedTuple):
    first_length: int
    """The true cut, in words."""
    is_cut_right: bool
    are_labels_right: bool


def judge(example: Example, spans_key: str = "opinions") -> Outcome:
    """Words lie between spaces, so that the measure is the same under any tokenizer."""
    wanted, found = example.reference.spans[spans_key], example.predicted.spans[spans_key]
    start, end = sorted((wanted[-1].start_char, found[-1].start_char))
    return Outcome(
        len(wanted[0].text.split()),
        len(example.text[start:end].split()) <= TOLERANCE,
        [span.label_ for span in wanted] == [span.label_ for span in found],
    )


def score_pairs(examples: Iterable[Example], *, spans_key: str, **_: Any) -> dict[str, float]:
    """One less each error rate, since training keeps the model with the highest score."""
    outcomes = [judge(example, spans_key) for example in examples]
    return {
        "pair_cuts": fmean(outcome.is_cut_right for outcome in outcomes),
        "pair_labels": fmean(outcome.are_labels_right for outcome in outcomes),
    }


@registry.scorers("spacy_opinionseg.pair_scorer.v1")
def make_pair_scorer() -> Callable:
    return score_pairs
