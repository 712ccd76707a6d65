"""Assemble the shipped pipeline, or open a saved one."""

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import RegistryError

from ..errors import InputError, require
from .segmenter import OpinionSegmenter
from .tokenizer import blank
from .weights import READ_ERRORS, Weighted

MAX_LENGTH = 10_000_000
"""Characters in one text. spaCy's own limit is set for its parser, which needs far more memory."""


def load_pipeline(path: str | Path | None = None, *, merge: bool = False) -> Language:
    if path is None:
        nlp = blank()
        nlp.add_pipe("opinion_segmenter", config={"merge": merge})
        nlp.add_pipe("multilingual_polarity")
    else:
        nlp = _open(Path(path), merge)
    nlp.max_length = MAX_LENGTH
    return nlp


def _open(path: Path, merge: bool) -> Language:
    advice = "give a folder that `opinionseg tune` or `nlp.to_disk` wrote"
    if not (path / "config.cfg").is_file():
        raise InputError(f"There is no saved pipeline in {path}: {advice}.")
    try:
        components = spacy.util.load_config(path / "config.cfg")["components"].values()
        if any(component.get("factory") == "transformer" for component in components):
            require("spacy_transformers", extra="transformers")
        nlp = spacy.load(path)
    except InputError:
        raise
    except RegistryError as error:
        cause = str(error).partition(". ")[0]
        raise InputError(
            f"The pipeline in {path} needs code that is not installed ({cause}): "
            "upgrade spacy_opinionseg, or install the package that provides it."
        ) from error
    except READ_ERRORS as error:
        raise InputError(f"The pipeline in {path} is damaged or incomplete: {advice}.") from error
    if not any(isinstance(pipe, Weighted) for _, pipe in nlp.pipeline):
        raise InputError(f"The pipeline in {path} has no opinion components: {advice}.")
    for name, pipe in nlp.pipeline:
        if merge and isinstance(pipe, OpinionSegmenter):
            pipe.merge = nlp.get_pipe_config(name)["merge"] = True
    return nlp
