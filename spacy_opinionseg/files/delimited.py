"""CSV and TSV, in and out."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from .grid import HEADER_ROWS, NumberedCells, grid_table, names_the_text
from .jsonl import as_text
from .records import MAX_TEXT_CHARS, ReadOptions, Row
from .segments import SegmentTable
from .table import SAMPLE_ROWS, Table
from .text import name_of, read_lines

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\uffff"  # not a character, so that a table of one column keeps its commas
_SAMPLE_CHARS = 1_000_000  # of each line, to find the separator by
_SEPARATOR_HINT = re.compile(r'"?sep=([^"\r\n])"?\s*', re.IGNORECASE)
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@－＝＋＠]")
_SIGNED_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?%?")


def read_delimited(path: Path, options: ReadOptions) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_CHARS))
    name, lines = name_of(path), read_lines(path, options.encoding)
    top = list(islice(lines, SAMPLE_ROWS))
    if top and (hint := _SEPARATOR_HINT.fullmatch(top[0])):
        separator, top[0] = hint[1], "\n"
    else:
        separator = _find_separator(top, options.text_column)
    if separator == "\t":
        grid = _split_at_tabs(chain(top, lines))
    else:
        padded = _is_padded(_split_loosely(top, separator))
        grid = _split(name, chain(top, lines), separator, padded=padded)
    return grid_table(name, grid, text_column=options.text_column, unit="line")


def write_delimited(rows: Iterable[Row], file: BinaryIO, *, separator: str) -> None:
    # Without the byte-order mark, Excel garbles everything but ASCII.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    with SegmentTable(rows, beside=file) as table:
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(map(_inert, table.columns))
        for batch in table.batches():
            writer.writerows([_inert(cell) for cell in cells] for cells in batch)
    text.detach()


def _inert(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if cell is None or type(cell) in (int, float):
        return cell
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def _split_loosely(lines: list[str], separator: str) -> list[list[str]]:
    """The rows that are not empty, up to any fault, which the strict reading will report."""
    rows = []
    with suppress(csv.Error):
        for cells in csv.reader((line[:_SAMPLE_CHARS] for line in lines), delimiter=separator):
            if any(map(str.strip, cells)):
                rows.append(cells)
    return rows


def _is_padded(rows: list[list[str]]) -> bool:
    """Whether a space comes between separator and cell, in the first rows that have both."""
    later_cells = [cells[1:] for cells in rows if any(cells[1:])][:2]
    filled = [cell for cells in later_cells for cell in cells if cell]
    return bool(filled) and all(cell.startswith(" ") for cell in filled)


def _find_separator(lines: list[str], text_column: str | None) -> str:
    """The one that sets the text column's name apart, or else splits the rows most evenly."""
    merits = {}
    for separator in _SEPARATORS:
        rows = _split_loosely(lines, separator)
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths:
            continue
        width, count = widths.most_common(1)[0]
        named = any(
            len(cells) > 1
            and (index == 0 or len(cells) == width)
            and names_the_text(cells, text_column)
            for index, cells in enumerate(rows[:HEADER_ROWS])
        )
        # Commas in prose split some rows too, but unevenly and with a space after them.
        is_prose = count < len(rows) and _is_padded(rows)
        is_one_column = len(rows[0]) == 1 and names_the_text(rows[0], text_column)
        if named or (2 * count > len(rows) and not is_prose and not is_one_column):
            # In a tie the comma loses, since it may be a decimal mark.
            merits[separator] = (named, count / len(rows), separator != ",", width)
    return max(merits, key=merits.__getitem__, default=_NO_SEPARATOR)


def _split(
    name: str, lines: Iterable[str], separator: str, *, padded: bool
) -> Iterator[NumberedCells]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        problem = (
            f"a cell past the limit of {MAX_TEXT_CHARS:,} characters: shorten it or close its quote"
            if "field limit" in str(error)
            else 'a stray or unclosed double quote: close it, or write it as "" in a quoted cell'
        )
        raise InputError(f"{name}, line {number} has {problem}.") from None


def _split_at_tabs(lines: Iterator[str]) -> Iterator[NumberedCells]:
    """Spreadsheets quote cells in TSV and databases don't, so a stray quote is just a character."""
    taken: list[str] = []  # the lines of the row that is being read

    def feed(retried: list[str]) -> Iterator[str]:
        for line in chain(retried, lines):
            taken.append(line)
            yield line

    number = 1
    retried: list[str] = []
    while True:
        try:
            for cells in csv.reader(feed(retried), delimiter="\t", strict=True):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # The line that showed an earlier quote to be stray may be sound itself.
            retried = [taken.pop()] if len(taken) > 1 else []
            for line in taken:
                yield number, line.rstrip("\r\n").split("\t")
                number += 1
            taken.clear()
