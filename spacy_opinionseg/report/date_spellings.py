"""The day that one cell stands for, as people and their programs spell it."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

_YEARS = range(1900, 2100)
_LONGEST = 120
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPREADSHEET_DAYS = range(10_000, 70_000)
_COMPACT_LENGTHS = (8, 12, 14)  # 20240325, then minutes, then seconds
_UNIX_SECONDS = (1e8, 1e10)

_NUMBER = re.compile(r"(\d{4,19})(?:[.,](\d+))?")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")  # Windows puts them between a date's parts
_TIME = re.compile(
    r"(?:,|\bat|T)?\s*(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?"
    r"(?:\s*(?P<half>[ap])\.?m\b\.?)?(?:\s*(?:Z|UTC|GMT))?"
    r"(?:\s*(?P<sign>[+-])(?P<offset_hours>\d\d?)(?::?(?P<offset_minutes>\d\d))?)?"
    r"(?:\s*\([^()\d]+\)$)?",  # JavaScript adds the zone's name
    re.IGNORECASE,
)
_GAP = r"\s*[-/. ]\s*"
_WITH_UNITS = re.compile(r"(\d{4}|\d\d)\s*[年년]\s*(\d\d?)\s*[月월]\s*(\d\d?)?")
_YEAR_FIRST = re.compile(rf"^\D*(\d{{4}}){_GAP}(\d\d?)(?:{_GAP}(\d\d?)(?!\d)|$)")
# With the same gap twice, or "10.30 25.03.2024" would begin with a date.
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)\s*([-/. ])\s*(\d\d?)\s*\2\s*(\d{4}|\d\d)(?!\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
# A word, with a whole year or two numbers: "March 25" could be a day or a month.
_MAY_NAME_A_MONTH = re.compile(r"(?=.*[^\W\d_]{3})(?=.*(?:\d{4}|\d\D+\d))")
# As in "Reviewed in Spain on March 25, 2024": the words before the day or the month. With its
# own setting for this, dateparser misses that date and finds one in "Windows 10 2019".
_LEAD_IN = re.compile(
    r"^\D+ (?=\d\d?(?:\.|[^\W\d]{1,2})? (?:de |of )?[^\W\d]{3})|^\D+ (?=[^\W\d]+\.? \d)"
)


class TwoWays(NamedTuple):
    """A date such as 01/02/2024, read in each order that gives a day."""

    spelling: str
    day_first: date | None
    month_first: date | None


class DateParser:
    """One for each column, since it tries the languages of earlier dates first."""

    def __init__(self) -> None:
        self._parse_day = lru_cache(maxsize=50_000)(self._parse_day_uncached)
        self._name_parser = cache(_make_name_parser)

    def __call__(self, text: str) -> date | TwoWays | None:
        """A time with an offset counts on its day in UTC."""
        if len(text) > _LONGEST:
            return None
        if not text.isascii():
            text = _DIRECTION_MARKS.sub("", unicodedata.normalize("NFKC", text))
        if day := _machine_date(text):
            return day if day.year in _YEARS else None
        time = _TIME.search(text)
        return self._parse_day(_TIME.sub(" ", text).strip(), _days_to_utc(time) if time else 0)

    def _parse_day_uncached(self, text: str, shift: int) -> date | TwoWays | None:
        if match := _WITH_UNITS.search(text) or _YEAR_FIRST.match(text):
            return _date(match[1], match[2], match[3] or 1, shift)
        if match := _MONTH_AND_YEAR.fullmatch(text):
            return _date(match[2], match[1], 1, shift)
        if match := _YEAR_LAST.search(text):
            first, _, second, year = match.groups()
            ways = _date(year, second, first, shift), _date(year, first, second, shift)
            return ways[0] if ways[0] == ways[1] else TwoWays(match[0], *ways)
        text = _LEAD_IN.sub("", text)
        if _MAY_NAME_A_MONTH.match(text):
            has_day = len(re.findall(r"\d+", text)) > 1
            if day := self._name_parser(has_day).get_date_data(text).date_obj:
                return _date(day.year, day.month, day.day, shift)
        return None


def _make_name_parser(has_day: bool) -> Any:
    from dateparser.date import DateDataParser  # Slow to import, and seldom needed.

    settings = {
        "PARSERS": ["absolute-time"],
        # Or "5 set 2024" would be May in the time zone SET, and not the Italian for September.
        "REQUIRE_PARTS": ["day", "month", "year"] if has_day else ["month", "year"],
        "PREFER_DAY_OF_MONTH": "first",
    }
    return DateDataParser(try_previous_locales=True, settings=settings)


def _machine_date(text: str) -> date | None:
    """An ISO 8601 date, a year, a spreadsheet's day number or a Unix time."""
    with suppress(ValueError, OverflowError, OSError):
        match = _NUMBER.fullmatch(text)
        if not match:
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
        digits, number = match[1], int(match[1])
        if number in _YEARS and not int(match[2] or 0):  # 2024.03 is a month
            return date(number, 1, 1)
        if number in _SPREADSHEET_DAYS:
            return _SPREADSHEET_EPOCH + timedelta(days=number)
        if len(digits) in _COMPACT_LENGTHS and (day := _date(digits[:4], digits[4:6], digits[6:8])):
            return day
        while number > _UNIX_SECONDS[1]:  # milliseconds, microseconds or nanoseconds
            number //= 1000
        if number >= _UNIX_SECONDS[0]:
            return datetime.fromtimestamp(number, UTC).date()
    return None


def _days_to_utc(time: re.Match[str]) -> int:
    """How many days later the day in UTC is than the day as written."""
    if not time["sign"]:
        return 0
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "pP" else 0)
    clock = timedelta(hours=hour, minutes=int(time["minute"]))
    offset = timedelta(hours=int(time["offset_hours"]), minutes=int(time["offset_minutes"] or 0))
    return (clock - offset if time["sign"] == "+" else clock + offset).days


def _date(year: int | str, month: int | str, day: int | str, shift: int = 0) -> date | None:
    is_short, year = len(str(year)) == 2, int(year)
    if is_short:  # as strptime reads %y
        year += 2000 if year < 69 else 1900
    with suppress(ValueError):
        return date(year, int(month), int(day)) + timedelta(shift) if year in _YEARS else None
    return None
