"""`opinionseg analyze`."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from tqdm import tqdm
from typer import Argument, Option

from ..analysis import Analyzer, analyze_records
from ..analysis.analyzer import BATCH_TEXTS
from ..errors import InputError
from ..files.delimited import write_delimited
from ..files.jsonl import as_json, write_jsonl
from ..files.output import atomic_output, check_not_an_input
from ..files.reading import find_files, read_records
from ..files.records import ReadOptions, Record, Row
from ..files.terminal import write_terminal
from ..files.text import STDIN, name_of
from .messages import say
from .options import Encoding, Model, Sheet, TextColumn

Writer = Callable[[Iterable[Row], BinaryIO], None]

_OUTPUTS = ".jsonl, .csv, .tsv, .xlsx, .parquet, .spacy or .html"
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
        Path | None, Option("--output", "-o", metavar="FILE", help=f"Write {_OUTPUTS}.")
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
        records = read_records(files, options, name_sources=len(files) > 1 or files != inputs)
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

    with closing(
        analyze_records(records, analyzer, workers=workers, batch_size=batch_size)
    ) as rows:
        if output is None:
            _print(rows)
        elif suffix == ".html":
            title = ", ".join(name_of(Path(path.resolve().name)) for path in inputs[:3])
            title += f" and {len(inputs) - 3} more" if len(inputs) > 3 else ""
            dates: dict[str, Any] = {"date_column": date_column, "day_first": day_first}
            _save(rows, output, partial(_write_report, title=title or "Opinions", by=by, **dates))
        else:
            _save(rows, output, _choose_writer(output, analyzer))


def _progress(rows: Iterator[Row]) -> tqdm:
    """A count on standard error, if that is a terminal and the work is long."""
    return tqdm(rows, unit=" records", delay=2, leave=False, disable=None)


def _print(rows: Iterator[Row]) -> None:
    if sys.stdout.isatty():
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        write_terminal(rows, sys.stdout, colour=colour)
        return
    with _progress(rows) as counted:
        write_jsonl(counted, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _save(rows: Iterator[Row], output: Path, write: Writer) -> None:
    count = 0

    def counting(rows: Iterable[Row]) -> Iterator[Row]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    with atomic_output(output) as file, _progress(rows) as shown:
        write(counting(shown), file)
    say(f"Wrote {count:,} record{'' if count == 1 else 's'} to {name_of(output)}.")


def _choose_writer(output: Path, analyzer: Analyzer) -> Writer:
    match output.suffix.lower():
        case ".jsonl" | ".ndjson":
            return write_jsonl
        case ".csv":
            return partial(write_delimited, separator=",")
        case ".tsv":
            return partial(write_delimited, separator="\t")
        case ".xlsx":
            from ..files.excel import write_xlsx

            return write_xlsx
        case ".parquet":
            from ..files.parquet import write_parquet

            return write_parquet
        case ".spacy":
            from ..files.docbin import write_docbin

            return partial(write_docbin, tokenize=lambda text: analyzer.nlp.make_doc(text))
    raise InputError(f"{name_of(output)} names no output format: end it with {_OUTPUTS}.")


def _write_report(rows: Iterable[Row], file: BinaryIO, **settings: Any) -> None:
    from ..report import write_report

    page = io.TextIOWrapper(file, "utf-8", newline="")
    write_report(({**row, "meta": as_json(row["meta"])} for row in rows), page, **settings)
    page.detach()
