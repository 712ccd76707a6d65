"""The peers' scores on disk, since a transformer is slow and each text is scored many times."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from spacy.util import minibatch

from .scorers import Scorer

_TEXTS_PER_COMMIT = 200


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
