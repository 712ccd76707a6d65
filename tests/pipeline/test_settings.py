"""The components' settings, the attributes that they write, and their independence."""

import numpy
import pytest
import spacy
from spacy.tokens import Doc

from spacy_opinionseg.errors import InputError

TEXT = "The food was delicious, but the service was terrible."


def blank_with(factory, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    return nlp


def test_the_segmenter_writes_only_its_own_key():
    nlp = blank_with("opinion_segmenter", spans_key="views")
    doc = nlp.make_doc(TEXT)
    doc.spans["opinions"] = [doc[:2]]
    nlp(doc)
    assert [span.text for span in doc.spans["opinions"]] == ["The food"]
    assert [span._.opinion_polarity > 0 for span in doc.spans["views"]] == [True, False]
    assert not doc.cats


def test_the_categorizer_writes_only_its_own_keys():
    nlp = blank_with("multilingual_polarity", prefix="tone_")
    doc = nlp.make_doc(TEXT)
    doc.cats = {"POSITIVE": 7.0}
    nlp(doc)
    assert list(doc.cats) == ["POSITIVE", "tone_POSITIVE", "tone_NEGATIVE", "tone_NEUTRAL"]
    assert doc.cats["POSITIVE"] == 7
    assert not doc.spans


@pytest.mark.parametrize("setting", [{"spans_key": ""}, {"n_segments": 0}, {"n_segments": "2"}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        blank_with("opinion_segmenter", **setting)


def test_two_segments_are_cut_at_the_highest_score():
    nlp = blank_with("opinion_segmenter", n_segments=2)
    doc = nlp("we went there on monday and took the train home")
    scores = nlp.get_pipe("opinion_segmenter").model.predict([doc]).data[:, 0]
    assert [span.start for span in doc.spans["opinions"]] == [0, 1 + scores[1:].argmax()]


def test_with_n_segments_blank_lines_are_cut_first():
    doc = blank_with("opinion_segmenter", n_segments=2)(f"{TEXT}\n\nYes")
    assert [span.text for span in doc.spans["opinions"]] == [TEXT, "Yes"]


def test_cuts_fall_between_the_callers_tokens(nlp):
    doc = nlp(Doc(nlp.vocab, words=["The food was delicious, but the", "service was terrible."]))
    assert [len(span) for span in doc.spans["opinions"]] in ([2], [1, 1])
    assert len(doc) == 2


def test_predicting_changes_no_doc(nlp):
    doc = nlp.make_doc(TEXT)
    for _, pipe in nlp.pipeline:
        assert len(pipe.predict([doc])) == 1
        assert len(pipe.predict([])) == 0
    assert not doc.spans and not doc.cats


def test_running_twice_gives_the_same(nlp, assert_same):
    assert_same([nlp(nlp(TEXT))], [nlp(TEXT)])


def test_attributes_follow_their_spans_into_other_groups(nlp):
    doc = nlp(TEXT)
    expected = [span._.opinion_probs for span in doc.spans["opinions"]]
    doc.spans["reversed"] = list(doc.spans["opinions"])[::-1]
    assert [span._.opinion_probs for span in doc.spans["reversed"]] == expected[::-1]


def test_other_spans_have_no_scores(nlp):
    span = nlp(TEXT)[:2]
    assert span._.opinion_probs is None
    assert span._.opinion_polarity is None


def test_each_of_two_segmenters_keeps_its_own_scores():
    nlp = blank_with("opinion_segmenter")
    nlp.add_pipe("opinion_segmenter", "whole", config={"spans_key": "whole", "n_segments": 1})
    doc = nlp(TEXT)
    assert (len(doc.spans["opinions"]), len(doc.spans["whole"])) == (2, 1)
    assert doc.spans["opinions"][0]._.opinion_probs != doc.spans["whole"][0]._.opinion_probs


def test_no_weights_are_shared(nlp, texts, assert_same):
    expected = list(nlp.pipe(texts))
    other = spacy.blank("xx", config={"nlp": {"tokenizer": nlp.config["nlp"]["tokenizer"]}})
    changed = [
        other.add_pipe("opinion_segmenter", "changed_segmenter", config={"spans_key": "changed"}),
        other.add_pipe("multilingual_polarity", "changed_polarity", config={"prefix": "changed_"}),
    ]
    other.add_pipe("opinion_segmenter")
    other.add_pipe("multilingual_polarity")
    other(TEXT)
    for node in (node for pipe in changed for node in pipe.model.walk()):
        for name in filter(node.has_param, node.param_names):
            node.get_param(name).fill(0)
    assert numpy.allclose(other(TEXT).spans["changed"].attrs["scores"], 1 / 3)
    assert other(TEXT).cats["changed_POSITIVE"] == pytest.approx(1 / 3)
    assert_same(other.pipe(texts), expected)
    assert_same(nlp.pipe(texts), expected)
