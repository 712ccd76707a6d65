"""Fine-tuning one component on a user's texts, mixed with its own verdicts on general ones."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import fix_random_seed
from tqdm import trange

from ..labels import LABELS
from ..training.augment import is_punctuation
from ..training.clauses import Clause, cats_example, segments_example
from ..training.optimizer import SparseAdam
from ..training.texts import Text
from .general import rehearsal_texts
from .scores import POLARITY, SEGMENTER
from .targets import target_clauses

Lesson = list[Clause]
"""One example, before it is made into docs."""

_BATCH = 32
_FEWEST_STEPS, _MOST_STEPS = 24, 1500
_LESSON_WORDS = 120
_LONGEST_RATED = 2000
_TRANSCRIPTS = 0.3


def _segment_lessons(nlp: Language, texts: Sequence[Text]) -> Iterator[Lesson]:
    for text, doc in zip(texts, nlp.pipe(text.text for text in texts), strict=True):
        lesson: Lesson = []
        for clause in target_clauses(doc, text):
            if sum(len(earlier.words) for earlier in lesson) > _LESSON_WORDS:
                yield lesson
                lesson = []
            lesson.append(clause)
        yield lesson


def _polarity_lessons(nlp: Language, texts: Sequence[Text]) -> Iterator[Lesson]:
    for text, doc in zip(texts, nlp.pipe(text.text for text in texts), strict=True):
        cats, words = text.cats or doc.cats, [token.text for token in doc]
        del words[_LONGEST_RATED // 2 : -_LONGEST_RATED // 2]  # bounds the memory of a batch
        yield [Clause(words, tuple(cats[label] for label in LABELS))]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    make_lessons: Callable[[Language, Sequence[Text]], Iterator[Lesson]]
    make_example: Callable[[Vocab, Lesson], Example]
    passes: int
    learn_rate: float
    table_rate: float
    """The embedding's learn rate, as a multiple. A word's vector can move without harming other
    languages, whereas the network serves them all."""
    dropout: float
    balance: float = 0.0
    """From 0, to draw texts as they come, to 1, to draw each label equally often."""


RECIPES = {
    SEGMENTER: Recipe(
        make_lessons=_segment_lessons,
        make_example=segments_example,
        passes=5,
        learn_rate=3e-4,
        table_rate=20,
        dropout=0.1,
    ),
    POLARITY: Recipe(
        make_lessons=_polarity_lessons,
        make_example=lambda vocab, lesson: cats_example(vocab, *lesson),
        passes=5,
        learn_rate=3e-4,
        table_rate=20,
        dropout=0.1,
        balance=0.5,
    ),
}


def fit(nlp: Language, component: str, texts: Sequence[Text]) -> None:
    """Change the component's weights in place. The same texts give the same weights."""
    fix_random_seed(0)
    recipe, random = RECIPES[component], Random(0)
    pipe: Any = nlp.get_pipe(component)
    lessons = list(recipe.make_lessons(nlp, texts))
    steps = min(max(recipe.passes * len(lessons) // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    general = list(recipe.make_lessons(nlp, rehearsal_texts(steps * _BATCH, random)))
    draws = zip(_draw(lessons, recipe.balance, random), _draw(general, 0, random), strict=True)
    optimizer = SparseAdam(recipe.learn_rate, table_rate=recipe.table_rate, L2=0.0)
    for step in trange(steps, desc=component, leave=False, disable=None):
        optimizer.learn_rate = recipe.learn_rate * min((step + 1) / 10, 1) * (1 - step / steps)
        batch = [lesson for _ in range(_BATCH) for lesson in next(draws)]
        examples = [recipe.make_example(nlp.vocab, _vary(lesson, random)) for lesson in batch]
        pipe.update(examples, drop=recipe.dropout, sgd=optimizer)


def _draw(lessons: Sequence[Lesson], balance: float, random: Random) -> Iterator[Lesson]:
    """Endless shuffled passes, which skip some texts of the commoner labels."""
    counts = Counter(lesson[0].label for lesson in lessons)
    # A label with a handful of texts is not worth starving the others for.
    rarest = max(min(counts.values()), len(lessons) / 10)
    while True:
        for lesson in random.sample(lessons, len(lessons)):
            if random.random() < (rarest / counts[lesson[0].label]) ** balance:
                yield lesson


def _vary(lesson: Lesson, random: Random) -> Lesson:
    """Sometimes without punctuation, so that transcripts gain too."""
    if random.random() >= _TRANSCRIPTS:
        return lesson
    spoken = (
        Clause([w for w in words if not is_punctuation(w)], shares) for words, shares in lesson
    )
    return [clause for clause in spoken if clause.words] or lesson
