"""From a grid of cells, as people lay one out in a spreadsheet, to a table with a header."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import Any

from ..errors import InputError
from .columns import TEXT_NAMES, fold, is_number_or_date, is_prose
from .table import SAMPLE_ROWS, NumberedRow, Table, check_width, unique_names

logger = logging.getLogger(__name__)

HEADER_ROWS = 30  # how far down the header may be
_MAX_NAME_CHARS = 300  # a survey's questions are its column names

Cells = Sequence[Any]
NumberedCells = tuple[int, Cells]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def names_the_text(cells: Cells, text_column: str | None) -> bool:
    """Whether a row has the name that the user gave, or else a usual name for a text column."""
    names = {fold(cell) for cell in cells if not is_blank(cell) and _could_be_name(cell)}
    return fold(text_column) in names if text_column else not TEXT_NAMES.isdisjoint(names)


def grid_table(
    name: str, grid: Iterable[NumberedCells], *, text_column: str | None, unit: str
) -> Table:
    """Find the header below any titles, and leave out empty rows and columns."""
    place = f"{name}, {unit}"
    rows = _without_empty_rows(grid, place)
    top = list(islice(rows, SAMPLE_ROWS))
    if not top:
        return Table(name, [], unit=unit)
    index = _find_header([cells for _, cells in top], text_column)
    if index is None:
        logger.info("%s: found no header, so the columns are numbered.", name)
        header: Cells = [None] * max(len(cells) for _, cells in top)
    else:
        number, header = top[index]
        if index:
            logger.info("%s: the header is on %s %d; skipping what is above.", name, unit, number)
        del top[: index + 1]
    names = unique_names(
        f"column_{position}" if is_blank(cell) else str(cell).strip()
        for position, cell in enumerate(header, 1)
    )
    used = {i for _, cells in top for i, cell in enumerate(cells) if not is_blank(cell)}
    unused = {names[i] for i, cell in enumerate(header) if is_blank(cell) and i not in used}
    named_rows = _name_cells(chain(top, rows), names, unused, place)
    columns = [column for column in names if column not in unused]
    return Table(name, named_rows, columns=columns, unit=unit)


def _without_empty_rows(grid: Iterable[NumberedCells], place: str) -> Iterator[NumberedCells]:
    width = 0
    for number, cells in grid:
        if len(cells) > width:
            width = len(cells)
            check_width(f"{place} {number}", width)
        # In a table of one column, a cell that is there but empty is a record without text.
        if not all(map(is_blank, cells)) or (width == 1 and cells and cells[0] is not None):
            yield number, cells


def _could_be_name(cell: Any) -> bool:
    return len(str(cell)) <= _MAX_NAME_CHARS


def _looks_like_data(cell: Any) -> bool:
    if is_blank(cell):
        return False
    is_sentence = str(cell).rstrip().endswith((".", "!", "。", "！")) and len(str(cell)) > 15
    return is_sentence or is_number_or_date(cell) or not _could_be_name(cell)


def _find_header(rows: Sequence[Cells], text_column: str | None) -> int | None:
    """The row that names the text column, or else the first full one unless that holds data."""
    filled = [sum(not is_blank(cell) for cell in cells) for cells in rows]
    usual = median_high(filled) or 1
    # A title fills fewer cells than the table does. So does the header that pandas writes for an
    # index and one column, but that begins with a gap.
    wide = [
        index
        for index, cells in enumerate(rows[:HEADER_ROWS])
        if filled[index] >= min(usual, 2)
        or (len(cells) == 2 and is_blank(cells[0]) and filled[index])
    ]
    for index in wide:
        if names_the_text(rows[index], text_column) and (
            # Further down, "comment" may as well be a value.
            index == wide[0] or (usual > 1 and not any(map(_looks_like_data, rows[index])))
        ):
            return index
    first = next((index for index in wide if 2 * filled[index] > usual), wide[0] if wide else 0)
    if len(rows[first]) == 1 and is_prose(rows[first]) and "?" not in rows[first][0]:
        return None
    return None if any(map(_looks_like_data, rows[first])) else first


def _name_cells(
    rows: Iterable[NumberedCells], names: Sequence[str], unused: set[str], place: str
) -> Iterator[NumberedRow]:
    """An `unused` column was empty in the first rows, so it is kept only where it has a value."""
    width, warned = len(names), False
    needed = max((i + 1 for i, name in enumerate(names) if name not in unused), default=0)
    for number, cells in rows:
        if len(cells) != width:
            if not all(map(is_blank, cells[width:])):
                raise InputError(
                    f"{place} {number} has {len(cells)} cells where the header has {width}: "
                    "put double quotes around any cell that holds the separator."
                )
            if len(cells) < needed and not warned:
                warned = True
                logger.warning(
                    "%s %d has %d of %d cells: here and below, missing cells count as empty.",
                    *(place, number, len(cells), needed),
                )
            cells = [*cells[:width], *[""] * (width - len(cells))]
        row = dict(zip(names, cells))  # noqa: B905 (equal by now, and strict= is slower)
        for name in unused:
            if is_blank(row[name]):
                del row[name]
        yield number, row
