"""Run a layer over overlapping windows, in batches of like length."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from thinc.api import Model
from thinc.types import Floats2d, Ragged

from .rows import Rows

# A batch ends at about so many rows, and at a multiple of so many windows. Prediction is fastest
# with batches that stay in the processor's cache, and PyTorch with larger ones.
_PREDICTION_BATCH = (1024, 4)
_TRAINING_BATCH = (3072, 16)


class _Window(NamedTuple):
    length: int
    start: int
    core: slice
    """The rows that take their output from this window. The rest are context."""

    def core_within(self, offset: int) -> slice:
        shift = offset - self.start
        return slice(self.core.start + shift, self.core.stop + shift)


def with_windows(layer: Model[Ragged, Ragged], *, nO: int, size: int, margin: int) -> Model:
    """Bounds the layer's working memory, and lets one long text be batched with itself.

    A text's windows depend on that text alone, so its result doesn't depend on the batch.
    """
    return Model(
        "with_windows",
        _forward,
        init=_init,
        dims={"nO": nO},
        layers=[layer],
        attrs={"size": size, "margin": margin},
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()


def _batch_windows(
    doc_rows: list[int], size: int, margin: int, rows: int, step: int
) -> Iterator[list[_Window]]:
    windows = []
    for first, last in pairwise(doc_rows):
        for at in range(first, last, size):
            start, end = max(first, at - margin), min(last, at + size + margin)
            windows.append(_Window(end - start, start, slice(at, min(last, at + size))))
    batch: list[_Window] = []
    for window in sorted(windows, key=lambda window: -window.length):
        longest = batch[0].length if batch else 0
        is_much_shorter = window.length < 0.6 * longest
        is_full = len(batch) * longest >= rows
        if batch and len(batch) % step == 0 and (is_much_shorter or is_full):
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def _placed(batch: list[_Window]) -> Iterator[tuple[_Window, int]]:
    offset = 0
    for window in batch:
        yield window, offset
        offset += window.length


def _forward(model: Model, X: Rows, is_train: bool) -> tuple[Rows, Callable]:
    ops, width = model.ops, model.get_dim("nO")
    if not is_train and len(X.doc_rows) == 2 and 0 < len(X.data) <= model.attrs["size"]:
        # One window, for `nlp(text)`, where the bookkeeping below would show.
        output = model.layers[0].predict(Ragged(X.data, ops.asarray1i([len(X.data)])))
        return Rows(output.data, X.token_rows, X.doc_rows), lambda dY: dY
    Y = ops.alloc2f(len(X.data), width, zeros=False)
    callbacks = []
    limits = _TRAINING_BATCH if is_train else _PREDICTION_BATCH
    for batch in _batch_windows(X.doc_rows, model.attrs["size"], model.attrs["margin"], *limits):
        data = ops.xp.concatenate([X.data[w.start : w.start + w.length] for w in batch])
        lengths = ops.asarray1i([window.length for window in batch])
        output, callback = model.layers[0](Ragged(data, lengths), is_train)
        for window, offset in _placed(batch):
            Y[window.core] = output.data[window.core_within(offset)]
        if is_train:
            callbacks.append((batch, lengths, callback))

    def backprop(dY: Floats2d) -> Floats2d:
        dX = ops.alloc2f(*X.data.shape)
        for batch, lengths, callback in callbacks:
            d_output = ops.alloc2f(int(lengths.sum()), width)
            for window, offset in _placed(batch):
                d_output[window.core_within(offset)] = dY[window.core]
            d_data = callback(Ragged(d_output, lengths)).data
            for window, offset in _placed(batch):
                end = offset + window.length
                dX[window.start : window.start + window.length] += d_data[offset:end]
        return dX

    return Rows(Y, X.token_rows, X.doc_rows), backprop
