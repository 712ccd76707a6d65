import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_opinionseg.models.decoding import best_cuts, likely_cuts

# Whole numbers among them, for ties.
SCORES = st.floats(-30, 30) | st.integers(-2, 2)
BATCHES = st.lists(st.lists(SCORES, max_size=12), min_size=1, max_size=5)


def decode(decoder, batch, *settings):
    """Each doc's cuts, as indices into its scores. The position that opens it comes before."""
    scores = numpy.array([score for doc in batch for score in (numpy.inf, *doc)])
    opens_doc = scores == numpy.inf
    by_doc = numpy.split(decoder(scores, opens_doc, *settings), opens_doc.nonzero()[0][1:])
    return [is_cut[1:].nonzero()[0].tolist() for is_cut in by_doc]


@given(BATCHES)
def test_one_cut_is_the_arg_max(batch):
    assert decode(best_cuts, batch, 1) == [[numpy.argmax(doc)] if doc else [] for doc in batch]


@given(BATCHES, st.integers(0, 14))
def test_as_many_cuts_as_asked_where_there_is_room(batch, count):
    found = decode(best_cuts, batch, count)
    assert list(map(len, found)) == [min(count, len(doc)) for doc in batch]


def test_a_second_cut_goes_to_a_second_peak_before_the_shoulder_of_the_first():
    assert decode(best_cuts, [[0, 9, 8, 0, 2, 0]], 2) == [[1, 4]]


@pytest.mark.parametrize(
    ("scores", "cuts"),
    [
        ([-9, -9, -9], []),
        ([-9, 3, -9, -9, 3], [1, 4]),
        ([-9, 3, 4, -9], [2]),
        ([-9, 3, 3, -9], [1]),
        ([-9, -1.5, -1, -1.5, -9], [2]),  # no position is likely, but one of the three is
        ([-9, -9, -2, -9, -9], []),
        ([-1e6, 1e6], [1]),
    ],
)
def test_likely_cuts(scores, cuts):
    assert decode(likely_cuts, [scores]) == [cuts]


@given(BATCHES)
def test_cuts_do_not_depend_on_the_batch(batch):
    assert decode(likely_cuts, batch) == [decode(likely_cuts, [doc])[0] for doc in batch]
    assert decode(best_cuts, batch, 2) == [decode(best_cuts, [doc], 2)[0] for doc in batch]
