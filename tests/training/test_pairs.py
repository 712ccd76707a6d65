"""The data and the measures of Sheikh et al.'s experiment."""

from collections import Counter
from itertools import islice

import pytest
import spacy
from spacy.training import Example

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.training.papers.pair_errors import judge, score_pairs
from spacy_opinionseg.training.papers.pairs import FOLDS, draw_pairs, fold_part
from spacy_opinionseg.training.texts import Text

SNIPPETS = [(f"snippet {n}", "POSITIVE" if n % 7 < 4 else "NEGATIVE") for n in range(700)]


def test_each_snippet_is_tested_once_and_never_where_it_is_trained_on():
    tested = []
    for fold in range(FOLDS):
        train, dev, test = (fold_part(SNIPPETS, fold, part) for part in ("train", "dev", "test"))
        assert sorted(train + dev + test) == sorted(SNIPPETS)
        assert Counter(label for _, label in test) == {"POSITIVE": 40, "NEGATIVE": 30}
        assert len(dev) == 35
        tested += test
    assert sorted(tested) == sorted(SNIPPETS)


def test_there_is_no_eleventh_fold():
    with pytest.raises(InputError, match="from 0 to 9"):
        fold_part(SNIPPETS, 10, "test")


def test_each_round_pairs_every_snippet_anew_and_every_run_alike():
    pairs = list(draw_pairs(SNIPPETS, "both", rounds=2))
    for half in (pairs[:350], pairs[350:]):
        found = [(pair.text[a:b], label) for pair in half for a, b, label in pair.segments]
        assert sorted(found) == sorted(SNIPPETS)
    assert len({pair.text for pair in pairs}) > 690
    assert list(islice(draw_pairs(SNIPPETS, "both", rounds=None), 700)) == pairs


@pytest.mark.parametrize(
    ("punctuation", "expected"),
    [
        ("both", "dull...but why? 1,000 cuts, 2.5 hours, part 2."),
        ("commas", "dull but why? 1,000 cuts, 2.5 hours, part 2"),
        ("neither", "dull but why? 1,000 cuts 2.5 hours part 2"),
    ],
)
def test_only_full_stops_and_commas_are_removed(punctuation, expected):
    snippet = "dull...but why? 1,000 cuts, 2.5 hours, part 2.", "NEGATIVE"
    (pair,) = draw_pairs([snippet, snippet], punctuation, rounds=1)
    assert pair.text == f"{expected} {expected}"


def judged(cut, labels=("POSITIVE", "NEGATIVE")):
    nlp, words = spacy.blank("en"), ["run-of-the-mill"] * 12

    def doc(cut, labels):
        parts = " ".join(words[:cut]), " ".join(words[cut:])
        return Text.from_parts(zip(parts, labels, strict=True)).to_doc(nlp)

    return Example(doc(cut, labels), doc(6, ("POSITIVE", "NEGATIVE")))


def test_a_cut_may_be_three_words_off_however_many_tokens_they_are():
    assert [cut for cut in range(1, 12) if judge(judged(cut)).is_cut_right] == [*range(3, 10)]


def test_either_wrong_label_is_an_error_wherever_the_cut_is():
    examples = [judged(1), judged(6, ["POSITIVE"] * 2), judged(6, ["NEGATIVE"] * 2), judged(6)]
    assert score_pairs(examples, spans_key="opinions") == {"pair_cuts": 0.75, "pair_labels": 0.5}
