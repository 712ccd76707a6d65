"""Records to result rows."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from ..files.batches import BATCH_TEXTS, batched
from ..files.records import Record, Row
from .analyzer import Analyzer
from .workers import map_in_order


def analyze_records(
    records: Iterable[Record],
    analyzer: Analyzer,
    *,
    workers: int = 1,
    batch_size: int = BATCH_TEXTS,
    start_method: str | None = None,
) -> Generator[Row, None, None]:
    """A row for each record, in order, with ids from 1. Closing it stops the workers."""
    waiting: deque[list[Record]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in batched(records, lambda record: len(record.text), batch_size):
            waiting.append(batch)
            yield [record.text for record in batch]

    number = 0
    with closing(map_in_order(analyzer, texts(), workers, start_method)) as batches:
        for results in batches:
            for record, result in zip(waiting.popleft(), results, strict=True):
                number += 1
                row: Row = {"id": number, "text": record.text, **result, "meta": record.meta}
                if record.source is not None:
                    row["source"] = record.source
                if record.timeline is not None:
                    for opinion in result["opinions"]:
                        opinion.update(record.timeline.locate(opinion["start"], opinion["end"]))
                yield row
