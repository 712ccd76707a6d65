"""From the tokens of any tokenizer to words, and from words to subword pieces."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc

from .words import split_words

WORD_START = "▁"
_UNKNOWN = 0
_LONGEST_PIECE = 32
_LONGEST_WORD = 100
# A token is cached as bytes, which join faster than lists: a marker, then each word's piece
# numbers followed by another marker.
_TOKEN_START, _WORD_END = -1, -2
_CACHE_BYTES = 32_000_000
_ENTRY_BYTES = 150


def make_vocabulary(pieces: Iterable[str]) -> bytes:
    """Number pieces from one. Those that begin a word start with `WORD_START`."""
    return "\n".join(["<unk>", *pieces]).encode()


class Spelling(NamedTuple):
    pieces: NDArray
    word_lengths: NDArray
    """The number of pieces in each word."""
    token_rows: NDArray
    """The number of words before each token, and last the number of all words."""


class Speller:
    """Spells docs, remembering the tokens that it has seen in a bounded cache."""

    def __init__(self, vocabulary: bytes) -> None:
        self.vocabulary = vocabulary
        self._numbers = dict(zip(vocabulary.decode().split("\n"), count()))
        self._cache: dict[int, bytes] = {}
        self._cache_bytes = 0
        self._last: tuple[bytes, Spelling | None] = b"", None

    def __call__(self, docs: Sequence[Doc]) -> Spelling:
        orths = [doc.to_array(ORTH) for doc in docs]
        # The second component asks for the batch that the first has just had.
        key = b"".join(doc_orths.tobytes() for doc_orths in orths)
        last_key, spelling = self._last
        if spelling is None or key != last_key:
            spelling = self._spell(docs, orths)
            self._last = key, spelling
        return spelling

    def _spell(self, docs: Sequence[Doc], orths: list[NDArray]) -> Spelling:
        codes = numpy.frombuffer(b"".join(map(self._spell_doc, docs, orths)), dtype="int32")
        is_piece = codes >= 0
        (word_ends,) = (codes == _WORD_END).nonzero()
        (token_starts,) = (codes == _TOKEN_START).nonzero()
        word_lengths = is_piece.cumsum(dtype="int32")[word_ends]
        word_lengths[1:] -= word_lengths[:-1].copy()
        token_rows = numpy.concatenate([word_ends.searchsorted(token_starts), [len(word_ends)]])
        return Spelling(codes[is_piece], word_lengths, token_rows)

    def _spell_doc(self, doc: Doc, orth_array: NDArray) -> bytes:
        if self._cache_bytes > _CACHE_BYTES:
            self._cache, self._cache_bytes = {}, 0
        cache = self._cache  # another thread may replace it
        orths = orth_array.tolist()
        for orth in set(orths).difference(cache):
            cache[orth] = spelt = self._spell_token(doc.vocab.strings[orth])
            self._cache_bytes += len(spelt) + _ENTRY_BYTES
        return b"".join(map(cache.__getitem__, orths))

    def _spell_token(self, token: str) -> bytes:
        codes = array("i", [_TOKEN_START])
        for word in split_words(token):
            codes.extend(self._spell_word(word) or [_UNKNOWN])
            codes.append(_WORD_END)
        return codes.tobytes()

    def _spell_word(self, word: str) -> list[int]:
        """The longest piece that fits, again and again, passing over unknown characters.

        SentencePiece would take longer to load its vocabulary than all the rest of `load()`.
        """
        pieces, rest = [], WORD_START + word[:_LONGEST_WORD]
        while rest:
            end = min(len(rest), _LONGEST_PIECE)
            while end and rest[:end] not in self._numbers:
                end -= 1
            if end:
                pieces.append(self._numbers[rest[:end]])
            rest = rest[end or 1 :]
        return pieces


@lru_cache(maxsize=4)
def get_speller(vocabulary: bytes) -> Speller:
    """One speller for all models with a vocabulary. Spellings don't depend on any weights."""
    return Speller(vocabulary)
