"""Optimizers that update only the table rows that a batch used.

Updating all the rows of an embedding table takes longer than the batch itself.
"""

from collections.abc import Iterator
from typing import Any

from thinc.api import Optimizer, registry
from thinc.backends import get_array_ops

_TABLE_ROWS = 10_000


def _is_table(weights: Any) -> bool:
    return weights.ndim == 2 and len(weights) >= _TABLE_ROWS


def _used_rows(gradient: Any) -> Any:
    # A few columns, since a whole pass would be slow, and dropout may have emptied any one.
    return gradient[:, :16].any(axis=1).nonzero()[0]


class SparseAdam(Optimizer):
    def __init__(
        self, learn_rate: Any, *, table_rate: float, L2: float, encoder_rate: float = 1.0
    ) -> None:
        super().__init__(learn_rate, L2=L2, use_averages=False)
        self.table_rate, self.encoder_rate = table_rate, encoder_rate

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if "." in key[1]:  # PyTorch's names for parameters are dotted, and Thinc's are not
            lr_scale *= self.encoder_rate
        if not _is_table(weights):
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        ops: Any = get_array_ops(weights)
        rows = _used_rows(gradient)
        if key not in self.mom2:
            self.mom2[key] = ops.alloc1f(len(weights))
        self.nr_update[key] += 1
        # One second moment for each row, and no momentum, which a rare row would never spend.
        moments: Any = self.mom2[key]
        used = gradient[rows]
        moments *= self.b2
        moments[rows] += (1 - self.b2) * (used**2).mean(axis=1)
        spread = ops.xp.sqrt(moments[rows] / (1 - self.b2 ** self.nr_update[key])) + self.eps
        weights[rows] -= used * (lr_scale * self.table_rate * self.learn_rate / spread)[:, None]
        gradient[rows] = 0
        return weights, gradient


@registry.optimizers("spacy_opinionseg.SparseAdam.v1")
def make_sparse_adam(
    learn_rate: float | Iterator[float],
    table_rate: float = 1.0,
    encoder_rate: float = 1.0,
    L2: float = 0.01,
) -> Optimizer:
    """Embedding tables and a transformer learn at their own multiples of `learn_rate`."""
    return SparseAdam(learn_rate, table_rate=table_rate, encoder_rate=encoder_rate, L2=L2)


class Adadelta(Optimizer):
    """Zeiler (2012). A row's averages catch up on their decay when it is next used."""

    def __init__(self, rho: float, eps: float) -> None:
        super().__init__(1.0, eps=eps, use_averages=False)
        self.rho = rho
        self.last_used: dict[tuple[int, str], Any] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        xp: Any = get_array_ops(weights).xp
        if key not in self.last_used:
            self.mom1[key], self.mom2[key] = xp.zeros_like(weights), xp.zeros_like(weights)
            self.last_used[key] = xp.zeros_like(weights[..., :1])
        self.nr_update[key] += 1
        rows = _used_rows(gradient) if _is_table(weights) else slice(None)
        used, last_used = gradient[rows], self.last_used[key]
        missed_decay = self.rho ** (self.nr_update[key] - 1 - last_used[rows])
        step_squares = self.mom1[key][rows] * missed_decay
        squares = self.rho * missed_decay * self.mom2[key][rows] + (1 - self.rho) * used**2
        step = used * xp.sqrt((step_squares + self.eps) / (squares + self.eps))
        self.mom1[key][rows] = self.rho * step_squares + (1 - self.rho) * step**2
        self.mom2[key][rows], last_used[rows] = squares, self.nr_update[key]
        weights[rows] -= lr_scale * step
        gradient[rows] = 0
        return weights, gradient


@registry.optimizers("spacy_opinionseg.Adadelta.v1")
def make_adadelta(rho: float = 0.95, eps: float = 1e-6) -> Optimizer:
    return Adadelta(rho, eps)
