"""One pass over the rows, which counts them all and keeps a sample."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from ..files.columns import find_column, key_for
from ..files.records import Row
from ..files.table import SAMPLE_ROWS, Table
from .dates import DateReader, Day
from .records import Record, verdict_of
from .sample import Sample
from .tally import Breakdown, Tally


@dataclass
class Summary:
    records: Tally = field(default_factory=Tally)
    segments: Tally = field(default_factory=Tally)
    blank: int = 0
    transcripts: int = 0
    breakdown: Breakdown | None = None
    speakers: Breakdown = field(default_factory=lambda: Breakdown("speaker"))
    dates: DateReader | None = None
    days: dict[date, Tally] = field(default_factory=lambda: defaultdict(Tally))
    sample: list[Record] = field(default_factory=list)

    @property
    def is_spoken(self) -> bool:
        """Whether every record with any text is a transcript."""
        return 0 < self.transcripts == self.records.total() - self.blank

    @property
    def undated(self) -> int:
        return self.records.total() - sum(tally.total() for tally in self.days.values())

    def count(self, opinions: list[dict[str, Any]]) -> str:
        """Count a record by its segments, and return its verdict."""
        labels = [opinion["label"] for opinion in opinions]
        verdict = verdict_of(labels)
        self.records[verdict] += 1
        self.segments.update(labels)
        if not opinions:
            self.blank += 1
        elif "start_time" in opinions[0]:
            self.transcripts += 1
            for opinion in opinions:
                if opinion.get("speaker"):
                    self.speakers.add(opinion["speaker"], opinion["label"])
        return verdict


def summarise(
    rows: Iterable[Row],
    *,
    title: str,
    by: str | None,
    date_column: str | None,
    day_first: bool | None,
) -> Summary:
    summary, sample = Summary(), Sample()
    rows = iter(rows)
    first = list(islice(rows, 1 if by is None and date_column is None else SAMPLE_ROWS))
    head = Table(title, enumerate(map(_cells, first)))
    if by is not None and first:
        summary.breakdown = Breakdown(_find_column(head, by, "--by"))
    if date_column is not None and first:
        column = _find_column(head, date_column, "--date-column")
        summary.dates = DateReader(column, day_first, title)
    # Several inputs are compared with each other, unless the user asks for something else.
    by_source = by is None and any("source" in row for row in first)
    if by_source:
        summary.breakdown = Breakdown("source")

    days: dict[Day, Tally] = defaultdict(Tally)
    for row in chain(first, rows):
        verdict = summary.count(row["opinions"])
        group = day = None
        if summary.breakdown is not None:
            value = row.get("source") if by_source else _cell(row, summary.breakdown.column)
            group = summary.breakdown.add(_as_text(value), verdict)
        if summary.dates:
            day = summary.dates.read(_as_text(_cell(row, summary.dates.column)), row.get("source"))
            if day:
                days[day][verdict] += 1
        if row["opinions"]:
            sample.offer(row, group, day)

    if summary.dates:
        summary.dates.finish()
        for day, tally in days.items():
            summary.days[summary.dates.decide(day)].update(tally)
    if by_source and len(summary.breakdown or ()) == summary.records.total():
        summary.breakdown = None  # Each file is one text, so there are no shares to compare.
    summary.sample = sample.records()
    return summary


def _find_column(head: Table, name: str, option: str) -> str:
    if not head.columns:
        raise InputError(f"{head.name} has no columns beside its text: leave out {option}.")
    return find_column(head, name, option=option)


def _cells(row: Row) -> dict[str, Any]:
    return {"source": row["source"], **row["meta"]} if "source" in row else row["meta"]


def _cell(row: Row, column: str) -> Any:
    cells = _cells(row)
    return cells.get(key_for(cells, column))


def _as_text(value: Any) -> str:
    if value is None or value != value:  # NaN is how pandas saves an empty cell.
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
