"""Days gathered into periods of a length that suits the data."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

from .tally import Tally

_MAX_PERIODS = 48
_MAX_STRAY_PERIODS = 12
_MAX_EMPTY_PERIODS = 6
_FEW_PERIODS = 8
_RECORDS_A_PERIOD = 20
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def month_name(day: date) -> str:
    return f"{_MONTHS[day.month - 1]} {day.year}"


def day_name(day: date) -> str:
    return f"{day.day} {month_name(day)}"


@dataclass(frozen=True)
class Unit:
    name: str
    longest: int
    """In days."""
    start: Callable[[date], date]
    label: Callable[[date], str]

    def next(self, start: date) -> date:
        return self.start(start + timedelta(days=self.longest))


_DAY = Unit("day", 1, lambda day: day, day_name)
_WEEK = Unit("week", 7, lambda day: day - timedelta(days=day.weekday()), day_name)
_MONTH = Unit("month", 31, lambda day: day.replace(day=1), month_name)
_QUARTER = Unit(
    "quarter",
    92,
    lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    lambda day: f"Q{(day.month + 2) // 3} {day.year}",
)
_YEAR = Unit("year", 366, lambda day: date(day.year, 1, 1), lambda day: str(day.year))


@dataclass(frozen=True)
class Period:
    name: str
    tally: Tally


class Trend:
    FEW = 10
    """The shares of fewer records than this are unsteady."""

    def __init__(self, days: dict[date, Tally]) -> None:
        self.unit = _choose_unit(days)
        tallies: dict[date, Tally] = defaultdict(Tally)
        for day, tally in days.items():
            tallies[self.unit.start(day)].update(tally)
        self.periods: list[Period] = []
        expected = min(tallies)
        for start in sorted(tallies):
            if (start - expected).days > _MAX_EMPTY_PERIODS * self.unit.longest:
                self.periods.append(Period("…", Tally()))
                expected = start
            while expected <= start:
                self.periods.append(Period(self.unit.label(expected), tallies[expected]))
                expected = self.unit.next(expected)
        self.busiest = max(period.tally.total() for period in self.periods)

    def is_sparse(self, period: Period) -> bool:
        """Whether it has few records, while others have many more."""
        return 0 < period.tally.total() < self.FEW <= self.busiest / 3

    @property
    def has_sparse(self) -> bool:
        return any(map(self.is_sparse, self.periods))

    def period_of(self, day: date) -> str:
        return self.unit.label(self.unit.start(day))


def _choose_unit(days: dict[date, Tally]) -> Unit:
    """The shortest that gives few enough periods, and enough records in each."""
    ordered = sorted(days)
    running = list(accumulate(days[day].total() for day in ordered))
    total = running[-1]
    # A few stray dates, such as 1970-01-01, must not make every period a year.
    first, last = (
        next(day for day, n in zip(ordered, running, strict=True) if n >= share * total)
        for share in (0.01, 0.99)
    )
    wanted = min(_MAX_PERIODS, max(_FEW_PERIODS, total // _RECORDS_A_PERIOD))
    # Dates such as 2024-03 have no days to show, and 2024 has no months.
    if all(day.day == 1 for day in days):
        units = [] if all(day.month == 1 for day in days) else [_MONTH, _QUARTER]
    else:
        units = [_DAY, _WEEK, _MONTH, _QUARTER]
    for unit in units:
        is_short = (last - first).days < wanted * unit.longest
        if is_short and len(set(map(unit.start, days))) <= _MAX_PERIODS + _MAX_STRAY_PERIODS:
            return unit
    return _YEAR
