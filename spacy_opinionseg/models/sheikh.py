"""The segmenter's network just as Sheikh, Illina and Fohr (2017) give it."""

from collections.abc import Callable
from typing import Any

from spacy import registry
from thinc.api import Dropout, Linear, Model, chain, concatenate, with_array
from thinc.types import Floats2d

from .labellers import PairLabeller
from .lstm import BiLSTM
from .segmenter import boundary_scorer, score_words


@registry.architectures("spacy_opinionseg.PairBiLSTM.v1")
def build_pair_bilstm(
    embed: Model,
    width: int,
    boundary_width: int,
    input_limit: float = 3.0,
    mixed_precision: bool = False,
) -> Model:
    """For texts of two opinions, with `n_segments = 2`. Its arguments are `OpinionBiLSTM`'s.

    The four-class head is linear, so scoring each word and then taking the mean is Equation 14.
    Training dropout falls on the LSTM's inputs and outputs.
    """
    lstm = BiLSTM(
        2 * width, embed.get_dim("nO"), input_limit=input_limit, mixed_precision=mixed_precision
    )
    classes: Model = chain(Model("mean_of_directions", _mean_of_directions), Linear(4, width))
    heads: Model = with_array(concatenate(boundary_scorer(boundary_width, width), classes))
    return score_words(embed, [Dropout(), lstm, Dropout(), heads], 4, PairLabeller())


def _mean_of_directions(model: Model, states: Any, is_train: bool) -> tuple[Floats2d, Callable]:
    forward, backward = model.ops.xp.hsplit(states, 2)
    return (forward + backward) / 2, lambda d_mean: model.ops.xp.tile(d_mean / 2, 2)
