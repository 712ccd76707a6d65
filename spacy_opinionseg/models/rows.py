"""The data that flows between this package's layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.types import Floats2d


@dataclass(frozen=True)
class Rows:
    """A vector for each word of a batch. Its gradient is an array shaped like `data`.

    Words need not be tokens. A tokenizer may keep a whole Chinese clause as one token, which
    then has many rows, while a stray space has none.
    """

    data: Floats2d
    token_rows: NDArray
    """Token `i` of the batch has the rows from `token_rows[i]` up to `token_rows[i + 1]`."""
    doc_rows: list[int]
    """The same for docs."""

    @classmethod
    def of_docs(cls, docs: Sequence[Doc], data: Floats2d, token_rows: NDArray) -> "Rows":
        return cls(data, token_rows, token_rows[[0, *accumulate(map(len, docs))]].tolist())

    @classmethod
    def of_tokens(cls, docs: Sequence[Doc], data: Floats2d) -> "Rows":
        """Where each token is one word."""
        return cls.of_docs(docs, data, numpy.arange(len(data) + 1))
