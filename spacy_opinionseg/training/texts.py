"""Annotated text as plain data, and its form in `.spacy` files."""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from ..labels import LABELS
from ..models.words import UNSPACED, WORD

SEGMENTS = "opinions"
PHRASES = "phrases"
SIGNS = dict(zip("+-0", LABELS, strict=True))

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SENTENCE_GAP = re.compile(
    r"(?<=[.!?…])\s+(?=\S)|(?<=[。！？])(?=\w)|(?<=[a-z][.!?])(?=[A-Z][a-z ])"
)


class Mark(NamedTuple):
    """A labelled stretch of characters."""

    start: int
    end: int
    label: str


@dataclass
class Text:
    text: str
    language: str = "xx"
    cats: dict[str, float] = field(default_factory=dict)
    """The share of each label in the whole text. Empty if unknown."""
    segments: list[Mark] = field(default_factory=list)
    """Whole segments, which cover the text."""
    phrases: list[Mark] = field(default_factory=list)
    """Expressions of opinion inside segments whose ends are unknown."""

    @property
    def sole_label(self) -> str | None:
        return next((label for label, share in self.cats.items() if share == 1), None)

    @property
    def main_label(self) -> str | None:
        return max(self.cats, key=self.cats.__getitem__, default=None)

    @property
    def clear_label(self) -> str | None:
        """The label of one or two stars, or of four or five, but not of three."""
        return next((label for label, share in self.cats.items() if share > 0.75), None)

    def to_doc(self, nlp: Language) -> Doc:
        doc = nlp.make_doc(self.text)
        doc.cats = self.cats
        for key, marks in ((SEGMENTS, self.segments), (PHRASES, self.phrases)):
            if marks:
                spans = (
                    doc.char_span(a, a + len(self.text[a:b].rstrip()), c, alignment_mode="expand")
                    for a, b, c in marks
                )
                doc.spans[key] = [span for span in spans if span]
        return doc

    def to_example(self, nlp: Language) -> Example:
        return Example(nlp.make_doc(self.text), self.to_doc(nlp))

    @classmethod
    def from_doc(cls, doc: Doc, language: str = "xx") -> "Text":
        segments, phrases = (
            [Mark(span.start_char, span.end_char, span.label_) for span in doc.spans.get(key, ())]
            for key in (SEGMENTS, PHRASES)
        )
        return cls(doc.text, language, doc.cats, segments, phrases)

    @classmethod
    def from_parts(cls, parts: Iterable[tuple[str, str]], language: str = "xx") -> "Text":
        """Join labelled pieces of text, each of which becomes a segment."""
        text, segments = "", []
        for part, label in parts:
            if text and not (UNSPACED.match(text[-1]) or UNSPACED.match(part)):
                text += " "
            segments.append(Mark(len(text), len(text) + len(part), label))
            text += part
        return cls(text, language, segments=segments)


def as_transcript(text: Text) -> Text:
    """The text as a speech recogniser writes it: in lower case, with no punctuation."""
    spoken, old_starts, starts, ends = "", [], [], []
    for word in WORD.finditer(text.text):
        if any(map(str.isalnum, word[0])) and word[0][0] not in ":;=<":
            if spoken and not (UNSPACED.match(word[0]) or spoken[-1] in "'’"):
                spoken += " "
            old_starts.append(word.start())
            starts.append(len(spoken))
            spoken += word[0].lower()
            ends.append(len(spoken))

    def move(marks: list[Mark]) -> list[Mark]:
        found = ((bisect_left(old_starts, a), bisect_left(old_starts, b), c) for a, b, c in marks)
        return [Mark(starts[a], ends[b - 1], label) for a, b, label in found if a < b]

    return Text(spoken, text.language, text.cats, move(text.segments), move(text.phrases))


def fingerprint(text: str) -> str:
    """The same short digest for texts that differ only in case, spacing and punctuation."""
    letters = _NOT_A_LETTER.sub("", unicodedata.normalize("NFC", text).lower()) or text
    return hashlib.blake2b(letters.encode(), digest_size=6).hexdigest()


def sentence_bounds(text: str) -> list[tuple[int, int]]:
    """Character offsets of sentences, going by punctuation alone."""
    edges = [0, *(at for gap in _SENTENCE_GAP.finditer(text) for at in gap.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(attrs=["ORTH"], docs=docs).to_disk(path)


def corpus_files(folder: Path, patterns: Sequence[str] = ("**/*",)) -> list[Path]:
    """Converted files, which are named `<kind>/<set>.<language>.spacy`."""
    return sorted({path for pattern in patterns for path in folder.glob(f"{pattern}.spacy")})


def language_of(path: Path) -> str:
    return path.suffixes[-2][1:]


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    return DocBin().from_disk(path).get_docs(vocab)


def read_texts(path: Path) -> Iterator[Text]:
    return (Text.from_doc(doc, language_of(path)) for doc in read_docs(path, Vocab()))


def sample_texts(folder: Path, shares: Mapping[str, float]) -> Iterator[Text]:
    """A share of each file that matches a pattern. A share above one repeats the file."""
    for pattern, share in shares.items():
        for path in corpus_files(folder, [pattern]):
            texts = list(read_texts(path))
            yield from islice(cycle(texts), round(share * len(texts)))
