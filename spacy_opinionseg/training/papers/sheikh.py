"""Train and test each segmenter on the folds of Sheikh et al.'s Table III."""

from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import registry

from ...errors import InputError
from .pair_errors import Outcome, judge
from .pairs import FOLDS
from .runs import System, read_result, read_systems, write_result

TEST_ROUNDS = 4
"""Times that the test part is paired off. More pairs of the same snippets steady the figures."""


def run_experiments(
    experiments: Path,
    models: Path,
    results: Path,
    folds: int = 1,
    headline_folds: int = 3,
    only: str = "*",
    gpu_id: int = -1,
) -> None:
    """Write RESULTS/<system>.<punctuation>.<fold>.json for each run that has no result yet.

    Headline systems get HEADLINE_FOLDS, if that is more.
    ONLY is a pattern for the runs' names, by which several processes can share the work.
    """
    if not (1 <= folds <= FOLDS and headline_folds <= FOLDS):
        raise InputError(f"Ask for 1 to {FOLDS} folds.")
    systems = read_systems(experiments, "sheikh")
    for fold in range(max(folds, headline_folds)):
        for system in systems:
            for punctuation in system.punctuation:
                name = f"{system.name}.{punctuation}.{fold}"
                is_wanted = fold < folds or system.is_headline
                if is_wanted and fnmatch(name, only) and not (results / f"{name}.json").exists():
                    overrides = _overrides(system, fold, punctuation)
                    nlp = system.trained(models / name, overrides, gpu_id)
                    write_result(results / f"{name}.json", _test(nlp))


def read_folds(results: Path, system: str, punctuation: str) -> list[list[Outcome]]:
    paths = sorted(results.glob(f"{system}.{punctuation}.*.json"))
    return [[Outcome(*row) for row in read_result(path)] for path in paths]


def _overrides(system: System, fold: int, punctuation: str) -> dict[str, Any]:
    """A task that is left out is neither learned nor counted in early stopping."""
    overrides = {"vars.fold": fold, "vars.punctuation": punctuation}
    for task, weight in (("cuts", "cut_weight"), ("labels", "label_weight")):
        if task not in system.tasks:
            overrides[f"components.opinion_segmenter.{weight}"] = 0.0
            overrides[f"training.score_weights.pair_{task}"] = 0.0
    return overrides


def _test(nlp: Language) -> list[Outcome]:
    reader = nlp.config.interpolate()["corpora"]["dev"] | {"part": "test", "rounds": TEST_ROUNDS}
    examples = list(registry.resolve({"test": reader})["test"](nlp))
    for example, doc in zip(examples, nlp.pipe(eg.predicted for eg in examples), strict=True):
        example.predicted = doc
    return [judge(example) for example in examples]
