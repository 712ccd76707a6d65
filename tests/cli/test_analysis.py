import multiprocessing
import os
import weakref
from itertools import count

import pytest

from spacy_opinionseg.analysis import Analyzer, analyze_records
from spacy_opinionseg.analysis.workers import map_in_order
from spacy_opinionseg.files.batches import BATCH_CHARS
from spacy_opinionseg.files.records import MAX_TEXT_CHARS, Record

TEXTS = [f"Room {n} was lovely,\r\nbut the food was awful. " * (n % 4) for n in range(60)]


def outline(results):
    return [[(o["start"], o["end"], o["label"]) for o in row["opinions"]] for row in results]


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods()[:2])
def test_workers_give_the_rows_of_one_process(start_method):
    analyzer = Analyzer()
    expected = analyzer(TEXTS)
    records = [Record(text, {"n": n}) for n, text in enumerate(TEXTS)]
    rows = list(
        analyze_records(records, analyzer, workers=2, batch_size=3, start_method=start_method)
    )
    assert [(row["id"], row["meta"]["n"], row["text"]) for row in rows] == [
        (n + 1, n, text) for n, text in enumerate(TEXTS)
    ]
    assert outline(rows) == outline(expected)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("workers", [1, 2])
def test_only_a_few_batches_of_long_texts_are_read_ahead(workers):
    numbers = count()
    rows = analyze_records(
        (Record("a" * BATCH_CHARS) for _ in numbers), no_results, workers=workers
    )
    next(rows)
    rows.close()
    assert next(numbers) <= 10
    assert not multiprocessing.active_children()


def no_results(texts):
    return [{"cats": {}, "opinions": []} for _ in texts]


def test_a_grown_vocabulary_is_let_go_without_changing_results(monkeypatch):
    monkeypatch.setattr("spacy_opinionseg.analysis.analyzer.MAX_NEW_STRINGS", 20)
    analyzer = Analyzer()
    first = weakref.ref(analyzer.nlp)
    assert outline(analyzer(TEXTS)) == outline(analyzer(TEXTS))
    assert first() is None


def test_the_pipeline_takes_the_longest_text_that_readers_do(nlp):
    assert nlp.max_length == MAX_TEXT_CHARS


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(ChildProcessError, match="worker process died"):
        list(map_in_order(os._exit, range(9), workers=2))
    assert not multiprocessing.active_children()
