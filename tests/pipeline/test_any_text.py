"""What holds for any text, whatever the weights."""

import math
import pickle
import string

import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

AWKWARD = [
    *(
        "I love it",
        "terrible service",
        " but ",
        ". ",
        ", ",
        "don’t",
        "好吃",
        "很差",
        "ممتاز",
        "ดีมาก",
    ),
    *(" ", "  ", "\t", "\n", "\r\n", "\n\n", "\xa0", "\u2028", "\x00", "\x1c", "\u200b", "\u200d"),
    *("\ufeff", "e\u0301", "\u0301", "👍🏽", "🇫🇷", ":(", "!!!", "http://example.com/a"),
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=12).map("".join)
BATCHES = st.lists(TEXTS, min_size=1, max_size=6)
# Without the marks that begin an emoticon or stand inside one, since :) is an opinion.
MARKS = sorted(set(string.punctuation + " \t\r\n\u200b…—«»¿。、！") - set(":;=_"))
WORDLESS = st.text(st.sampled_from(MARKS), max_size=12)


@pytest.fixture(scope="module", params=["load", "en", "zh"])
def pipeline(request, nlp):
    if request.param == "load":
        return nlp
    pipeline = spacy.blank(request.param)
    pipeline.add_pipe("opinion_segmenter", config={"merge": request.param == "zh"})
    pipeline.add_pipe("multilingual_polarity")
    return pipeline


@given(text=TEXTS)
def test_spans_tile_the_text_as_given(pipeline, assert_tiled, text):
    doc = pipeline(text)
    assert doc.text == text
    assert_tiled(doc)
    for span in doc.spans["opinions"]:
        assert text[span.start_char : span.end_char] == span.text == span.text.strip()


@given(text=TEXTS)
def test_scores_are_probabilities_that_agree(pipeline, text):
    doc = pipeline(text)
    assert list(doc.cats) == ["POSITIVE", "NEGATIVE", "NEUTRAL"]
    assert sum(doc.cats.values()) == pytest.approx(1, abs=1e-5)
    assert min(doc.cats.values()) >= 0
    group = doc.spans["opinions"]
    for span, score in zip(group, group.attrs["scores"], strict=True):
        probs = span._.opinion_probs
        assert list(probs) == list(doc.cats)
        assert sum(probs.values()) == pytest.approx(1, abs=1e-5)
        assert score == probs[span.label_] == max(probs.values())
        assert span._.opinion_polarity == probs["POSITIVE"] - probs["NEGATIVE"]


@given(batch=BATCHES)
@example(batch=["good " * 700, "bad", "", "the same again " * 150])
def test_a_text_gets_the_same_alone_and_in_any_batch(pipeline, assert_same, batch):
    assert_same(pipeline.pipe(batch), map(pipeline, batch))


def test_a_text_gets_the_same_in_large_batches(nlp, assert_same, texts):
    batch = [" ".join([text] * count) for count in range(1, 40, 2) for text in texts]
    assert_same(nlp.pipe(batch), map(nlp, batch))


@given(before=TEXTS, gap=st.sampled_from(["\n\n", "\r\n\r\n", " \n \t\n", "\r\r"]), after=TEXTS)
def test_a_blank_line_is_always_a_cut(pipeline, before, gap, after):
    doc = pipeline(before + gap + after)
    assert not any(s.start_char <= len(before) < s.end_char for s in doc.spans["opinions"])


@given(text=WORDLESS, batch=st.lists(TEXTS, max_size=3), place=st.integers(0, 3))
def test_no_words_no_opinion(pipeline, text, batch, place):
    doc = list(pipeline.pipe([*batch[:place], text, *batch[place:]]))[min(place, len(batch))]
    assert all(span.label_ == "NEUTRAL" for span in doc.spans["opinions"])
    assert all(map(math.isfinite, doc.spans["opinions"].attrs["scores"]))
    assert doc.cats == {"POSITIVE": 0, "NEGATIVE": 0, "NEUTRAL": 1}


def test_a_line_drawn_with_the_arabic_stretching_mark_is_no_opinion(pipeline):
    doc = pipeline("ـــــ")
    assert [span.label_ for span in doc.spans["opinions"]] == ["NEUTRAL"]


def through_docbin(docs):
    return DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(Vocab())


def through_bytes(docs):
    return [Doc(Vocab()).from_bytes(doc.to_bytes()) for doc in docs]


def through_pickle(docs):
    return pickle.loads(pickle.dumps(docs))


def through_copy(docs):
    return [doc.copy() for doc in docs]


@pytest.mark.parametrize("trip", [through_docbin, through_bytes, through_pickle, through_copy])
@settings(max_examples=25)
@given(batch=BATCHES)
def test_docs_survive_a_round_trip(nlp, assert_same, trip, batch):
    docs = list(nlp.pipe(batch))
    assert_same(trip(docs), docs)


@pytest.fixture(scope="module")
def segmenters():
    pipeline = spacy.blank("en")
    for key, config in {"plain": {}, "merged": {"merge": True}, "three": {"n_segments": 3}}.items():
        pipeline.add_pipe("opinion_segmenter", key, config={"spans_key": key, **config})
    return pipeline


@given(text=TEXTS)
def test_n_segments_is_exact_where_there_are_tokens(segmenters, assert_tiled, text):
    doc = segmenters(text)
    assert_tiled(doc, "three")
    assert len(doc.spans["three"]) == min(3, sum(not token.is_space for token in doc))


@given(text=TEXTS.map(lambda text: " ".join(text.split())))
def test_merge_joins_like_neighbours_and_nothing_else(segmenters, text):
    doc = segmenters(text)
    expected = []
    for span in doc.spans["plain"]:
        joins = expected and expected[-1][2] == span.label_
        expected.append((expected.pop()[0] if joins else span.start, span.end, span.label_))
    assert [(span.start, span.end, span.label_) for span in doc.spans["merged"]] == expected
