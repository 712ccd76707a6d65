from itertools import pairwise

import pytest
import spacy
from spacy.training import Example

LABELS = ["POSITIVE", "NEGATIVE", "NEUTRAL"]


@pytest.fixture(scope="session")
def texts():
    return [
        "The food was delicious, but the service was terrible.",
        "",
        "the keyboard feels fantastic the fan is really annoying",
        " \n",
        "Très bon hôtel.\r\n\r\nΤο φαγητό ήταν απαίσιο 👎",
        "?!",
        "房间很干净，但是服务很差。",
    ]


@pytest.fixture(scope="session")
def assert_same():
    """Compare all that the components say of two lists of docs. Scores need agree only to 1e-3."""

    def summarise(docs):
        found = []
        for doc in docs:
            group = doc.spans["opinions"]
            scores = [doc.cats[label] for label in LABELS] + list(group.attrs["scores"])
            for span in group:
                scores += [*span._.opinion_probs.values(), span._.opinion_polarity]
            found.append(
                ([(span.start_char, span.end_char, span.label_) for span in group], scores)
            )
        return found

    def check(docs, expected):
        for (spans, scores), wanted in zip(summarise(docs), summarise(expected), strict=True):
            assert spans == wanted[0]
            assert scores == pytest.approx(wanted[1], abs=1e-3)

    return check


@pytest.fixture(scope="session")
def assert_tiled():
    def check(doc, key="opinions"):
        spans = list(doc.spans[key])
        assert all(len(span) and span.label_ in LABELS for span in spans)
        assert all(left.end <= right.start for left, right in pairwise(spans))
        covered = [token.i for span in spans for token in span if not token.is_space]
        assert covered == [token.i for token in doc if not token.is_space]

    return check


@pytest.fixture(scope="session")
def make_example():
    """An example from "+the soup is good|-but the bed is awful", with "?" for an unknown label."""
    signs = {"+": "POSITIVE", "-": "NEGATIVE", "0": "NEUTRAL", "?": ""}

    def make(nlp, marked, cats=None):
        text, spans = "", []
        for part in marked.split("|"):
            label, words = signs.get(part[0]), part[1:]
            text += " " if text else ""
            if label is not None:
                spans.append((len(text), len(text) + len(words), label))
            text += words
        annotations = {"spans": {"opinions": spans}, "cats": cats or {}}
        return Example.from_dict(nlp.make_doc(text), annotations)

    return make


@pytest.fixture
def tiny(train_extra, tiny_pieces, seeded):
    """Make an untrained pipeline with both components, small enough to train in a moment."""

    def make(lang="en", embed=None, nlp=None, **settings):
        embed = embed or {
            "@architectures": "spacy_opinionseg.SubwordEmbed.v1",
            "width": 8,
            "pieces": str(tiny_pieces),
        }
        nlp = nlp or spacy.blank(lang)
        segmenter = {"model": {"width": 12, "embed": embed}, **settings}
        nlp.add_pipe("opinion_segmenter", config=segmenter)
        nlp.add_pipe("multilingual_polarity", config={"model": {"filters": 12, "embed": embed}})
        return nlp

    return make
