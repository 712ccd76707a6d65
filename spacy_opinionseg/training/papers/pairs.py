"""Sheikh et al.'s data: random pairs of film snippets, made inside each part of ten folds."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import Literal

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ...errors import InputError
from ..readers import Reader
from ..texts import Text, read_texts

FOLDS = 10
Part = Literal["train", "dev", "test"]
Punctuation = Literal["both", "commas", "neither"]
Snippet = tuple[str, str]
"""Its text and its label."""

# A mark between digits is part of a number.
_REMOVED = {"both": "(?!)", "commas": r"\.(?!(?<=\d.)\d)", "neither": r"[.,](?!(?<=\d.)\d)"}


@cache
def read_snippets(path: Path) -> list[Snippet]:
    return [(text.text, text.sole_label or "") for text in read_texts(path)]


def fold_part(snippets: list[Snippet], fold: int, part: Part) -> list[Snippet]:
    """A tenth is the test part, and half of the next tenth is for early stopping.

    Each label is dealt out in turn, so that every part is balanced.
    """
    if not 0 <= fold < FOLDS:
        raise InputError(f"There is no fold {fold}: they run from 0 to {FOLDS - 1}.")
    parts: list[Part] = ["train"] * (2 * FOLDS)
    parts[2 * fold] = parts[2 * fold + 1] = "test"
    parts[(2 * fold + 2) % len(parts)] = "dev"
    by_label = sorted(snippets, key=lambda snippet: snippet[1])
    return [snippet for n, snippet in enumerate(by_label) if parts[n % len(parts)] == part]


def draw_pairs(
    snippets: list[Snippet], punctuation: Punctuation, rounds: int | None
) -> Iterator[Text]:
    """Each round pairs off all the snippets afresh. Without `rounds`, they never end."""
    removed, random = re.compile(_REMOVED[punctuation]), Random(0)
    plain = [(" ".join(removed.sub(" ", text).split()), label) for text, label in snippets]
    for _ in range(rounds) if rounds else count():
        random.shuffle(plain)
        yield from map(Text.from_parts, zip(plain[::2], plain[1::2], strict=False))


@registry.readers("spacy_opinionseg.PairCorpus.v1")
def make_pair_corpus(
    path: Path, fold: int, part: Part, punctuation: Punctuation, rounds: int | None = None
) -> Reader:
    """punctuation: Which of full stops and commas are kept."""

    def read(nlp: Language) -> Iterator[Example]:
        snippets = fold_part(read_snippets(Path(path)), fold, part)
        return (pair.to_example(nlp) for pair in draw_pairs(snippets, punctuation, rounds))

    return read
