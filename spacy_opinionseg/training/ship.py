"""From separately trained components to one pipeline, and to the weights that the package ships."""

from pathlib import Path
from typing import Any

import spacy

from ..models.embed import get_pieces, set_pieces
from ..models.pieces import Pieces
from ..pipeline.weights import save_network


def _embed(pipe: Any) -> Any:
    return pipe.model.get_ref("embed")


def fold(segmenter: Path, pieces: Path) -> None:
    """Save a trained segmenter's embedding as one table, for the categorizer to train on."""
    get_pieces(_embed(spacy.load(segmenter).get_pipe("opinion_segmenter"))).to_disk(pieces)


def assemble(segmenter: Path, polarity: Path, pieces: Path, output: Path) -> None:
    """Save one pipeline with both components, each with the folded table."""
    nlp = spacy.load(segmenter)
    nlp.add_pipe("multilingual_polarity", source=spacy.load(polarity))
    for _, pipe in nlp.pipeline:
        set_pieces(_embed(pipe), Pieces.from_disk(pieces))
    nlp.to_disk(output)


def ship(pipeline: Path, output: Path) -> None:
    """Write an assembled pipeline's networks, and the table that they share, to OUTPUT."""
    nlp = spacy.load(pipeline)
    output.mkdir(parents=True, exist_ok=True)
    get_pieces(_embed(nlp.get_pipe("opinion_segmenter"))).to_disk(output / "pieces.npz")
    for name, pipe in nlp.pipeline:
        save_network(pipe.model, output / f"{name}.npz")  # type: ignore[attr-defined]
