import pytest

from spacy_opinionseg.errors import InputError

TEXT = "The parcel came on a Tuesday."
SIGNS = {"POSITIVE": "+", "NEGATIVE": "-", "NEUTRAL": "0"}


def rows_of(cells, column="rating"):
    return [{"text": TEXT, column: cell} for cell in cells]


def signs(texts):
    return "".join(SIGNS[text.main_label] for text in texts)


@pytest.mark.parametrize(
    "cells",
    [
        ["1.0", "2.0", "3.0", "4.0", "5E+00"],
        ["1,0", "2,0", " 3 ", "4,00", "５"],
        ["1/5", "2 / 5", "3", "4,0/5", "5 out of 5"],
        ["1 star", "2 Stars", "3 étoiles", "4-star", "5星"],
        ["1.0 out of 5 stars", "2 sur 5", "3,0 von 5 Sternen", "Rated 4 out of 5", "5★"],
        ["★", "★★", "★★★", "★ ★ ★ ★", "★★★★★"],
        ["★☆☆☆☆", "★★☆☆☆", "***", "⭐️⭐️⭐️⭐️", "★★★★★"],
        ["1 - Awful", "2 (poor)", "3 = fair", "4: good", "5 – Very good"],
        ["10", "20", "30", "40", "50"],
        ["-2", "−1", "0", "+1", "2"],
        ["0%", "25%", "50 %", "75%", "100%"],
    ],
)
def test_stars_mean_the_same_however_they_are_typed(read, cells):
    plain = read("plain.jsonl", rows_of([1, 2, 3, 4, 5]))
    assert signs(plain) == "--0++"
    assert read("typed.csv", rows_of(cells)) == plain


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Positive", "NEGATIVE", " neutral ", "Very negative", "mixed"], "+-0-0"),
        (["POS", "neg", "Neu"], "+-0"),
        (["négatif", "Positivo", "中立", "👎"], "-+0-"),
        (["+", "-", "0"], "+-0"),
        (["p", "n", "0"], "+-0"),
        (["1", "-1", "0"], "+-0"),
        (["1", "0"], "+-"),
        (["Yes", "FALSE"], "+-"),
        (["10", "2", "5", "9", "8"], "+-0++"),
        (["18/20", "2/5", "5/10"], "+-0"),
        (["4½", "★★★★½", "0,5", "5"], "++-+"),
        (["5", "", "n/a", "-", "NaN", "☆☆☆☆☆", "1"], "+-"),
    ],
)
def test_other_labels_and_scales(read, cells, expected):
    assert signs(read("data.csv", rows_of(cells))) == expected


@pytest.mark.parametrize(
    "cells",
    [[1, 2, 3], [0, 1, 2], [1, 2], [0, 1, 4, 5], [-1, 1, 3, 5], [1, 1], [*[1, 4, 5] * 20, 10]],
)
def test_an_ambiguous_scale_is_asked_for(read, cells):
    with pytest.raises(InputError, match=r"scale of 'rating'.*data.csv, line \d+.*--scale"):
        read("data.csv", rows_of(cells))


@pytest.mark.parametrize(
    ("cells", "scale", "expected"),
    [([1, 2, 3], "1..3", "-0+"), ([1, 6], "6-1", "+-"), ([0, 1, 5], "1..5", "-+")],
)
def test_a_given_scale(read, cells, scale, expected):
    assert signs(read("data.csv", rows_of(cells), scale=scale)) == expected


@pytest.mark.parametrize("cell", ["04-May", "2025-04-05", "4/5/2025", "6/5", "soso", "7", "☆☆"])
def test_a_cell_that_is_no_rating_is_reported_with_its_line(read, cell):
    with pytest.raises(InputError, match=r"data.csv, line 4 has .* in 'rating'"):
        read("data.csv", rows_of([1, 5, cell]), scale="1..5")


@pytest.mark.parametrize("scale", ["five", "3..3", "5"])
def test_a_malformed_scale(read, scale):
    with pytest.raises(InputError, match="--scale is"):
        read("data.csv", rows_of([1, 5]), scale=scale)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"Overall Rating": 5, "rating_count": 1}, {"Overall Rating": 1, "rating_count": 5}),
        ({"label": "pos", "score": 0.1}, {"label": "neg", "score": 0.9}),
        ({"verdict": "Positive", "year": 1}, {"verdict": "Negative", "year": 5}),
        ({"how": "★★★★★", "items": 1}, {"how": "★", "items": 5}),
        ({"Score": 5, "id": 1}, {"Score": 1, "id": 5}),
        ({"accept": ["POSITIVE"]}, {"accept": ["NEGATIVE"]}),
        ({"cats": {"POSITIVE": 1, "NEGATIVE": 0}}, {"cats": {"positive": 0, "negative": 1}}),
        ({"meta": {"stars": 5}}, {"meta": {"stars": 1}}),
    ],
)
def test_the_evident_column_is_found(read, first, second):
    assert signs(read("data.jsonl", [{"text": TEXT, **first}, {"text": TEXT, **second}])) == "+-"


def test_two_columns_of_ratings_are_a_choice_for_the_user(read):
    rows = [{"text": TEXT, "stars": 5, "label": "neg"}, {"text": TEXT, "stars": 1, "label": "pos"}]
    with pytest.raises(InputError, match=r"'stars' and 'label'.*--label-column"):
        read("data.csv", rows)
    assert signs(read("data.csv", rows, label_column="LABEL")) == "-+"


def test_unnamed_numbers_are_not_taken_for_stars(read):
    with pytest.raises(InputError, match="--label-column one of 'items'"):
        read("data.csv", rows_of([1, 5], "items"))


def test_a_models_probabilities_are_labels_only_on_request(read):
    rows = rows_of([{"POSITIVE": 0.8, "NEGATIVE": 0.2}], "cats")
    with pytest.raises(InputError, match="no evident stars"):
        read("data.jsonl", rows)
    assert read("data.jsonl", rows, label_column="cats")[0].cats["POSITIVE"] == 0.8
