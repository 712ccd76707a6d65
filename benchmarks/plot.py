"""Accuracy against speed, for the systems that have both figures."""

from pathlib import Path
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .quality import FORMS
from .scorers import PRODUCT
from .speed.rates import RATE, SYSTEM

_PANELS = (
    ("segments", "label_f", "Labels of clauses", "Macro-F1 on SPOT"),
    ("mixed", "all_right", "Sentences with praise and a complaint", "Wholly right, %"),
)
_OURS, _THEIRS = "#0b6bcb", "#555555"


def draw(speed: dict[str, Any], quality: dict[str, Any], output: Path) -> None:
    by_rate = sorted(speed["peers"]["rows"], key=lambda row: row[RATE])
    fastest = {row[SYSTEM]: row[RATE] for row in by_rate}
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    for axes, (task, measure, title, unit) in zip(figure.subplots(1, 2), _PANELS, strict=True):
        sets = list(quality[task].values())
        for system in filter(fastest.__contains__, sets[0]["systems"]):
            scores = [[one["systems"][system][form][measure] for form in FORMS] for one in sets]
            pooled = numpy.average(scores, axis=0, weights=[one["texts"] for one in sets])
            _mark(axes, system, fastest[system], *pooled)
        axes.set(xscale="log", title=title, ylabel=unit, xlabel="Words a second on one core")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.margins(0.2)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    keys = [Line2D([], [], ls="", marker="o", color=_THEIRS, mfc=f) for f in (_THEIRS, "white")]
    labels = ["As written", "As a transcript: lower case, no punctuation"]
    figure.legend(keys, labels, loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(output, dpi=150)


def _mark(axes: Axes, system: str, rate: float, written: float, spoken: float) -> None:
    colour, weight = (_OURS, "bold") if system == PRODUCT else (_THEIRS, "normal")
    axes.plot([rate, rate], [written, spoken], "-o", color=colour, mfc="white", ms=8, lw=1)
    axes.plot(rate, written, "o", color=colour, ms=8)
    axes.annotate(
        system,
        (rate, max(written, spoken)),
        xytext=(0, 8),
        textcoords="offset points",
        ha="center",
        color=colour,
        weight=weight,
    )
