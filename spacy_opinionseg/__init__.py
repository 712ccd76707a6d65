"""Opinions as labelled spans for spaCy, in mid-sentence and in any language."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["load"]


def load(path: str | Path | None = None, *, merge: bool = False) -> "Language":
    """A pipeline with both components for text in any language, or the one saved at `path`.

    With `merge`, neighbouring spans that have the same label are joined.
    """
    # Imported late: spaCy imports this package while it is itself starting up.
    from .pipeline.loading import load_pipeline

    return load_pipeline(path, merge=merge)
