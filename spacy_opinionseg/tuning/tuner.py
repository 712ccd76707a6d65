"""The whole of tuning: hold out, fit, check, and keep whichever weights are better."""

import logging
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from statistics import fmean
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..errors import InputError
from ..pipeline.loading import load_pipeline
from ..training.texts import Text
from . import general, holdout
from .fitting import fit
from .reading import Annotations
from .saving import META_KEY
from .scores import POLARITY, SEGMENTER, Scores, check_direction, score

logger = logging.getLogger(__name__)

FEWEST_TEXTS = 20
MOST_FORGOTTEN = 2.0
"""The points that any measure may lose on general text."""
_FEWEST_FOR_FIRM_SCORES = 100
_MOST_STEPS_BACK = 2
_STEP_BACK = 0.4


class Outcome(StrEnum):
    TUNED = "tuned"
    WORSE = "kept as shipped, since tuning made it worse on the held-out texts"
    FORGOT = "kept as shipped, since tuning made it worse on general text"
    UNTAUGHT = "kept as shipped, since the data has too little annotation for it"


@dataclass
class Comparison:
    texts: int
    before: Scores
    after: Scores = field(default_factory=dict)
    """Of the tuned weights, whether or not they were kept."""


@dataclass
class Report:
    data_digest: str
    tuned_on: int
    held_out: Comparison
    general: Comparison
    outcomes: dict[str, Outcome] = field(default_factory=dict)


def tune(data: Annotations) -> tuple[Language, Report]:
    """A pipeline adapted to the data. Its `meta["tuning"]` has the report too."""
    train, held_out = _split(data)
    nlp = load_pipeline()
    check_direction(nlp, data)
    # The weights move to a pipeline that has seen no text, since a vocabulary is saved with every
    # word that it has met, the names and addresses in a user's reviews among them.
    result = load_pipeline()
    checks = general.check_texts()
    report = Report(
        data_digest=holdout.digest(data.texts),
        tuned_on=len(train),
        held_out=Comparison(len(held_out), before=score(nlp, held_out)),
        general=Comparison(len(checks), before=score(nlp, checks)),
    )
    for name, texts in ((SEGMENTER, train), (POLARITY, [text for text in train if text.cats])):
        if name not in report.held_out.before or len(texts) < FEWEST_TEXTS // 2:
            report.outcomes[name] = Outcome.UNTAUGHT
            continue
        tuned, shipped = _model(nlp, name), _model(result, name)
        with nlp.select_pipes(enable=name):
            fit(nlp, name, texts)
            report.general.after |= score(nlp, checks)
            for _ in range(_MOST_STEPS_BACK):
                if _has_forgotten(report.general, name):
                    _move(tuned, towards=shipped, share=_STEP_BACK)
                    report.general.after |= score(nlp, checks)
            report.held_out.after |= score(nlp, held_out)
        report.outcomes[name] = _judge(report, name)
        if report.outcomes[name] == Outcome.TUNED:
            _move(shipped, towards=tuned, share=1)
    result.meta[META_KEY] = asdict(report) | {
        "outcomes": {name: outcome.name.lower() for name, outcome in report.outcomes.items()}
    }
    return result, report


def _split(data: Annotations) -> tuple[list[Text], list[Text]]:
    train, held_out, distinct = holdout.split(data.texts)
    if distinct < FEWEST_TEXTS:
        raise InputError(
            f"{data.name} has {distinct} different annotated texts: tuning needs at least "
            f"{FEWEST_TEXTS}, and does better with some hundreds."
        )
    labels = {text.main_label for text in data.texts}
    if len(labels) == 1 and not any(text.segments for text in data.texts):
        raise InputError(f"Every text in {data.name} is {labels.pop()}: add some that are not.")
    if distinct > holdout.MOST_TEXTS:
        logger.info("Using a sample of %s of the texts.", f"{holdout.MOST_TEXTS:,}")
    logger.info("Tuning on %s texts and holding out %s.", f"{len(train):,}", f"{len(held_out):,}")
    if len(held_out) < _FEWEST_FOR_FIRM_SCORES:
        logger.info("With so few held out, the scores are rough.")
    return train, held_out


def _has_forgotten(scores: Comparison, name: str) -> bool:
    after = scores.after[name]
    return any(before - after[key] > MOST_FORGOTTEN for key, before in scores.before[name].items())


def _judge(report: Report, name: str) -> Outcome:
    if _has_forgotten(report.general, name):
        return Outcome.FORGOT
    before, after = report.held_out.before[name], report.held_out.after.get(name, {})
    # Cuts have no score where there are none to find and none were made.
    gain = fmean(after.get(key, 100) - value for key, value in before.items())
    return Outcome.WORSE if gain < 0 else Outcome.TUNED


def _model(nlp: Language, name: str) -> Model:
    pipe: Any = nlp.get_pipe(name)
    return pipe.model


def _move(model: Model, *, towards: Model, share: float) -> None:
    """Take each weight a share of the way to its twin in a model of the same architecture."""
    for node, twin in zip(model.walk(), towards.walk(), strict=True):
        for name in filter(node.has_param, node.param_names):
            weights: Any = node.get_param(name)
            weights *= 1 - share
            weights += share * twin.get_param(name)
