"""Cut word vectors down to a corpus, so that checkpoints don't each hold all of them."""

from pathlib import Path

import numpy
import spacy
from spacy.vectors import Vectors

from ...errors import InputError
from .pairs import draw_pairs, read_snippets


def keep_vectors(source: str, snippets: Path, output: Path) -> None:
    """Save the vectors that SOURCE, a spaCy pipeline's name or folder, has for SNIPPETS' words."""
    try:
        vocab = spacy.load(source).vocab
    except OSError as error:
        raise InputError(
            f"There is no pipeline {source}: `python -m spacy download` it, "
            "or make one with `python -m spacy init vectors`."
        ) from error
    nlp, originals = spacy.blank("en"), read_snippets(snippets)
    texts = [text for text, _ in originals]
    texts += [pair.text for pair in draw_pairs(originals, "neither", rounds=1)]
    tokens = {token.lower_ for doc in nlp.pipe(texts) for token in doc}
    words = sorted(filter(vocab.has_vector, tokens))
    if not words:
        raise InputError(f"{source} has no word vectors: name one that has, like en_core_web_lg.")
    data = numpy.array([vocab.get_vector(word) for word in words])
    nlp.vocab.vectors = Vectors(data=data, keys=list(map(nlp.vocab.strings.add, words)))
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    print(f"{len(words):,} of {len(tokens):,} words have a vector.")
