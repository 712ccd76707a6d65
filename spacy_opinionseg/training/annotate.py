"""Have a teacher cut and label real text, for the segmenter to train on."""

from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from thinc.api import Config
from tqdm import tqdm

from ..pipeline.tokenizer import blank
from .teacher import Teacher
from .texts import corpus_files, read_texts, sentence_bounds, write_docs

# Excerpts of many reviews teach more than the whole of a few.
EXCERPT_BYTES = 650
SHARD = 1000


def annotate(config: Path, teacher: Path, corpus: Path) -> None:
    """Label the texts that CONFIG counts, into CORPUS/train/taught. Finished shards are skipped."""
    counts: Any = Config().from_disk(config)["annotate"]["texts"]
    shards = []
    for pattern, count in counts.items():
        for path in corpus_files(corpus / "train", [pattern]):
            random = Random(0)
            texts = [_excerpt(text.text, random) for text in islice(read_texts(path), count)]
            for start in range(0, len(texts), SHARD):
                target = corpus / "train" / "taught" / f"{start // SHARD:02}-{path.name}"
                shards.append((start / len(texts), target, texts[start : start + SHARD]))
    model, nlp = Teacher.from_disk(teacher), blank()
    # Evenly across the sets, so that an unfinished run is a fair sample.
    for _, target, texts in tqdm(sorted(shards), desc="shards"):
        if not target.exists():
            write_docs(target, model.annotate(texts, nlp))


def _excerpt(text: str, random: Random) -> str:
    """Whole sentences where possible, from the start, the end or anywhere between."""
    room = EXCERPT_BYTES * len(text) // len(text.encode())
    if len(text) <= room:
        return text
    sentences = sentence_bounds(text)
    wanted = random.choice([0, len(text) - room, random.randrange(len(text) - room)])
    start = min((start for start, _ in sentences), key=lambda start: abs(start - wanted))
    end = max((end for _, end in sentences if start < end <= start + room), default=start + room)
    return text[start:end]
