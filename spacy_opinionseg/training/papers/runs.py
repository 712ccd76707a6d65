"""Training runs that are done once, so that a stopped workflow can resume."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train
from spacy.language import Language

from ...files.output import atomic_output


@dataclass(frozen=True)
class System:
    """An entry of `experiments.yml`, which explains the fields."""

    name: str
    title: str
    config: Path
    keep: str = "model-best"
    overrides: dict[str, Any] = field(default_factory=dict)
    punctuation: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=lambda: ["cuts", "labels"])
    is_headline: bool = False

    def trained(self, folder: Path, overrides: dict[str, Any], gpu_id: int) -> Language:
        """The pipeline in `folder`, which is trained first unless an earlier run finished."""
        if not (folder / "model").exists():
            train(self.config, folder, use_gpu=gpu_id, overrides=self.overrides | overrides)
            (folder / self.keep).rename(folder / "model")
            for checkpoint in folder.glob("model-*"):
                shutil.rmtree(checkpoint)
        return spacy.load(folder / "model")


def read_systems(experiments: Path, paper: str) -> list[System]:
    plan: Any = srsly.read_yaml(experiments)
    return [
        System(**entry | {"config": experiments.parent / entry["config"]}) for entry in plan[paper]
    ]


def write_result(path: Path, result: Sequence[tuple]) -> None:
    """A result that exists is taken to be whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as file:
        file.write(json.dumps(result).encode())


def read_result(path: Path) -> list[list]:
    """The rows that a run wrote, or none if it has not finished."""
    return json.loads(path.read_bytes()) if path.exists() else []
