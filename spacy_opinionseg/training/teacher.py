"""A fine-tuned transformer that cuts and labels real reviews for the small model to learn from.

It is plain PyTorch because it trains in bfloat16, which Thinc offers on GPUs only.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy
import torch
from safetensors.torch import load_model, save_model
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Config
from tokenizers import Encoding
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from ..labels import LABELS, only
from ..pipeline.attributes import set_opinions
from .texts import SEGMENTS, Text, sample_texts

MAX_PIECES = 512
BATCH_PIECES = 1024
WEIGHTS = "weights.safetensors"


class Teacher(torch.nn.Module):
    """Gives each piece a cut score and three label scores."""

    def __init__(self, encoder: str, layers: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.encoder = AutoModel.from_pretrained(
            encoder,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            # Over so few epochs dropout gains nothing, and on a CPU it is slow.
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1 + len(LABELS))

    @classmethod
    def from_disk(cls, folder: Path) -> "Teacher":
        settings = Config().from_disk(folder / "config.cfg")["teacher"]
        teacher = cls(settings["encoder"], settings["layers"])
        load_model(teacher, folder / WEIGHTS)
        return teacher.bfloat16().eval()

    def forward(self, encodings: Sequence[Encoding]) -> torch.Tensor:
        inputs = self.tokenizer.pad({"input_ids": [e.ids for e in encodings]}, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            return self.head(self.encoder(**inputs).last_hidden_state).float()

    def batches(self, texts: Sequence[str]) -> Iterator[list[tuple[int, Encoding]]]:
        """Numbered texts of like length together."""
        encodings = self.tokenizer(list(texts), truncation=True, max_length=MAX_PIECES).encodings
        batch: list[tuple[int, Encoding]] = []
        for item in sorted(enumerate(encodings), key=lambda item: len(item[1])):
            if (len(batch) + 1) * len(item[1]) > BATCH_PIECES:
                yield batch
                batch = []
            batch.append(item)
        yield batch

    @torch.inference_mode()
    def annotate(self, texts: Sequence[str], nlp: Language) -> list[Doc]:
        docs = [nlp.make_doc(text) for text in texts]
        for batch in self.batches(texts):
            scores = self([encoding for _, encoding in batch])
            for (number, encoding), doc_scores in zip(batch, scores, strict=True):
                _set_segments(docs[number], encoding, doc_scores[: len(encoding) - 1])
        return docs


def _set_segments(doc: Doc, encoding: Encoding, scores: torch.Tensor) -> None:
    is_cut = (scores[:, 0] > 0).tolist()
    first_tokens = {1: 0}  # by piece; piece 0 is the start marker
    for token in doc[1:]:
        piece = encoding.char_to_token(token.idx)
        if piece and is_cut[piece] and not token.is_space:
            first_tokens.setdefault(piece, token.i)
    pooled = [scores[a:b, 1:].mean(0) for a, b in pairwise([*first_tokens, len(scores)])]
    edges = numpy.array([*first_tokens.values(), len(doc)])
    set_opinions(doc, SEGMENTS, edges[:-1], edges[1:], torch.stack(pooled).softmax(1).numpy())


def _loss(scores: torch.Tensor, encoding: Encoding, text: Text) -> torch.Tensor:
    """The summed loss over whatever is known of one text."""
    targets = [(start, end, only(label)) for start, end, label in text.segments or text.phrases]
    is_mixed = text.sole_label is None and not text.cats.get(LABELS[-1])
    if not (text.segments or is_mixed):
        targets.append((0, len(text.text), tuple(text.cats[name] for name in LABELS)))
    loss = scores.sum() * 0
    ends = numpy.array([end for _, end in encoding.offsets[:-1]])
    for start, end, shares in targets:
        first, last = ends.searchsorted([start, end], side="right")
        if first < last:
            pooled = scores[first:last, 1:].mean(0)
            loss = loss + cross_entropy(pooled, torch.tensor(shares)) * _weight(text)
    if text.segments:
        cuts = torch.zeros(len(ends))
        pieces = (encoding.char_to_token(mark.start) for mark in text.segments[1:])
        cuts[[piece for piece in pieces if piece]] = 1
        loss = loss + binary_cross_entropy_with_logits(
            scores[1 : len(ends), 0], cuts[1:], reduction="sum"
        )
    return loss


def _weight(text: Text) -> float:
    """Phrases repeat their sentence's label, and so count for less."""
    return 0.5 if text.phrases and not text.segments else 1.0


def train_teacher(config: Path, corpus: Path, output: Path) -> None:
    """Fine-tune the encoder that CONFIG names, resuming after the last finished stage."""
    settings: Any = Config().from_disk(config)
    random.seed(0)
    torch.manual_seed(0)
    teacher = Teacher(settings["teacher"]["encoder"], settings["teacher"]["layers"])
    teacher.encoder.embeddings.requires_grad_(False)
    teacher.encoder.encoder.layer[: settings["teacher"]["frozen_layers"]].requires_grad_(False)
    output.mkdir(parents=True, exist_ok=True)
    settings.to_disk(output / "config.cfg")
    for name, stage in settings["stages"].items():
        finished = output / f"{name}.done"
        if finished.exists():
            load_model(teacher, output / WEIGHTS)
            continue
        texts = list(sample_texts(corpus / "train", stage["shares"]))
        _fit(teacher, texts, stage["learn_rate"], name)
        save_model(teacher, str(output / WEIGHTS))
        finished.touch()


def _fit(teacher: Teacher, texts: list[Text], learn_rate: float, title: str) -> None:
    random.shuffle(texts)
    # Sorted within parts only, so that a text's repeats don't fall into one batch.
    parts = [texts[start : start + 1000] for start in range(0, len(texts), 1000)]
    batches = [
        [(part[number], encoding) for number, encoding in batch]
        for part in parts
        for batch in teacher.batches([text.text for text in part])
    ]
    random.shuffle(batches)
    groups: Any = [
        {"params": [p for p in teacher.encoder.parameters() if p.requires_grad]},
        {"params": teacher.head.parameters(), "lr": 20 * learn_rate},
    ]
    optimizer = torch.optim.AdamW(groups, lr=learn_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    for batch in (progress := tqdm(batches, desc=title, mininterval=20)):
        scores = teacher([encoding for _, encoding in batch])
        losses = [_loss(s, e, text) for s, (text, e) in zip(scores, batch, strict=True)]
        loss = torch.stack(losses).sum()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        progress.set_postfix(loss=loss.item(), refresh=False)
