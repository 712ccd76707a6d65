"""The benchmarks, on a corpus of a few invented sentences and without the transformers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.training.texts import Mark, Text, write_docs

for library in ("matplotlib", "spacytextblob", "vaderSentiment"):
    pytest.importorskip(library)

PARTS = [("The room was great,", "POSITIVE"), ("but the food was awful.", "NEGATIVE")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, nlp = tmp_path_factory.mktemp("benchmarks"), blank()
    phrases = [Mark(13, 18, "POSITIVE"), Mark(37, 42, "NEGATIVE")]
    mixed = Text.from_parts(PARTS)
    reviews = [Text(f"{mixed.text} Room {number}.", phrases=phrases) for number in range(8)]
    files = {
        "segments/spot.en": [mixed],
        "sentences/aste-v2.en": reviews,
        "reviews/dmaste.en": reviews,
    }
    for name, texts in files.items():
        write_docs(folder / f"corpus/test/{name}.spacy", (text.to_doc(nlp) for text in texts))
    return folder


@pytest.fixture(scope="module")
def benchmarks(folder):
    def run(*arguments):
        command = [sys.executable, "-m", "benchmarks", *arguments, "--metrics", folder]
        if arguments[0] != "plot":
            command += ["--corpus", folder / "corpus", "--no-transformers"]
        done = subprocess.run(
            command, cwd=Path(__file__).parents[1], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def quality(benchmarks, folder):
    table = benchmarks("quality", "segments", "cuts", "mixed")
    return table, json.loads((folder / "quality.json").read_text())


def test_a_peer_gets_the_splitter_that_suits_it(quality):
    table, results = quality
    vader = results["mixed"]["aste-v2.en"]["systems"]["VADER"]
    assert (vader["written"]["all_right"], vader["written"]["splitter"]) == (100, "contrasts")
    assert "| Language | Set | Texts | spacy_opinionseg | VADER |" in table


@pytest.mark.skipif(sys.platform != "linux", reason="pins itself to one core")
def test_speed_and_quality_make_a_plot(benchmarks, quality, folder):
    assert "| spaCy's CNN textcat |" in benchmarks("speed", "peers")
    benchmarks("plot", "--output", folder / "plot.png")
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")
