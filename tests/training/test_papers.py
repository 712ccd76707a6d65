"""The `papers` workflow from its configs to its tables, with tiny data and few steps."""

import json
import shlex
from collections import Counter
from itertools import chain

import numpy
import pytest
import spacy
import srsly
import typer
from typer.testing import CliRunner

import spacy_opinionseg
from spacy_opinionseg.errors import InputError, require
from spacy_opinionseg.training.__main__ import STEPS
from spacy_opinionseg.training.papers.vectors import keep_vectors
from spacy_opinionseg.training.static_vectors import make_add_static_vectors
from spacy_opinionseg.training.texts import Text, corpus_files, read_texts, write_docs

SNIPPETS = "corpus/test/sentences/rt-polarity.en.spacy"
SAYINGS = {"POSITIVE": ["good", "great", "lovely"], "NEGATIVE": ["bad", "awful", "broken"]}
MODEL = "components.opinion_segmenter.model"
FEW_STEPS = {"training.max_steps": 40, "training.eval_frequency": 40, "training.dropout": 0.0}
SHRUNK = {
    "sheikh.cfg": {
        f"{MODEL}.width": 8,
        f"{MODEL}.embed.width": 8,
        f"{MODEL}.embed.word_dropout": 0.0,
        "training.batcher.size": 256,
        "training.optimizer.eps": 1e-3,
    },
    "bilstm.cfg": {"training.batcher.size": 8, "training.optimizer.learn_rate.warmup_steps": 2},
    "roberta.cfg": {
        "vars.width": 32,
        f"{MODEL}.width": 8,
        "training.batcher.size": 128,
        "training.optimizer.learn_rate.initial_rate": 0.03,
        "training.optimizer.learn_rate.warmup_steps": 2,
    },
    "medrouk.cfg": {"training.optimizer.learn_rate": 0.01, "training.batcher.size": 8},
    "cnn.cfg": {"training.optimizer.learn_rate.warmup_steps": 2},
}
CATALOGUE = """
domains:
  en: {cafes: [cafes], hotels: [hotels]}
  el: {shops: [shops]}
corpora:
  en: {en: 120}
  en-fr-el: {en: 40, el: 1000}
sets:
  - &set
    name: cafes
    credit: these tests
    licence: MIT
    kind: reviews
    language: en
    format: table
    options: {text: text, label: label}
    labels: {positive: POSITIVE, negative: NEGATIVE}
  - {<<: *set, name: hotels}
  - {<<: *set, name: shops, language: el}
  - {<<: *set, name: pretraining}
"""


def sayings(thing, **counts):
    return [
        (f"the {thing} {n} is {SAYINGS[label][n % 3]}.", label)
        for label, count in counts.items()
        for n in range(count)
    ]


def run_command(project, name, **variables):
    """Run a command's own line in this process, which has already imported the libraries."""
    settings = srsly.read_yaml(project / "project.yml")
    (line,) = next(command for command in settings["commands"] if command["name"] == name)["script"]
    for variable, value in (settings["vars"] | variables).items():
        line = line.replace(f"${{vars.{variable}}}", str(value))
    _, _, package, step, *arguments = shlex.split(line)
    module, function = STEPS[step]
    app = typer.Typer()
    app.command()(getattr(require(f"{package}.{module}", extra="train"), function))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(scope="module")
def with_vectors(tmp_path_factory):
    nlp, random = spacy.blank("en"), numpy.random.default_rng(0)
    for word in ["the", "is", "soup", "unused", "marvellousness", *chain(*SAYINGS.values())]:
        nlp.vocab.set_vector(word, random.normal(size=8).astype("float32"))
    nlp.to_disk(folder := tmp_path_factory.mktemp("vectors"))
    return folder


@pytest.fixture(scope="module")
def project(make_project, repository, tiny_encoder, with_vectors):
    pytest.importorskip("spacy_transformers")
    project, nlp = make_project(), spacy.blank("xx")
    (project / "assets/reported.yml").write_bytes((repository / "assets/reported.yml").read_bytes())
    (project / "assets/stand_ins.yml").write_text(CATALOGUE)
    sets = {
        "cafes": sayings("soup", POSITIVE=50, NEGATIVE=21),
        "hotels": sayings("soup", NEGATIVE=5) + sayings("room", POSITIVE=50, NEGATIVE=50),
        "shops": sayings("screen", POSITIVE=20, NEGATIVE=30),
        "pretraining": sayings("soup", NEGATIVE=1),
    }
    for name, rows in sets.items():
        (folder := project / "assets/downloads" / name).mkdir(parents=True)
        (folder / "a.csv").write_text("\n".join(map(",".join, [("text", "label"), *rows])))
    snippets = sayings("soup", POSITIVE=100, NEGATIVE=100)
    write_docs(project / SNIPPETS, (Text(t, cats={c: 1}).to_doc(nlp) for t, c in snippets))

    experiments = srsly.read_yaml(project / "configs/papers/experiments.yml")
    for system in (*experiments["sheikh"], *experiments["medrouk"]):
        system["overrides"] = system.get("overrides", {}) | FEW_STEPS | SHRUNK[system["config"]]
        system["punctuation"] = ["neither"]
        if system["name"] == "roberta":
            system["overrides"]["paths.encoder"] = str(tiny_encoder)
        system["is_headline"] = system["name"] == "paper-joint"
    srsly.write_yaml(project / "configs/papers/experiments.yml", experiments)
    nlp.add_pipe("multilingual_polarity")
    (project / "training/papers/pretrained-cnn").mkdir(parents=True)
    nlp.to_disk(project / "training/papers/pretrained-cnn/model-last")

    for command in ("vectors", "sheikh", "stand-ins", "medrouk", "tables"):
        run_command(project, command, vectors=with_vectors, headline_folds=2)
    return project


@pytest.fixture(scope="module")
def tables(project):
    """Each table's rows, as lists of cells."""
    sections = (project / "metrics/papers/tables.md").read_text("utf-8").split("## ")[1:]
    return [
        [line.strip("| ").split(" | ") for line in section.strip().splitlines()[4:]]
        for section in sections
    ]


def share(cell):
    return float(cell.split()[0])


def test_every_segmenter_learns_its_tasks_and_is_scored_on_no_others(tables):
    rows = {title: cells for _, title, *cells in tables[0]}
    assert len(rows) == 6
    for title, (_, ser, cer, *_) in rows.items():
        assert ser == "–" if "classification only" in title else share(ser) < 0.1
        assert cer == "–" if "segmentation only" in title else share(cer) < 0.65, title
    assert rows["Paper's model, joint"][0] == "2" and rows["Our BiLSTM"][0] == "1"
    assert rows["Paper's model, joint"][3:] == [".25", ".35"]


def test_every_categorizer_learns(tables):
    assert [row[:2] for row in tables[1]] == [["en", "36"], ["en-fr-el", "24"]]
    assert all(share(cell) > 0.8 for row in tables[2] for cell in row[2:])
    assert [row[:2] for row in tables[3]] == [["el", "en-fr-el"], ["en", "en"], ["en", "en-fr-el"]]


def test_the_plot_is_drawn(project):
    assert (project / "metrics/papers/errors.png").read_bytes().startswith(b"\x89PNG")


def test_a_stopped_workflow_trains_nothing_twice(project):
    result = project / "metrics/papers/paper-joint.neither.1.json"
    outcomes = json.loads(result.read_text())
    result.unlink()
    assert "Training" not in run_command(project, "sheikh", headline_folds=2)
    assert json.loads(result.read_text()) == outcomes


def test_too_many_folds_are_refused_before_any_training(project):
    with pytest.raises(InputError, match="1 to 10 folds"):
        run_command(project, "sheikh", folds=11)


def test_stand_ins_are_balanced_in_each_domain_and_share_no_review(project):
    def read(corpus, part="*"):
        paths = corpus_files(project / "corpus/papers" / corpus, [f"{part}/*.en"])
        return [(text.text, text.sole_label) for path in paths for text in read_texts(path)]

    reviews = read("en")
    assert Counter((text.split()[1], label) for text, label in reviews) == {
        (thing, label): count for thing, count in [("soup", 20), ("room", 40)] for label in SAYINGS
    }
    assert len(set(reviews)) == len(reviews) and ("the soup 0 is bad.", "NEGATIVE") not in reviews
    assert set(read("en-fr-el", "test")) < set(read("en", "test"))


def test_the_papers_model_fine_tunes_its_vectors_and_takes_any_text(project):
    nlp = spacy_opinionseg.load(project / "training/papers/paper-joint.neither.0/model")
    embed = nlp.get_pipe("opinion_segmenter").model.get_ref("embed")
    tuned, first = embed.predict([nlp.make_doc("Good")]).data[0], nlp.vocab["good"].vector
    assert not numpy.allclose(tuned, first) and numpy.corrcoef(tuned, first)[0, 1] > 0.5
    assert not nlp.vocab.has_vector("unused")
    docs = list(nlp.pipe(["", "good", " ", "the soup is bad " * 300, "\n"]))
    assert [len(doc.spans["opinions"]) for doc in docs] == [0, 1, 0, 2, 0]


def test_static_vectors_change_no_prediction_until_they_are_trained(with_vectors):
    nlp, text = spacy.load(with_vectors), "the soup is marvellousness itself but the bed is awful"
    nlp.add_pipe("opinion_segmenter")
    before = nlp(text).spans["opinions"].attrs["probs"]
    make_add_static_vectors("opinion_segmenter")(nlp)
    assert nlp(text).spans["opinions"].attrs["probs"] == pytest.approx(before, abs=1e-3)
    embed = nlp.get_pipe("opinion_segmenter").model.get_ref("embed")
    embed.get_param("projection")[:] = 1
    assert nlp(text).spans["opinions"].attrs["probs"][0] != pytest.approx(before[0], abs=1e-3)


def test_a_missing_pipeline_of_vectors_is_named(tmp_path):
    with pytest.raises(InputError, match="no pipeline xx_missing"):
        keep_vectors("xx_missing", tmp_path, tmp_path)
