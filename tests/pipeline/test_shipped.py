"""The shipped weights, on sentences plain enough for any release to get right."""

import re
import unicodedata

import pytest
import spacy

import spacy_opinionseg

PRAISE, COMPLAINT = "The food was delicious.", "The service was terrible."
MIXED = {
    "en": "The food was delicious, but the service was terrible.",
    "fr": "Le repas était délicieux, mais le service était horrible.",
    "el": "Εξαιρετικό φαγητό, αλλά πολύ κακή εξυπηρέτηση.",
    "zh": "房间非常好，但是服务太差了。",
    "ar": "الطعام رائع، لكن الخدمة سيئة جدا.",
}


def labels(doc):
    return [span.label_ for span in doc.spans["opinions"]]


def verdict(doc):
    return max(doc.cats, key=doc.cats.get)


@pytest.fixture(scope="module")
def merging():
    return spacy_opinionseg.load(merge=True)


@pytest.mark.parametrize("lang", MIXED)
def test_in_a_blank_pipeline(lang, assert_tiled):
    nlp = spacy.blank(lang)
    nlp.add_pipe("opinion_segmenter", config={"merge": True})
    nlp.add_pipe("multilingual_polarity")
    doc = nlp(MIXED[lang])
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(MIXED[lang])]
    assert_tiled(doc)
    halves = re.split("[,，،]", MIXED[lang])
    assert [verdict(nlp(half)) for half in halves] == ["POSITIVE", "NEGATIVE"]
    assert labels(nlp("\n\n".join(halves))) == ["POSITIVE", "NEGATIVE"]


def test_in_a_trained_pipeline_nothing_else_changes(assert_tiled):
    nlp = pytest.importorskip("en_core_web_sm").load()
    text = f"{MIXED['en']} We left Paris on Monday."
    before = nlp(text).to_json()
    nlp.add_pipe("opinion_segmenter", before="parser")
    nlp.add_pipe("multilingual_polarity")
    doc = nlp(text)
    assert_tiled(doc)
    assert labels(doc)[:2] == ["POSITIVE", "NEGATIVE"]
    assert before["ents"]
    assert {key: doc.to_json()[key] for key in before} == before


def test_languages_and_scripts_mix_in_one_text(merging):
    text = f"{PRAISE} 但是服务太差了。Le repas était délicieux."
    assert labels(merging(text)) == ["POSITIVE", "NEGATIVE", "POSITIVE"]


def test_the_cut_falls_before_but(merging):
    doc = merging(MIXED["en"])
    assert doc.spans["opinions"][1].text == "but the service was terrible."


def test_a_cut_needs_no_punctuation_or_capitals(merging):
    doc = merging("the food was delicious the service was terrible")
    assert labels(doc) == ["POSITIVE", "NEGATIVE"]


def test_like_opinions_are_separate_unless_merged(nlp, merging):
    text = f"{PRAISE} The staff were wonderful."
    assert labels(nlp(text)) == ["POSITIVE", "POSITIVE"]
    assert labels(merging(text)) == ["POSITIVE"]
    assert labels(merging(text.replace(". ", ".\n\n"))) == ["POSITIVE", "POSITIVE"]


@pytest.mark.parametrize("text", [*MIXED.values(), "I don't like it at all.", "C'est décevant."])
@pytest.mark.parametrize(
    "respell",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("'", "’"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["upper", "lower", "curly", "decomposed"],
)
def test_spelling_changes_no_label(nlp, text, respell):
    doc, respelt = nlp(text), nlp(respell(text))
    assert labels(respelt) == labels(doc)
    assert respelt.cats == pytest.approx(doc.cats, abs=1e-3)


def test_an_opinion_at_the_end_of_100_000_words_is_found(nlp, assert_tiled):
    doc = nlp("We took the train to the station on Monday morning. " * 10_000 + COMPLAINT)
    assert_tiled(doc)
    last = doc.spans["opinions"][-1]
    assert (last.text, last.label_) == (COMPLAINT, "NEGATIVE")


def test_the_categorizer_reads_to_the_end(nlp):
    filler = "We took the train to the station on Monday morning. " * 500
    praised, faulted = nlp.pipe([filler + PRAISE, filler + COMPLAINT])
    assert praised.cats["POSITIVE"] > faulted.cats["POSITIVE"]


# With the stock tokenizer, or a pattern that backtracks, these would take hours.
@pytest.mark.parametrize(
    ("unit", "tokens"),
    [
        ("😀", 100_000),
        ("好", 100_000),
        ("(", 100_000),
        ("!", 1),
        ("a", 1),
        ("๑", 100_000),
        ("ab'", 2),
    ],
)
def test_endless_runs(nlp, assert_tiled, unit, tokens):
    doc = nlp(unit * 100_000)
    assert len(doc) == tokens
    assert_tiled(doc)


def test_a_text_beyond_spacys_own_limit(nlp):
    assert labels(nlp(PRAISE + " " * 1_000_000 + "\n\n" + COMPLAINT)) == ["POSITIVE", "NEGATIVE"]


@pytest.mark.parametrize("review", [f"{PRAISE} I loved it.", f"{COMPLAINT} I hated it."])
def test_repeating_a_review_changes_little(nlp, review):
    once, often = nlp.pipe([review, " ".join([review] * 50)])
    assert set(labels(often)) == set(labels(once))
    assert often.cats == pytest.approx(once.cats, abs=0.1)


def test_repeating_a_mixed_review_repeats_its_labels(nlp):
    assert labels(nlp(" ".join([MIXED["en"]] * 50))) == labels(nlp(MIXED["en"])) * 50
