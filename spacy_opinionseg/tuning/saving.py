"""A tuned model's folder, which appears whole or not at all."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from ..files.text import name_of
from .scores import POLARITY, SEGMENTER

META_KEY = "tuning"
"""Where `nlp.meta` has the report on tuning."""

_SAVED = {"config.cfg", "meta.json", "tokenizer", "vocab", SEGMENTER, POLARITY}
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Gives a path to save to, which takes the place of `path` when the block has succeeded."""
    target = path.resolve()  # a link stays a link
    _check_replaceable(path)
    # On the target's disk, where renaming is atomic. Missing parents are made only at the end.
    nearest = next(parent for parent in target.parents if parent.exists())
    try:
        with tempfile.TemporaryDirectory(".partial", ".opinionseg-", nearest) as scratch:
            new = Path(scratch, "new")
            yield new
            _check_replaceable(path)  # again, since minutes may have passed
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, new, aside=Path(scratch, "old"))
    except OSError as error:
        if error.errno and (not error.filename or ".opinionseg-" in str(error.filename)):
            error.filename = str(path)
        raise


def _replace(target: Path, new: Path, *, aside: Path) -> None:
    """No call renames over a full folder, so the old one steps aside, and returns on failure."""
    try:
        if target.exists():
            shutil.copymode(target, new)
            target.rename(aside)
        new.rename(target)
    finally:
        if aside.exists() and not target.exists():
            aside.rename(target)


def _check_replaceable(path: Path) -> None:
    """Only an empty folder will do, or one that holds a tuned model and nothing else."""
    if not path.exists():
        return
    if not path.is_dir():
        problem = "is a file"
    elif path.samefile("."):
        problem = "is the current folder"
    elif others := _other_names(path):
        problem = f"holds {min(others)!r}, which `opinionseg tune` did not write"
    else:
        return
    raise InputError(f"{name_of(path)} {problem}: give -o a new folder for the model.")


def _other_names(folder: Path) -> set[str]:
    names = {entry.name for entry in folder.iterdir()} - _LEFT_BY_FILE_MANAGERS
    try:
        is_tuned = META_KEY in json.loads((folder / "meta.json").read_bytes())
    except (OSError, ValueError, TypeError):
        is_tuned = False
    return names - _SAVED if is_tuned else names
