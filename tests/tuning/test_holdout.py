from collections import Counter

from spacy_opinionseg.training.texts import Text
from spacy_opinionseg.tuning.holdout import split


def test_copies_of_a_text_stay_on_one_side():
    forms = ("Très bon {}.", "TRES BON {}!!", "très  bon {}", "Très bon {}.")
    texts = [Text(form.format(n), cats={"POSITIVE": 1}) for n in range(50) for form in forms]
    train, held_out, distinct = split(texts)
    numbers = [{text.text.split()[-1].strip(".!") for text in part} for part in (train, held_out)]
    assert (distinct, len(train), len(held_out), len(numbers[1])) == (50, 120, 10, 10)
    assert numbers[0].isdisjoint(numbers[1])


def test_a_fifth_of_each_label_is_held_out_whatever_the_order():
    texts = [Text(f"no. {n}", cats={"NEGATIVE" if n < 10 else "POSITIVE": 1}) for n in range(100)]
    assert Counter(text.main_label for text in split(texts).held_out) == {
        "NEGATIVE": 2,
        "POSITIVE": 18,
    }
    assert split(texts) == split(reversed(texts))


def test_one_long_transcript_gives_both_parts():
    clauses = [f"point {n} is fine" for n in range(200)]
    train, held_out, _ = split([Text.from_parts((clause, "POSITIVE") for clause in clauses)])
    found = [text.text[start:end] for text in train + held_out for start, end, _ in text.segments]
    assert len(held_out) == 2
    assert sorted(found) == sorted(clauses)
