"""The BiLSTM trains on PyTorch and predicts in eight bits. The two must agree."""

import numpy
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from thinc.api import SGD
from thinc.types import Ragged

from spacy_opinionseg.models.lstm import BiLSTM

torch = pytest.importorskip("torch")

WIDTH, INPUT_WIDTH, LIMIT = 10, 7, 3.0


def ragged(sequences):
    return Ragged(numpy.concatenate(sequences), numpy.array(list(map(len, sequences)), "int32"))


@pytest.fixture
def layer(train_extra, seeded):
    layer = BiLSTM(2 * WIDTH, INPUT_WIDTH, input_limit=LIMIT).initialize()
    layer.get_param("b")[:] += seeded.normal(0, 0.5, (2, 4 * WIDTH))
    return layer


@pytest.fixture
def sequences(seeded):
    shapes = [(length, INPUT_WIDTH) for length in (5, 1, 60, 12)]
    sizes = (0.1, 1, 1, 5)
    return [seeded.normal(0, a, b).astype("float32") for a, b in zip(sizes, shapes, strict=True)]


@pytest.fixture
def reference(layer, sequences):
    """The states from `torch.nn.LSTM`, one sequence at a time."""
    lstm = torch.nn.LSTM(INPUT_WIDTH, WIDTH, bidirectional=True).requires_grad_(False)
    for direction, suffix in enumerate(("l0", "l0_reverse")):
        for ours, theirs in (("W", "weight_ih"), ("R", "weight_hh"), ("b", "bias_ih")):
            value = torch.tensor(layer.get_param(ours)[direction])
            lstm.get_parameter(f"{theirs}_{suffix}").copy_(value)
        lstm.get_parameter(f"bias_hh_{suffix}").zero_()
    return numpy.concatenate([lstm(torch.tensor(X.clip(-LIMIT, LIMIT)))[0] for X in sequences])


def test_training_equals_pytorchs_own_layer(layer, sequences, reference):
    assert_allclose(layer.begin_update(ragged(sequences))[0].data, reference, atol=1e-5)


def test_dropout_falls_in_training_alone(layer, sequences, reference):
    layer.attrs["dropout"] = 0.5
    assert 0.4 < (layer.begin_update(ragged(sequences))[0].data == 0).mean() < 0.6
    assert_allclose(layer.predict(ragged(sequences)).data, reference, atol=0.05)


def test_mixed_precision_is_close(layer, sequences, reference):
    layer.attrs["mixed_precision"] = True
    assert_allclose(layer.begin_update(ragged(sequences))[0].data, reference, atol=0.05)


def test_eight_bits_are_close(layer, sequences, reference):
    errors = abs(layer.predict(ragged(sequences)).data - reference)
    assert errors.max() < 0.05
    assert errors.mean() < 0.005


def test_a_sequence_is_predicted_alike_beside_longer_and_larger_ones(layer, sequences):
    alone = [layer.predict(ragged([sequence])).data for sequence in sequences]
    assert_allclose(layer.predict(ragged(sequences)).data, numpy.concatenate(alone), atol=1e-6)


def test_prediction_follows_an_update_in_place(layer, sequences):
    X = ragged(sequences)
    before = layer.predict(X).data
    states, backprop = layer.begin_update(X)
    backprop(states)
    layer.finish_update(SGD(0.1, grad_clip=0))
    after = layer.predict(X).data
    assert abs(after - before).mean() > 0.05
    assert abs(after - layer.begin_update(X)[0].data).mean() < 0.01


def test_a_copy_predicts_the_same(layer, sequences):
    X = ragged(sequences)
    assert_array_equal(layer.predict(X).data, layer.copy().predict(X).data)
