"""Give trained subword pieces the help of a pipeline's word vectors."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy import registry
from spacy.language import Language
from spacy.tokens import Doc

from ..models.embed import get_pieces, set_basis, set_pieces
from ..models.pieces import Pieces
from ..models.spelling import WORD_START, make_vocabulary
from ..models.words import split_words


@registry.callbacks("spacy_opinionseg.add_static_vectors.v1")
def make_add_static_vectors(component: str) -> Callable[[Language], Language]:
    """For `[initialize.after_init]`, with `[initialize] vectors` set.

    Each word with a vector becomes a piece, with that vector under a projection. The projection
    starts at zero, so training begins from the model as it was. What it then learns of one word
    reaches similar words that it never sees.
    """

    def add_static_vectors(nlp: Language) -> Language:
        pipe: Any = nlp.get_pipe(component)
        embed, vocab = pipe.model.get_ref("embed"), nlp.vocab
        words = [vocab.strings[key] for key in vocab.vectors]
        words = [word for word in words if split_words(word) == [word]]
        old = get_pieces(embed)
        rows = {piece: row for row, piece in enumerate(old.vocabulary.decode().split("\n"))}
        word_rows = [rows.setdefault(WORD_START + word, len(rows)) for word in words]

        table = numpy.resize(old.vectors, (len(rows), old.vectors.shape[1]))
        table[word_rows] = embed.ops.to_numpy(embed.predict([Doc(vocab, words=words)]).data)
        basis = numpy.zeros((len(rows), vocab.vectors_length), dtype="float32")
        basis[word_rows] = [embed.ops.to_numpy(vocab.get_vector(word)) for word in words]
        set_pieces(embed, Pieces(make_vocabulary(list(rows)[1:]), table))
        set_basis(embed, basis, numpy.zeros((basis.shape[1], table.shape[1])))
        return nlp

    return add_static_vectors
