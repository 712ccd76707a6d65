from itertools import accumulate, pairwise

import numpy
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import Model
from thinc.types import Ragged

from spacy_opinionseg.models.rows import Rows
from spacy_opinionseg.models.windows import with_windows

SIZE, MARGIN = 8, 3


def see_window(model, X, is_train):
    """Gives each row its own number and those of its window's first and last rows."""
    ends = X.lengths.cumsum()
    first, last = (X.data[at].repeat(X.lengths, axis=0) for at in (ends - X.lengths, ends - 1))
    return Ragged(numpy.hstack([X.data, first, last]), X.lengths), None


def windows_of(lengths):
    doc_rows = [0, *accumulate(lengths)]
    numbers = numpy.arange(doc_rows[-1], dtype="float32")[:, None]
    model = with_windows(Model("see_window", see_window), nO=3, size=SIZE, margin=MARGIN)
    seen = model.predict(Rows(numbers, numpy.arange(len(numbers) + 1), doc_rows)).data
    return [seen[start:end] - start for start, end in pairwise(doc_rows)]


@given(st.lists(st.integers(0, 200), max_size=40))
def test_every_row_has_its_margin_of_context_from_its_own_doc_only(lengths):
    for length, seen in zip(lengths, windows_of(lengths), strict=True):
        row, first, last = seen.T
        assert row.tolist() == list(range(length))
        assert ((first >= 0) & (first <= (row - MARGIN).clip(min=0))).all()
        assert ((last < length) & (last >= (row + MARGIN).clip(max=length - 1))).all()
        assert (last - first < SIZE + 2 * MARGIN).all()


@given(st.lists(st.integers(0, 60), max_size=40))
def test_a_docs_windows_do_not_depend_on_the_batch(lengths):
    for length, seen in zip(lengths, windows_of(lengths), strict=True):
        assert seen.tolist() == windows_of([length])[0].tolist()


def test_the_layers_batches_stop_growing_with_the_text():
    def largest_batch(length):
        sizes = []

        def record(model, X, is_train):
            sizes.append(len(X.data))
            return X, None

        rows = Rows(numpy.zeros((length, 1), "float32"), numpy.arange(length + 1), [0, length])
        with_windows(Model("record", record), nO=1, size=SIZE, margin=MARGIN).predict(rows)
        return max(sizes)

    assert largest_batch(100_000) == largest_batch(50_000)
