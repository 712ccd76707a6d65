"""The project's own multilingual text, which keeps a tuned model from forgetting."""

from collections import defaultdict
from pathlib import Path
from random import Random

from ..labels import LABELS, NEUTRAL, only
from ..training.corpora.own_data import read_written
from ..training.texts import Text, as_transcript

WRITTEN = Path(__file__).parents[1] / "written"

_SENTENCES_PER_TEXT = (1, 1, 1, 2, 2, 3, 5, 8)


def rehearsal_texts(count: int, random: Random) -> list[Text]:
    """Unannotated texts of every length, each in one language."""
    sentences = [text for text, _ in read_written(WRITTEN / "train")]
    by_language = defaultdict(list)
    for sentence in sentences:
        by_language[sentence.language].append(sentence.text)
    texts = []
    for first in random.sample(sentences, min(count, len(sentences))):
        more = random.choices(by_language[first.language], k=random.choice(_SENTENCES_PER_TEXT) - 1)
        texts.append(Text(" ".join([first.text, *more])))
    return texts


def check_texts() -> list[Text]:
    """Annotated texts that no model is trained on, as written and as transcripts."""
    texts = [text for text, _ in read_written(WRITTEN / "dev")]
    for text in texts:
        opinions = {mark.label for mark in text.segments} - {NEUTRAL}
        if len(opinions) < 2:
            text.cats = dict(zip(LABELS, only(next(iter(opinions), NEUTRAL)), strict=True))
    return [*texts, *map(as_transcript, texts)]
