"""`configs/transformer.cfg`, with the tiny encoder."""

import numpy
import pytest
from spacy.cli.train import train

import spacy_opinionseg

pytest.importorskip("spacy_transformers")

MIXED = "the soup is good, the bed is awful. "


@pytest.fixture(scope="module")
def trained(converted, tiny_encoder, tmp_path_factory):
    output = tmp_path_factory.mktemp("transformer")
    overrides = {
        "paths.corpus": str(converted / "corpus"),
        "paths.assets": str(converted / "assets"),
        "paths.encoder": str(tiny_encoder),
        "vars.width": 32,
        "components.opinion_segmenter.model.width": 16,
        "training.max_steps": 120,
        "training.batcher.size": 16,
        "training.optimizer.encoder_rate": 1.0,
        "training.optimizer.learn_rate.initial_rate": 0.01,
        "training.optimizer.learn_rate.warmup_steps": 5,
    }
    train(converted / "configs" / "transformer.cfg", output, overrides=overrides)
    return spacy_opinionseg.load(output / "model-last")


def test_the_encoder_is_trained(trained, tiny_encoder):
    from transformers import AutoModel

    models = (
        trained.get_pipe("transformer").model.transformer,
        AutoModel.from_pretrained(tiny_encoder),
    )
    after, before = (model.encoder.layer[0].output.dense.weight.detach() for model in models)
    assert not numpy.allclose(after, before, atol=0.01)


def test_text_longer_than_the_encoders_limit_is_read_to_its_end(trained):
    doc = trained(MIXED * 80)
    assert len(doc) > trained.get_pipe("transformer").model.tokenizer.model_max_length
    assert [span.label_ for span in doc.spans["opinions"]] == ["POSITIVE", "NEGATIVE"] * 80


def test_alone_or_in_a_batch_with_empty_texts(trained):
    texts = ["", MIXED, " ", MIXED * 20, "?!", "\n\ngood\n\n"]
    for text, doc in zip(texts, trained.pipe(texts), strict=True):
        alone = trained(text).spans["opinions"].attrs["probs"]
        assert doc.spans["opinions"].attrs["probs"] == pytest.approx(alone, abs=1e-3)
