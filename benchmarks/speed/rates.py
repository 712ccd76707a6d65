"""Words a second inside one Python process, from strings to results."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median

import spacy
from spacy.language import Language
from spacy.pipeline.textcat import single_label_cnn_config
from thinc.api import Config

from spacy_opinionseg.labels import LABELS

from .. import scorers
from ..scorers import DISTILBERT, NLPTOWN, PRODUCT, Scorer
from .bench import (
    SOURCES,
    Bench,
    Rows,
    Runner,
    count_words,
    fresh,
    one_core,
    piping,
    seconds,
    sentences,
    transcript,
)

SYSTEM, RATE = "System", "Words a second"
_TEXTCAT = "spaCy's CNN textcat"
_COMPONENTS = ("opinion_segmenter", "multilingual_polarity")


def words_a_second(run: Runner, rounds: Sequence[Sequence[str]]) -> float:
    """The median over all rounds but the first, which warms up."""
    run(rounds[0])
    return median(count_words(texts) / seconds(run, texts) for texts in rounds[1:])


def side_by_side(bench: Bench) -> Rows:
    rates = {}
    with one_core():
        for name, how, words, run in _contenders(bench):
            rates[name, how] = words_a_second(run, bench.rounds("Reviews", words))
    textcat = rates[_TEXTCAT, "`nlp.pipe`"]
    return [
        {SYSTEM: name, "How": how, RATE: rate, "Against the CNN": rate / textcat}
        for (name, how), rate in rates.items()
    ]


def _contenders(bench: Bench) -> Iterator[tuple[str, str, int, Runner]]:
    """Each one's name, how it is run, and a number of words that takes it about a second."""
    yield "spaCy's tokenizer alone", "`nlp.pipe`", 100_000, piping(spacy.blank("xx"))
    yield PRODUCT, "`nlp.pipe`", 100_000, piping(fresh())
    one_by_one = _calling(fresh())
    yield PRODUCT, "`nlp(sentence)`", 15_000, lambda texts: one_by_one(sentences(texts))
    yield _TEXTCAT, "`nlp.pipe`", 20_000, piping(_textcat())
    textcat = _calling(_textcat())
    yield _TEXTCAT, "`nlp(sentence)`", 6_000, lambda texts: textcat(sentences(texts))
    yield "VADER", "by sentence", 100_000, _by_sentence(scorers.vader())
    yield "spacytextblob", "`nlp.pipe`", 30_000, _textblob()
    for name, how, words, scorer in _transformers(bench) if bench.transformers else ():
        yield name, how, words, _by_sentence(scorer)


def _transformers(bench: Bench) -> Iterator[tuple[str, str, int, Scorer]]:
    yield "DistilBERT", "PyTorch, float32", 500, scorers.on_pytorch(DISTILBERT, "float32")
    yield "DistilBERT", "PyTorch, bfloat16", 1_500, scorers.on_pytorch(DISTILBERT, "bfloat16")
    yield "DistilBERT", "ONNX Runtime, int8", 1_500, scorers.on_onnx(DISTILBERT, bench.cache)
    yield "nlptown", "PyTorch, bfloat16", 700, scorers.on_pytorch(NLPTOWN, "bfloat16")


def _by_sentence(scorer: Scorer) -> Runner:
    return lambda texts: scorer(sentences(texts))


def _calling(nlp: Language) -> Runner:
    return lambda texts: sum(1 for _ in map(nlp, texts))


def _textcat() -> Language:
    """Untrained, which makes no difference to its speed."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("textcat", config=Config().from_str(single_label_cnn_config))
    nlp.config["initialize"]["components"]["textcat"] = {"labels": list(LABELS)}
    nlp.initialize()
    return nlp


def _textblob() -> Runner:
    import spacytextblob.spacytextblob  # noqa: F401 - registers the factory

    nlp = spacy.blank("en")
    nlp.add_pipe("spacytextblob")
    return lambda texts: [doc._.blob.polarity for doc in nlp.pipe(texts)]


def ways_in(bench: Bench) -> Rows:
    samples = {kind: bench.rounds(kind, 20_000) for kind in SOURCES}
    samples["Transcript"] = [[transcript(texts)] for texts in bench.rounds("Reviews", 100_000, 2)]
    ways: dict[str, Callable[[], Runner]] = {
        "`nlp.pipe`": lambda: piping(fresh()),
        "`nlp(text)`": lambda: _calling(fresh()),
        "`opinion_segmenter` alone": lambda: piping(fresh(), disable=_COMPONENTS[1:]),
        "`multilingual_polarity` alone": lambda: piping(fresh(), disable=_COMPONENTS[:1]),
        'Both in `spacy.blank("en")`': lambda: piping(fresh(_added_to_english)),
    }
    with one_core():
        rows: Rows = [
            {"Way in": way} | {k: words_a_second(start(), rounds) for k, rounds in samples.items()}
            for way, start in ways.items()
        ]
    # Every call starts its processes afresh, which only a long job can repay.
    reviews = bench.reviews(300_000)
    rate = count_words(reviews) / seconds(piping(fresh(), n_process=2), reviews)
    return [*rows, {"Way in": "`nlp.pipe(n_process=2)`, two cores", "Reviews": rate}]


def _added_to_english() -> Language:
    nlp = spacy.blank("en")
    for name in _COMPONENTS:
        nlp.add_pipe(name)
    return nlp
