"""The project's own model-labelled data. `assets/README.md` gives the formats."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from ..texts import SIGNS, Mark, Text


def read_written(folder: Path) -> Iterator[tuple[Text, str]]:
    """Each text of `<language>.txt`, with the `# kind` that it stands under."""
    for path in sorted(folder.glob("*.txt")):
        kind = ""
        for line in filter(None, path.read_text("utf-8").split("\n")):
            if line.startswith("# "):
                kind = line[2:]
            else:
                parts = [(part[2:].strip(), SIGNS[part[0]]) for part in line.split(" | ")]
                yield Text.from_parts(parts, path.stem), kind


def read_symbols(path: Path) -> dict[str, list[str]]:
    """Emoji and emoticons by label."""
    lines = [line.split() for line in path.read_text("utf-8").splitlines()]
    return {SIGNS[sign]: symbols for sign, *symbols in lines}


def read_segment_labels(path: Path) -> dict[tuple[str, int], list[Mark]]:
    """Segments for public texts, by each text's fingerprint and length."""
    found = {}
    for line in path.read_text("utf-8").splitlines():
        key, *segments = line.split()
        edges = pairwise([0, *(int(segment[:-1]) for segment in segments)])
        marks = [
            Mark(start, end, SIGNS[segment[-1].replace("=", "0")])
            for (start, end), segment in zip(edges, segments, strict=True)
        ]
        found[key, marks[-1].end] = marks
    return found
