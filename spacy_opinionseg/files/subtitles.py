"""SRT and WebVTT, read as what was said."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from ..errors import InputError
from .records import MAX_SUBTITLE_CHARS, ReadOptions
from .text import name_of, read_whole
from .timeline import Speech

_TIME = r"(?:\d{1,6}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*-->\s*({_TIME})(?:\s.*)?")
_BROKEN_TIMING = re.compile(r"\s*-?\d+:\S+\s*(?:[-–—]+\s?>|[-–—]+\s*\d+:\d+:\d)")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_TIMESTAMP_OR_VOICE = re.compile(rf"<({_TIME})>|<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(r"<rt\b[^<>]*>[^<]*|</?[a-zA-Z][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|[♪♫]")
_NEW_SPEAKER = re.compile(r"\s*(?:>>+|[-–—](?![-\d]))\s*")
_LABEL = re.compile(r"\s*\[?([^\W\d][\w.'’-]{0,30}(?: [\w.'’()-]{1,30}){0,3})\]?(?::(?:\s|$)|：)")
_ROLLING_GAP = 0.25  # seconds, at most, between two cues of one rolling caption


@dataclass
class _Cue:
    start: float
    end: float
    markup: list[str] = field(default_factory=list)
    lines: list[list[Speech]] = field(default_factory=list)

    def letters(self) -> list[str]:
        """Each line without its spaces, to compare with other cues."""
        return ["".join("".join(part.text for part in line).split()) for line in self.lines]


def read_subtitles(path: Path, options: ReadOptions) -> Iterator[Speech]:
    content = read_whole(path, options.encoding, limit=MAX_SUBTITLE_CHARS)
    cues = _parse_cues(name_of(path), re.split(r"\r\n|\r|\n", content))
    cues.sort(key=lambda cue: cue.start)
    for cue in cues:
        cue.lines = _parse_markup(cue)
    _find_speakers(cues)
    for cue in _without_repeats([cue for cue in cues if any(cue.letters())]):
        yield from _spread_over_time(cue)


def _seconds(time: str) -> float:
    parts = time.replace(",", ".").split(":")
    return sum(float(part) * 60**power for power, part in enumerate(reversed(parts)))


def _parse_cues(name: str, lines: list[str]) -> list[_Cue]:
    """Text belongs to the timing above it, even past a blank line, so that none is lost."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    is_webvtt = bool(filled) and filled[0][1].startswith("WEBVTT")
    cues: list[_Cue] = []
    in_comment = False
    for (number, line), (next_number, next_line) in pairwise([*filled, (0, "")]):
        starts_block = number == 1 or not lines[number - 2].strip()
        is_number = line.strip().isdecimal()
        if next_number == number + 1:
            may_name_cue = starts_block or is_number
        else:  # as in an SRT file whose line ends were doubled
            may_name_cue = starts_block and is_number and not is_webvtt
        if starts_block:
            in_comment = is_webvtt and _NOT_A_CUE.match(line) is not None

        if timing := _TIMING.fullmatch(line):
            start, end = map(_seconds, timing.groups())
            if end < start:
                raise InputError(f"{name}, line {number} ends before it starts: mend its times.")
            cues.append(_Cue(start, end))
            in_comment = False
        elif in_comment or (may_name_cue and _TIMING.fullmatch(next_line)):
            continue
        elif _BROKEN_TIMING.match(line) or not (cues or is_number):
            mark = "." if is_webvtt else ","
            raise InputError(
                f"{name}, line {number} should be a cue's times: write them as "
                f"00:01:02{mark}000 --> 00:01:04{mark}500."
            )
        elif cues:
            cues[-1].markup.append(line)
    return cues


def _parse_markup(cue: _Cue) -> list[list[Speech]]:
    """Each line's text, in parts that start at a timestamp or at a voice tag."""
    lines = []
    time, speaker = cue.start, None
    for markup in cue.markup:
        line = []
        parts = [None, None, *_TIMESTAMP_OR_VOICE.split(markup)]
        for stamp, voice, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if stamp:
                time = min(max(_seconds(stamp), time), cue.end)
            if voice:
                speaker = html.unescape(voice).strip()
            if plain := html.unescape(_MARKUP.sub("", text or "")):
                line.append(Speech(plain, time, cue.end, speaker))
        if line:
            lines.append(line)
    return lines


def _find_speakers(cues: list[_Cue]) -> None:
    """Take dashes, ">>", "Name:" and "[music]" out of the text, and note who speaks."""
    openings = [line[0] for cue in cues for line in cue.lines]
    for opening in openings:
        if mark := _NEW_SPEAKER.match(opening.text):
            opening.text, opening.starts_turn = opening.text[mark.end() :], True
    labels = Counter(label[1] for part in openings if (label := _LABEL.match(part.text)))
    # "One thing: it broke" is no name. Names are in capitals, recur, or open most cues.
    mostly_labelled = 2 * labels.total() > len(cues) > 1
    names = {
        name
        for name, count in labels.items()
        if name.isupper() or mostly_labelled or (count > 1 and name == name.title())
    }
    speaker = None
    for cue in cues:
        for line in cue.lines:
            label = _LABEL.match(line[0].text)
            if label and label[1] in names and line[0].speaker is None:
                line[0].text, speaker = line[0].text[label.end() :], label[1]
            elif line[0].starts_turn or line[0].speaker:
                speaker = None
            for part in line:
                part.text = _SOUND.sub(" ", part.text)
                part.speaker = part.speaker or speaker


def _count_repeated(previous: _Cue, cue: _Cue) -> int:
    """How many of a cue's first letters are the last lines of the cue before it."""
    if cue.start - previous.end > _ROLLING_GAP:
        return 0
    lines, letters = previous.letters(), "".join(cue.letters())
    for index in range(max(len(lines) - 8, 0), len(lines)):
        tail = "".join(lines[index:])
        if letters.startswith(tail) and previous.lines[index][0].speaker == cue.lines[0][0].speaker:
            return len(tail)
    return 0


def _without_repeats(cues: list[_Cue]) -> list[_Cue]:
    kept: list[_Cue] = []
    for previous, cue in pairwise([_Cue(0, 0), *cues]):
        # Karaoke captions show a line again and again, moving only a highlight.
        is_same = _count_repeated(previous, cue) and previous.letters() == cue.letters()
        if is_same and previous.markup != cue.markup:
            kept[-1].end = max(kept[-1].end, cue.end)
        else:
            kept.append(cue)
    repeats = [(cue, _count_repeated(previous, cue)) for previous, cue in pairwise(kept)]
    # People repeat themselves too. Captions roll only where cue after cue extends the last.
    extending = sum(0 < count < len("".join(cue.letters())) for cue, count in repeats)
    if 4 * extending > len(repeats):
        for cue, count in repeats:
            _drop_letters(cue, count)
    return kept


def _drop_letters(cue: _Cue, count: int) -> None:
    """Take out the cue's first `count` characters, not counting white space."""
    for part in (part for line in cue.lines for part in line):
        if not count:
            return
        ends = [letter.end() for letter in re.finditer(r"\S", part.text)][:count]
        part.text, part.starts_turn = part.text[ends[-1] if ends else 0 :], False
        count -= len(ends)


def _spread_over_time(cue: _Cue) -> Iterator[Speech]:
    """Parts with the same start share the time until the next one, by their lengths."""
    groups: dict[float, list[Speech]] = {}
    for line in cue.lines:
        line[0].text = " " + line[0].text
        for part in line:
            groups.setdefault(part.start, []).append(part)
    for start, end in pairwise([*groups, cue.end]):
        lengths = [len(part.text.strip()) for part in groups[start]]
        pace, time = (end - start) / max(sum(lengths), 1), start
        for part, length in zip(groups[start], lengths, strict=True):
            part.start, part.end = time, time + pace * length
            time = part.end
            yield part
