"""Batches of texts, or of anything that holds one."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

BATCH_TEXTS = 1_000
BATCH_CHARS = 200_000

T = TypeVar("T")


def batched(
    items: Iterable[T], length: Callable[[T], int], max_items: int = BATCH_TEXTS
) -> Iterator[list[T]]:
    """Batches that end at a number of characters too, so that long texts take no more memory."""
    batch, chars = [], 0
    for item in items:
        batch.append(item)
        chars += length(item)
        if chars >= BATCH_CHARS or len(batch) == max_items:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
