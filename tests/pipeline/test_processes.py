"""Other processes, on a base install, say what this one says."""

import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from spacy.tokens import DocBin

SCRIPT = """
import multiprocessing, pathlib, pickle
from spacy.tokens import DocBin

if __name__ == "__main__":
    method, folder = sys.argv[1], pathlib.Path(sys.argv[2])
    multiprocessing.set_start_method(method)
    nlp, texts = pickle.loads((folder / "job").read_bytes())
    nlp("The kernel is running before the workers start.")
    DocBin(docs=nlp.pipe(texts, n_process=2, batch_size=2)).to_disk(folder / "docs.spacy")
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(nlp, texts, assert_same, run_without_extras, tmp_path, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"This system cannot {method}.")
    (tmp_path / "job").write_bytes(pickle.dumps((nlp, texts)))
    run_without_extras(SCRIPT, method, tmp_path)
    assert_same(DocBin().from_disk(tmp_path / "docs.spacy").get_docs(nlp.vocab), map(nlp, texts))


def test_threads(nlp, texts, assert_same):
    with ThreadPoolExecutor(4) as pool:
        assert_same(pool.map(nlp, texts * 20), map(nlp, texts * 20))
