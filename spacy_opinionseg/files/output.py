"""Output files that appear whole or not at all."""

import io
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ..errors import InputError
from .text import STDIN, name_of


def check_not_an_input(output: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse to write over an input under any of its names. `None` is standard output."""
    written = _identify(sys.stdout if output is None else output)
    for path in inputs if written else ():
        if _identify(sys.stdin if path == STDIN else path) == written:
            raise InputError(
                f"{name_of(path)} is both an input and the output: write the output elsewhere."
            )


@contextmanager
def atomic_output(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only when the block has succeeded."""
    target = path.resolve()  # a link stays a link
    if not target.parent.is_dir():
        raise InputError(f"{name_of(path)} is in a folder that does not exist: create it first.")
    partial = target.with_name(f".opinionseg-{secrets.token_hex(4)}.partial")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            # A pipe or a device is written in place, and a folder or a read-only file is refused.
            with target.open("wb") as file:
                yield file
            return
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def _identify(file: Path | TextIO) -> tuple[int, int] | None:
    """What all the names of a regular file have in common."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (FileNotFoundError, io.UnsupportedOperation):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
