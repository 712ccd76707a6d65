"""Results for a person to read: a line for each segment."""

import re
from collections.abc import Iterable
from typing import Any, TextIO

from ..labels import NEGATIVE, POSITIVE
from .records import Row, record_label

_COLOURS = {POSITIVE: "\x1b[32m", NEGATIVE: "\x1b[31m"}
_BOLD, _RESET = "\x1b[1m", "\x1b[0m"
# What could move the cursor, start an escape sequence or reverse the rest of the line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text on one line, with control characters spelled out."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], " ".join(text.split()))


def write_terminal(rows: Iterable[Row], file: TextIO, *, colour: bool) -> None:
    def show(line: str, style: str | None) -> None:
        file.write(f"{style}{line}{_RESET}\n" if colour and style else f"{line}\n")

    for row in rows:
        show(_heading(row), _BOLD)
        for opinion in row["opinions"]:
            show(_describe(opinion), _COLOURS.get(opinion["label"]))
        file.flush()


def _heading(row: Row) -> str:
    parts = [f"#{row['id']}", printable(row.get("source", ""))]
    if not row["opinions"]:
        parts.append("(no text)")
    elif label := record_label(row):
        parts.append(f"overall {label} {row['cats'][label]:.2f}")
    return "  ".join(filter(None, parts))


def _describe(opinion: dict[str, Any]) -> str:
    line = f"  {opinion['label']:<8} {opinion['score']:.2f}  "
    if "start_time" in opinion:
        minutes, seconds = divmod(int(opinion["start_time"]), 60)
        line += f"{minutes // 60}:{minutes % 60:02}:{seconds:02}  "
    if "speaker" in opinion:
        line += f"{printable(opinion['speaker'])}: "
    return line + printable(opinion["text"])
