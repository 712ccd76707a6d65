"""A transcript as one text, with the time and the speaker of each of its characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..models.words import UNSPACED


@dataclass(slots=True)
class Speech:
    """A word or a longer stretch. White space at its edges parts it from its neighbours."""

    text: str
    start: float
    end: float
    speaker: str | None = None
    starts_turn: bool = False


class Timeline:
    def __init__(self, speech: Iterable[Speech]) -> None:
        self._speech: list[Speech] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts: list[str] = []
        length, spaced, new_turn = 0, False, False
        for stretch in speech:
            words = " ".join(stretch.text.split())
            spaced = spaced or stretch.text[:1].isspace()
            new_turn = new_turn or stretch.starts_turn
            if not words:
                continue
            if not parts:
                gap = ""
            elif new_turn or stretch.speaker != self._speech[-1].speaker:
                gap = "\n\n"  # the segmenter always cuts at a blank line
            elif spaced and not (UNSPACED.match(parts[-1][-1]) and UNSPACED.match(words)):
                gap = " "
            else:
                gap = ""
            parts.append(gap + words)
            self._speech.append(stretch)
            self._starts.append(length + len(gap))
            length += len(parts[-1])
            self._ends.append(length)
            spaced, new_turn = stretch.text[-1].isspace(), False
        self.text = "".join(parts)

    def locate(self, start: int, end: int) -> dict[str, Any]:
        """When `text[start:end]` was said, in seconds, and by whom if that is known."""
        first = bisect_right(self._ends, start)
        last = bisect_left(self._starts, end) - 1
        start_time = self._time(first, start)
        # Cues may overlap, where people talk at once.
        end_time = max(start_time, self._time(last, end))
        place: dict[str, Any] = {"start_time": start_time, "end_time": end_time}
        if speaker := self._speech[first].speaker:
            place["speaker"] = speaker
        return place

    def _time(self, index: int, offset: int) -> float:
        """Between two known times, characters are taken to be spoken at an even pace."""
        stretch, start, end = self._speech[index], self._starts[index], self._ends[index]
        share = min(max((offset - start) / (end - start), 0), 1)
        return round(stretch.start + share * (stretch.end - stretch.start), 3)
