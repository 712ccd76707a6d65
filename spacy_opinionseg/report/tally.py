"""Counts of verdicts, alone and by group."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from .records import VERDICTS

MAX_GROUPS = 100_000
_SHOWN_GROUPS = 30
_LONGEST_NAME = 200


class Share(NamedTuple):
    verdict: str
    number: int
    fraction: float


class Tally(Counter[str]):
    """A count for each verdict."""

    @property
    def shares(self) -> list[Share]:
        total = self.total() or 1
        return [Share(verdict, self[verdict], self[verdict] / total) for verdict in VERDICTS]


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
        return bool(self._overflow)

    def add(self, name: str, verdict: str) -> str:
        """Count a verdict, and return its group's key."""
        name = " ".join(name[:_LONGEST_NAME].split())
        key = unicodedata.normalize("NFKC", name).casefold()
        group = self._groups.get(key)
        if group is None and len(self._groups) < MAX_GROUPS:
            group = self._groups[key] = Group(name or "(empty)", Tally(), key)
        (group.tally if group else self._overflow)[verdict] += 1
        return key

    def groups(self) -> list[Group]:
        """The largest groups, in numeric order if they are numbers, and one for the rest."""
        ranked = sorted(self._groups.values(), key=lambda group: -group.tally.total())
        shown, rest = ranked[:_SHOWN_GROUPS], ranked[_SHOWN_GROUPS:]
        if all(group.key.replace(".", "", 1).isdecimal() for group in shown if group.key):
            shown.sort(key=lambda group: float(group.key or "inf"))
        if rest:
            others = Tally(self._overflow)
            for group in rest:
                others.update(group.tally)
            shown.append(Group("All others", others, None))
        return shown
