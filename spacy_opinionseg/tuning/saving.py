"""A pipeline's folder, which appears whole or not at all."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from ..files.text import name_of

_ALWAYS_SAVED = {"config.cfg", "meta.json", "tokenizer", "vocab"}
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Gives a path to save to, which takes the place of `path` when the block has succeeded."""
    target = path.resolve()  # a link stays a link
    _check_replaceable(path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(".partial", ".opinionseg-", target.parent)
    except OSError as error:
        error.filename = str(path)
        raise
    with scratch:
        new, old = Path(scratch.name, "new"), Path(scratch.name, "old")
        yield new
        _check_replaceable(path)  # again, since minutes may have passed
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def _check_replaceable(path: Path) -> None:
    """Only an empty folder will do, or one that holds a saved pipeline and nothing else."""
    if not path.exists():
        return
    if not path.is_dir():
        problem = "is a file"
    elif path.samefile("."):
        problem = "is the current folder"
    elif others := sorted({entry.name for entry in path.iterdir()} - _replaceable_names(path)):
        problem = f"holds {others[0]!r}, which is not part of a saved pipeline"
    else:
        return
    raise InputError(f"{name_of(path)} {problem}: give -o a new folder for the model.")


def _replaceable_names(folder: Path) -> set[str]:
    try:
        components = set(json.loads((folder / "meta.json").read_bytes())["components"])
    except (OSError, ValueError, LookupError, TypeError):
        return _LEFT_BY_FILE_MANAGERS
    components |= {f"{name}.json" for name in components}  # as the sentencizer saves itself
    is_pipeline = (folder / "config.cfg").is_file()
    return _LEFT_BY_FILE_MANAGERS | (_ALWAYS_SAVED | components if is_pipeline else set())
