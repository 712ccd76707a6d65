"""From separately trained components to one pipeline, and to the weights that the package ships."""

from pathlib import Path
from typing import Any

import spacy

from ..models.embed import get_pieces, set_pieces
from ..pipeline.weights import save_network


def assemble(segmenter: Path, polarity: Path, output: Path) -> None:
    """Join the results of two `spacy train` runs, folding each embedding into one table."""
    nlp: Any = spacy.load(segmenter / "model-last")
    nlp.add_pipe("multilingual_polarity", source=spacy.load(polarity / "model-last"))
    for _, pipe in nlp.pipeline:
        embed = pipe.model.get_ref("embed")
        set_pieces(embed, get_pieces(embed))
    nlp.to_disk(output)


def ship(pipeline: Path, output: Path) -> None:
    """Write each component of an assembled pipeline to OUTPUT, in the package's compact form."""
    nlp: Any = spacy.load(pipeline)
    output.mkdir(parents=True, exist_ok=True)
    for name, pipe in nlp.pipeline:
        save_network(pipe.model, output / f"{name}.npz")
