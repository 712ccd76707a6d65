"""Build the subword vocabulary, and a vector for each piece that means alike in all languages."""

import unicodedata
from collections import Counter
from pathlib import Path

import numpy
import torch
from numpy.typing import NDArray
from spacy.strings import StringStore
from spacy.tokens import DocBin
from spacy.util import minibatch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ..models.pieces import Pieces
from ..models.spelling import WORD_START, make_vocabulary
from ..models.words import LINE_BREAK, UNSPACED, WORD, normalize
from .texts import corpus_files


def build_pieces(
    corpus: Path,
    encoder: str,
    output: Path,
    general: int = 80_000,
    words: int = 70_000,
    width: int = 256,
) -> None:
    """Join ENCODER's GENERAL commonest pieces with the corpora's WORDS commonest words."""
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    # Each piece, with what the encoder reads for it. Its own are numbered from the commonest.
    entries: dict[str, list[int]] = {}
    for piece, number in sorted(tokenizer.get_vocab().items(), key=lambda item: item[1]):
        spelling = _respell(piece)
        # Single characters stay, however rare, so that any word can be spelt.
        if spelling and (len(entries) < general or len(spelling.lstrip(WORD_START)) == 1):
            entries.setdefault(spelling, [number])
    symbols = [chr(code) for code in (*range(0x2600, 0x2C00), *range(0x1F300, 0x1FB00))]
    for spelling, word in {**_commonest_words(corpus, words), **{s: s for s in symbols}}.items():
        is_symbol = len(word) == 1 and unicodedata.category(word) == "So"
        ids = tokenizer.encode(
            unicodedata.name(word).lower() if is_symbol else word, add_special_tokens=False
        )
        if ids and (is_symbol or word not in symbols):
            entries[WORD_START + spelling] = ids[:8]
    entries.setdefault(WORD_START + LINE_BREAK, tokenizer.encode(".")[1:-1])

    inputs = [[tokenizer.unk_token_id], *entries.values()]
    first, last = tokenizer.cls_token_id, tokenizer.sep_token_id
    vectors = _encode(encoder, [[first, *ids, last] for ids in inputs])
    output.parent.mkdir(parents=True, exist_ok=True)
    Pieces(make_vocabulary(entries), _reduce(vectors, width)).to_disk(output)


def _respell(piece: str) -> str | None:
    """A piece as it would appear in a normalised word, or None if it can't."""
    body = piece.removeprefix(WORD_START)
    if not body:
        return piece
    if not (WORD.fullmatch(body) and (spelling := normalize(body))):
        return None
    stands_alone = UNSPACED.match(body) or unicodedata.category(body[0])[0] in "PS"
    return WORD_START + spelling if stands_alone or body != piece else spelling


def _commonest_words(corpus: Path, limit: int) -> dict[str, str]:
    """Normalised words with their usual spelling. Small files count for more than their size."""
    counts: Counter[str] = Counter()
    for path in corpus_files(corpus / "train"):
        docs = DocBin().from_disk(path)
        strings = StringStore(docs.strings)
        orths, found = numpy.unique(numpy.concatenate(docs.tokens), return_counts=True)
        weight = 100 / found.sum() ** 0.4
        for orth, count in zip(orths.tolist(), found.tolist(), strict=True):
            counts[strings[orth].lower()] += count * weight
    words: dict[str, str] = {}
    for word, _ in counts.most_common():
        if len(words) < limit and (spelling := normalize(word)).strip() and " " not in spelling:
            words.setdefault(spelling, word)
    return words


@torch.inference_mode()
def _encode(name: str, inputs: list[list[int]]) -> NDArray:
    encoder = AutoModel.from_pretrained(name).bfloat16().eval()
    vectors = numpy.empty((len(inputs), encoder.config.hidden_size), dtype="float32")
    batches = [
        batch
        for length in set(map(len, inputs))
        for batch in minibatch((i for i, ids in enumerate(inputs) if len(ids) == length), 256)
    ]
    for batch in tqdm(batches, desc="pieces", mininterval=20):
        states = encoder(torch.tensor([inputs[i] for i in batch])).last_hidden_state
        vectors[batch] = states.float().mean(1).numpy()
    return vectors


def _reduce(vectors: NDArray, width: int) -> NDArray:
    """The principal components, half whitened so that the first few don't drown the rest."""
    vectors = vectors - vectors.mean(axis=0)
    variances, axes = numpy.linalg.eigh(vectors.T @ vectors)
    reduced = vectors @ (axes[:, -width:] / variances[-width:] ** 0.25)
    return reduced / reduced.std()
