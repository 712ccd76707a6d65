"""Training through `nlp.update`."""

import math

import numpy
import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam

import spacy_opinionseg
from spacy_opinionseg.errors import InputError

pytestmark = pytest.mark.usefixtures("train_extra", "seeded")

MARKED = {
    "+the soup is good|-but the bed is awful": "NEUTRAL",
    "-the staff was bad|-the screen is broken": "NEGATIVE",
    "0we came on monday|+the room was lovely": "POSITIVE",
    "+the staff is great": "POSITIVE",
}
TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "pretrained_vectors": None,
    "width": 16,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 16}


def embed_from(tok2vec):
    return {"@architectures": "spacy_opinionseg.Tok2VecEmbed.v1", "tok2vec": tok2vec, "width": 16}


def spans_of(doc):
    return [(span.text, span.label_) for span in doc.spans["opinions"]]


def fit(nlp, examples, steps=80, rate=0.02):
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(rate))
    return [nlp.update(examples, sgd=optimizer) for _ in range(steps)]


def assert_learned(nlp, examples):
    for example in examples:
        doc = nlp(example.text)
        assert spans_of(doc) == spans_of(example.reference)
        assert example.reference.cats == {max(doc.cats, key=doc.cats.get): 1}


def gradient_of(nlp, example):
    segmenter = nlp.get_pipe("opinion_segmenter")
    return segmenter.get_loss([example], segmenter.model.predict([example.predicted]))[1]


@pytest.fixture
def examples_for(make_example):
    return lambda nlp: [make_example(nlp, text, {cat: 1.0}) for text, cat in MARKED.items()]


@pytest.mark.parametrize("embed", [None, embed_from(TOK2VEC)], ids=["subwords", "tok2vec"])
def test_a_few_examples_are_overfitted(tiny, examples_for, embed):
    nlp = tiny(embed=embed)
    losses = fit(nlp, examples_for(nlp))
    assert all(losses[-1][name] < losses[0][name] / 5 for name in nlp.pipe_names)
    assert_learned(nlp, examples_for(nlp))


def test_the_papers_task_is_overfitted(tiny, examples_for):
    nlp = tiny(n_segments=2)
    fit(nlp, examples_for(nlp))
    assert_learned(nlp, examples_for(nlp)[:3])


def test_both_learn_through_listeners(tiny, examples_for, tmp_path, texts, assert_same):
    nlp = spacy.blank("en")
    tok2vec = nlp.add_pipe("tok2vec", config={"model": TOK2VEC})
    tiny(nlp=nlp, embed=embed_from(LISTENER))
    losses = fit(nlp, examples_for(nlp))
    assert tok2vec.listening_components == ["opinion_segmenter", "multilingual_polarity"]
    assert losses[0]["tok2vec"] + losses[1]["tok2vec"] > 0
    assert_learned(nlp, examples_for(nlp))
    expected = [nlp(text) for text in texts]
    for name in nlp.pipe_names[1:]:
        nlp.replace_listeners("tok2vec", name, ["model.embed.tok2vec"])
    nlp.remove_pipe("tok2vec")
    nlp.to_disk(tmp_path)
    assert_same(spacy.load(tmp_path).pipe(texts), expected)


def test_examples_whose_tokens_differ_from_ours(tiny):
    nlp = tiny()
    words = ["the soup", "is", "go", "od", "but the bed is", "awful"]
    reference = Doc(nlp.vocab, words, spaces=[True, True, False, True, True, False])
    reference.spans["opinions"] = [
        Span(reference, 0, 4, "POSITIVE"),
        Span(reference, 4, 6, "NEGATIVE"),
    ]
    fit(nlp, [Example(nlp.make_doc("the  soup is\tgood but the bed is awful"), reference)])
    assert spans_of(nlp(reference.text)) == spans_of(reference)


def test_white_space_inside_tokens_moves_no_boundary(nlp, make_example):
    example = make_example(nlp, "+New York City is great|-it is dear")
    with example.reference.retokenize() as retokenizer:
        retokenizer.merge(example.reference[:3])
    example.reference.spans["opinions"] = [example.reference[:3], example.reference[3:]]
    assert (gradient_of(nlp, example)[:, 0] < 0).nonzero()[0].tolist() == [5]


def test_a_boundary_inside_one_of_our_tokens_teaches_no_cut_there(nlp):
    reference = Doc(nlp.vocab, ["so", "good", "bad", "too"], spaces=[True, False, True, False])
    reference.spans["opinions"] = [
        Span(reference, 0, 2, "POSITIVE"),
        Span(reference, 2, 4, "NEGATIVE"),
    ]
    cuts = gradient_of(nlp, Example(nlp.make_doc(reference.text), reference))[:, 0]
    assert (cuts >= 0).all()  # a negative gradient would raise the score


def test_only_what_is_annotated_is_learned(nlp, make_example):
    gradient = gradient_of(
        nlp, make_example(nlp, " we came here|+it is good|?so they say| and left")
    )
    assert numpy.sign(gradient[:, 0]).tolist() == [0, 0, 0, -1, 1, 1, -1, 1, 1, -1, 0]
    assert gradient[:, 1:].any(axis=1).nonzero()[0].tolist() == [3, 4, 5]


def test_unannotated_and_empty_examples_do_no_harm(tiny, examples_for):
    nlp = tiny()
    bare = [Example.from_dict(nlp.make_doc(t), {}) for t in ("", " ", "\u200b", "the soup is good")]
    fit(nlp, [*bare, *examples_for(nlp)])
    assert_learned(nlp, examples_for(nlp))
    for example in bare:
        assert set(nlp.update([example]).values()) == {0}


def test_a_text_longer_than_a_window_trains(tiny, make_example):
    nlp = tiny()
    example = make_example(nlp, "|".join(list(MARKED) * 50), {"NEUTRAL": 1.0})
    losses = fit(nlp, [example], steps=5)
    assert all(0 < losses[-1][name] < losses[0][name] < math.inf for name in nlp.pipe_names)


def test_an_unknown_label_is_refused_before_training(tiny):
    nlp = tiny()
    example = Example.from_dict(nlp.make_doc("good"), {"spans": {"opinions": [(0, 4, "pos")]}})
    with pytest.raises(InputError, match=r"'pos'.*POSITIVE, NEGATIVE, NEUTRAL"):
        nlp.initialize(lambda: [example])


@pytest.mark.parametrize(
    "cats", [{"POSITIVE": 1, "NEGATIVE": 1}, {"NEUTRAL": -1}, {"POSITIVE": math.nan}]
)
def test_categories_that_are_no_shares_are_refused(tiny, make_example, cats):
    nlp = tiny()
    with pytest.raises(InputError, match="shares from 0 to 1"):
        nlp.initialize(lambda: [make_example(nlp, "+good", cats)])


def test_the_shipped_weights_survive_initialize_and_are_tuned(
    nlp, texts, assert_same, make_example
):
    tuned = spacy_opinionseg.load()
    tuned.initialize()
    assert_same(tuned.pipe(texts), nlp.pipe(texts))
    examples = [make_example(tuned, "-The food was delicious.", {"NEGATIVE": 1.0})]
    fit(tuned, examples, steps=12, rate=0.01)
    assert_learned(tuned, examples)


@pytest.mark.parametrize(
    ("factory", "config"),
    [
        ("opinion_segmenter", {"pretrained": False}),
        ("opinion_segmenter", {"model": {"width": 4}}),
        ("opinion_segmenter", {"model": {"depth": 3}}),
        ("multilingual_polarity", {"pretrained": False}),
        ("multilingual_polarity", {"model": {"filters": 4}}),
        ("multilingual_polarity", {"model": {"embed": {"pieces": "my_pieces.npz"}}}),
    ],
)
def test_another_architecture_or_a_setting_starts_afresh(factory, config):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    with pytest.raises(ValueError, match=r"E109.*initialize"):
        nlp("good")


def test_starting_afresh_forgets_the_shipped_weights(nlp):
    fresh = spacy.blank("en")
    fresh.add_pipe("multilingual_polarity", config={"pretrained": False})
    fresh.initialize()
    assert fresh("The food was delicious.").cats["POSITIVE"] == pytest.approx(1 / 3, abs=0.1)
