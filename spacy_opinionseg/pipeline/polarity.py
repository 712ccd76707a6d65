"""The `multilingual_polarity` component."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy
from spacy.language import Language
from spacy.pipeline import TextCategorizer
from spacy.pipeline.textcat import textcat_score
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model
from thinc.types import Floats2d

from ..errors import InputError
from ..labels import LABELS, NO_OPINION
from ..models import cnn  # noqa: F401 - registers the default architecture
from ..models.words import has_content
from .weights import Weighted

DEFAULT_CONFIG = """
[component]
prefix = ""
pretrained = true
scorer = {"@scorers": "spacy.textcat_scorer.v2"}

[component.model]
@architectures = "spacy_opinionseg.PolarityCNN.v1"
filters = 96
window_size = 2
hidden_width = 64
embed = {"@architectures": "spacy_opinionseg.SubwordEmbed.v1", "width": 40}
"""


@Language.factory(
    "multilingual_polarity",
    assigns=["doc.cats"],
    default_config=Config().from_str(DEFAULT_CONFIG)["component"],
    default_score_weights={"cats_macro_f": 1.0},
)
def make_multilingual_polarity(
    nlp: Language, name: str, model: Model, prefix: str, pretrained: bool, scorer: Callable | None
) -> "MultilingualPolarity":
    return MultilingualPolarity(
        nlp.vocab, model, name, prefix=prefix, pretrained=pretrained, scorer=scorer
    )


class MultilingualPolarity(Weighted, TextCategorizer):
    """A text categorizer with three fixed labels, which also learns from shares of them."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model[list[Doc], Floats2d],
        name: str = "multilingual_polarity",
        *,
        prefix: str = "",
        pretrained: bool = True,
        scorer: Callable | None = textcat_score,
    ) -> None:
        super().__init__(vocab, model, name, threshold=0.0, scorer=scorer)
        self.prefix = prefix
        self._start_weights("multilingual_polarity", pretrained)

    @property
    def labels(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.prefix + label for label in LABELS)

    def predict(self, docs: Iterable[Doc]) -> Any:
        docs = list(docs)
        if not any(map(len, docs)):
            return numpy.full((len(docs), len(LABELS)), NO_OPINION, dtype="float32")
        probs = self.model.ops.to_numpy(self.model.predict(docs))
        for number, doc in enumerate(docs):
            if not _has_content(doc):
                probs[number] = NO_OPINION
        return probs

    def set_annotations(self, docs: Iterable[Doc], scores: Any) -> None:
        labels = self.labels
        for doc, probs in zip(docs, scores.tolist(), strict=True):
            doc.cats.update(zip(labels, probs, strict=True))

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Any]:
        """Cross-entropy. A doc with none of the three categories is unannotated."""
        shares: Any = self._examples_to_truth(examples)[0]
        gradient = (scores * shares.sum(axis=1, keepdims=True) - shares) / len(shares)
        loss = -(shares * self.model.ops.xp.log(scores + 1e-30)).sum() / len(shares)
        return float(loss), gradient

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        labels = self.labels
        annotated = [eg for eg in examples if any(map(eg.reference.cats.get, labels))]
        return super().score(annotated, **kwargs)

    def initialize(  # type: ignore[override]
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Check the categories, and start afresh unless the component has the shipped weights."""
        validate_get_examples(get_examples, "MultilingualPolarity.initialize")
        self._validate_categories(get_examples())
        if not self._is_pretrained:
            self.model.initialize(X=[example.predicted for example in islice(get_examples(), 10)])

    @property
    def label_data(self) -> None:  # type: ignore[override]
        """Nothing for `spacy init labels` to collect, as the labels are fixed."""

    def _validate_categories(self, examples: Iterable[Example]) -> None:
        labels = self.labels
        for example in examples:
            shares = [example.reference.cats.get(label, 0) for label in labels]
            if not (min(shares) >= 0 and sum(shares) <= 1.001):  # false for NaN too
                raise InputError(
                    f"A doc has the categories {example.reference.cats}. The values of "
                    f"{', '.join(labels)} must be shares from 0 to 1 that sum to at most 1."
                )


def _has_content(doc: Doc) -> bool:
    return any(token.is_alpha for token in doc) or has_content(doc.text)
