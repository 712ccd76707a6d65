"""What the benchmarks print: Markdown tables on standard output, progress on standard error."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any


def markdown(title: str, rows: Sequence[Mapping[str, Any]]) -> str:
    """A table with a column for every key of any row."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    body = [[_cell(row.get(column)) for column in columns] for row in rows]
    lines = [columns, ["---"] * len(columns), *body]
    return f"{title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _cell(value: Any) -> str:
    if value is None:
        return "–"
    if isinstance(value, float):  # timings don't repeat to more than three figures
        return f"{float(f'{value:.3g}'):,.10g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
