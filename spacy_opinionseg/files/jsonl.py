"""JSON Lines, in and out, and JSON's spelling of values for the formats that hold only text."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from ..errors import InputError
from .records import ReadOptions, Row
from .table import NumberedRow, Table, check_width
from .text import name_of, read_lines

_encode = msgspec.json.Encoder(enc_hook=str).encode
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# JSON allows these raw, but some readers take them for the end of a line.
_LINE_SEPARATORS = [(char.encode(), b"\\u%04x" % ord(char)) for char in "\x85\u2028\u2029"]


def parse_json(text: str) -> Any:
    # The standard library, unlike msgspec, takes the NaN that Python programs write.
    value = json.loads(text)
    if _SURROGATE_ESCAPE.search(text):
        # A text that was cut short in mid-emoji ends in half a character, which becomes U+FFFD.
        halves = json.dumps(value, ensure_ascii=False).encode("utf-16", "surrogatepass")
        return json.loads(halves.decode("utf-16", "replace"))
    return value


def as_json(value: Any) -> Any:
    """A value as it reads back from the JSONL output, where dates are in ISO 8601."""
    return msgspec.json.decode(_encode(value))


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    plain = as_json(value)
    return "" if plain is None else plain if isinstance(plain, str) else _encode(plain).decode()


def read_jsonl(path: Path, options: ReadOptions) -> Table:
    return Table(name_of(path), _read_objects(path, options.encoding))


def write_jsonl(rows: Iterable[Row], file: BinaryIO) -> None:
    for row in rows:
        line = _encode(row)
        if not line.isascii():
            for raw, escaped in _LINE_SEPARATORS:
                line = line.replace(raw, escaped)
        file.write(line + b"\n")


def _read_objects(path: Path, encoding: str | None) -> Iterator[NumberedRow]:
    name = name_of(path)
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            cells = parse_json(line)
        except (ValueError, RecursionError):
            cells = None
        if not isinstance(cells, dict):
            raise InputError(
                f"{name}, line {number} is not a JSON object: write one whole object on each "
                'line, such as {"text": "..."}.'
            )
        check_width(f"{name}, line {number}", len(cells))
        yield number, cells
