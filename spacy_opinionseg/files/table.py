"""A table of any format, read as a stream of rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .records import MAX_COLUMNS

SAMPLE_ROWS = 200

NumberedRow = tuple[int, dict[str, Any]]


class Table:
    """Iterate once for each row's number in the file and its cells by column name.

    `sample` has the first rows, to judge the columns by. Without `columns`, those of the sample
    are taken, and later rows may have others.
    """

    def __init__(
        self,
        name: str,
        rows: Iterable[NumberedRow],
        *,
        columns: Sequence[str] | None = None,
        unit: str = "line",
    ) -> None:
        self.name = name
        self._unit = unit
        rows = iter(rows)
        first = list(islice(rows, SAMPLE_ROWS))
        self._rows = chain(first, rows)
        self.sample = [cells for _, cells in first]
        self.columns = list(columns or dict.fromkeys(chain.from_iterable(self.sample)))

    def __iter__(self) -> Iterator[NumberedRow]:
        return self._rows

    def place(self, number: int) -> str:
        """How a message names a row."""
        return f"{self.name}, {self._unit} {number}"


def check_width(place: str, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            f"{place} has more than the limit of {MAX_COLUMNS:,} columns: remove some."
        )


def unique_names(names: Iterable[str]) -> list[str]:
    """Number any repeats, as in "note", "note_2", so that no column hides another."""
    taken: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            taken[name] += 1
            unique = f"{name}_{taken[name]}"
        taken[unique] = 1
    return list(taken)
