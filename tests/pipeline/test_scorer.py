import pytest
import spacy
from spacy.training import Example

from spacy_opinionseg.pipeline.scorer import score_opinions


@pytest.fixture
def score(make_example):
    """Score pairs of reference and prediction."""
    nlp = spacy.blank("en")

    def score(*pairs):
        docs = [[make_example(nlp, marked).reference for marked in pair] for pair in pairs]
        scores = score_opinions(Example(found, gold) for gold, found in docs)
        return {name.removeprefix("opinions_"): value for name, value in scores.items()}

    return score


@pytest.mark.parametrize(
    ("found", "precision", "recall"),
    [
        ("+a b c|-d e f|+g h", 1, 1),
        ("-a b|+c d e f g|-h", 1, 1),  # one token off, and labels don't count
        ("+a|-b c d e f|+g h", 1 / 2, 1 / 2),
        ("+a b|+c|+d|+e f g h", 1 / 3, 1 / 2),  # a true cut is matched once
        ("+a b c d e f g h", 0, 0),
    ],
)
def test_cuts(score, found, precision, recall):
    scores = score(("+a b c|-d e f|+g h", found))
    assert (scores["cut_p"], scores["cut_r"]) == pytest.approx((precision, recall))


def test_a_span_gets_the_label_that_covers_most_of_it(score):
    scores = score(("+a b c|-d e f", "+a b c d|-e f"), ("+a b c|-d e f", "+a b c d e|-f"))
    assert scores["label_per_type"]["POSITIVE"] == pytest.approx({"p": 2 / 3, "r": 1, "f": 0.8})
    assert scores["label_per_type"]["NEGATIVE"] == pytest.approx({"p": 1, "r": 0.5, "f": 2 / 3})
    assert scores["label_f"] == pytest.approx((0.8 + 2 / 3) / 2)
    assert scores["all_right"] == 0.5


def test_what_is_unannotated_is_not_scored(score):
    scores = score(("+a b|?c d| e f g h i", "+a b|-c d|-e f g|+h i"))
    assert scores["cut_f"] == scores["label_f"] == 1


def test_docs_without_reference_spans_give_no_scores(nlp):
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc("Great. Awful."), {})])
    assert [scores[f"opinions_{name}"] for name in ("cut_f", "label_f", "all_right")] == [None] * 3


def test_scores_follow_the_settings(make_example):
    nlp = spacy.blank("en")
    nlp.add_pipe("opinion_segmenter", config={"spans_key": "views"})
    nlp.add_pipe("multilingual_polarity", config={"prefix": "tone_"})
    rated = make_example(nlp, "+The food was delicious.", {"tone_POSITIVE": 1.0, "FOOD": 1.0})
    rated.reference.spans["views"] = list(rated.reference.spans.pop("opinions"))
    scores = nlp.evaluate([rated, make_example(nlp, "+The service was terrible.")])
    assert scores["views_label_f"] == scores["cats_micro_f"] == 1
