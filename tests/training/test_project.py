"""`spacy project run all`, from downloads to metrics, on the tiny corpus."""

import json
import subprocess
import sys

import pytest
import srsly
from thinc.api import Config

import spacy_opinionseg
from spacy_opinionseg.pipeline import weights
from spacy_opinionseg.training.ship import ship

OVERRIDES = (
    "--training.max_steps 120 --training.batcher.size 16 "
    "--training.optimizer.learn_rate.warmup_steps 5"
)


def run_all(project, **variables):
    settings = srsly.read_yaml(project / "project.yml")
    settings["vars"].update(variables)
    srsly.write_yaml(project / "project.yml", settings)
    command = [sys.executable, "-m", "spacy", "project", "run", "all", project]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.fixture(scope="module")
def project(make_project, mirror, tiny_encoder):
    project = make_project()
    for name in ("segmenter", "polarity"):
        path = project / "configs" / f"{name}.cfg"
        config = Config().from_disk(path, interpolate=False)
        config["corpora"]["train"]["mix"] = {"*/*": 1}
        config.to_disk(path, interpolate=False)
    done = run_all(project, base_url=mirror, encoder=str(tiny_encoder), overrides=OVERRIDES)
    assert done.returncode == 0, done.stdout
    return project


def test_the_metrics_show_that_both_components_learned(project):
    metrics = json.loads((project / "metrics" / "test.json").read_text())
    for name in ("label_f", "cut_f"):
        assert min(metrics["segments"]["clauses.en"][name]) > 80
    assert metrics["reviews"]["stars.en"]["balanced_accuracy"] > 80
    assert metrics["kinds"]["mixed"]["texts"] == 1


def test_the_pipeline_loads_and_predicts(project):
    nlp = spacy_opinionseg.load(project / "training" / "pipeline")
    doc = nlp("the soup was great but the bed was awful")
    assert [span.label_ for span in doc.spans["opinions"]] == ["POSITIVE", "NEGATIVE"]


def test_shipping_it_gives_the_default_components_its_weights(project, tmp_path, monkeypatch):
    """Which also holds the configs and the components' defaults to one architecture."""
    ship(project / "training" / "pipeline", tmp_path)
    trained = spacy_opinionseg.load(project / "training" / "pipeline")
    monkeypatch.setattr(weights, "WEIGHTS", tmp_path)
    found, expected = (
        nlp("the room is lovely, it is bad") for nlp in (spacy_opinionseg.load(), trained)
    )
    assert found.cats == pytest.approx(expected.cats, abs=0.02)
    probs = expected.spans["opinions"].attrs["probs"]
    assert found.spans["opinions"].attrs["probs"] == pytest.approx(probs, abs=0.02)


def test_a_failed_download_stops_the_workflow(train_extra, make_project, mirror):
    project = make_project()
    done = run_all(project, base_url=f"{mirror}/nothing-here")
    assert done.returncode != 0
    assert "Could not download" in done.stdout and "Traceback" not in done.stdout
    assert not any((project / "corpus").iterdir())
