import unicodedata
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_opinionseg.training.corpora.splits import SPLITS, Group, deal, group_texts
from spacy_opinionseg.training.texts import Text, corpus_files, read_texts

HELD_OUT = "The café by the harbour was shut all week."
SENTENCES = [f"This is the sentence that has the number {number}." for number in range(12)]


def dealt(*groups):
    found = deal(Group("set", split, list(map(Text, texts))) for split, texts in groups)
    return [(split, text.text) for split, _, text in found]


@pytest.mark.parametrize(
    "leak",
    [
        HELD_OUT,
        "the café by the harbour , was shut all week",
        unicodedata.normalize("NFD", HELD_OUT),
        f"We came on Monday. {HELD_OUT} What a pity!",
    ],
)
def test_a_test_text_never_trains_nor_does_its_group(leak):
    found = dealt(("train", [leak, "Its translation."]), ("dev", [leak]), ("test", [HELD_OUT]))
    assert found == [("test", HELD_OUT)]


def test_a_sentence_of_a_test_review_never_trains():
    assert len(dealt(("train", [HELD_OUT]), ("test", [f"Oh dear. {HELD_OUT}"]))) == 1


def test_short_sentences_may_recur():
    assert (
        len(dealt(("train", ["Great food. We came by bus."]), ("test", ["Great food. Yes."]))) == 2
    )


def test_of_duplicates_the_first_stays():
    assert dealt(("train", ["Good!"]), ("train", ["good"])) == [("train", "Good!")]


REVIEWS = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)


@given(st.lists(st.tuples(st.sampled_from([None, *SPLITS]), st.lists(REVIEWS, min_size=1))))
def test_no_long_sentence_is_in_two_splits(groups):
    found = dealt(*groups)
    assert bool(found) == bool(groups)
    for sentence in SENTENCES:
        assert len({split for split, text in found if sentence in text}) <= 1


def test_groups_are_drawn_whole_in_any_order_at_about_90_5_5():
    texts = [(Text(f"{word} {n}"), f"group {n}") for n in range(2000) for word in ("yes", "oui")]
    groups = group_texts("set", None, texts)
    splits = {text.text: split for split, _, text in deal(groups)}
    assert splits == {text.text: split for split, _, text in deal(reversed(groups))}
    assert all(splits[f"yes {n}"] == splits[f"oui {n}"] for n in range(2000))
    expected = {"train": 3600, "dev": 200, "test": 200}
    assert Counter(splits.values()) == pytest.approx(expected, abs=60)


def test_converted_splits_are_annotated_and_disjoint(converted):
    splits = [
        [text for path in corpus_files(converted / "corpus" / split) for text in read_texts(path)]
        for split in SPLITS
    ]
    assert all(texts and all(text.cats or text.segments for text in texts) for texts in splits)
    for one, other in combinations(splits, 2):
        assert {text.text for text in one}.isdisjoint(text.text for text in other)
