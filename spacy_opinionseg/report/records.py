"""The report's view of an analysed row, and a bounded random sample of rows."""

import heapq
import random
from dataclasses import dataclass

from ..files.records import Row
from ..labels import NEGATIVE, NEUTRAL, POSITIVE
from .dates import Day

MIXED = "MIXED"
VERDICTS = (POSITIVE, MIXED, NEUTRAL, NEGATIVE)
"""What a record is, in the order of every chart."""

SAMPLE_BYTES = 4_000_000
_BYTES_A_RECORD, _BYTES_A_SEGMENT = 60, 15


def verdict_of(labels: list[str]) -> str:
    if POSITIVE in labels:
        return MIXED if NEGATIVE in labels else POSITIVE
    return NEGATIVE if NEGATIVE in labels else NEUTRAL


@dataclass(slots=True, eq=False)
class Segment:
    text: str
    label: str
    score: float
    space_before: str = ""
    start_time: float | None = None
    end_time: float | None = None
    speaker: str | None = None


@dataclass(slots=True, eq=False)
class Record:
    id: str
    source: str | None
    verdict: str
    segments: list[Segment]
    group: str | None = None
    day: Day | None = None

    @classmethod
    def from_row(cls, row: Row, group: str | None = None, day: Day | None = None) -> "Record":
        segments, end = [], 0
        for each in row["opinions"]:
            space, end = row["text"][end : each["start"]], each["end"]
            spoken = map(each.get, ("start_time", "end_time", "speaker"))
            segments.append(Segment(each["text"], each["label"], each["score"], space, *spoken))
        verdict = verdict_of([segment.label for segment in segments])
        return cls(str(row["id"]), row.get("source"), verdict, segments, group, day)


class Sample:
    """As many records as fit a budget of page size, each with the same chance of being kept.

    Every row draws a lot, and the lowest lots stay. Most rows of a large input lose at once.
    """

    def __init__(self) -> None:
        self._draw = random.Random(0).random
        self._kept: list[tuple[float, int, int, Record]] = []
        self._size = 0
        self._losing_lot = 1.0
        self._offered = 0

    def offer(self, row: Row, group: str | None, day: Day | None) -> None:
        self._offered += 1
        lot = self._draw()
        if lot >= self._losing_lot:
            return
        record = Record.from_row(row, group, day)
        size = _BYTES_A_RECORD + sum(
            len(segment.text.encode(errors="replace")) + _BYTES_A_SEGMENT
            for segment in record.segments
        )
        size = min(size, SAMPLE_BYTES // 10)  # One book must not drive out everything else.
        heapq.heappush(self._kept, (-lot, self._offered, size, record))
        self._size += size
        while self._size > SAMPLE_BYTES:
            highest, _, size, _ = heapq.heappop(self._kept)
            self._losing_lot = -highest
            self._size -= size

    def records(self) -> list[Record]:
        """In the order of the input."""
        return [record for *_, record in sorted(self._kept, key=lambda kept: kept[1])]
