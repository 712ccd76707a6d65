"""XLSX workbooks, in and out."""

import datetime
import io
import logging
import math
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ..errors import InputError
from .columns import fold
from .grid import HEADER_ROWS, NumberedCells, grid_table, names_the_text
from .jsonl import as_text
from .records import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, ReadOptions, Row
from .segments import SegmentTable, scratch_folder
from .table import Table, check_width
from .text import name_of

logger = logging.getLogger(__name__)

SHEET_ROWS = 1_048_576
_CELL_CHARS = 32_767
_EXACT_INTEGERS = 10**15
_DATE_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
}


def read_xlsx(path: Path, options: ReadOptions) -> Table:
    name = name_of(path)
    try:
        _check_size(path)
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _choose_sheet(name, workbook, options)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, CalamineError) as error:
        problem = (
            f"has a sheet past the limit of {MAX_SHEET_CELLS:,} cells, empty ones included: "
            "delete stray cells far from the table, or save it as CSV"
            if "Cell limit" in str(error)
            else "is not a readable workbook: save it again as .xlsx, without a password"
        )
        raise InputError(f"{name} {problem}.") from None
    return grid_table(name, _read_cells(sheet), text_column=options.text_column, unit="row")


def write_xlsx(rows: Iterable[Row], file: BinaryIO) -> None:
    with SegmentTable(rows, beside=file) as table, _new_workbook(file) as workbook:
        check_width("The output", len(table.columns))  # a sheet must hold our own columns too
        formats = {
            kind: workbook.add_format({"num_format": pattern})
            for kind, pattern in _DATE_FORMATS.items()
        }
        sheet, number = _add_sheet(workbook, table.columns), 0
        for cells in chain.from_iterable(table.batches()):
            number += 1
            if number == SHEET_ROWS:
                sheet, number = _add_sheet(workbook, table.columns), 1
            for column, cell in enumerate(cells):
                if cell is not None and not _write_cell(sheet, number, column, cell, formats):
                    raise InputError(
                        f"Record {cells[0]} has more in {table.columns[column]!r} than the "
                        f"{_CELL_CHARS:,} characters of an Excel cell: write .csv or .parquet."
                    )


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(
                f"{name_of(path)} unpacks to more than the limit of {MAX_WORKBOOK_BYTES:,} bytes: "
                "save the sheet as CSV."
            )


def _choose_sheet(name: str, workbook: CalamineWorkbook, options: ReadOptions) -> CalamineSheet:
    """The sheet asked for, or the first with a header that names the text, or the longest."""
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if options.sheet is None:
        titles = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    else:
        titles = [sheet.name for sheet in sheets if sheet.name == options.sheet]
        titles = titles or [s.name for s in sheets if fold(s.name) == fold(options.sheet)]
    if not titles:
        listed = ", ".join(repr(sheet.name) for sheet in sheets)
        raise InputError(f"{name} has no such sheet: give --sheet one of {listed}.")

    def merit(sheet: CalamineSheet) -> float:
        top = [cells for _, cells in islice(_read_cells(sheet), HEADER_ROWS)]
        has_header = any(names_the_text(cells, options.text_column) for cells in top[:-1])
        return math.inf if has_header else sheet.height

    loaded = (workbook.get_sheet_by_name(title, load_merged_cells=False) for title in titles)
    chosen = max(loaded, key=merit)
    if len(titles) > 1:
        others = ", ".join(repr(title) for title in titles if title != chosen.name)
        logger.info(
            "%s: reading the sheet %r; --sheet chooses among %s.", name, chosen.name, others
        )
    return chosen


def _read_cells(sheet: CalamineSheet) -> Iterator[NumberedCells]:
    if sheet.start is None:
        return
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True), 1):
        yield number, [_as_shown(cell) for cell in cells]


def _as_shown(cell: Any) -> Any:
    # A workbook stores 5 stars as 5.0.
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _EXACT_INTEGERS:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


@contextmanager
def _new_workbook(file: BinaryIO) -> Iterator[Workbook]:
    """A workbook that keeps its rows on disk, and is written only if the block succeeds."""

    def methods(file: BinaryIO) -> dict[str, Any]:
        return {name: getattr(file, name) for name in ("write", "seek", "tell", "flush")}

    # After a failure XlsxWriter leaves its archive open, to write again when it is collected
    # and print a traceback. So it gets a stand-in for the file, which is then led elsewhere.
    outlet = SimpleNamespace(**methods(file))
    with tempfile.TemporaryDirectory(prefix=".", dir=scratch_folder(file)) as scratch:
        workbook = Workbook(outlet, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        yield workbook
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError
        finally:
            vars(outlet).update(methods(io.BytesIO()))


def _add_sheet(workbook: Workbook, columns: list[str]) -> Any:
    count = len(workbook.worksheets())
    sheet = workbook.add_worksheet(f"Opinions {count + 1}" if count else "Opinions")
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(columns):
        sheet.set_column(column, column, 70 if name == "text" else 13)
        sheet.write_string(0, column, name)
    return sheet


def _write_cell(sheet: Any, row: int, column: int, cell: Any, formats: dict[Any, Any]) -> bool:
    """Write a value with its type where Excel holds that exactly. False if it doesn't fit."""
    kind = type(cell)
    if (kind is float and math.isfinite(cell)) or (kind is int and abs(cell) < _EXACT_INTEGERS):
        sheet.write_number(row, column, cell)
    elif kind is bool:
        sheet.write_boolean(row, column, cell)
    elif kind in formats and _is_excel_date(cell):
        sheet.write_datetime(row, column, cell, formats[kind])
    else:
        return sheet.write_string(row, column, as_text(cell)) == 0
    return True


def _is_excel_date(moment: datetime.date | datetime.time) -> bool:
    """Excel has no time zones, and its calendar is right only after 1900."""
    is_early = isinstance(moment, datetime.date) and moment.year <= 1900
    return not is_early and getattr(moment, "tzinfo", None) is None
