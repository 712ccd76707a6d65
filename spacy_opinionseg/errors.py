"""Errors that a user can put right."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """A mistake in a user's file or setting. The message names the place and the remedy."""


class MissingExtraError(ImportError):
    """A feature was used without the extra that installs its libraries."""


def require(module: str, *, extra: str) -> ModuleType:
    """Import a library that one of the package's extras installs."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}: install the '{extra}' extra, "
            f'with pip install ".[{extra}]".'
        ) from error
