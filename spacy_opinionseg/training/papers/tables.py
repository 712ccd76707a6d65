"""The results as Markdown tables, beside the figures that the papers report."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import srsly

from ...labels import NEGATIVE, POSITIVE
from ...pipeline.scorer import score_labels
from .medrouk import SVM, Verdict, read_verdicts
from .plot import plot_errors
from .runs import System, read_systems
from .sheikh import TEST_ROUNDS, read_folds

_PUNCTUATION = {"both": "Full stops and commas", "commas": "Commas", "neither": "Neither"}
_NOTHING = "–"


def write_tables(experiments: Path, reported: Path, results: Path) -> None:
    """Write RESULTS/tables.md and RESULTS/errors.png, from the runs that have finished."""
    figures: Any = srsly.read_yaml(reported)
    segmenters, cnns = (read_systems(experiments, paper) for paper in ("sheikh", "medrouk"))
    categorizers = {system.name: system.title for system in cnns} | {SVM: "Linear SVM"}
    tables = {
        "Sheikh et al., Table III": _error_rates(segmenters, figures["error_rates"], results),
        "Medrouk and Pappa, Table 2": _f_scores(categorizers, figures["f_scores"], results),
        "Medrouk and Pappa, Table 3": _accuracies(categorizers, figures["svm_accuracies"], results),
        "Languages alone and mixed": _by_language(categorizers, figures["f_scores"], results),
    }
    text = "\n".join(f"## {title}\n\n{_markdown(rows)}" for title, rows in tables.items())
    (results / "tables.md").write_text(text, "utf-8")
    print(text)
    plot_errors(segmenters, results, results / "errors.png")


def _error_rates(systems: list[System], reported: dict, results: Path) -> Iterable[Sequence[str]]:
    yield "Punctuation", "System", "Folds", "SER", "CER", "Paper's SER", "Paper's CER"
    for punctuation, title in _PUNCTUATION.items():
        for system in systems:
            if not (folds := read_folds(results, system.name, punctuation)):
                continue
            outcomes = [outcome for fold in folds for outcome in fold]
            # Only the pairs of one round share no snippet, so the true error is at most this.
            pairs = len(outcomes) // TEST_ROUNDS
            rates = {
                "cuts": _with_error(fmean(not o.is_cut_right for o in outcomes), pairs),
                "labels": _with_error(fmean(not o.are_labels_right for o in outcomes), pairs),
            }
            ours = [rate if task in system.tasks else _NOTHING for task, rate in rates.items()]
            theirs = reported.get(system.name, {}).get(punctuation, [None, None])
            yield title, system.title, str(len(folds)), *ours, *map(_reported, theirs)


def _f_scores(systems: dict[str, str], reported: dict, results: Path) -> Iterable[Sequence[str]]:
    yield "Corpus", "Test reviews", "Paper's P / R / F1", *systems.values()
    for corpus, theirs in reported.items():
        runs = [read_verdicts(results, system, corpus) for system in systems]
        if count := max(map(len, runs)):
            scores = map(_precision_recall_f, runs)
            yield corpus, f"{count:,}", " / ".join(map(_reported, theirs)), *scores


def _accuracies(systems: dict[str, str], reported: dict, results: Path) -> Iterable[Sequence[str]]:
    yield "Corpus", "Paper's SVM", *systems.values()
    for corpus, theirs in reported.items():
        runs = [read_verdicts(results, system, corpus) for system in systems]
        if any(runs):
            yield corpus, _reported(theirs), *map(_accuracy, runs)


def _by_language(systems: dict[str, str], corpora: dict, results: Path) -> Iterable[Sequence[str]]:
    yield "Tested on", "Trained on", *systems.values()
    runs = {name: [read_verdicts(results, system, name) for system in systems] for name in corpora}
    found = {(v.language, name): None for name in runs for run in runs[name] for v in run}
    for language, corpus in sorted(found, key=lambda pair: pair[0]):
        parts = ([v for v in run if v.language == language] for run in runs[corpus])
        yield language, corpus, *map(_accuracy, parts)


def _precision_recall_f(verdicts: list[Verdict]) -> str:
    """Each is the mean over the two labels, which are equally common."""
    _, labels = score_labels((verdict.wanted, verdict.given) for verdict in verdicts)
    scores = [labels[label].to_dict() for label in (POSITIVE, NEGATIVE)]
    means = (fmean(score[name] for score in scores) for name in "prf")
    return " / ".join(map(_share, means)) if verdicts else _NOTHING


def _accuracy(verdicts: list[Verdict]) -> str:
    rights = [verdict.wanted == verdict.given for verdict in verdicts]
    return _with_error(fmean(rights), len(rights)) if rights else _NOTHING


def _with_error(share: float, count: int) -> str:
    return f"{_share(share)} ± {_share((share * (1 - share) / count) ** 0.5)}"


def _share(share: float, digits: int = 3) -> str:
    return f"{share:.{digits}f}".removeprefix("0")


def _reported(share: float | None) -> str:
    return _NOTHING if share is None else _share(share, 2)


def _markdown(rows: Iterable[Sequence[str]]) -> str:
    header, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))
