"""`spacy train`, `spacy evaluate` and `spacy package`, through the functions behind them."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package
from spacy.cli.train import train
from spacy.tokens import DocBin

MARKED = {
    "+the soup is good|-but the bed is awful": "NEUTRAL",
    "-the staff was bad|-the screen is broken": "NEGATIVE",
    "+the room was lovely": "POSITIVE",
}


@pytest.fixture
def run_train(tmp_path, make_example, nlp):
    """Train from a config on spaCy's own reader, and return the pipeline's folder."""
    corpus = tmp_path / "corpus.spacy"
    docs = [make_example(nlp, text, {cat: 1.0}).reference for text, cat in MARKED.items()]
    DocBin(docs=docs).to_disk(corpus)

    def run(config, name, steps):
        config.to_disk(tmp_path / f"{name}.cfg")
        overrides = {
            "paths.train": str(corpus),
            "paths.dev": str(corpus),
            "training.max_steps": steps,
            "training.eval_frequency": steps,
            "training.dropout": 0.0,
            "training.optimizer.learn_rate": 0.02,
        }
        train(tmp_path / f"{name}.cfg", tmp_path / name, overrides=overrides)
        return tmp_path / name / "model-last"

    return run


def test_train_then_evaluate(tiny, run_train, tmp_path):
    trained = run_train(tiny().config, "trained", steps=80)
    evaluate(str(trained), tmp_path / "corpus.spacy", tmp_path / "scores.json", silent=False)
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["opinions_cut_f"] == scores["opinions_label_f"] == scores["cats_macro_f"] == 1


def test_sourced_components_go_on_learning_unless_frozen(tiny, run_train):
    source = run_train(tiny().config, "source", steps=80)
    config = spacy.load(source).config
    config["components"] = {name: {"source": str(source)} for name in config["nlp"]["pipeline"]}
    config["training"]["frozen_components"] = ["multilingual_polarity"]
    before, after = spacy.load(source), spacy.load(run_train(config, "again", steps=1))
    is_same = [before.get_pipe(n).model.to_bytes() == p.model.to_bytes() for n, p in after.pipeline]
    assert is_same == [False, True]
    assert after.meta["performance"]["opinions_label_f"] == 1


@pytest.mark.skipif(
    not all(map(find_spec, ["pip", "setuptools"])), reason="needs pip and setuptools"
)
def test_a_package_installs_and_loads(tiny, run_train, tmp_path, run_without_extras):
    trained = run_train(tiny().config, "trained", steps=80)
    package(trained, tmp_path, name="reviews", version="1.0.0", create_sdist=False)
    source, site = tmp_path / "en_reviews-1.0.0", tmp_path / "site"
    requirements = json.loads((source / "meta.json").read_text())["requirements"]
    assert any(r.replace("-", "_").startswith("spacy_opinionseg") for r in requirements)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", site, source]
    subprocess.run(install, check=True)
    text = "the soup is good but the bed is awful"
    code = f"""
sys.path.append(sys.argv[1])
import spacy
doc = spacy.load("en_reviews")({text!r})
print(*doc.spans["opinions"].attrs["scores"], *doc.cats.values())
"""
    doc = spacy.load(trained)(text)
    expected = [*doc.spans["opinions"].attrs["scores"], *doc.cats.values()]
    assert list(map(float, run_without_extras(code, site).split())) == pytest.approx(expected)
