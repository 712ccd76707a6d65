import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_opinionseg.models.words import LINE_BREAK, WORD, has_content, split_words


@pytest.mark.parametrize(
    "words",
    [
        "don't|!!!",
        "l'|hôtel|,|qu’|il",
        "4.5|/|stars",
        "好|吃|，|ok|で|す",
        "ดี|ม|า|ก",
        "बहुत|।",
        "ممتاز|،",
        "nice|:)",
        "#|fail",
        "👍🏽|👨‍👩‍👧|🇫🇷|🇬🇷|❤️",
        "https://example.com/a?b=1",
    ],
)
def test_words(words):
    assert WORD.findall(words.replace("|", "")) == words.split("|")


@given(st.text())
def test_words_cover_all_but_white_space(text):
    assert "".join(WORD.findall(text)) == "".join(text.split())


@pytest.mark.parametrize(
    "spellings",
    [
        "don't DON'T don’t don´t dont",
        "décevant DÉCEVANT decevant",
        "καλός ΚΑΛΟΣ καλος",
        "süß SÜSS",
        "kırık KIRIK",
        "soo sooooo SOOO",
        "good go\u00adod \ufeffgood ｇｏｏｄ",
        "جميل جَمِيل جميـــل",
        "👍 👍🏽",
        "좋아요",
        "だめ",
        "http://example.com https://example.org/page",
    ],
)
def test_spellings_of_a_word_meet(spellings):
    forms = [unicodedata.normalize(f, word) for word in spellings.split() for f in ("NFC", "NFD")]
    assert len({tuple(split_words(form)) for form in forms}) == 1


def test_different_words_stay_apart():
    words = ["god", "good", "100", "1000", "が", "か", ":)", ":("]
    assert len({tuple(split_words(word)) for word in words}) == len(words)


def test_of_white_space_only_line_breaks_are_words():
    assert [split_words(space) for space in (" \t", "\xa0", "\r\n")] == [[], [], [LINE_BREAK]]


@pytest.mark.parametrize("text", ["a", "5", "好", "👎", "... :( ...", "<3"])
def test_content(text):
    assert has_content(text)


@pytest.mark.parametrize(
    "text", ["", " \n", "?!...", "«—»", "。、", "()[]", "\u200b", "***", "─────", "™ ©"]
)
def test_no_content(text):
    assert not has_content(text)


@pytest.mark.parametrize("text", ["I don't", "I can't", "I won’t", "I cannot"])
def test_negations_are_the_same_words_however_they_are_tokenized(text):
    tokenizer = spacy.blank("en").tokenizer  # which splits them, but not in capitals
    lower, upper = (
        [word for token in tokenizer(form) for word in split_words(token.text)]
        for form in (text, text.upper())
    )
    assert lower == upper


def test_a_word_under_endless_accents():
    assert split_words("a" + "\u0301\u0316" * 100_000) == ["a"]
