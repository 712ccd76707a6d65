"""Train and test each categorizer on the corpora of Medrouk and Pappa's Tables 2 and 3."""

from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from ...errors import require
from ...labels import NEGATIVE, POSITIVE
from ...models.words import split_words
from ..texts import corpus_files, read_texts
from .runs import read_result, read_systems, write_result

Classifier = Callable[[list[str]], list[str]]

SVM = "svm"
_SVM_COSTS = (0.1, 0.3, 1.0, 3.0, 10.0)
_SVM_LONGEST_NGRAMS = (1, 2)


class Verdict(NamedTuple):
    language: str
    wanted: str
    given: str


def run_experiments(
    experiments: Path, corpora: Path, models: Path, results: Path, only: str = "*", gpu_id: int = -1
) -> None:
    """Write RESULTS/<system>.<corpus>.json for each run that has no result yet.

    ONLY is a pattern for the runs' names, by which several processes can share the work.
    """
    systems = {system.name: system for system in read_systems(experiments, "medrouk")}
    for corpus in sorted(corpora.iterdir()):
        for system in (SVM, *systems):
            name = f"{system}.{corpus.name}"
            if not fnmatch(name, only) or (results / f"{name}.json").exists():
                continue
            if system in systems:
                paths = {"paths.corpus": str(corpus)}
                classify = _by_cats(systems[system].trained(models / name, paths, gpu_id))
            else:
                classify = _tuned_svm(corpus)
            texts, labels, languages = _read_part(corpus / "test")
            verdicts = list(map(Verdict, languages, labels, classify(texts)))
            write_result(results / f"{name}.json", verdicts)


def read_verdicts(results: Path, system: str, corpus: str) -> list[Verdict]:
    return [Verdict(*row) for row in read_result(results / f"{system}.{corpus}.json")]


def _read_part(folder: Path) -> tuple[list[str], list[str], list[str]]:
    texts = [text for path in corpus_files(folder) for text in read_texts(path)]
    labels = [text.sole_label or "" for text in texts]
    return [text.text for text in texts], labels, [text.language for text in texts]


def _by_cats(nlp: Language) -> Classifier:
    polar = (POSITIVE, NEGATIVE)
    return lambda texts: [max(polar, key=doc.cats.__getitem__) for doc in nlp.pipe(texts)]


def _tuned_svm(corpus: Path) -> Classifier:
    """A linear SVM on TF-IDF, with the n-grams and cost that do best on the development part."""
    features = require("sklearn.feature_extraction.text", extra="papers")
    svm = require("sklearn.svm", extra="papers")
    texts, labels, _ = _read_part(corpus / "train")
    dev_texts, dev_labels, _ = _read_part(corpus / "dev")
    candidates = []
    for longest in _SVM_LONGEST_NGRAMS:
        tfidf = features.TfidfVectorizer(
            tokenizer=split_words, token_pattern=None, ngram_range=(1, longest), sublinear_tf=True
        )
        vectors, dev_vectors = tfidf.fit_transform(texts), tfidf.transform(dev_texts)
        for cost in _SVM_COSTS:
            model = svm.LinearSVC(C=cost, random_state=0).fit(vectors, labels)
            candidates.append((model.score(dev_vectors, dev_labels), tfidf, model))
    _, tfidf, model = max(candidates, key=lambda candidate: candidate[0])
    return lambda texts: model.predict(tfidf.transform(texts)).tolist()
