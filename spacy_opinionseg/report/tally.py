"""Counts of verdicts, alone and by group."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .records import VERDICTS

MAX_GROUPS = 100_000
_SHOWN_GROUPS = 30
_INDEX = {verdict: index for index, verdict in enumerate(VERDICTS)}


class Share(NamedTuple):
    verdict: str
    number: int
    fraction: float


class Tally:
    __slots__ = ("_counts",)

    def __init__(self, parts: Iterable["Tally"] = ()) -> None:
        self._counts = [0] * len(VERDICTS)
        for part in parts:
            self.update(part)

    def add(self, verdict: str, number: int = 1) -> None:
        self._counts[_INDEX[verdict]] += number

    def update(self, other: "Tally") -> None:
        self._counts = [a + b for a, b in zip(self._counts, other._counts, strict=True)]

    @property
    def total(self) -> int:
        return sum(self._counts)

    @property
    def shares(self) -> list[Share]:
        total = self.total or 1
        return [Share(v, n, n / total) for v, n in zip(VERDICTS, self._counts, strict=True)]


@dataclass(slots=True)
class Group:
    name: str
    tally: Tally
    key: str | None
    """None for the group that sums all those not shown."""


class Breakdown:
    """A tally for each value of a column. "Phone" and "phone " are one value."""

    def __init__(self, column: str) -> None:
        self.column = column
        self._groups: dict[str, Group] = {}
        self._overflow = Tally()

    def __len__(self) -> int:
        return len(self._groups)

    @property
    def overflowed(self) -> bool:
        return self._overflow.total > 0

    def add(self, name: str, verdict: str) -> str:
        """Count a verdict, and return its group's key."""
        name = " ".join(name[:200].split())
        key = name.casefold()
        group = self._groups.get(key)
        if group is None and len(self._groups) < MAX_GROUPS:
            group = self._groups[key] = Group(name or "(empty)", Tally(), key)
        (group.tally if group else self._overflow).add(verdict)
        return key

    def groups(self) -> list[Group]:
        """The largest groups, in numeric order if they are numbers, and one for the rest."""
        ranked = sorted(self._groups.values(), key=lambda group: -group.tally.total)
        shown, rest = ranked[:_SHOWN_GROUPS], ranked[_SHOWN_GROUPS:]
        if all(group.key.replace(".", "", 1).isdecimal() for group in shown if group.key):
            shown.sort(key=lambda group: float(group.key or "inf"))
        if rest:
            others = Tally([self._overflow, *(group.tally for group in rest)])
            shown.append(Group("All others", others, None))
        return shown
