import numpy
import pytest
from numpy.testing import assert_allclose

from spacy_opinionseg.training.optimizer import make_adadelta, make_sparse_adam


@pytest.mark.parametrize("shape", [(5,), (4, 3), (10_000, 3)], ids=["bias", "matrix", "table"])
def test_adadelta_agrees_with_pytorchs_though_it_skips_unused_rows(seeded, shape):
    torch = pytest.importorskip("torch")
    weights = seeded.normal(size=shape).astype("float32")
    theirs = torch.tensor(weights, requires_grad=True)
    ours, reference = make_adadelta(0.9, 1e-3), torch.optim.Adadelta([theirs], rho=0.9, eps=1e-3)
    for _ in range(20):
        gradient = seeded.normal(size=shape).astype("float32")
        gradient[seeded.random(len(gradient)) < 0.7] = 0
        theirs.grad = torch.tensor(gradient)
        reference.step()
        ours((0, "W"), weights, gradient)
        assert not gradient.any()
    assert_allclose(weights, theirs.detach(), atol=1e-5)


@pytest.mark.parametrize(
    ("name", "rows", "step"), [("W", 2, 0.1), ("E", 10_000, 0.05), ("layer.0.weight", 2, 0.01)]
)
def test_tables_and_encoders_learn_at_their_own_rates(name, rows, step):
    weights, gradient = numpy.zeros((2, rows, 4), dtype="float32")
    gradient[1] = -0.01
    make_sparse_adam(0.1, table_rate=0.5, encoder_rate=0.1, L2=0)((0, name), weights, gradient)
    assert_allclose(weights[1], step, rtol=1e-3)
    assert not weights[0].any()
