from spacy.vocab import Vocab

from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.training.extend import extend
from spacy_opinionseg.training.texts import Text, read_docs, write_docs


def test_drafted_labels_lean_towards_the_stars(tmp_path):
    draft = blank()
    draft.add_pipe("opinion_segmenter")
    draft.to_disk(tmp_path / "draft")
    review = "We came on Monday. The soup was lovely."
    texts = [Text(review, cats={label: 1.0}) for label in ("POSITIVE", "NEUTRAL", "NEGATIVE")]
    write_docs(tmp_path / "train/reviews/soup.en.spacy", (text.to_doc(draft) for text in texts))

    extend(tmp_path / "draft", tmp_path)

    docs = list(read_docs(tmp_path / "train/drafted/soup.en.spacy", Vocab()))
    assert [len(doc.spans["opinions"]) for doc in docs] == [2, 2, 2]
    liked, middling, disliked = (doc.spans["opinions"].attrs["probs"][0, 0] for doc in docs)
    assert liked > middling > disliked
