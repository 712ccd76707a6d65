"""`opinionseg analyze`."""

import gc
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..analysis import Analyzer, analyze_records
from ..errors import InputError
from ..files.batches import BATCH_TEXTS
from ..files.output import check_not_an_input
from ..files.reading import find_files, read_records
from ..files.records import ReadOptions, Record
from ..files.text import STDIN, name_of
from .options import Encoding, Model, Sheet, TextColumn
from .results import FORMATS, choose_writer, print_results, save_results

# A batch makes thousands of small objects, which the default of 700 would scan again and again.
_OBJECTS_PER_COLLECTION = 50_000


def analyze(
    inputs: Annotated[
        list[Path] | None,
        Argument(
            metavar="INPUT",
            help="Tables, transcripts, .txt files or folders of them; - reads standard input.",
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=f"Write {FORMATS}.")
    ] = None,
    text: Annotated[
        str | None, Option("--text", metavar="TEXT", help="Analyse this text in place of files.")
    ] = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    whole: Annotated[
        bool, Option("--whole", help="Read a .txt file as one text, not one on each line.")
    ] = False,
    model: Model = None,
    merge: Annotated[
        bool, Option("--merge", help="Join neighbouring segments with the same label.")
    ] = False,
    workers: Annotated[int, Option(min=1, metavar="N", help="Processes to analyse with.")] = 1,
    by: Annotated[
        str | None, Option(metavar="NAME", help="A column to break the report down by.")
    ] = None,
    date_column: Annotated[
        str | None, Option(metavar="NAME", help="A column of dates, for the report's trend.")
    ] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
) -> None:
    """Cut texts into opinions and label each one."""
    inputs = inputs or []
    if bool(inputs) == (text is not None):
        raise InputError('Give either files to analyse (- for standard input) or --text "...".')
    if output == STDIN:
        output = None
    suffix = output.suffix.lower() if output else None
    if suffix != ".html" and (by, date_column, day_first) != (None, None, None):
        raise InputError("--by and the date options shape the report: add -o report.html.")
    files = find_files(inputs)
    check_not_an_input(output, files)

    records: Iterable[Record]
    if text is None:
        options = ReadOptions(text_column=text_column, encoding=encoding, sheet=sheet, whole=whole)
        is_one_file = len(files) == 1 and files == inputs
        records = read_records(files, options, name_sources=not is_one_file)
    elif any("\ud800" <= char <= "\udfff" for char in text):  # Python's stand-ins for bad bytes
        raise InputError("--text is not valid Unicode: put it in a file and give --encoding.")
    else:
        records = [Record(text)]
    analyzer = Analyzer(model, merge=merge)
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    if STDIN in files and sys.stdin.isatty():  # answer each line as it is typed
        workers, batch_size = 1, 1
    else:
        batch_size = BATCH_TEXTS

    rows = analyze_records(records, analyzer, workers=workers, batch_size=batch_size)
    with closing(rows):
        if output is None:
            print_results(rows)
        else:
            write = choose_writer(
                output,
                analyzer,
                title=_report_title(inputs),
                by=by,
                date_column=date_column,
                day_first=day_first,
            )
            save_results(rows, output, write)


def _report_title(inputs: list[Path]) -> str:
    """The inputs' own names: their folders would tell a report's readers about this machine."""
    names = ", ".join(name_of(Path(path.resolve().name)) for path in inputs[:3])
    return f"{names} and {len(inputs) - 3} more" if len(inputs) > 3 else names or "Opinions"
