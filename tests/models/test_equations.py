"""Equations 9 to 15 of Sheikh, Illina and Fohr (2017), against values worked by hand."""

from math import exp, log

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from spacy_opinionseg.models import decoding, losses
from spacy_opinionseg.models.labellers import PairLabeller, Spans
from spacy_opinionseg.models.segmenter import boundary_scorer

# Each row is a forward state, then a backward state.
STATES = numpy.array([[1, 0, 0, 1], [1, 1, -1, 0], [0, 0, 2, 0]], dtype="float32")
# With W = [[1, 2], [0, -1]] and b = [0, 1], the two projections and their product d are
#   (1, 1) . (2, 0) = 2,   (3, 0) . (-1, 1) = -3,   (0, 1) . (2, 1) = 1.
SCORES = numpy.array([-2.0, 3.0, -1.0])
ONE_STRETCH = numpy.array([0])


def flags(pattern):
    return numpy.array([mark == "x" for mark in pattern])


def test_a_position_scores_minus_the_product_of_its_projected_states():
    scorer = boundary_scorer(2, 2).initialize()
    scorer.layers[0].set_param("W", numpy.array([[1, 2], [0, -1]], dtype="float32"))
    scorer.layers[0].set_param("b", numpy.array([0, 1], dtype="float32"))
    assert_allclose(scorer.predict(STATES), SCORES[:, None])


def test_the_softmax_over_positions():
    # e^-2 + e^3 + e^-1 = 0.13534 + 20.08554 + 0.36788 = 20.58875
    loss, gradient = losses.boundary_softmax_loss(
        SCORES, flags("..x"), ONE_STRETCH, allow_no_cut=False
    )
    assert loss == pytest.approx(4.02474, abs=1e-5)
    assert_allclose(gradient, [0.00657, 0.97556, 0.01787 - 1], atol=1e-5)


def test_the_cut_is_the_likeliest_position():
    cuts = decoding.best_cuts(numpy.array([numpy.inf, *SCORES]), flags("x..."), 1)
    assert cuts.tolist() == flags("..x.").tolist()


@pytest.mark.parametrize(("cuts", "right_score"), [("...", 0), (".x.", 3)])
def test_no_cut_is_one_more_outcome_scored_zero(cuts, right_score):
    loss, gradient = losses.boundary_softmax_loss(
        SCORES, flags(cuts), ONE_STRETCH, allow_no_cut=True
    )
    assert loss == pytest.approx(log(21.58875) - right_score, abs=1e-5)
    assert_allclose(gradient + flags(cuts), [0.00627, 0.93037, 0.01704], atol=1e-5)


def test_without_that_outcome_a_stretch_with_no_cut_is_left_out():
    loss, gradient = losses.boundary_softmax_loss(
        numpy.tile(SCORES, 2), flags("....x."), numpy.array([0, 3]), allow_no_cut=False
    )
    assert loss == pytest.approx(log(20.58875) - 3, abs=1e-5)
    assert not gradient[:3].any()


def test_huge_scores_do_not_overflow():
    scores = numpy.array([2000, -2000], dtype="float32")
    loss, gradient = losses.boundary_softmax_loss(
        scores, flags(".x"), ONE_STRETCH, allow_no_cut=True
    )
    assert loss == pytest.approx(4000)
    assert_allclose(gradient, [1, -1])


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_no_stretch_holds_two_cuts(marks):
    is_cut, opens = numpy.array(marks).T
    opens[0] = True
    starts = losses.divide_into_stretches(is_cut, opens)
    assert set(starts) >= set(opens.nonzero()[0])
    assert numpy.add.reduceat(is_cut.astype(int), starts).max() <= 1


def test_the_label_loss_adds_the_span_to_the_mean_of_its_words():
    scores = numpy.array([[2.0, 0, 0], [0, 0, 0], [9, 9, -9]])
    target = numpy.array([[1.0, 0, 0]])
    loss, gradient = losses.label_loss(scores, numpy.array([0]), numpy.array([2]), target)
    of_span = -log(exp(1) / (exp(1) + 2))
    of_words = -(log(exp(2) / (exp(2) + 2)) + log(1 / 3)) / 2
    assert loss == pytest.approx(of_span + of_words)
    assert not gradient[2].any()


def test_the_four_class_head_labels_both_segments_by_the_best_class():
    # Taken alone, the first segment is likelier to be negative: 0.3 + 0.25 against 0.05 + 0.4.
    classes = numpy.log([0.05, 0.4, 0.3, 0.25])
    scores = classes + numpy.array([[5, 0, 0, 0], [-5, 1, 0, 0], [0, -1, 0, 0]])
    spans = Spans(numpy.array([0, 1]), numpy.array([1, 3]), [0, 3])
    assert_allclose(PairLabeller().probs(scores, spans), [[4 / 7, 3 / 7, 0], [3 / 7, 4 / 7, 0]])
    loss, _ = PairLabeller().loss(scores, spans, numpy.array([[0, 1, 0], [1, 0, 0]]))
    assert loss == pytest.approx(-log(0.3))
