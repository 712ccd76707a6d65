import numpy
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import SGD, set_dropout_rate

from spacy_opinionseg.models import spelling
from spacy_opinionseg.models.embed import build_subword_embed, get_pieces, set_pieces
from spacy_opinionseg.models.pieces import Pieces


def doc(*words):
    return Doc(Vocab(), words=list(words))


@pytest.fixture
def pieces(tiny_pieces):
    return Pieces.from_disk(tiny_pieces)


@pytest.fixture
def embed(tiny_pieces):
    return build_subword_embed(8, str(tiny_pieces)).initialize()


def test_a_word_is_the_mean_of_its_pieces(embed, pieces):
    number = pieces.vocabulary.decode().split("\n").index
    good, s = pieces.vectors[number("▁good")], pieces.vectors[number("s")]
    assert_allclose(embed.predict([doc("Good", "goods")]).data, [good, (good + s) / 2], atol=1e-6)


def test_a_word_is_spelt_by_the_longest_pieces_that_fit():
    vocabulary = spelling.make_vocabulary(["▁un", "▁unfit", "fit", "t", "ting"])
    spelt = spelling.Speller(vocabulary)([doc("unfitting", "unxfit", "xyz")])
    assert spelt.pieces.tolist() == [2, 5, 1, 3, 0]
    assert spelt.word_lengths.tolist() == [2, 2, 1]


def test_a_token_may_have_many_rows_or_none(embed):
    rows = embed.predict([doc("good,bad", " ", "好吃"), doc(), doc("\u200b", "\n")])
    assert rows.token_rows.tolist() == [0, 3, 3, 5, 5, 6]
    assert rows.doc_rows == [0, 5, 5, 6]


def test_dropout_drops_whole_words_in_training_only(embed, seeded):
    docs = [doc(*["good"] * 200)]
    set_dropout_rate(embed, 0.5)
    kept = (embed.begin_update(docs)[0].data != 0).sum(axis=1)
    assert set(kept) == {0, (embed.predict(docs).data[0] != 0).sum()}
    assert embed.predict(docs).data.any(axis=1).all()


def test_a_projection_folds_into_one_table(tiny_pieces, seeded):
    embed, docs = build_subword_embed(5, str(tiny_pieces)).initialize(), [doc("good", "soups")]
    rows, backprop = embed.begin_update(docs)
    backprop(numpy.ones_like(rows.data))
    embed.finish_update(SGD(0.1))
    before = embed.predict(docs).data
    set_pieces(embed, get_pieces(embed))
    assert not embed.has_param("basis")
    assert_allclose(embed.predict(docs).data, before, atol=1e-6)


def test_saved_vectors_keep_eight_bits_of_each_row(tmp_path, seeded):
    sizes = numpy.array([[0], [0.001], [1], [100]], dtype="float32")
    vectors = seeded.uniform(-1, 1, (4, 16)).astype("float32") * sizes
    Pieces(b"vocabulary", vectors).to_disk(tmp_path / "pieces")
    loaded = Pieces.from_disk(tmp_path / "pieces")
    assert loaded.vocabulary == b"vocabulary"
    assert (abs(loaded.vectors - vectors) <= sizes / 254).all()


def test_spellings_are_the_same_when_the_cache_overflows(pieces, monkeypatch):
    docs = [doc("good", f"word{number}", "bad") for number in range(50)]
    expected = spelling.Speller(pieces.vocabulary)(docs)
    monkeypatch.setattr(spelling, "_CACHE_BYTES", 1000)
    speller = spelling.Speller(pieces.vocabulary)
    for found, wanted in zip(speller(docs), expected, strict=True):
        assert_array_equal(found, wanted)
    assert len(speller._cache) < 20
