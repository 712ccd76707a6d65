"""The report's view of an analysed row."""

from dataclasses import dataclass

from ..files.records import Row
from ..labels import NEGATIVE, NEUTRAL, POSITIVE
from .dates import Day

MIXED = "MIXED"
VERDICTS = (POSITIVE, MIXED, NEUTRAL, NEGATIVE)
"""What a record is, in the order of every chart."""


def verdict_of(labels: list[str]) -> str:
    if POSITIVE in labels:
        return MIXED if NEGATIVE in labels else POSITIVE
    return NEGATIVE if NEGATIVE in labels else NEUTRAL


@dataclass(slots=True, eq=False)
class Segment:
    text: str
    label: str
    score: float
    space_before: str
    start_time: float | None
    end_time: float | None
    speaker: str | None


@dataclass(slots=True, eq=False)
class Record:
    id: str
    source: str | None
    verdict: str
    segments: list[Segment]
    group: str | None
    day: Day | None

    @classmethod
    def from_row(cls, row: Row, group: str | None, day: Day | None) -> "Record":
        segments, end = [], 0
        for each in row["opinions"]:
            space, end = row["text"][end : each["start"]], each["end"]
            spoken = {name: each.get(name) for name in ("start_time", "end_time", "speaker")}
            segments.append(Segment(each["text"], each["label"], each["score"], space, **spoken))
        verdict = verdict_of([segment.label for segment in segments])
        return cls(str(row["id"]), row.get("source"), verdict, segments, group, day)
