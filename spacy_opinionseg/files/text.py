"""Text files and standard input, decoded strictly."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .records import MAX_LINE_CHARS, MAX_TEXT_CHARS, ReadOptions, Record, too_long

STDIN = Path("-")


def name_of(path: Path) -> str:
    """How messages and results name a file, even if its name is not valid Unicode."""
    return "standard input" if path == STDIN else str(path).encode(errors="replace").decode()


def read_lines(path: Path, encoding: str | None, *, limit: int = MAX_LINE_CHARS) -> Iterator[str]:
    """The lines of a file with their own line ends, less any byte-order mark."""
    name, number = name_of(path), 1
    with _open(path, encoding or "utf-8") as file:
        try:
            while line := file.readline(limit + 3):  # a mark and a line end are not counted
                if number == 1:
                    line = line.removeprefix("\ufeff")
                if len(line) > limit and len(line.rstrip("\r\n")) > limit:
                    raise too_long(f"{name}, line {number}", limit)
                yield line
                number += 1
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):  # the decoder reads ahead
                number += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f"{name}, line {number} is not {encoding or 'UTF-8'} text: name the file's "
                "encoding with --encoding (often cp1252 or utf-16), or save it as UTF-8."
            ) from None


def read_whole(path: Path, encoding: str | None, *, limit: int) -> str:
    text = io.StringIO(newline="")
    for line in read_lines(path, encoding, limit=limit):
        text.write(line)
        if text.tell() > limit:
            raise too_long(name_of(path), limit)
    return text.getvalue()


def read_txt(path: Path, options: ReadOptions) -> Iterator[Record]:
    if options.whole:
        yield Record(read_whole(path, options.encoding, limit=MAX_TEXT_CHARS))
        return
    # Blank lines are records too, so that line n of the output answers line n of the input.
    for line in read_lines(path, options.encoding, limit=MAX_TEXT_CHARS):
        yield Record(line.rstrip("\r\n"))


def _open(path: Path, encoding: str) -> TextIO:
    source = sys.stdin.fileno() if path == STDIN else path
    try:
        return open(source, encoding=encoding, newline="", closefd=path != STDIN)
    except LookupError:
        raise InputError(
            f"{encoding!r} is not a text encoding: give --encoding a name such as cp1252."
        ) from None
