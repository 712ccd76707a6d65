"""The segmenter's network, after Sheikh, Illina and Fohr (2017)."""

from collections.abc import Callable
from typing import Any

from spacy import registry
from thinc.api import Linear, Model, Relu, chain, concatenate, with_array
from thinc.types import Floats2d

from ..labels import LABELS
from .embed import embed_then
from .labellers import PairLabeller, SegmentLabeller
from .lstm import BiLSTM
from .windows import with_windows

CUT_COLUMN = 0
LABEL_COLUMNS = slice(1, None)


@registry.architectures("spacy_opinionseg.OpinionBiLSTM.v1")
def build_opinion_bilstm(
    embed: Model,
    width: int,
    depth: int = 1,
    boundary_width: int = 64,
    label_width: int = 64,
    input_limit: float = 3.0,
    mixed_precision: bool = False,
    dropout: float = 0.0,
) -> Model:
    """Gives each word a score for a cut before it, and a score for each label.

    width: Units in each direction.
    label_width: Units of a hidden layer under the label scores, or 0 for none.
    input_limit: The embedding's values are clipped to this range.
    mixed_precision: Train in bfloat16 on processors that have it.
    dropout: On each layer's inputs and outputs, beside the training dropout of whole words.
    """
    inputs = [(embed.get_dim("nO"), input_limit), *[(2 * width, 1.0)] * (depth - 1)]
    layers = [
        BiLSTM(
            2 * width,
            input_width,
            input_limit=limit,
            mixed_precision=mixed_precision,
            dropout=dropout,
        )
        for input_width, limit in inputs
    ]
    output: Model = Linear(len(LABELS), label_width or 2 * width)
    labels: Model = chain(Relu(label_width, 2 * width), output) if label_width else output
    heads: Model = with_array(concatenate(boundary_scorer(boundary_width, width), labels))
    model = score_words(embed, [*layers, heads], len(LABELS), SegmentLabeller())
    model.set_ref("label_output", output)
    return model


def score_words(
    embed: Model, layers: list[Model], label_columns: int, labeller: SegmentLabeller | PairLabeller
) -> Model:
    """A model for `opinion_segmenter`, with the labeller that can read its label scores."""
    windowed = with_windows(chain(*layers), nO=1 + label_columns, size=256, margin=24)
    model = embed_then(embed, windowed)
    model.attrs["labeller"] = labeller
    return model


def boundary_scorer(nO: int, nI: int) -> Model:
    """Equations 9 to 11: -d, where d is the dot product of the two directions' projections."""
    return Model("boundary_scorer", _score, init=_init, dims={"nO": 1}, layers=[Linear(nO, nI)])


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()


def _score(model: Model, states: Any, is_train: bool) -> tuple[Floats2d, Callable]:
    count = len(states)
    projected, backprop_projection = model.layers[0](states.reshape(2 * count, -1), is_train)
    pairs = projected.reshape(count, 2, -1)
    similarity = model.ops.xp.einsum("nk,nk->n", pairs[:, 0], pairs[:, 1])

    def backprop(d_scores: Any) -> Floats2d:
        d_pairs = pairs[:, ::-1] * -d_scores.reshape(count, 1, 1)
        return backprop_projection(d_pairs.reshape(2 * count, -1)).reshape(count, -1)

    return -similarity[:, None], backprop
