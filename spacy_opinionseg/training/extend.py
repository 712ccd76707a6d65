"""Have a draft segmenter label all the reviews, far more than the teachers have time for.

The draft sees punctuation and stars. The final model, which often sees neither, learns from it
where sentences end and what rare words mean.
"""

from pathlib import Path

import numpy
import spacy
from spacy.tokens import Doc
from tqdm import tqdm

from ..labels import LABELS, NEGATIVE, POSITIVE
from .texts import SEGMENTS, corpus_files, read_docs, write_docs

# In a five-star review, praise is taken to be twice as likely as it seems, and complaint half.
STAR_ODDS = {POSITIVE: 2.0, NEGATIVE: 0.5}


def extend(draft: Path, corpus: Path) -> None:
    """Label CORPUS/train/reviews with the DRAFT pipeline, into CORPUS/train/drafted."""
    nlp = spacy.load(draft)
    for path in tqdm(corpus_files(corpus / "train" / "reviews"), desc="files"):
        docs = nlp.pipe(read_docs(path, nlp.vocab))
        write_docs(corpus / "train" / "drafted" / path.name, map(_lean_to_stars, docs))


def _lean_to_stars(doc: Doc) -> Doc:
    tone = doc.cats.get(POSITIVE, 0) - doc.cats.get(NEGATIVE, 0)
    odds = numpy.array([STAR_ODDS.get(label, 1.0) for label in LABELS], dtype="float32")
    probs = doc.spans[SEGMENTS].attrs["probs"] * odds**tone
    doc.spans[SEGMENTS].attrs = {"probs": probs / probs.sum(axis=1, keepdims=True)}
    return doc
