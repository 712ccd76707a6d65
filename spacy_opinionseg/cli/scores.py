"""The table of scores that `evaluate` and `tune` print."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from typer import echo

if TYPE_CHECKING:
    from ..tuning.scores import Scores


def print_scores(title: str, columns: Mapping[str, "Scores"]) -> None:
    """A row for each measure of the first column."""
    from ..tuning.scores import MEASURES

    width = max(map(len, MEASURES.values())) + 4
    echo(title.ljust(width) + "".join(f"{heading:>8}" for heading in columns))
    for component, measures in next(iter(columns.values())).items():
        echo(f"  {component}")
        for name in measures:
            cells = (scores.get(component, {}).get(name, "-") for scores in columns.values())
            echo(f"    {MEASURES[name]}".ljust(width) + "".join(f"{cell:>8}" for cell in cells))
