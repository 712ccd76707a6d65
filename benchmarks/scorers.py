"""Other sentiment tools, each as a function from texts to scores between -1 and 1."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.util import minibatch

Scorer = Callable[[Sequence[str]], list[float]]

PRODUCT = "spacy_opinionseg"
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NLPTOWN = "nlptown/bert-base-multilingual-uncased-sentiment"
MAX_PIECES = 256
_PIECES_PER_BATCH = 1024
_TEXTS_PER_COMMIT = 200


def vader() -> Scorer:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: [analyzer.polarity_scores(text)["compound"] for text in texts]


def on_pytorch(repo: str, dtype: str) -> Scorer:
    import torch
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(repo, dtype=dtype).eval()

    @torch.inference_mode()
    def logits(ids: NDArray, mask: NDArray) -> NDArray:
        return model(torch.from_numpy(ids), torch.from_numpy(mask)).logits.float().numpy()

    return _classifier(repo, logits)


def on_onnx(repo: str, cache_folder: Path) -> Scorer:
    import onnxruntime

    path = cache_folder / f"{Path(repo).name}.int8.onnx"
    if not path.exists():
        _export_int8(repo, path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return _classifier(repo, lambda ids, mask: session.run(None, {"ids": ids, "mask": mask})[0])


def _export_int8(repo: str, path: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(repo, attn_implementation="eager")
    example = torch.tensor([[1, 1, 1], [1, 1, 0]])  # with padding, so that the trace masks it
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        exact, rounded = Path(folder, "float32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            model.eval(),
            (example, example),
            exact,
            input_names=["ids", "mask"],
            dynamic_axes={name: {0: "texts", 1: "pieces"} for name in ("ids", "mask")},
            dynamo=False,
        )
        quantize_dynamic(exact, rounded)
        rounded.replace(path)


def _classifier(repo: str, logits: Callable[[NDArray, NDArray], NDArray]) -> Scorer:
    """The expected class, where the classes run evenly from most negative to most positive."""
    from transformers import AutoTokenizer

    tokenizer: Any = AutoTokenizer.from_pretrained(repo)

    def score(texts: Sequence[str]) -> list[float]:
        pieces = tokenizer(list(texts), truncation=True, max_length=MAX_PIECES)["input_ids"]
        # Longest first, so that a batch has little padding and its first text sets its width.
        waiting = sorted(range(len(texts)), key=lambda number: -len(pieces[number]))
        scores = numpy.zeros(len(texts))
        while waiting:
            size = _PIECES_PER_BATCH // len(pieces[waiting[0]])
            batch, waiting = waiting[:size], waiting[size:]
            padded = tokenizer.pad({"input_ids": [pieces[n] for n in batch]}, return_tensors="np")
            odds = numpy.exp(logits(padded["input_ids"], padded["attention_mask"]), dtype="float64")
            scores[batch] = odds @ numpy.linspace(-1, 1, odds.shape[1]) / odds.sum(axis=1)
        return scores.tolist()

    return score


def remembering(load: Callable[[], Scorer], path: Path) -> Scorer:
    """Keep scores on disk by text. The scorer loads only for a text that has none yet."""
    scorer = cache(load)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS scores (digest BLOB PRIMARY KEY, score REAL)")
        known = dict(store.execute("SELECT digest, score FROM scores"))

    def score(texts: Sequence[str]) -> list[float]:
        new = sorted({text for text in texts if _digest(text) not in known}, key=len)
        # Saved in steps, so that an interrupted run resumes.
        for batch in minibatch(new, _TEXTS_PER_COMMIT):
            found = dict(zip(map(_digest, batch), scorer()(batch), strict=True))
            with closing(sqlite3.connect(path)) as store, store:
                store.executemany("REPLACE INTO scores VALUES (?, ?)", found.items())
            known.update(found)
        return [known[_digest(text)] for text in texts]

    return score


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=12).digest()


@dataclass(frozen=True)
class Peer:
    load: Callable[[], Scorer]
    cache_name: str
    english_only: bool


PEERS = {
    "VADER": Peer(vader, "vader", english_only=True),
    "DistilBERT": Peer(
        partial(on_pytorch, DISTILBERT, "bfloat16"), f"distilbert-{MAX_PIECES}", english_only=True
    ),
    "nlptown": Peer(
        partial(on_pytorch, NLPTOWN, "bfloat16"), f"nlptown-{MAX_PIECES}", english_only=False
    ),
}
