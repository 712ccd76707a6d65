"""Every hand-written backward pass, against central differences."""

import numpy
import pytest
import spacy
from spacy.training import Example
from thinc.api import Linear, Model, chain, expand_window, with_array
from thinc.types import Ragged

from spacy_opinionseg.models import losses
from spacy_opinionseg.models.cnn import build_polarity_cnn
from spacy_opinionseg.models.embed import build_subword_embed, build_tok2vec_embed
from spacy_opinionseg.models.labellers import PairLabeller, Spans
from spacy_opinionseg.models.lstm import BiLSTM
from spacy_opinionseg.models.medrouk import build_sigmoid_cnn
from spacy_opinionseg.models.rows import Rows
from spacy_opinionseg.models.segmenter import boundary_scorer, build_opinion_bilstm
from spacy_opinionseg.models.sheikh import build_pair_bilstm
from spacy_opinionseg.models.windows import with_windows
from spacy_opinionseg.models.word_embed import build_word_embed

STEP = 1e-3


def assert_is_gradient(gradient, measure, array):
    """Nudge the entries of `array` that matter most, and a spread of the others."""
    assert abs(gradient).max() > 0.01, "a gradient this small would pass whatever it was"
    largest = abs(gradient).ravel().argsort()[-6:]
    for index in {*largest, *numpy.linspace(0, array.size - 1, 8, dtype=int)}:
        original = array.flat[index]
        array.flat[index] = original + STEP
        above = measure()
        array.flat[index] = original - STEP
        below = measure()
        array.flat[index] = original
        slope = (above - below) / (2 * STEP)
        assert gradient.flat[index] == pytest.approx(slope, rel=0.02, abs=0.003)


def values(output):
    return output.data if isinstance(output, Rows | Ragged) else output


def check_layer(model, X, random, *, fixed=()):
    """Check the gradients of a random linear function of the output."""
    parameters = [
        (node, name)
        for node in model.walk()
        for name in node.param_names
        if node.has_param(name) and name not in fixed
    ]
    for node, name in parameters:  # some start at zero, which hides whatever is beneath them
        shape = node.get_param(name).shape
        node.set_param(name, random.normal(0, 0.5, shape).astype("float32"))
    Y, backprop = model.begin_update(X)
    weights = random.normal(size=values(Y).shape).astype("float32")
    dX = backprop(Ragged(weights.copy(), Y.lengths) if isinstance(Y, Ragged) else weights.copy())

    def measure():
        return (values(model.begin_update(X)[0]) * weights.astype("float64")).sum()

    if not isinstance(X, list):
        assert_is_gradient(values(dX), measure, values(X))
    for node, name in parameters:
        assert_is_gradient(node.get_grad(name), measure, node.get_param(name))


@pytest.fixture
def docs(nlp):
    texts = ["the soup is good, the soup is odd", "", "awful  bed\nbut lovely", " "]
    return [nlp.make_doc(text) for text in texts]


@pytest.mark.parametrize("allow_no_cut", [False, True])
def test_boundary_softmax_loss(seeded, allow_no_cut):
    scores, is_cut = seeded.normal(size=9), numpy.isin(numpy.arange(9), [1, 8])

    def loss():
        starts = numpy.array([0, 4, 6])
        return losses.boundary_softmax_loss(scores, is_cut, starts, allow_no_cut=allow_no_cut)

    assert_is_gradient(loss()[1], lambda: loss()[0], scores)


def test_label_loss(seeded):
    scores, targets = seeded.normal(size=(8, 3)), seeded.dirichlet([1, 1, 1], size=3)

    def loss():
        return losses.label_loss(scores, numpy.array([0, 1, 5]), numpy.array([1, 4, 8]), targets)

    assert_is_gradient(loss()[1], lambda: loss()[0], scores)


def test_pair_loss(seeded):
    scores, targets = seeded.normal(size=(12, 4)), seeded.dirichlet([1, 1, 1], size=5)
    spans = Spans(numpy.array([0, 2, 5, 7, 8]), numpy.array([2, 5, 7, 8, 12]), [0, 5, 5, 7, 12])

    def loss():
        return PairLabeller().loss(scores, spans, targets)

    assert_is_gradient(loss()[1], lambda: loss()[0], scores)


def test_boundary_scorer(seeded):
    states = seeded.normal(size=(5, 8)).astype("float32")
    check_layer(boundary_scorer(3, 4).initialize(), states, seeded)


def test_bilstm_with_inputs_beyond_its_limit(train_extra, seeded):
    X = Ragged(seeded.normal(size=(9, 4)).astype("float32"), numpy.array([3, 1, 5], dtype="int32"))
    check_layer(BiLSTM(6, 4, input_limit=1.0).initialize(), X, seeded)


def test_overlapping_windows(seeded):
    layer = chain(expand_window(2), with_array(Linear(2, 15)))
    X = Rows(seeded.normal(size=(14, 3)).astype("float32"), numpy.arange(15), [0, 11, 11, 14])
    check_layer(with_windows(layer, nO=2, size=4, margin=2).initialize(), X, seeded)


@pytest.mark.parametrize("width", [8, 5], ids=["table", "projected"])
def test_subword_embedding(tiny_pieces, docs, seeded, width):
    embed = build_subword_embed(width, str(tiny_pieces)).initialize()
    check_layer(embed, docs, seeded, fixed=["basis"])


def test_tok2vec_embedding(docs, seeded):
    def features(model, docs, is_train):
        arrays = [[(len(token) / 4, token.is_alpha) for token in doc] for doc in docs]
        return [numpy.array(rows, dtype="float32").reshape(-1, 2) for rows in arrays], list

    tok2vec = chain(Model("features", features), with_array(Linear(3, 2)))
    check_layer(build_tok2vec_embed(tok2vec, 3).initialize(X=docs), docs, seeded)


@pytest.mark.parametrize("settings", [{"label_width": 4}, {"label_width": 0, "depth": 2}])
def test_whole_segmenter_network(train_extra, tiny_pieces, docs, seeded, settings):
    embed = build_subword_embed(8, str(tiny_pieces))
    model = build_opinion_bilstm(embed, width=4, boundary_width=3, **settings)
    check_layer(model.initialize(X=docs), docs, seeded)


def test_the_papers_segmenter_network(train_extra, docs, seeded):
    model = build_pair_bilstm(build_word_embed(5, rows=7), width=4, boundary_width=3)
    check_layer(model.initialize(X=docs), docs, seeded)


@pytest.mark.parametrize("is_papers", [False, True])
def test_cnn_and_its_loss(tiny_pieces, docs, seeded, is_papers):
    """Together, as Thinc's softmax takes the gradient of the scores before it."""
    polarity = spacy.blank("xx").add_pipe("multilingual_polarity")
    embed = build_subword_embed(8, str(tiny_pieces))
    model = (
        build_sigmoid_cnn(embed, 6, 1, 3, 6, 6) if is_papers else build_polarity_cnn(embed, 6, 1, 6)
    )
    model.initialize(X=docs)
    for node in model.walk():
        for name in {"W", "b"} & set(node.param_names):
            shape = node.get_param(name).shape
            node.set_param(name, seeded.normal(0, 0.3, shape).astype("float32"))
    cats = [{"POSITIVE": 0.7, "NEUTRAL": 0.3}, {}, {"NEGATIVE": 1.0}, {"NEUTRAL": 0.5}]
    if is_papers:  # it has no NEUTRAL
        cats = [{"POSITIVE": 0.7, "NEGATIVE": 0.3}, {}, {"NEGATIVE": 1.0}, {"POSITIVE": 1.0}]
    examples = [Example.from_dict(doc, {"cats": c}) for doc, c in zip(docs, cats, strict=True)]
    probs, backprop = model.begin_update(docs)
    backprop(polarity.get_loss(examples, probs)[1])

    def measure():
        return polarity.get_loss(examples, model.predict(docs))[0]

    for node in model.walk():
        for name in node.grad_names:
            assert_is_gradient(node.get_grad(name), measure, node.get_param(name))


@pytest.mark.parametrize("config", [{}, {"n_segments": 2, "cut_weight": 3.0, "label_weight": 0.5}])
def test_the_segmenters_loss(docs, seeded, config):
    segmenter = spacy.blank("xx").add_pipe("opinion_segmenter", config=config)
    spans = [[(0, 17, "POSITIVE"), (18, 33, "")], [], [(0, 10, "NEGATIVE")], []]
    pairs = zip(docs, spans, strict=True)
    examples = [Example.from_dict(doc, {"spans": {"opinions": found}}) for doc, found in pairs]
    output = segmenter.model.predict(docs)
    output.data[:] = seeded.normal(size=output.data.shape)

    def loss():
        numpy.random.seed(0)  # the same stretches each time
        return segmenter.get_loss(examples, output)

    assert_is_gradient(loss()[1], lambda: loss()[0], output.data)
