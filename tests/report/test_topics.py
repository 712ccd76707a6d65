from importlib.util import find_spec
from itertools import product

import pytest
import snowballstemmer

from spacy_opinionseg.report.topics.languages import languages

# Ways to praise and to criticise, then the things spoken of, from most often to least.
LANGUAGES = {
    "en": (
        ["The {} is very good.", "I really love the {}", "Great {}, thank you!"],
        ["The {} was too awful.", "I hate their {} a lot", "Such a terrible {}."],
        ["battery", "delivery", "staff"],
    ),
    "fr": (
        ["La {} est très bonne.", "J'adore la {}", "Excellente {}, merci !"],
        ["La {} était trop mauvaise.", "Je déteste leur {}", "Quelle horrible {}."],
        ["batterie", "livraison", "qualité"],
    ),
    "el": (
        ["Η {} ήταν πολύ καλή.", "Μου άρεσε η {}", "Άψογη {}, ευχαριστώ!"],
        ["Η {} είναι πολύ κακή.", "Με απογοήτευσε η {}", "Απαράδεκτη {}."],
        ["μπαταρία", "εξυπηρέτηση", "τιμή"],
    ),
    "zh": (
        ["{}很棒。", "我喜欢他们的{}", "{}非常满意！"],
        ["{}太糟糕了。", "我讨厌这家的{}", "{}比较失望。"],
        ["电池", "早餐", "包装"],
    ),
    "ja": (
        ["{}がとても良かったです。", "{}も素晴らしい", "快適な{}でした。"],
        ["{}が悪すぎます。", "{}は残念でした", "ひどい{}です。"],
        ["バッテリー", "朝食", "部屋"],
    ),
    "ar": (
        ["{} ممتاز جدا", "أعجبني {}", "{} رائع، شكرا"],
        ["{} سيء جدا", "لم يعجبني {}", "{} ضعيف للأسف"],
        ["الطعام", "التوصيل", "السعر"],
    ),
}


def opinions_in(language):
    praise, criticism, things = LANGUAGES[language]
    return [
        sign + pattern.format(thing)
        for sign, patterns in (("+", praise), ("-", criticism))
        for pattern, (rank, thing) in product(patterns, enumerate(things))
        for _ in range(3 - rank)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_topics_are_the_things_and_no_other_words(report, row, language):
    page = report(map(row, opinions_in(language)))
    expected = list(zip(LANGUAGES[language][2], [9, 6, 3], strict=True))
    assert list(page.topics("POSITIVE").items()) == expected
    assert list(page.topics("NEGATIVE").items()) == expected


def test_languages_can_be_mixed(report, row):
    page = report(row(text) for language in ("en", "el", "zh") for text in opinions_in(language))
    things = {thing for language in ("en", "el", "zh") for thing in LANGUAGES[language][2]}
    assert page.topics("NEGATIVE").keys() == things


def test_a_function_word_of_one_language_is_a_thing_in_another(report, row):
    texts = ["-The car was too dirty and it smelled.", "-Je suis déçu car le prix est trop haut."]
    assert report(map(row, texts * 3)).topics("NEGATIVE") == {"car": 3, "prix": 3}


def test_each_half_of_a_mixed_text_counts_for_its_own_side(report, row):
    page = report([row("+The screen is lovely,|-but the fan is loud.|0The box is blue.")] * 2)
    assert page.topics("POSITIVE") == {"screen": 2}
    assert page.topics("NEGATIVE") == {"fan": 2}


def test_case_and_plurals_are_one_topic(report, row):
    texts = [
        "-The battery is weak",
        "-my battery was hot",
        "-THE BATTERY IS BAD",
        "-Poor batteries",
    ]
    assert report(map(row, texts)).topics("NEGATIVE") == {"battery": 4}


def test_stemming_does_not_depend_on_an_installed_pystemmer(report, row, monkeypatch):
    monkeypatch.setattr(snowballstemmer, "stemmer", {}.__getitem__)  # one that knows no language
    texts = ["-Obsługa jest bardzo wolna.", "-Ta obsługa była zła.", "-Nie lubię tej obsługi."]
    assert report(map(row, texts)).topics("NEGATIVE") == {"obsługa": 3}


def test_the_cues_name_only_stemmers_that_exist():
    named = {language.stemmer for language in languages().values()} - {None}
    assert all(find_spec(f"snowballstemmer.{name}_stemmer") for name in named)


def test_a_set_phrase_is_one_topic(report, row):
    words = ["slow", "rude", "useless", "closed", "absent", "poor"]
    texts = [f"-The customer service was {word}." for word in words] + ["-A customer is ignored."]
    assert report(map(row, texts)).topics("NEGATIVE").keys() == {"customer service"}


def test_a_word_that_comes_only_with_a_larger_topic_is_left_out(report, row):
    texts = ["-The app is a labyrinth."] * 3 + ["-The app is slow."] * 2
    assert report(map(row, texts)).topics("NEGATIVE") == {"app": 5}


def test_terse_opinions_need_no_articles(report, row):
    texts = ["+Fast shipping!", "+Great shipping", "+Easy return, nice shipping", "+Easy", "-Meh"]
    assert report(map(row, texts * 2)).topics("POSITIVE") == {"shipping": 6}


def test_the_first_quotation_makes_the_commonest_point(report, row):
    texts = [
        "-The delivery was left with an unfriendly neighbour.",
        "-Our delivery was late once again.",
        "-The delivery was very late on Monday.",
        "-My delivery is always so late.",
        "-The delivery was crushed under a piano.",
        "+The price is fair and the staff are kind.",
    ]
    quotations = report(map(row, texts)).text("NEGATIVE").split("delivery 5")[1].split(".")
    assert "late" in quotations[0]


def test_a_group_is_shown_with_what_sets_it_apart(report, row):
    rows = [row("-The price is high.|-The hinge is loose.", model="Fold")] * 20
    rows += [row("-The price is high.|+The camera is sharp.", model="Zoom")] * 20
    assert "Fold 20 − 100% hinge Zoom 20 ± 100% camera " in report(rows, by="model").text(
        "breakdown"
    )
