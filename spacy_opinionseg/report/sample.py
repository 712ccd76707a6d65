"""Taking a part of what is too much to show or to search."""

import heapq
import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ..files.records import Row
from .dates import Day
from .records import Record

SAMPLE_BYTES = 4_000_000
_BYTES_A_RECORD, _BYTES_A_SEGMENT = 60, 15

Item = TypeVar("Item")


def evenly(items: Sequence[Item], most: int) -> Sequence[Item]:
    """No more than `most` items, at equal steps."""
    return items[:: len(items) // most + 1]


class _Kept(NamedTuple):
    lot: float
    position: int
    size: int
    record: Record


class Sample:
    """As many records as fit a budget of page size, each with the same chance of being kept.

    Every row draws a lot, and the highest lots stay. Most rows of a large input lose at once.
    """

    def __init__(self) -> None:
        self._draw = random.Random(0).random
        self._kept: list[_Kept] = []
        self._size = 0
        self._losing_lot = 0.0
        self._offered = 0

    def offer(self, row: Row, group: str | None, day: Day | None) -> None:
        self._offered += 1
        lot = 1 - self._draw()
        if lot <= self._losing_lot:
            return
        record = Record.from_row(row, group, day)
        size = _BYTES_A_RECORD + sum(
            len(segment.text.encode(errors="replace")) + _BYTES_A_SEGMENT
            for segment in record.segments
        )
        size = min(size, SAMPLE_BYTES // 10)  # One book must not drive out everything else.
        heapq.heappush(self._kept, _Kept(lot, self._offered, size, record))
        self._size += size
        while self._size > SAMPLE_BYTES:
            loser = heapq.heappop(self._kept)
            self._losing_lot = loser.lot
            self._size -= loser.size

    def records(self) -> list[Record]:
        """In the order of the input."""
        return [kept.record for kept in sorted(self._kept, key=lambda kept: kept.position)]
