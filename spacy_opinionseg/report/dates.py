"""Reading a column of dates as people and their programs spell them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..errors import InputError

_YEARS = range(1900, 2100)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPREADSHEET_DAYS = (10_000, 70_000)
_TIME = re.compile(
    r"(?:,|\bat|T)?\s*(?<!\d)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"(?:\s*[ap]\.?m\b\.?)?(?:\s*(?:Z|UTC|GMT))?(?:\s*[+-]\d\d:?\d\d)?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d{4,19}(?:[.,]\d+)?")
_GAP = r"\s*[-/. 年月년월]\s*"
_YEAR_FIRST = re.compile(rf"(\d{{4}}){_GAP}(\d\d?)(?:{_GAP}(\d\d?)(?!\d)|月?$)")
_YEAR_LAST = re.compile(rf"(?<![\d/.-])(\d\d?){_GAP}(\d\d?){_GAP}(\d{{4}}|\d\d)(?!\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
# With a whole year or two numbers: "March 25" could be a day or a month.
_NAMED_MONTH = re.compile(r"(?=.{5,60}$)(?=.*[^\W\d_]{3})(?=.*(?:\d{4}|\d\D+\d)).*")
# As in "Reviewed in Spain on March 25, 2024": the words before the day or the month.
_LEAD_IN = re.compile(r"^\D{1,60} (?=\d\d?\.? [^\W\d]{3})|^\D{1,60} (?=[^\W\d]+\.? \d)")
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
        # For each file, the orders that its dates prove, each with an example.
        self._orders: dict[str | None, dict[bool, str]] = {}
        self._found_any = False
        self.misses: dict[str, None] = {}
        """Spellings that are not dates, in order of appearance."""
        self._read_spelling = lru_cache(maxsize=50_000)(self._read_spelling_uncached)

    def read(self, value: Any, source: str | None) -> Day | None:
        """The day of a cell, or None if it is empty or unreadable."""
        text = "" if value is None or value != value else str(value).strip()
        if not text:
            return None
        day = _machine_date(text) or self._read_spelling(_TIME.sub(" ", text).strip(), source)
        if isinstance(day, Undecided) or (day and day.year in _YEARS):
            self._found_any = True
            return day
        self.misses[text[:60]] = None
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
        orders = self._orders.get(day.source, {})
        if len(orders) == 1:
            return day.day_first if True in orders else day.month_first
        if orders:
            raise InputError(
                f"{self._place(day.source)} has both {orders[True]!r} and {orders[False]!r}, so "
                f"{day.spelling!r} could be either day: spell them all one way, then pass "
                "--day-first or --month-first."
            )
        raise InputError(
            f"{self._place(day.source)} has {day.spelling!r}, which could be "
            f"{day.day_first.day} {day.day_first:%B} or {day.month_first.day} "
            f"{day.month_first:%B}: pass --day-first or --month-first."
        )

    def _read_spelling_uncached(self, text: str, source: str | None) -> Day | None:
        if match := _YEAR_FIRST.match(text):
            return _date(int(match[1]), int(match[2]), int(match[3] or 1))
        if match := _MONTH_AND_YEAR.fullmatch(text):
            return _date(int(match[2]), int(match[1]), 1)
        if match := _YEAR_LAST.search(text):
            return self._read_numbers(match, source)
        text = _LEAD_IN.sub("", text)
        if _NAMED_MONTH.fullmatch(text):
            moment = self._month_names.get_date_data(text).date_obj
            return moment and moment.date()
        return None

    def _read_numbers(self, match: re.Match[str], source: str | None) -> Day | None:
        first, second, year = map(int, match.groups())
        if year < 100:
            year += 2000 if year < 69 else 1900
        day_first, month_first = _date(year, second, first), _date(year, first, second)
        if day_first == month_first:
            return day_first
        if day_first and month_first:
            if self._day_first is None:
                return Undecided(source, match[0], day_first, month_first)
            return day_first if self._day_first else month_first
        order = day_first is not None
        if self._day_first not in (None, order):
            given, other = ("month", "day") if order else ("day", "month")
            raise InputError(
                f"{self._place(source)} has {match[0]!r}, which can't be read with "
                f"--{given}-first: pass --{other}-first, or correct the date."
            )
        self._orders.setdefault(source, {}).setdefault(order, match[0])
        return day_first or month_first

    @cached_property
    def _month_names(self) -> Any:
        from dateparser.date import DateDataParser  # Slow to import, and seldom needed.

        settings = {
            "PARSERS": ["absolute-time"],
            "REQUIRE_PARTS": ["month", "year"],
            "PREFER_DAY_OF_MONTH": "first",
        }
        return DateDataParser(try_previous_locales=True, settings=settings)

    def _place(self, source: str | None) -> str:
        return f"{source or self._title}: column {self.column!r}"

    def _not_dates(self, source: str | None) -> InputError:
        return InputError(
            f"{self._place(source)} has values that are not dates, such as "
            f"{next(iter(self.misses))!r}: give --date-column a column of dates like 2024-01-31."
        )


def _machine_date(text: str) -> date | None:
    """An ISO 8601 date, a year, a spreadsheet's day number or a Unix time. Instants are in UTC."""
    with suppress(ValueError, OverflowError, OSError):
        if not _NUMBER.fullmatch(text):
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
        number = float(text.replace(",", "."))
        if number in _YEARS:
            return date(int(number), 1, 1)
        if _SPREADSHEET_DAYS[0] <= number < _SPREADSHEET_DAYS[1]:
            return _SPREADSHEET_EPOCH + timedelta(days=int(number))
        if number < 1e8:
            return date.fromisoformat(str(int(number)))
        while number > 1e10:  # Milliseconds, microseconds or nanoseconds.
            number /= 1000
        return datetime.fromtimestamp(number, UTC).date()
    return None


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day) if year in _YEARS else None
    return None
