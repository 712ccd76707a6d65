"""Other sentiment tools, each as a function from texts to scores between -1 and 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy
from numpy.typing import NDArray

Scorer = Callable[[Sequence[str]], list[float]]

PRODUCT = "spacy_opinionseg"
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NLPTOWN = "nlptown/bert-base-multilingual-uncased-sentiment"
MAX_PIECES = 256
_PIECES_PER_BATCH = 1024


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
