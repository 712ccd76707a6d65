"""A trainable vector for each whole word, as both papers have."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy import registry
from spacy.attrs import LOWER
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..errors import InputError
from .embed import inc_table_grad
from .rows import Rows

_INITIAL_RANGE = 0.05


@registry.architectures("spacy_opinionseg.WordEmbed.v1")
def build_word_embed(width: int, rows: int, word_dropout: float = 0.0) -> Model:
    """Each lower-cased token starts from the pipeline's static vector, which is then fine-tuned.

    rows: Random vectors that tokens without a static one share, by their hashes.
    word_dropout: The share of tokens whose vectors are zero in training.
    """
    return Model(
        "word_embed",
        _forward,
        init=_init,
        dims={"nO": width},
        params={"E": None},
        attrs={"rows": rows, "word_dropout": word_dropout},
    )


def _init(model: Model, X: list[Doc], Y: Any = None) -> None:
    width, static = model.get_dim("nO"), X[0].vocab.vectors
    table = numpy.random.uniform(-_INITIAL_RANGE, _INITIAL_RANGE, (model.attrs["rows"], width))
    if len(static):
        if static.shape[1] != width:
            raise InputError(f"The vectors are {static.shape[1]} wide: set the embedding's width.")
        table = numpy.concatenate([table, model.ops.to_numpy(static.data)])
    model.set_param("E", model.ops.xp.asarray(table, dtype="float32"))


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[Rows, Callable]:
    ops: Any = model.ops
    hashed, static = model.attrs["rows"], docs[0].vocab.vectors.key2row
    keys = numpy.concatenate([doc.to_array(LOWER) for doc in docs]).tolist()
    rows = ops.asarray1i([hashed + static[key] if key in static else key % hashed for key in keys])
    vectors = model.get_param("E")[rows]
    # The words that stay are not scaled up, since an LSTM reads them one by one.
    kept = ops.get_dropout_mask((len(rows), 1), model.attrs["word_dropout"] * is_train) > 0

    def backprop(d_vectors: Floats2d) -> list[Doc]:
        inc_table_grad(model, rows, d_vectors * kept)
        return []

    return Rows.of_tokens(docs, vectors * kept), backprop
