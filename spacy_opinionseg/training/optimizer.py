"""Adam for models with a large embedding table."""

from collections.abc import Iterator
from typing import Any

from thinc.api import Optimizer, registry
from thinc.backends import get_array_ops

_TABLE_ROWS = 10_000


class SparseAdam(Optimizer):
    """Updates only the table rows that a batch used. Updating all takes longer than the batch."""

    def __init__(self, learn_rate: Any, *, table_rate: float, L2: float) -> None:
        super().__init__(learn_rate, L2=L2, use_averages=False)
        self.table_rate = table_rate

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if weights.ndim != 2 or len(weights) < _TABLE_ROWS:
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        ops: Any = get_array_ops(weights)
        (rows,) = gradient[:, 0].nonzero()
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
    learn_rate: float | Iterator[float], table_rate: float = 1.0, L2: float = 0.01
) -> Optimizer:
    """table_rate: The table's learn rate, as a multiple of the rest's."""
    return SparseAdam(learn_rate, table_rate=table_rate, L2=L2)
