"""Write `saved/format_N`, once for each new format. Later releases must open what is there.

The pipeline is trained on the three sentences below, which were written for this test.
"""

import contextlib
import tempfile
from pathlib import Path

import numpy
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_opinionseg.models.pieces import Pieces
from spacy_opinionseg.models.spelling import WORD_START, make_vocabulary
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.pipeline.weights import FORMAT_VERSION

ANNOTATED = {
    "Good soup, but bad bed.": ([(0, 10, "POSITIVE"), (11, 23, "NEGATIVE")], "NEUTRAL"),
    "We came. Good bed.": ([(0, 8, "NEUTRAL"), (9, 18, "POSITIVE")], "POSITIVE"),
    "Bad soup.": ([(0, 9, "NEGATIVE")], "NEGATIVE"),
}
WORDS = ["good", "bad", "soup", "bed", "but", "we", "came", ",", "."]


def main():
    fix_random_seed(0)
    folder = Path(__file__).resolve().parent / "saved" / f"format_{FORMAT_VERSION}"
    folder.mkdir(parents=True)
    nlp = blank()
    embed = {"width": 6, "pieces": "pieces.npz"}
    segmenter = {"width": 8, "boundary_width": 4, "label_width": 8, "embed": embed}
    polarity = {"filters": 8, "hidden_width": 8, "embed": embed}
    nlp.add_pipe("opinion_segmenter", config={"model": segmenter, "pretrained": False})
    nlp.add_pipe("multilingual_polarity", config={"model": polarity, "pretrained": False})
    examples = [
        Example.from_dict(nlp.make_doc(text), {"spans": {"opinions": spans}, "cats": {cat: 1.0}})
        for text, (spans, cat) in ANNOTATED.items()
    ]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        vocabulary = make_vocabulary(WORD_START + word for word in WORDS)
        vectors = numpy.random.normal(size=(1 + len(WORDS), 8))
        Pieces(vocabulary, vectors).to_disk(Path("pieces.npz"))
        optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.02))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(folder / "pipeline")
    DocBin(docs=nlp.pipe([*ANNOTATED, ""])).to_disk(folder / "predicted.spacy")


if __name__ == "__main__":
    main()
