"""The text categorizer's network, after Medrouk and Pappa (2017)."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy import registry
from thinc.api import Model, Relu, Softmax, chain, expand_window, with_array
from thinc.types import Floats2d

from ..labels import LABELS
from .embed import embed_then
from .rows import Rows
from .windows import with_windows


@registry.architectures("spacy_opinionseg.PolarityCNN.v1")
def build_polarity_cnn(embed: Model, filters: int, window_size: int, hidden_width: int) -> Model:
    """One convolution, pooling over the whole text, a dense layer and a softmax.

    window_size: Words on each side, so 2 gives filters five words wide.
    """
    return embed_then(
        embed,
        convolution(embed.get_dim("nO"), filters, window_size),
        Model("mean_and_max", _pool, dims={"nO": 2 * filters}),
        Relu(hidden_width, 2 * filters),
        Softmax(len(LABELS), hidden_width),
    )


def convolution(width: int, filters: int, window_size: int) -> Model:
    dense: Model = with_array(Relu(filters, (2 * window_size + 1) * width))
    layer: Model = chain(expand_window(window_size), dense)
    return with_windows(layer, nO=filters, size=1024, margin=window_size)


def _pool(model: Model, X: Rows, is_train: bool) -> tuple[Floats2d, Callable]:
    """Neither changes when a text is repeated. A text without words gets zeros."""
    ops: Any = model.ops
    all_lengths = ops.asarray1i(numpy.diff(X.doc_rows))
    filled = all_lengths > 0
    lengths, width = all_lengths[filled], X.data.shape[1]
    pooled = ops.alloc2f(len(filled), 2 * width)
    pooled[filled, :width] = ops.reduce_mean(X.data, lengths)
    pooled[filled, width:], which = ops.reduce_max(X.data, lengths)

    def backprop(d_pooled: Any) -> Floats2d:
        d_mean = ops.backprop_reduce_mean(ops.as_contig(d_pooled[filled, :width]), lengths)
        d_max = ops.backprop_reduce_max(ops.as_contig(d_pooled[filled, width:]), which, lengths)
        return d_mean + d_max

    return pooled, backprop
