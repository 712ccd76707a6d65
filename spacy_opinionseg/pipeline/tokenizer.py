"""A tokenizer for text whose language is unknown."""

from collections.abc import Callable

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..models.words import WORD


def create_tokenizer(nlp: Language) -> Tokenizer:
    # Every word is an infix, so one pass splits a chunk. Stripping prefixes and suffixes, as the
    # stock rules do, takes quadratic time on a run of emoji.
    return Tokenizer(nlp.vocab, rules={}, infix_finditer=WORD.finditer, max_cache_size=100_000)


@spacy.registry.tokenizers("spacy_opinionseg.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    return create_tokenizer


def blank() -> Language:
    """A pipeline with this tokenizer and no components."""
    tokenizer = {"@tokenizers": "spacy_opinionseg.Tokenizer.v1"}
    return spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer, "batch_size": 256}})
