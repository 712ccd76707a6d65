"""Corpus readers for `spacy train`. The training ones are endless, so set `max_epochs = -1`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, islice
from pathlib import Path
from random import Random

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..errors import InputError
from ..labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from .augment import Augmenter
from .clauses import Clause, Passage, cats_example, read_passages, segments_example
from .texts import as_transcript, corpus_files, read_texts

Reader = Callable[[Language], Iterator[Example]]

# Texts of every length must be familiar, from a few words to a window of a long review.
_PASSAGE_LENGTHS = (6, 20, 50, 80, 120, 120)
_LONGEST_SINGLE_SEGMENT = 24
_LONGEST_JOINED = 16
_SURE = 0.75


@cache  # `spacy train` builds the reader twice
def _read(folder: Path, pattern: str) -> list[Passage]:
    if passages := list(read_passages(folder, pattern)):
        return passages
    raise InputError(f"No corpus matches {folder / pattern}.spacy: run the step that writes it.")


class _Segments:
    """Draws stretches of real text, and joins of short clauses from anywhere."""

    def __init__(self, folder: Path, mix: dict[str, float], augmenter: Augmenter) -> None:
        self.augmenter, self.random = augmenter, augmenter.random
        self.sources = [_read(folder, pattern) for pattern in mix]
        self.totals = list(accumulate(mix.values()))
        # Filled as passages are drawn, so that each source feeds joins in step with its weight.
        self.short: dict[tuple[str, str], list[Clause]] = defaultdict(list)

    def _is_usable(self, passage: Passage) -> bool:
        words, shares = passage.clauses[0]
        return passage.is_segmented or (
            max(shares) > 0.5
            and len(words) <= _LONGEST_SINGLE_SEGMENT
            and not self.augmenter.may_hold_cut(words, passage.language)
        )

    def passage(self) -> tuple[list[Clause], str]:
        (source,) = self.random.choices(self.sources, cum_weights=self.totals)
        passage = self.random.choice(source)
        if not self._is_usable(passage):
            return self.passage()
        language, clauses, _ = passage
        self._remember(self.random.choice(clauses), language)
        room = self.random.choice(_PASSAGE_LENGTHS)
        start = self.random.randrange(len(clauses))
        end = start + 1
        room -= len(clauses[start].words)
        while room > 0 and end - start < len(clauses):
            if end < len(clauses):
                room, end = room - len(clauses[end].words), end + 1
            else:
                room, start = room - len(clauses[start - 1].words), start - 1
        return clauses[start:end], language

    def _remember(self, clause: Clause, language: str) -> None:
        if max(clause.shares) >= _SURE and len(clause.words) <= _LONGEST_JOINED:
            bare, pool = self.augmenter.bare(clause, language), self.short[language, clause.label]
            if bare.words:
                pool.append(bare)
            if len(pool) > 4000:
                del pool[:2000]

    def _short_clause(self, language: str) -> Clause | None:
        (label,) = self.random.choices(LABELS, (2, 2, 1))
        pool = self.short[language, label]
        return self.random.choice(pool) if pool else None

    def joined(self, language: str, negations: float) -> list[Clause]:
        parts = []
        for _ in range(self.random.choice((1, 2, 2, 2, 3, 4))):
            spoken = "en" if self.random.random() < 0.06 else language
            if clause := self._short_clause(spoken):
                is_negated = self.random.random() < negations
                parts.append(
                    (self.augmenter.negated(clause, spoken) if is_negated else clause, spoken)
                )
        return self.augmenter.join(parts) if parts else []

    def social(self, language: str) -> list[Clause]:
        clause = self._short_clause(language)
        if clause is None:
            return []
        if self.random.random() < 0.3:
            tags = (self._short_clause(language) for _ in range(8))
            if tag := next((tag for tag in tags if tag and len(tag.words) <= 3), None):
                return [self.augmenter.with_hashtag(clause, tag)]
        return [self.augmenter.with_symbol(clause)]


@registry.readers("spacy_opinionseg.SegmentStream.v1")
def make_segment_stream(
    path: Path,
    assets: Path,
    mix: dict[str, float],
    joins: float,
    social: float,
    transcripts: float,
    negations: float = 0.0,
) -> Reader:
    """Segmented text for the segmenter.

    mix: Patterns for files under `path`, each with its weight among the passages drawn.
    joins, social: How often a passage is followed by a join, and by a clause with emoji or a tag.
    transcripts: The share of examples that lose their punctuation.
    negations: The share of joined clauses that are turned round, where they are plain enough.
    """

    def read(nlp: Language) -> Iterator[Example]:
        random = Random(0)
        augmenter = Augmenter(Path(assets), random)
        segments = _Segments(Path(path), mix, augmenter)
        while True:
            passage, language = segments.passage()
            drawn = [passage]
            if random.random() < joins:
                drawn.append(segments.joined(language, negations))
            if random.random() < social:
                before = passage[-1:] if random.random() < 0.3 else []
                after = segments.social(language) if random.random() < 0.2 else []
                drawn.append([*before, *segments.social(language), *after])
            for clauses in filter(None, drawn):
                if distorted := augmenter.distort(clauses, language, transcripts):
                    yield segments_example(nlp.vocab, distorted)

    return read


@registry.readers("spacy_opinionseg.PolarityStream.v1")
def make_polarity_stream(
    path: Path, assets: Path, mix: dict[str, float], social: float, transcripts: float
) -> Reader:
    """Whole texts and single segments for the categorizer, with as much praise as complaint.

    The arguments are those of `SegmentStream`.
    """

    def read(nlp: Language) -> Iterator[Example]:
        random = Random(0)
        augmenter = Augmenter(Path(assets), random)
        pools, weights = [], []
        for pattern, weight in mix.items():
            by_label = defaultdict(list)
            for language, clauses, _ in _read(Path(path), pattern):
                for clause in map(_balanced_is_neutral, clauses):
                    by_label[clause.label].append((clause, language))
            for label, pool in by_label.items():
                pools.append(pool)
                weights.append(weight * (0.5 if label == NEUTRAL else 1))
        totals = list(accumulate(weights))
        while True:
            clause, language = random.choice(random.choices(pools, cum_weights=totals)[0])
            if len(clause.words) <= _LONGEST_JOINED and random.random() < social:
                clause = augmenter.with_symbol(clause)
            for distorted in augmenter.distort([clause], language, transcripts):
                yield cats_example(nlp.vocab, distorted)

    return read


def _balanced_is_neutral(clause: Clause) -> Clause:
    shares = dict(zip(LABELS, clause.shares, strict=True))
    is_balanced = shares[POSITIVE] == shares[NEGATIVE] == 0.5
    return Clause(clause.words, (0.25, 0.25, 0.5)) if is_balanced else clause


@registry.readers("spacy_opinionseg.DevCorpus.v1")
def make_dev_corpus(path: Path, pattern: str, most_per_file: int) -> Reader:
    """The first texts of each file that matches, as written and as transcripts."""

    @cache
    def read_once(nlp: Language) -> list[Example]:
        files = corpus_files(Path(path), [pattern])
        texts = [text for file in files for text in islice(read_texts(file), most_per_file)]
        return [text.to_example(nlp) for text in (*texts, *map(as_transcript, texts))]

    return lambda nlp: (Example(eg.predicted.copy(), eg.reference) for eg in read_once(nlp))
