"""Where the results of `analyze` go: to standard output, or to a file of some format."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from tqdm import tqdm

from ..analysis import Analyzer
from ..errors import InputError
from ..files.delimited import write_delimited
from ..files.jsonl import as_json, write_jsonl
from ..files.output import atomic_output
from ..files.records import Row
from ..files.terminal import write_terminal
from ..files.text import name_of
from .messages import say

Writer = Callable[[Iterable[Row], BinaryIO], None]

FORMATS = ".jsonl, .csv, .tsv, .xlsx, .parquet, .spacy or .html"


def print_results(rows: Iterator[Row]) -> None:
    if sys.stdout.isatty():
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a terminal may lack the text's characters
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        write_terminal(rows, sys.stdout, colour=colour)
        return
    with _progress(rows) as shown:
        write_jsonl(shown, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def save_results(rows: Iterator[Row], output: Path, write: Writer) -> None:
    count = 0

    def counting(rows: Iterable[Row]) -> Iterator[Row]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    with atomic_output(output) as file, _progress(rows) as shown:
        write(counting(shown), file)
    say(f"Wrote {count:,} record{'' if count == 1 else 's'} to {name_of(output)}.")


def choose_writer(output: Path, analyzer: Analyzer, **report_settings: Any) -> Writer:
    """A format's libraries load only when it is chosen."""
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

            # Looked up for each text, since the analyzer replaces its pipeline now and then.
            return partial(write_docbin, tokenize=lambda text: analyzer.nlp.make_doc(text))
        case ".html":
            return partial(_write_report, **report_settings)
    raise InputError(f"{name_of(output)} names no output format: end it with {FORMATS}.")


def _write_report(rows: Iterable[Row], file: BinaryIO, **settings: Any) -> None:
    from ..report import write_report

    page = io.TextIOWrapper(file, "utf-8", newline="")
    write_report(({**row, "meta": as_json(row["meta"])} for row in rows), page, **settings)
    page.detach()


def _progress(rows: Iterator[Row]) -> tqdm:
    """A count on standard error, if that is a terminal and the work is long."""
    return tqdm(rows, unit=" records", delay=2, leave=False, disable=None)
