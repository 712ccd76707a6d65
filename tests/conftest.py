"""Fixtures for more than one folder. The tiny models are made here, so nothing is downloaded."""

import os
import string
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from hypothesis import HealthCheck, settings
from thinc.api import fix_random_seed
from threadpoolctl import threadpool_limits

import spacy_opinionseg
from spacy_opinionseg.models.pieces import Pieces
from spacy_opinionseg.models.spelling import WORD_START, make_vocabulary

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# The models are tiny, so further threads only wait for each other, at length on a busy machine.
os.environ["OMP_NUM_THREADS"] = "1"
threadpool_limits(1)

WORDS = """the is was and but it soup room screen staff bed good great lovely bad awful broken
we came on monday . ,"""
PIECES = [*(WORD_START + word for word in WORDS.split()), WORD_START, *string.ascii_lowercase]

# Thinc imports PyTorch wherever it is installed, and spaCy loads every plugin.
WITHOUT_EXTRAS = """
import importlib.metadata, sys
sys.modules.update(dict.fromkeys(["torch", "onnx", "transformers", "pooch"]))
_points = importlib.metadata.EntryPoints(
    point
    for distribution in importlib.metadata.distributions()
    for point in distribution.entry_points
    if not point.value.startswith("spacy_transformers")
)
importlib.metadata.entry_points = _points.select
"""


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def nlp():
    """The shipped pipeline, shared: never change it."""
    return spacy_opinionseg.load()


@pytest.fixture(scope="session")
def train_extra():
    for module in ("torch", "onnx", "transformers", "pooch"):
        pytest.importorskip(module)


@pytest.fixture
def seeded():
    fix_random_seed(0)
    return numpy.random.default_rng(0)


@pytest.fixture(scope="session")
def run_without_extras(tmp_path_factory):
    """Run code in a new interpreter, as on a base install, and return what it prints."""

    def run(code, *arguments):
        script = tmp_path_factory.mktemp("script") / "script.py"
        script.write_text(WITHOUT_EXTRAS + code, "utf-8")
        command = [sys.executable, script, *arguments]
        done = subprocess.run(command, cwd=script.parent, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def tiny_pieces(tmp_path_factory):
    """A file of pieces with vectors 8 wide."""
    vectors = numpy.random.default_rng(0).normal(0, 0.7, (1 + len(PIECES), 8)).astype("float32")
    path = tmp_path_factory.mktemp("pieces") / "pieces.npz"
    Pieces(make_vocabulary(PIECES), vectors).to_disk(path)
    return path


@pytest.fixture(scope="session")
def tiny_encoder(train_extra, tmp_path_factory):
    """The folder of an untrained XLM-RoBERTa, 32 wide, which takes at most 512 pieces."""
    from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    vocab = [(piece, -1.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", *PIECES, "<mask>")]
    XLMRobertaTokenizer(vocab=vocab, model_max_length=512).save_pretrained(folder)
    fix_random_seed(0)
    config = XLMRobertaConfig(
        vocab_size=len(vocab),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=514,
    )
    XLMRobertaModel(config).save_pretrained(folder)
    return folder
