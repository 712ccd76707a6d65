"""Have a teacher cut and label real text, for the segmenter to train on."""

import re
from collections.abc import Iterator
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
CONTRAST_CHARS = 160
SHARD = 1000
_CONTRAST = re.compile(r"(?i) (?:but|(?:al)?though|however|yet|except|despite)\b")


def annotate(config: Path, teacher: Path, corpus: Path) -> None:
    """Label the texts that CONFIG counts, into CORPUS/train/taught. Finished shards are skipped."""
    settings: Any = Config().from_disk(config)["annotate"]
    shards = []
    for choose in (excerpts, contrasts):
        for pattern, count in settings.get(choose.__name__, {}).items():
            for path in corpus_files(corpus / "train", [pattern]):
                texts = list(islice(choose(path), count))
                for start in range(0, len(texts), SHARD):
                    name = f"{choose.__name__}-{start // SHARD:02}-{path.name}"
                    target = corpus / "train" / "taught" / name
                    shards.append((start / len(texts), target, texts[start : start + SHARD]))
    model, nlp = Teacher.from_disk(teacher), blank()
    # Evenly across the sets, so that an unfinished run is a fair sample.
    for _, target, texts in tqdm(sorted(shards), desc="shards"):
        if not target.exists():
            write_docs(target, model.annotate(texts, nlp))


def excerpts(path: Path) -> Iterator[str]:
    random = Random(0)
    return (_excerpt(text.text, random) for text in read_texts(path))


def contrasts(path: Path) -> Iterator[str]:
    """English sentences that are likely to be mixed, from the end that `excerpts` doesn't reach."""
    for text in reversed(list(read_texts(path))):
        for start, end in sentence_bounds(text.text):
            if end - start <= CONTRAST_CHARS and _CONTRAST.search(text.text, start + 1, end):
                yield text.text[start:end]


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
