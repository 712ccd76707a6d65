"""Layers that turn docs into a vector for each word."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model, chain
from thinc.types import Floats2d

from .ops import use_blas
from .pieces import SHIPPED_PIECES, Pieces
from .rows import Rows
from .spelling import get_speller


def embed_then(embed: Model, *layers: Model) -> Model:
    """A whole network, with its embedding under the reference "embed"."""
    model: Model = chain(embed, *layers)
    model.set_ref("embed", embed)
    return use_blas(model)


def inc_table_grad(model: Model, rows: Any, d_rows: Floats2d) -> None:
    """Add in place: a fresh gradient for the whole table would cost more than the batch."""
    if not model.has_grad("E"):
        model.set_grad("E", model.ops.alloc(model.get_param("E").shape))
    model.ops.scatter_add(model.get_grad("E"), rows, d_rows)


@registry.architectures("spacy_opinionseg.SubwordEmbed.v1")
def build_subword_embed(width: int, pieces: str | None = None) -> Model:
    """Each word is the mean of its subword pieces. Training dropout drops whole words.

    pieces: A file to initialise from. Vectors as wide as `width` become the table. Wider ones
        stay fixed under a learned projection, which keeps languages aligned, and the table
        learns an offset for each piece. Default: the shipped vocabulary with random vectors.
    """
    return Model(
        "subword_embed",
        _embed_subwords,
        init=_init_subwords,
        dims={"nO": width},
        params={"E": None, "basis": None, "projection": None},
        attrs={"vocabulary": b"", "pieces": pieces, "dropout_rate": 0.0},
    )


def set_pieces(model: Model, pieces: Pieces) -> None:
    model.attrs["vocabulary"] = pieces.vocabulary
    model.set_param("E", model.ops.xp.asarray(pieces.vectors))
    model.set_param("basis", None)
    model.set_param("projection", None)


def set_basis(model: Model, basis: NDArray, projection: NDArray) -> None:
    """Add a fixed vector for each piece, under a projection that is learned."""
    model.set_param("basis", model.ops.xp.asarray(basis))
    model.set_param("projection", model.ops.xp.asarray(projection, dtype="float32"))


def get_pieces(model: Model) -> Pieces:
    """The layer's weights folded into one table."""
    return Pieces(model.attrs["vocabulary"], model.ops.to_numpy(_look_up(model, slice(None))))


def _init_subwords(model: Model, X: Any = None, Y: Any = None) -> None:
    pieces = Pieces.from_disk(Path(model.attrs["pieces"] or SHIPPED_PIECES))
    (count, source_width), width = pieces.vectors.shape, model.get_dim("nO")
    if model.attrs["pieces"] is None:
        table = numpy.random.normal(0, 0.1, (count, width)).astype("float32")
        set_pieces(model, Pieces(pieces.vocabulary, table))
    elif source_width == width:
        set_pieces(model, pieces)
    else:
        set_pieces(model, Pieces(pieces.vocabulary, numpy.zeros((count, width), dtype="float32")))
        projection = numpy.random.normal(0, 0.5 / source_width**0.5, (source_width, width))
        set_basis(model, pieces.vectors, projection)


def _look_up(model: Model, pieces: Any) -> Any:
    vectors = model.get_param("E")[pieces]
    if model.has_param("basis"):
        basis: Any = model.get_param("basis")[pieces]
        return vectors + model.ops.gemm(basis, model.get_param("projection"))  # type: ignore[arg-type]
    return vectors


def _embed_subwords(model: Model, docs: list[Doc], is_train: bool) -> tuple[Rows, Callable]:
    ops: Any = model.ops
    model.get_param("E")  # first, so that spaCy can say if it is missing
    speller = get_speller(model.attrs["vocabulary"])
    model.attrs["vocabulary"] = speller.vocabulary  # the same object is found without comparing
    spelling = speller(docs)
    pieces, word_lengths = ops.asarray(spelling.pieces), ops.asarray(spelling.word_lengths)
    words = _look_up(model, pieces)
    if len(pieces) > len(word_lengths):
        words = ops.reduce_mean(words, word_lengths)
    if is_train:
        kept = ops.get_dropout_mask((len(words), 1), model.attrs["dropout_rate"])
        words *= kept

    def backprop(d_words: Floats2d) -> list[Doc]:
        d_pieces = ops.backprop_reduce_mean(d_words * kept, word_lengths)
        inc_table_grad(model, pieces, d_pieces)
        if model.has_param("basis"):
            basis = model.get_param("basis")[pieces]
            model.inc_grad("projection", ops.gemm(basis, d_pieces, trans1=True))
        return []

    return Rows.of_docs(docs, words, spelling.token_rows), backprop


@registry.architectures("spacy_opinionseg.Tok2VecEmbed.v1")
def build_tok2vec_embed(tok2vec: Model, width: int) -> Model:
    """Each token is a word, with its vector from any spaCy tok2vec layer or listener."""
    return Model(
        "tok2vec_embed",
        _embed_tokens,
        init=_init_tokens,
        dims={"nO": width},
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
    )


def _init_tokens(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)


def _embed_tokens(model: Model, docs: list[Doc], is_train: bool) -> tuple[Rows, Callable]:
    vectors, backprop_vectors = model.layers[0](docs, is_train)
    lengths = [len(doc) for doc in docs]
    data = model.ops.flatten(vectors).reshape(sum(lengths), model.get_dim("nO"))

    def backprop(d_data: Floats2d) -> list[Doc]:
        return backprop_vectors(model.ops.unflatten(d_data, model.ops.asarray1i(lengths)))

    return Rows.of_tokens(docs, data), backprop
