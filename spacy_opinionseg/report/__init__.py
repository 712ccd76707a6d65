"""The report: one HTML file that shows what people praise and what they criticise."""

from collections.abc import Iterable
from typing import TextIO

from ..files.records import Row
from .page import write_page
from .summary import summarise

__all__ = ["write_report"]


def write_report(
    rows: Iterable[Row],
    file: TextIO,
    *,
    title: str,
    by: str | None = None,
    date_column: str | None = None,
    day_first: bool | None = None,
) -> None:
    """Write a page for rows of the JSONL output, which are read once and not kept.

    `by` and `date_column` name columns of the rows' `meta`. `day_first` says how to read
    01/02/2024; without it, the other dates of the same file must show which is meant.
    `file` must take UTF-8, and nothing is written to it if there is an `InputError`.
    """
    summary = summarise(rows, title=title, by=by, date_column=date_column, day_first=day_first)
    write_page(summary, file, title=title)
