"""What every command says on standard error, and how it ends when something goes wrong."""

import errno
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from ..errors import InputError, MissingExtraError
from ..files.terminal import printable

_REMEDIES = {
    errno.ENOSPC: "free some space or write to another disk",
    errno.EDQUOT: "free some space or write to another disk",
    errno.EFBIG: "write to another disk",
    errno.EACCES: "check its permissions, and close any program that has it open",
}


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show the package's notes, and end with one sentence on an error that a user can mend.

    Typer itself ends quietly on a closed pipe. Commands flush their output, as `typer.echo` does,
    so that no fault is left for Python to meet as it exits.
    """
    logger, notes = logging.getLogger("spacy_opinionseg"), _Notes()
    logger.addHandler(notes)
    logger.setLevel(logging.INFO)
    try:
        yield
    except (InputError, MissingExtraError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(_explain(error))
    except MemoryError:
        _fail("Memory ran out: use fewer workers, or split the input.")
    finally:
        logger.removeHandler(notes)


def _explain(error: OSError) -> str:
    if error.errno is None:
        return str(error)
    remedy = _REMEDIES.get(error.errno, "check the path")
    return f"{error.filename or 'The output'}: {os.strerror(error.errno).lower()}; {remedy}."


def _fail(message: str) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    say(f"Error: {message}")
    sys.exit(1)
