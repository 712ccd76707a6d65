"""The `opinion_segmenter` component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model

from ..errors import InputError
from ..labels import LABELS, NO_OPINION
from ..models import decoding, losses
from ..models.labellers import Spans
from ..models.rows import Rows
from ..models.segmenter import CUT_COLUMN, LABEL_COLUMNS
from .attributes import set_opinions
from .gold import UNKNOWN, align_gold
from .positions import Positions
from .scorer import score_opinions
from .weights import Weighted

DEFAULT_CONFIG = """
[component]
spans_key = "opinions"
merge = false
n_segments = null
pretrained = true
cut_weight = 1.0
label_weight = 1.0
scorer = {"@scorers": "spacy_opinionseg.opinion_scorer.v1"}

[component.model]
@architectures = "spacy_opinionseg.OpinionBiLSTM.v1"
width = 126
embed = {"@architectures": "spacy_opinionseg.SubwordEmbed.v1", "width": 94}
"""


@Language.factory(
    "opinion_segmenter",
    assigns=["doc.spans"],
    default_config=Config().from_str(DEFAULT_CONFIG)["component"],
    default_score_weights={"opinions_cut_f": 0.5, "opinions_label_f": 0.5},
)
def make_opinion_segmenter(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    merge: bool,
    n_segments: int | None,
    pretrained: bool,
    cut_weight: float,
    label_weight: float,
    scorer: Callable | None,
) -> "OpinionSegmenter":
    return OpinionSegmenter(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        merge=merge,
        n_segments=n_segments,
        pretrained=pretrained,
        cut_weight=cut_weight,
        label_weight=label_weight,
        scorer=scorer,
    )


class Segments(NamedTuple):
    """One doc's segments: first tokens, ends, and a row of probabilities each."""

    starts: NDArray
    ends: NDArray
    probs: NDArray


class OpinionSegmenter(Weighted, TrainablePipe):
    """Cuts a doc into spans that each hold one opinion or none, and labels them."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model[list[Doc], Rows],
        name: str = "opinion_segmenter",
        *,
        spans_key: str = "opinions",
        merge: bool = False,
        n_segments: int | None = None,
        pretrained: bool = True,
        cut_weight: float = 1.0,
        label_weight: float = 1.0,
        scorer: Callable | None = score_opinions,
    ) -> None:
        if not spans_key:
            raise InputError("spans_key is empty: give a name for the spans, such as 'opinions'.")
        if n_segments is not None and not (isinstance(n_segments, int) and n_segments > 0):
            raise InputError(
                f"n_segments is {n_segments!r}: give 1 or more, or None to let the model decide."
            )
        super().__init__(vocab, model, name)
        self.spans_key = spans_key
        self.merge = merge
        self.n_segments = n_segments
        self.cut_weight = cut_weight
        self.label_weight = label_weight
        self.scorer = scorer
        self._start_weights("opinion_segmenter", pretrained)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    def predict(self, docs: Iterable[Doc]) -> list[Segments]:
        docs = list(docs)
        if not docs:
            return []
        positions = Positions(docs)
        starts, ends, probs = self._segment(positions)
        first_tokens, last_tokens = positions.tokens[starts], positions.tokens[ends - 1] + 1
        doc_segments = pairwise(starts.searchsorted(positions.doc_positions).tolist())
        return [
            Segments(first_tokens[a:b] - offset, last_tokens[a:b] - offset, probs[a:b].copy())
            for (a, b), offset in zip(doc_segments, positions.doc_tokens, strict=False)
        ]

    def _segment(self, positions: Positions) -> Segments:
        """The segments of a whole batch, counted in positions."""
        if not len(positions):
            nothing = numpy.zeros(0, dtype=int)
            return Segments(nothing, nothing, numpy.zeros((0, len(LABELS)), dtype="float32"))
        output = self.model.predict(positions.docs)
        scores = self.model.ops.to_numpy(output.data)
        first_rows, last_rows = _rows_of(positions, output)
        has_words = first_rows < last_rows
        cut_scores = numpy.full(len(positions), -numpy.inf)
        cut_scores[has_words] = scores[first_rows[has_words], CUT_COLUMN]
        is_fixed = positions.opens_doc | positions.after_blank_lines()
        cut_scores[is_fixed] = numpy.inf
        if self.n_segments is None:
            is_cut = is_fixed | decoding.likely_cuts(cut_scores, positions.opens_doc)
        else:
            best = decoding.best_cuts(cut_scores, positions.opens_doc, self.n_segments - 1)
            is_cut = positions.opens_doc | best
        (starts,) = is_cut.nonzero()
        ends = numpy.append(starts[1:], len(positions))
        spans = Spans(first_rows[starts], last_rows[ends - 1], output.doc_rows)
        labeller = self.model.attrs["labeller"]
        probs = labeller.probs(scores[:, LABEL_COLUMNS], spans).astype("float32")
        probs[spans.starts == spans.ends] = NO_OPINION
        probs[positions.without_content(starts, ends)] = NO_OPINION
        segments = Segments(starts, ends, probs)
        return _merge(segments, is_fixed[starts]) if self.merge else segments

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Segments]) -> None:
        for doc, segments in zip(docs, predictions, strict=True):
            set_opinions(doc, self.spans_key, *segments)

    def get_loss(self, examples: Iterable[Example], output: Rows) -> tuple[float, Any]:  # type: ignore[override]
        examples = list(examples)
        positions = Positions([example.predicted for example in examples])
        golds = [align_gold(example, self.spans_key) for example in examples]
        scores = self.model.ops.to_numpy(output.data)
        first_rows, last_rows = _rows_of(positions, output)
        gradient = numpy.zeros_like(scores)

        cuts = numpy.concatenate([gold.cuts for gold in golds])
        (known,) = ((cuts != UNKNOWN) & ~positions.opens_doc & (first_rows < last_rows)).nonzero()
        is_cut, rows = cuts[known] == 1, first_rows[known]
        opens_stretch = numpy.diff(positions.opens_doc.cumsum()[known], prepend=0) > 0
        if self.n_segments is None:
            # Shifted at random, or a position that always shared a stretch with a true cut would
            # only ever learn to score below it, and might be cut as well.
            opens_stretch[numpy.random.randint(losses.STRETCH) :: losses.STRETCH] = True
        cut_loss, gradient[rows, CUT_COLUMN] = losses.boundary_softmax_loss(
            scores[rows, CUT_COLUMN],
            is_cut,
            losses.divide_into_stretches(is_cut, opens_stretch),
            allow_no_cut=self.n_segments is None,
        )

        shifted = zip(golds, positions.doc_positions, strict=False)
        starts, ends = numpy.concatenate([gold.bounds + offset for gold, offset in shifted]).T
        targets = numpy.concatenate([gold.targets for gold in golds])
        labelled = targets.any(axis=1) & (starts < ends)
        spans = Spans(first_rows[starts[labelled]], last_rows[ends[labelled] - 1], output.doc_rows)
        label_loss, gradient[:, LABEL_COLUMNS] = self.model.attrs["labeller"].loss(
            scores[:, LABEL_COLUMNS], spans, targets[labelled]
        )

        gradient[:, CUT_COLUMN] *= self.cut_weight
        gradient[:, LABEL_COLUMNS] *= self.label_weight
        loss = self.cut_weight * cut_loss + self.label_weight * label_loss
        count = max(len(targets), 1)
        return loss / count, self.model.ops.asarray(gradient / count)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Check the labels, and start afresh unless the component has the shipped weights."""
        validate_get_examples(get_examples, "OpinionSegmenter.initialize")
        for example in get_examples():
            align_gold(example, self.spans_key)
        if not self._is_pretrained:
            self.model.initialize(X=[example.predicted for example in islice(get_examples(), 10)])

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, **kwargs, spans_key=self.spans_key) if self.scorer else {}


def _rows_of(positions: Positions, output: Rows) -> tuple[NDArray, NDArray]:
    return output.token_rows[positions.tokens], output.token_rows[positions.tokens + 1]


def _merge(segments: Segments, is_fixed: NDArray) -> Segments:
    """Join neighbours with one label, weighting their probabilities by length."""
    starts, ends, probs = segments
    (kept,) = (is_fixed | (numpy.diff(probs.argmax(axis=1), prepend=-1) != 0)).nonzero()
    totals = numpy.add.reduceat(probs * (ends - starts)[:, None], kept)
    merged_probs = (totals / totals.sum(axis=1, keepdims=True)).astype("float32")
    return Segments(starts[kept], numpy.maximum.reduceat(ends, kept), merged_probs)
