"""The texts use invented words, so that no shipped weights can know the answers."""

import json
import os
import shutil
from itertools import product

import numpy
import pytest
import spacy
from typer.testing import CliRunner

import spacy_opinionseg
from spacy_opinionseg.cli.app import app
from spacy_opinionseg.errors import InputError
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.training.texts import Text
from spacy_opinionseg.tuning import tuner
from spacy_opinionseg.tuning.reading import Annotations
from spacy_opinionseg.tuning.saving import atomic_folder
from spacy_opinionseg.tuning.scores import POLARITY, SEGMENTER, score

THINGS = ("lid", "strap", "screen", "cable", "handle", "box", "motor", "door", "lamp", "seat")
FRAMES = ("The {} is {}.", "My {} was {}", "Their {} seems {}.", "That {} is so {}.")
JARGON = {"zorvic": 5, "plenthy": 5, "quambo": 5, "drufal": 1, "wexish": 1, "mibbot": 1}
REVIEWS = [
    {"review": frame.format(thing, word), "stars": stars}
    for frame, thing, (word, stars) in product(FRAMES, THINGS, JARGON.items())
]
MAIN = """
from spacy_opinionseg.cli import main
sys.stderr = sys.stdout
try:
    main()
except SystemExit:
    pass
"""


def opinionseg(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def labels(doc):
    return [span.label_ for span in doc.spans["opinions"]]


@pytest.fixture(scope="module")
def tuned(train_extra, tmp_path_factory):
    """The data, the model's folder and what the command printed."""
    folder = tmp_path_factory.mktemp("tuned")
    data = folder / "reviews.jsonl"
    data.write_text("".join(json.dumps(row) + "\n" for row in REVIEWS))
    return data, folder / "model", opinionseg("tune", data, "-o", folder / "model")


@pytest.fixture(scope="module")
def shipped(nlp):
    return nlp


def test_stars_teach_both_components(tuned):
    nlp = spacy.load(tuned[1])
    held_out = nlp.meta["tuning"]["held_out"]
    for component in (SEGMENTER, POLARITY):
        before, after = (held_out[k][component]["balanced_accuracy"] for k in ("before", "after"))
        assert after > max(before, 75)
    docs = [nlp(f"The {thing} is {word}.") for word in JARGON for thing in ("zip", "hood", "pump")]
    praise = numpy.array(
        [[d.cats["POSITIVE"], d.spans["opinions"][0]._.opinion_polarity] for d in docs]
    )
    assert (praise[:9].mean(axis=0) > praise[9:].mean(axis=0) + 0.15).all()


def test_other_languages_and_neutral_clauses_are_not_forgotten(tuned, shipped):
    nlp = spacy_opinionseg.load(tuned[1])
    for text in (
        "Le repas était délicieux, mais le service était horrible.",
        "Das Zimmer war schmutzig.",
        "I ordered it on Monday.",
    ):
        before, after = shipped(text), nlp(text)
        assert labels(after) == labels(before)


def test_the_scores_are_printed_and_saved(tuned):
    _, model, printed = tuned
    report = json.loads((model / "meta.json").read_text())["tuning"]
    before, after = (report["held_out"][k][SEGMENTER]["text_label_f"] for k in ("before", "after"))
    assert before < after
    assert f"Text labels, macro F1 {before} {after}" in " ".join(printed.split())
    assert report["outcomes"] == {SEGMENTER: "tuned", POLARITY: "tuned"}


def test_the_model_holds_none_of_the_users_words(tuned):
    assert not any(b"zorvic" in path.read_bytes() for path in tuned[1].rglob("*") if path.is_file())


def test_a_tuned_model_may_be_tuned_over(tuned, tmp_path):
    model = shutil.copytree(tuned[1], tmp_path / "model", copy_function=os.link)
    with atomic_folder(model) as folder:
        folder.mkdir()
    assert list(model.iterdir()) == []


def test_without_pytorch_evaluate_repeats_the_held_out_scores(tuned, run_without_extras):
    data, model, _ = tuned
    printed = run_without_extras(MAIN, "evaluate", data, "--model", model, "--json")
    held_out = json.loads((model / "meta.json").read_text())["tuning"]["held_out"]
    assert json.loads(printed.splitlines()[-1]) == {"texts": len(REVIEWS) // 5, **held_out["after"]}


def test_without_pytorch_tune_names_the_extra(run_without_extras):
    assert "'train' extra" in run_without_extras(MAIN, "tune", "reviews.csv", "-o", "model")


@pytest.mark.usefixtures("train_extra")
def test_spans_teach_the_segmenter_and_leave_the_categorizer(shipped):
    clauses = [(r["review"], "POSITIVE" if r["stars"] == 5 else "NEGATIVE") for r in REVIEWS]
    texts = [Text.from_parts([clause, clauses[-7 * n % 240]]) for n, clause in enumerate(clauses)]
    nlp, report = tuner.tune(Annotations("spans", texts))
    assert report.outcomes == {SEGMENTER: tuner.Outcome.TUNED, POLARITY: tuner.Outcome.UNTAUGHT}
    doc = nlp("the zip is zorvic the hood is drufal")
    assert [(s.start, s.label_) for s in doc.spans["opinions"]] == [
        (0, "POSITIVE"),
        (4, "NEGATIVE"),
    ]
    assert doc.cats == shipped(doc.text).cats


@pytest.mark.parametrize(
    ("most_forgotten", "outcome"), [(2, tuner.Outcome.FORGOT), (100, tuner.Outcome.WORSE)]
)
def test_a_component_that_got_worse_keeps_its_shipped_weights(
    monkeypatch, shipped, most_forgotten, outcome
):
    def fit(nlp, name, texts):
        if name == POLARITY:  # now everything is NEUTRAL
            nlp.get_pipe(name).model.layers[-1].get_param("b")[2] += 1000

    monkeypatch.setattr(tuner, "fit", fit)
    monkeypatch.setattr(tuner, "MOST_FORGOTTEN", most_forgotten)
    views = {"wonderful": "POSITIVE", "terrible": "NEGATIVE"}
    texts = [
        Text(frame.format(thing, word), cats={label: 1})
        for frame, thing, (word, label) in product(FRAMES, THINGS, views.items())
    ]
    nlp, report = tuner.tune(Annotations("labels", texts))
    assert report.outcomes == {SEGMENTER: tuner.Outcome.TUNED, POLARITY: outcome}
    assert nlp("A wonderful lid.").cats == shipped("A wonderful lid.").cats


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (REVIEWS[:6] * 10, "6 different annotated texts"),
        ([row | {"stars": 5} for row in REVIEWS], "Every text .* is POSITIVE"),
        (
            [
                {"review": frame.format(thing, word), "stars": grade}
                for frame, thing in product(FRAMES, THINGS)
                for word, grade in (("wonderful", 1), ("terrible", 5))
            ],
            "--scale=5..1",
        ),
    ],
)
@pytest.mark.usefixtures("train_extra")
def test_data_that_cannot_be_learnt_from_is_refused(write, tmp_path, rows, message):
    data = write("reviews.csv", rows)
    with pytest.raises(InputError, match=message):
        opinionseg("tune", data, "-o", tmp_path / "model")
    assert list(tmp_path.iterdir()) == [data]


def test_components_are_scored_under_any_names(shipped):
    nlp = blank()
    nlp.add_pipe("opinion_segmenter", name="views", config={"spans_key": "views"})
    nlp.add_pipe("multilingual_polarity", config={"prefix": "mood_"})
    texts = [Text.from_parts([("A lovely lid,", "POSITIVE"), ("but it broke.", "NEGATIVE")])]
    texts += [Text("Wonderful!", cats={"POSITIVE": 1}), Text("Terrible.", cats={"NEGATIVE": 1})]
    scores = score(nlp, texts)
    assert scores == score(shipped, texts)
    assert scores[POLARITY]["balanced_accuracy"] == 100
