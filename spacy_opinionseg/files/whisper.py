"""The JSON of Whisper, and of WhisperX, whisper.cpp and the Transformers pipeline."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from .jsonl import parse_json
from .records import MAX_WHISPER_CHARS, ReadOptions
from .text import name_of, read_whole
from .timeline import Speech

_SEARCH_CHARS = 100  # how far ahead a timed word may be in its segment's text


def read_whisper(path: Path, options: ReadOptions) -> Iterator[Speech]:
    name = name_of(path)
    for number, segment in enumerate(_read_segments(path, options.encoding), 1):
        try:
            yield from _split_at_words(segment)
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            raise InputError(
                f"{name}, segment {number} lacks its text or valid times: transcribe it again "
                "with timestamps."
            ) from None


def _read_segments(path: Path, encoding: str | None) -> list[Any]:
    remedy = "give the JSON that Whisper wrote, or a table as .jsonl with one object on each line"
    content = read_whole(path, encoding, limit=MAX_WHISPER_CHARS)
    try:
        transcript = parse_json(content)
    except json.JSONDecodeError as error:
        raise InputError(f"{name_of(path)}, line {error.lineno} is not JSON: {remedy}.") from None
    except (ValueError, RecursionError):
        transcript = None
    for key in ("segments", "chunks", "transcription"):
        if isinstance(transcript, dict) and isinstance(transcript.get(key), list):
            return transcript[key]
    raise InputError(f"{name_of(path)} is not a transcript with timed segments: {remedy}.")


def _times(item: dict[str, Any]) -> tuple[float, float]:
    if "offsets" in item:
        start, end = item["offsets"]["from"] / 1000, item["offsets"]["to"] / 1000
    else:
        start, end = item.get("timestamp") or (item["start"], item["end"])
    # The last segment has no end where the audio stops in mid-word.
    start, end = float(start), float(start if end is None else end)
    if not math.isfinite(start + end):
        raise ValueError
    return start, max(start, end)


def _speaker(item: dict[str, Any], default: str | None = None) -> str | None:
    return default if item.get("speaker") is None else str(item["speaker"])


def _split_at_words(segment: dict[str, Any]) -> Iterator[Speech]:
    """The segment's own text, in parts that take the times of its words where it has them."""
    text, (time, end), speaker = " " + segment["text"], _times(segment), _speaker(segment)
    cursor = 0
    for word in segment.get("words") or []:
        spelling = word.get("word", word.get("text", "")).strip()
        found = text.find(spelling, cursor, cursor + len(spelling) + _SEARCH_CHARS)
        if word.get("start") is None or found < 0:
            continue  # WhisperX leaves numbers untimed
        word_start, word_end = _times(word)
        yield Speech(text[cursor:found], min(time, word_start), word_start, speaker)
        speaker = _speaker(word, speaker)
        yield Speech(spelling, word_start, word_end, speaker)
        cursor, time = found + len(spelling), word_end
    yield Speech(text[cursor:], time, max(time, end), speaker)
