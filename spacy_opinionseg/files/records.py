"""What readers give and writers take, and how large it may be."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError
from .timeline import Timeline

MAX_TEXT_CHARS = 10_000_000
MAX_LINE_CHARS = 64_000_000  # room for the longest text with every character escaped, as in JSON
MAX_COLUMNS = 16_384
MAX_SUBTITLE_CHARS = 20_000_000
MAX_WHISPER_CHARS = 200_000_000
MAX_WORKBOOK_BYTES = 2_000_000_000
MAX_SHEET_CELLS = 100_000_000  # calamine's own limit

Row = dict[str, Any]
"""A record with its results: one line of the JSONL output."""

TIMELINE_KEYS = ("start_time", "end_time", "speaker")
"""What the opinions of a transcript may have besides."""


@dataclass(slots=True)
class Record:
    """One text to analyse, with what must come through beside it."""

    text: str
    meta: dict[str, Any] = field(default_factory=dict)
    source: str | None = None
    timeline: Timeline | None = None


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    text_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    whole: bool = False


def record_label(row: Row) -> str | None:
    """The likeliest label of the whole text, if the pipeline scores whole texts."""
    return max(row["cats"], key=row["cats"].get, default=None)


def too_long(place: str, limit: int = MAX_TEXT_CHARS) -> InputError:
    return InputError(f"{place} is longer than the limit of {limit:,} characters: split it up.")
