"""Cuts and errors by position, after Sheikh et al.'s Figures 5 and 6."""

from pathlib import Path

import numpy

from ...errors import require
from .pair_errors import Outcome
from .runs import System
from .sheikh import read_folds

_EDGES = numpy.arange(0, 60, 5) + 0.5


def plot_errors(systems: list[System], results: Path, output: Path) -> None:
    """For the first fold without punctuation, where all systems have the same pairs."""
    figure = require("matplotlib.figure", extra="papers").Figure((8, 4), layout="constrained")
    axes = figure.subplots()
    runs = [
        (system.title, folds[0])
        for system in systems
        if len(system.tasks) == 2 and (folds := read_folds(results, system.name, "neither"))
    ]
    for _, outcomes in runs[:1]:
        axes.stairs(_count(outcomes), _EDGES, fill=True, color="#d3d7dc", label="All true cuts")
    for title, outcomes in runs:
        missed = _count([outcome for outcome in outcomes if not outcome.is_cut_right])
        axes.plot(_EDGES[:-1] + 2.5, missed, marker="o", label=f"Missed: {title}")
    axes.set(xlabel="Words in the first segment", ylabel="Test pairs")
    axes.spines[["top", "right"]].set_visible(False)
    if runs:
        axes.legend(frameon=False)
    figure.savefig(output, dpi=110)


def _count(outcomes: list[Outcome]) -> numpy.ndarray:
    return numpy.histogram([outcome.first_length for outcome in outcomes], _EDGES)[0]
