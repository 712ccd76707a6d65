"""Reading a column of dates, where the rest of a file must show how 01/02/2024 is meant."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from ..errors import InputError
from .date_spellings import DateParser, TwoWays

# A wrong column is refused at its start, and the slow search for month names stays bounded.
_MAX_LEADING_MISSES, _MAX_MISSES = 20, 200


class Undecided(NamedTuple):
    """A date such as 01/02/2024, which the rest of its file may yet explain."""

    source: str | None
    spelling: str
    day_first: date
    month_first: date


Day = date | Undecided


class DateReader:
    def __init__(self, column: str, day_first: bool | None, title: str) -> None:
        self.column, self._day_first, self._title = column, day_first, title
        self.misses: dict[str, None] = {}
        """Spellings that are not dates, in order of appearance."""
        self._parse = DateParser()
        self._found_any = False
        # For each file, a date that proves that its day comes first (True), or its month (False).
        self._proofs: dict[str | None, dict[bool, str]] = defaultdict(dict)

    def read(self, cell: str, source: str | None) -> Day | None:
        """The day of a cell, or None if it is empty or unreadable."""
        if not cell:
            return None
        parsed = self._parse(cell)
        day = self._apply_order(parsed, source) if isinstance(parsed, TwoWays) else parsed
        if day:
            self._found_any = True
            return day
        self.misses[cell[:60]] = None
        if len(self.misses) >= (_MAX_MISSES if self._found_any else _MAX_LEADING_MISSES):
            raise self._not_dates(source)
        return None

    def finish(self) -> None:
        if self.misses and not self._found_any:
            raise self._not_dates(None)

    def decide(self, day: Day) -> date:
        """The day that was meant, once the whole column has been read."""
        if not isinstance(day, Undecided):
            return day
        proofs = self._proofs[day.source]
        if len(proofs) == 1:
            return day.day_first if True in proofs else day.month_first
        if proofs:
            raise InputError(
                f"{self._place(day.source)} has both {proofs[True]!r} and {proofs[False]!r}, so "
                f"{day.spelling!r} could be either day: spell them all one way, then pass "
                "--day-first or --month-first."
            )
        raise InputError(
            f"{self._place(day.source)} has {day.spelling!r}, which could be "
            f"{day.day_first.day} {day.day_first:%B} or {day.month_first.day} "
            f"{day.month_first:%B}: pass --day-first or --month-first."
        )

    def _apply_order(self, ways: TwoWays, source: str | None) -> Day | None:
        spelling, day_first, month_first = ways
        if day_first and month_first:
            if self._day_first is None:
                return Undecided(source, spelling, day_first, month_first)
            return day_first if self._day_first else month_first
        is_day_first = day_first is not None
        if self._day_first not in (None, is_day_first):
            given, other = ("month", "day") if is_day_first else ("day", "month")
            raise InputError(
                f"{self._place(source)} has {spelling!r}, which can't be read with "
                f"--{given}-first: pass --{other}-first, or correct the date."
            )
        self._proofs[source].setdefault(is_day_first, spelling)
        return day_first or month_first

    def _place(self, source: str | None) -> str:
        return f"{source or self._title}: column {self.column!r}"

    def _not_dates(self, source: str | None) -> InputError:
        return InputError(
            f"{self._place(source)} has values that are not dates, such as "
            f"{next(iter(self.misses))!r}: give --date-column a column of dates like 2024-01-31."
        )
