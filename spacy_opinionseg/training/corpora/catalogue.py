"""The data sets, as `assets/corpora.yml` describes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import srsly


@dataclass(frozen=True)
class Source:
    """Files of one data set that are read alike. `assets/corpora.yml` explains the fields."""

    name: str
    kind: Literal["reviews", "sentences", "segments"]
    format: str
    credit: str
    licence: str
    files: str = ".*"
    language: str = "xx"
    split: Literal["train", "dev", "test"] | None = None
    options: dict[str, Any] = field(default_factory=dict)
    labels: dict[str, str | dict[str, float]] = field(default_factory=dict)
    tokenised: bool = False
    most_per_label: int | None = None

    def find_files(self, downloads: Path) -> Iterator[tuple[Path, dict[str, str]]]:
        """Each file, with what the named groups of `files` captured from its path."""
        folder = downloads / self.name
        for path in sorted(folder.rglob("*")):
            match = re.fullmatch(self.files, path.relative_to(folder).as_posix())
            if match and path.is_file():
                yield path, match.groupdict()


def read_catalogue(path: Path) -> list[Source]:
    catalogue: Any = srsly.read_yaml(path)
    return [Source(**entry) for entry in catalogue["sets"]]
