"""Convert the downloads and the project's own sentences to `.spacy` corpora."""

import random
import shutil
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from ...pipeline.tokenizer import blank
from ..texts import fingerprint, write_docs
from .catalogue import read_catalogue
from .own_data import read_segment_labels, read_written
from .reading import read_source
from .splits import SPLITS, Group, deal, group_texts


def convert(assets: Path, written: Path, downloads: Path, corpus: Path) -> None:
    """Write CORPUS/<split>/<kind>/<set>.<language>.spacy."""
    groups: list[Group] = []
    for source in read_catalogue(assets / "corpora.yml"):
        texts = read_source(source, downloads)
        groups += group_texts(f"{source.kind}/{source.name}", source.split, texts)
    for split in ("dev", "train"):
        sentences = read_written(written / split)
        groups += [Group("segments/written", split, [text]) for text, _ in sentences]

    labelled = read_segment_labels(assets / "segment_labels.txt")
    files = defaultdict(list)
    for split, file, text in deal(groups):
        if segments := labelled.get((fingerprint(text.text), len(text.text))):
            path = corpus / split / f"segments/labelled.{text.language}.spacy"
            files[path].append(replace(text, segments=segments))
        files[corpus / split / f"{file}.{text.language}.spacy"].append(text)
    for split in SPLITS:
        shutil.rmtree(corpus / split, ignore_errors=True)
    nlp = blank()
    for path, members in files.items():
        random.Random(0).shuffle(members)  # so that the start of a file is a fair sample
        write_docs(path, (text.to_doc(nlp) for text in members))
    for split in SPLITS:
        count = sum(len(texts) for path, texts in files.items() if path.parts[-3] == split)
        print(f"{split}: {count:,} texts")
