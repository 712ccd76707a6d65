"""Fine-tuning one component on a user's texts, mixed with its own verdicts on general ones."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import NumpyOps, fix_random_seed, set_dropout_rate
from tqdm import trange

from ..labels import LABELS
from ..models.rows import Rows
from ..models.segmenter import CUT_COLUMN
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
_PASSES = 5
_FEWEST_STEPS, _MOST_STEPS = 50, 1500
_WARM_UP_STEPS = 10
_LEARN_RATE = 3e-4
_TABLE_RATE = 20
"""The embedding's learn rate, as a multiple. Higher, it harms languages that share pieces."""
_DROPOUT = 0.1
_LESSON_WORDS = 120
_LONGEST_RATED = 2000
_SHARE_AS_TRANSCRIPTS = 0.3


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


def _polarity_example(vocab: Vocab, lesson: Lesson) -> Example:
    (whole_text,) = lesson
    return cats_example(vocab, whole_text)


@dataclass(frozen=True)
class _Recipe:
    make_lessons: Callable[[Language, Sequence[Text]], Iterator[Lesson]]
    make_example: Callable[[Vocab, Lesson], Example]
    balance: float = 0.0
    """From 0, to draw texts as they come, to 1, to draw each label equally often."""


_RECIPES = {
    SEGMENTER: _Recipe(_segment_lessons, segments_example),
    POLARITY: _Recipe(_polarity_lessons, _polarity_example, balance=0.5),
}


def fit(nlp: Language, component: str, texts: Sequence[Text]) -> None:
    """Change the component's weights in place. The same texts give the same weights."""
    fix_random_seed(0)
    recipe, random = _RECIPES[component], Random(0)
    pipe: Any = nlp.get_pipe(component)
    lessons = list(recipe.make_lessons(nlp, texts))
    steps = min(max(_PASSES * len(lessons) // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    general = list(recipe.make_lessons(nlp, rehearsal_texts(steps * _BATCH, random)))
    streams = _draw(lessons, recipe.balance, random), _draw(general, 0, random)
    shipped = pipe.model.copy() if component == SEGMENTER else None
    has_marked_cuts = any(text.segments for text in texts)
    optimizer = SparseAdam(_LEARN_RATE, table_rate=_TABLE_RATE, L2=0.0)
    set_dropout_rate(pipe.model, _DROPOUT)
    for step in trange(steps, desc=component, leave=False, disable=None):
        optimizer.learn_rate = (
            _LEARN_RATE * min((step + 1) / _WARM_UP_STEPS, 1) * (1 - step / steps)
        )
        # The user's lessons come first, then as many general ones.
        batch = [_vary(lesson, random) for stream in streams for lesson in islice(stream, _BATCH)]
        examples = [recipe.make_example(nlp.vocab, lesson) for lesson in batch]
        docs = [example.predicted for example in examples]
        output, backprop = pipe.model.begin_update(docs)
        _, gradient = pipe.get_loss(examples, output)
        if shipped is not None:
            # Where nobody has marked the cuts, their probabilities are held to the shipped ones.
            # The model's own cuts would be poor targets: they would make its doubts certainties.
            unmarked = slice(output.doc_rows[_BATCH] if has_marked_cuts else 0, None)
            drift = _cut_probs(output) - _cut_probs(shipped.predict(docs))
            gradient[unmarked, CUT_COLUMN] = drift[unmarked] / sum(map(len, batch))
        backprop(gradient)
        pipe.finish_update(optimizer)


def _cut_probs(output: Rows) -> Any:
    return NumpyOps().sigmoid(output.data[:, CUT_COLUMN])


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
    """Sometimes without punctuation, so that transcripts are learnt too."""
    if random.random() >= _SHARE_AS_TRANSCRIPTS:
        return lesson
    spoken = (
        Clause([w for w in words if not is_punctuation(w)], shares) for words, shares in lesson
    )
    return [clause for clause in spoken if clause.words] or lesson
