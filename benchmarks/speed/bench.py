"""What every part shares: its settings, its texts and its clock."""

import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

from spacy.language import Language

from spacy_opinionseg import load
from spacy_opinionseg.models.spelling import get_speller
from spacy_opinionseg.models.words import UNSPACED
from spacy_opinionseg.training.texts import (
    Text,
    as_transcript,
    corpus_files,
    read_texts,
    sentence_bounds,
)

Rows = list[dict[str, Any]]
Runner = Callable[[Sequence[str]], object]

SOURCES = {
    "Tweets": ("sentences/tweeteval-*", "sentences/umsab.*"),
    "Reviews": ("reviews/*.en",),
    "Greek": ("reviews/*.el",),
    "Chinese": ("reviews/*.zh",),
}


@dataclass(frozen=True)
class Bench:
    corpus: Path
    cache: Path
    scratch: Path
    python: Path
    """The interpreter for whatever is timed as a process of its own."""
    scale: float
    transformers: bool

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def texts(self, kind: str) -> list[str]:
        """Distinct texts that no model was trained on, in a fixed random order."""
        return _read(self.corpus, kind)

    def reviews(self, words: int) -> list[str]:
        return take(self.texts("Reviews"), self.scaled(words))

    def rounds(self, kind: str, words: int, count: int = 4) -> list[list[str]]:
        """Samples with no text in common, each of as many of `words` as the corpus allows."""
        texts = self.texts(kind)
        return [take(texts[first::count], self.scaled(words)) for first in range(count)]


@cache
def _read(corpus: Path, kind: str) -> list[str]:
    patterns = [f"{split}/{pattern}" for split in ("dev", "test") for pattern in SOURCES[kind]]
    paths = corpus_files(corpus, patterns)
    texts = sorted({text.text for path in paths for text in read_texts(path)})
    random.Random(0).shuffle(texts)
    return texts


def count_words(texts: Iterable[str]) -> int:
    """Words lie between spaces. In a script without spaces, each character counts as one."""
    return sum(len(UNSPACED.sub(" x ", text).split()) for text in texts)


def take(texts: Iterable[str], words: int) -> list[str]:
    taken = []
    for text in texts:
        if words <= 0:
            break
        taken.append(text)
        words -= count_words([text])
    return taken


def sentences(texts: Iterable[str]) -> list[str]:
    return [text[start:end] for text in texts for start, end in sentence_bounds(text)]


def transcript(texts: Iterable[str]) -> str:
    return " ".join(as_transcript(Text(text)).text for text in texts)


def fresh(make: Callable[[], Language] = load) -> Language:
    """A loaded pipeline whose caches have seen none of the texts."""
    get_speller.cache_clear()  # all pipelines of a process share this one
    nlp = make()
    nlp("Warm up.")
    return nlp


def piping(nlp: Language, **options: Any) -> Runner:
    # Each doc is dropped as it comes, as in a program that streams.
    return lambda texts: sum(1 for _ in nlp.pipe(texts, **options))


def seconds(run: Runner, texts: Sequence[str]) -> float:
    start = perf_counter()
    run(texts)
    return perf_counter() - start


@contextmanager
def one_core() -> Iterator[None]:
    """Keep this thread, and every thread and process that it starts, on one core. Linux only."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
