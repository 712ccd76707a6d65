"""The text categorizer's network just as Medrouk and Pappa (2017) give it."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy import registry
from thinc.api import Dropout, Linear, Model, Relu
from thinc.types import Floats2d

from ..labels import LABELS
from .cnn import convolution
from .embed import embed_then
from .labellers import POLAR_COLUMNS
from .rows import Rows


@registry.architectures("spacy_opinionseg.SigmoidCNN.v1")
def build_sigmoid_cnn(
    embed: Model, filters: int, window_size: int, pool_size: int, max_words: int, hidden_width: int
) -> Model:
    """One convolution, local max-pooling, a dense layer with dropout, and a sigmoid.

    The dense layer has weights for each position, so words after `max_words` are ignored.
    The sigmoid is the probability of POSITIVE, and the rest goes to NEGATIVE.
    """
    pools = max_words // pool_size
    return embed_then(
        embed,
        convolution(embed.get_dim("nO"), filters, window_size),
        Model("local_max", _pool, attrs={"size": pool_size, "pools": pools}),
        Relu(hidden_width, pools * filters),
        Dropout(),
        Linear(1, hidden_width),
        Model("polar_sigmoid", _sigmoid, dims={"nO": len(LABELS)}),
    )


def _pool(model: Model, X: Rows, is_train: bool) -> tuple[Floats2d, Callable]:
    """The maxima of each run of words, side by side and padded with zeros."""
    ops: Any = model.ops
    size, pools = model.attrs["size"], model.attrs["pools"]
    doc_lengths = numpy.diff(X.doc_rows)
    docs = numpy.arange(len(doc_lengths)).repeat(doc_lengths)
    places = numpy.arange(len(docs)) - numpy.array(X.doc_rows)[docs]
    (kept,) = (places < size * pools).nonzero()
    cells, lengths = numpy.unique((docs * pools + places // size)[kept], return_counts=True)
    lengths, width = ops.asarray1i(lengths), X.data.shape[1]
    pooled = ops.alloc2f(len(doc_lengths) * pools, width)
    pooled[cells], which = ops.reduce_max(X.data[kept], lengths)

    def backprop(d_pooled: Any) -> Floats2d:
        dX = ops.alloc2f(*X.data.shape)
        dX[kept] = ops.backprop_reduce_max(d_pooled.reshape(-1, width)[cells], which, lengths)
        return dX

    return pooled.reshape(len(doc_lengths), -1), backprop


def _sigmoid(model: Model, logits: Any, is_train: bool) -> tuple[Floats2d, Callable]:
    """As with Thinc's `Softmax`, the gradient that arrives is already that of the logits."""
    positive, negative = POLAR_COLUMNS
    probs: Any = model.ops.alloc2f(len(logits), len(LABELS))
    probs[:, positive] = model.ops.sigmoid(logits[:, 0])
    probs[:, negative] = 1 - probs[:, positive]
    return probs, lambda d_probs: d_probs[:, [positive]]
