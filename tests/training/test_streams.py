"""What the models are fed, and the optimizer that they learn with."""

from collections import Counter
from itertools import islice

import numpy
import pytest

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.training.optimizer import make_sparse_adam
from spacy_opinionseg.training.readers import make_polarity_stream, make_segment_stream
from spacy_opinionseg.training.texts import Text, as_transcript

PRAISE, COMPLAINTS = {"good", "great", "lovely", "👍"}, {"bad", "awful", "broken", "👎"}


@pytest.fixture
def draw(converted, nlp):
    def draw(make_stream, mix, count=600, **settings):
        stream = make_stream(converted / "corpus" / "train", converted / "assets", mix, **settings)
        return [example.reference for example in islice(stream(nlp), count)]

    return draw


def test_augmented_segments_tile_their_text_and_keep_their_labels(draw):
    mix = {"segments/*": 1, "sentences/*": 1}
    docs = draw(make_segment_stream, mix, joins=0.5, social=0.3, transcripts=0.5)
    for doc in docs:
        group = doc.spans["opinions"]
        assert [token.i for span in group for token in span] == list(range(len(doc)))
        for span, target in zip(group, group.attrs["targets"], strict=True):
            words = {token.lower_ for token in span}
            if "#" not in words:
                assert target[:2].tolist() == [bool(words & PRAISE), bool(words & COMPLAINTS)]
    assert {"but", "👍", ","} <= {token.text for doc in docs for token in doc}


def test_the_stream_repeats_and_transcripts_have_no_punctuation(draw):
    settings = {"joins": 0.5, "social": 0, "transcripts": 1}
    first, second = (draw(make_segment_stream, {"segments/*": 1}, **settings) for _ in range(2))
    assert [doc.text for doc in first] == [doc.text for doc in second]
    assert not any(token.is_punct for doc in first for token in doc)


def test_the_categorizer_sees_as_much_praise_as_complaint(draw):
    docs = draw(make_polarity_stream, {"*/*": 1}, count=2000, social=0, transcripts=0.2)
    counts = Counter(max(doc.cats, key=doc.cats.get) for doc in docs)
    assert counts["POSITIVE"] == pytest.approx(counts["NEGATIVE"], rel=0.15)


def test_a_pattern_that_matches_nothing_is_named(draw):
    with pytest.raises(InputError, match="taught"):
        draw(make_polarity_stream, {"taught/*": 1}, social=0, transcripts=0)


def test_a_transcript_keeps_its_segments():
    parts = [("Well, it's GOOD!", "POSITIVE"), (":(", "NEGATIVE"), ("L'eau... non.", "NEGATIVE")]
    spoken = as_transcript(Text.from_parts(parts))
    found = [(spoken.text[start:end], label) for start, end, label in spoken.segments]
    assert found == [("well it's good", "POSITIVE"), ("l'eau non", "NEGATIVE")]


def test_sparse_adam_moves_only_the_rows_that_were_used():
    table, gradient = numpy.zeros((2, 20_000, 2), dtype="float32")
    gradient[7] = [3, -3]
    table, gradient = make_sparse_adam(0.1, table_rate=0.5)((0, "E"), table, gradient)
    assert table[7] == pytest.approx([-0.05, 0.05])
    assert table.any(axis=1).sum() == 1
    assert not gradient.any()
