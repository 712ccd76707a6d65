"""From the paths that a user gave to one stream of records."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from .columns import find_text_column, key_for
from .delimited import read_delimited
from .jsonl import as_text, read_jsonl
from .records import MAX_TEXT_CHARS, ReadOptions, Record, too_long
from .subtitles import read_subtitles
from .table import Table
from .text import STDIN, name_of, read_txt
from .timeline import Timeline
from .whisper import read_whisper

logger = logging.getLogger(__name__)

TABLES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")
TRANSCRIPTS = (".json", ".vtt", ".srt")  # the most exact first
SUFFIXES = (".txt", *TABLES, *TRANSCRIPTS)


def find_files(inputs: Iterable[Path]) -> list[Path]:
    """Check that each input is there and of a known format, and list what is in folders."""
    files = []
    for path in inputs:
        if path == STDIN:
            files.append(path)
        elif path.is_dir():
            files += _list_folder(path)
        else:
            _check_file(path, SUFFIXES)
            files.append(path)
    return files


def read_records(
    files: Sequence[Path], options: ReadOptions, *, name_sources: bool = False
) -> Iterator[Record]:
    for path in files:
        source = name_of(path) if name_sources else None
        for record in _choose_reader(path)(path, options):
            record.source = source
            yield record


def open_table(path: Path, options: ReadOptions) -> Table:
    """A table of any format. Its libraries load only when it needs them."""
    _check_file(path, TABLES)
    match path.suffix.lower():
        case ".xlsx":
            from .excel import read_xlsx

            return read_xlsx(path, options)
        case ".parquet":
            from .parquet import read_parquet

            return read_parquet(path, options)
        case ".csv" | ".tsv":
            return read_delimited(path, options)
        case _:
            return read_jsonl(path, options)


def table_records(table: Table, column: str) -> Iterator[tuple[int, Record]]:
    """Each row's number, and its record with the text taken from `column`."""
    warned = False
    for number, cells in table:
        key = key_for(cells, column)
        if key not in cells and not warned:
            warned = True
            place = table.place(number)
            logger.warning("%s has no %r: such rows count as empty texts.", place, column)
        text = cells.pop(key, None)
        if isinstance(text, list | dict | bytes):
            raise InputError(
                f"{table.place(number)} has a {type(text).__name__} in {column!r}: give "
                "--text-column a column of text."
            )
        text = as_text(text)
        if len(text) > MAX_TEXT_CHARS:
            raise too_long(table.place(number))
        yield number, Record(text, cells)


def _choose_reader(path: Path) -> Callable[[Path, ReadOptions], Iterator[Record]]:
    suffix = path.suffix.lower()
    if suffix in TABLES:
        return _read_table
    return _read_transcript if suffix in TRANSCRIPTS else read_txt


def _read_table(path: Path, options: ReadOptions) -> Iterator[Record]:
    table = open_table(path, options)
    if not table.sample:
        logger.warning("%s has no rows of data.", table.name)
        return
    for _, record in table_records(table, find_text_column(table, options.text_column)):
        yield record


def _read_transcript(path: Path, options: ReadOptions) -> Iterator[Record]:
    read = read_whisper if path.suffix.lower() == ".json" else read_subtitles
    timeline = Timeline(read(path, options))
    if len(timeline.text) > MAX_TEXT_CHARS:
        raise too_long(name_of(path))
    yield Record(timeline.text, timeline=timeline)


def _check_file(path: Path, suffixes: Sequence[str]) -> None:
    if not path.exists():
        raise InputError(f"{name_of(path)} does not exist: check the path.")
    if path.suffix.lower() not in suffixes:
        raise InputError(
            f"{name_of(path)} is not in a known format: save it as one of {', '.join(suffixes)}."
        )


def _list_folder(folder: Path) -> list[Path]:
    found = [
        path
        for path in sorted(folder.rglob("*"))
        # Excel keeps a "~$" file beside each open workbook.
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    known = {_fold_suffix(path) for path in found if path.suffix.lower() in SUFFIXES}
    if not known:
        raise InputError(
            f"{name_of(folder)} has no file to read: add any of {', '.join(SUFFIXES)}."
        )
    files = [path for path in found if _is_wanted(_fold_suffix(path), known)]
    if skipped := sorted(set(found) - set(files)):
        logger.info(
            "%s: skipping %d of %d files, such as %s, as other formats or copies of a transcript.",
            *(name_of(folder), len(skipped), len(found), skipped[0].name),
        )
    return files


def _fold_suffix(path: Path) -> Path:
    return path.with_suffix(path.suffix.lower())


def _is_wanted(path: Path, known: set[Path]) -> bool:
    """Whisper writes each transcript five times over, under one name: only the best is read."""
    copies = (*TRANSCRIPTS, ".txt", ".tsv")
    better = TRANSCRIPTS[: copies.index(path.suffix)] if path.suffix in copies else ()
    return path in known and not any(path.with_suffix(suffix) in known for suffix in better)
