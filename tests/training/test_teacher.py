"""The teacher and annotate steps, on the tiny encoder."""

import shutil

import pytest
from spacy.vocab import Vocab
from thinc.api import Config

from spacy_opinionseg.training.clauses import read_passages
from spacy_opinionseg.training.texts import read_docs

pytest.importorskip("transformers")

from spacy_opinionseg.training.annotate import annotate
from spacy_opinionseg.training.teacher import Teacher, train_teacher


@pytest.fixture(scope="module")
def taught(converted, tiny_encoder, tmp_path_factory):
    """A folder with a config, the teacher that it trains, and a corpus."""
    folder = tmp_path_factory.mktemp("taught")
    shutil.copytree(converted / "corpus", folder / "corpus")
    config = Config().from_disk(converted / "configs" / "teacher_multilingual.cfg")
    config["teacher"].update(encoder=str(tiny_encoder), layers=2, frozen_layers=0)
    config["stages"] = {
        "public": {"learn_rate": 5e-3, "shares": {"sentences/*": 2, "reviews/*": 0.5}},
        "segments": {"learn_rate": 5e-3, "shares": {"segments/*": 10}},
    }
    config["annotate"] = {"excerpts": {"reviews/*": 40}}
    config.to_disk(folder / "teacher.cfg")
    train_teacher(folder / "teacher.cfg", folder / "corpus", folder / "teacher")
    return folder


def test_the_teacher_learns_cuts_and_labels(taught, nlp):
    texts = ["the soup is good, the bed is awful.", "the room was bad, the staff was great."]
    docs = Teacher.from_disk(taught / "teacher").annotate(texts, nlp)
    assert [[(span.start, span.label_) for span in doc.spans["opinions"]] for doc in docs] == [
        [(0, "POSITIVE"), (5, "NEGATIVE")],
        [(0, "NEGATIVE"), (5, "POSITIVE")],
    ]


def test_finished_stages_are_not_trained_again(taught):
    def written():
        return {path: path.stat().st_mtime_ns for path in taught.glob("teacher/*.safetensors")}

    before = written()
    train_teacher(taught / "teacher.cfg", taught / "corpus", taught / "teacher")
    assert before and written() == before


def test_annotate_writes_soft_labels_that_the_readers_take(taught):
    annotate(taught / "teacher.cfg", taught / "teacher", taught / "corpus")
    (shard,) = (taught / "corpus" / "train" / "taught").iterdir()
    docs = list(read_docs(shard, Vocab()))
    passages = list(read_passages(taught / "corpus" / "train", "taught/*.en"))
    assert len(docs) == 40
    for doc, passage in zip(docs, passages, strict=True):
        assert [word for words, _ in passage.clauses for word in words] == [t.text for t in doc]
        assert all(sum(shares) == pytest.approx(1) for _, shares in passage.clauses)
    assert any(max(shares) < 1 for passage in passages for _, shares in passage.clauses)
