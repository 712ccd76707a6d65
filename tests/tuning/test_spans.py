import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.pipeline.attributes import set_opinions
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.training.texts import Mark, Text
from spacy_opinionseg.tuning.reading import read_annotations
from spacy_opinionseg.tuning.spans import read_spans
from spacy_opinionseg.tuning.targets import revise, target_clauses

TEXT = "Lovely sound, but the pads hurt. I got them in May."
SEGMENTS = [Mark(0, 13, "POSITIVE"), Mark(14, 32, "NEGATIVE"), Mark(33, 51, "NEUTRAL")]
PRAISE, COMPLAINT, NO_VIEW = numpy.eye(3)


def test_our_own_output_gives_its_spans_and_stars_but_not_its_guesses(read):
    opinions = [{**mark._asdict(), "text": TEXT[mark.start : mark.end]} for mark in SEGMENTS]
    row = {"text": TEXT, "cats": {"POSITIVE": 0.3, "NEGATIVE": 0.7}, "opinions": opinions}
    assert read("out.jsonl", [row | {"meta": {}}]) == [Text(TEXT, segments=SEGMENTS)]
    assert read("out.jsonl", [row | {"meta": {"stars": "5"}}])[0].cats["POSITIVE"] == 1


@pytest.mark.parametrize("spell", [str, str.upper])
@pytest.mark.parametrize("deleted", [None, "record_label", "polarity"])
def test_our_table_of_segments_is_put_together_again(read, spell, deleted):
    rows = [
        {"id": 1, "start": start, "end": end, "text": TEXT[start:end], "label": label.lower()}
        | {"score": 0.9, "polarity": -0.5, "record_label": "NEGATIVE", "stars": 5}
        for start, end, label in reversed(SEGMENTS)
    ]
    rows = [{spell(name): cell for name, cell in row.items() if name != deleted} for row in rows]
    (text,) = read("out.csv", rows)
    assert (text.text, text.segments, text.cats["POSITIVE"]) == (TEXT, SEGMENTS, 1)


def test_highlights_gain_their_punctuation_and_connective(read):
    spans = [{"start": 18, "end": 31, "label": "neg"}, {"text": "Lovely sound", "label": "Pos"}]
    rows = [
        {"text": TEXT, "spans": spans, "answer": "accept", "meta": {"score": 0.2}},
        {"text": TEXT, "spans": spans, "answer": "reject"},
        {"text": TEXT, "spans": [], "answer": "accept"},
    ]
    assert read("prodigy.jsonl", rows) == [Text(TEXT, segments=SEGMENTS[:2])]


@pytest.mark.parametrize("number", [float, str])
def test_offsets_may_be_any_spelling_of_a_whole_number(read, number):
    spans = [{"start": number(a), "end": number(b), "label": label} for a, b, label in SEGMENTS]
    assert read("data.jsonl", [{"text": TEXT, "spans": spans}])[0].segments == SEGMENTS


@pytest.mark.parametrize("key", ["opinions", "sc"])
def test_docbin(tmp_path, key):
    doc = Text(TEXT, cats={"POSITIVE": 0.0, "NEGATIVE": 1.0}, segments=SEGMENTS).to_doc(blank())
    doc.spans[key] = doc.spans.pop("opinions")
    DocBin(docs=[doc]).to_disk(tmp_path / "data.spacy")
    (text,) = read_annotations(tmp_path / "data.spacy").texts
    assert (text.text, text.segments, text.cats["NEGATIVE"]) == (TEXT, SEGMENTS, 1)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data.spacy", b"no DocBin", "not a DocBin"),
        ("data.txt", b"Fine.", "not a file of annotated texts"),
        ("data.csv", b"text,stars\n", "no rows"),
    ],
)
def test_unusable_files(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} .*{message}"):
        read_annotations(tmp_path / name)


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([{"start": 0, "end": 99}], "span 1 runs from 0 to 99"),
        ([{"start": -1, "end": 6.5}], "span 1 runs from -1 to 6.5"),
        ([{"start": 0, "end": 6, "label": "PERSON"}], "labelled 'PERSON'"),
        ([{"start": 0, "end": 6, "text": "Lovely sound"}], "offsets give 'Lovely'"),
        ([{"text": "Awful"}], "not in the text"),
        ([{"start": 0, "end": 12}, {"start": 7, "end": 20}], "overlap at character 7"),
        ([[0, 6, "POSITIVE"]], "not an object"),
    ],
)
def test_faulty_spans_are_reported_with_their_line(read, spans, message):
    with pytest.raises(InputError, match=f"data.jsonl, line 2.*{message}"):
        read("data.jsonl", [{"text": TEXT}, {"text": TEXT, "spans": spans}])


def annotated(nlp, text):
    """A doc that is one segment, more likely neutral than not."""
    doc = nlp.make_doc(text)
    solid = [token.i for token in doc if not token.is_space]
    bounds = numpy.array([[solid[0]], [solid[-1] + 1]])
    set_opinions(doc, "opinions", *bounds, numpy.array([[0.25, 0.25, 0.5]]))
    return doc


def test_unmarked_text_keeps_the_models_own_verdict():
    text = Text(TEXT, segments=[Mark(0, 13, ""), SEGMENTS[1]])
    clauses = target_clauses(annotated(blank(), TEXT), text)
    assert [(words[0], shares) for words, shares in clauses] == [
        ("Lovely", (0, 0, 0)),
        ("but", (0, 1, 0)),
        ("I", (0.25, 0.25, 0.5)),
    ]


@given(
    st.text("ab ,.\n(好。😀", max_size=30),
    st.lists(st.integers(0, 31), unique=True),
    st.just(blank()),
)
def test_any_highlights_give_clauses_that_hold_every_word_once(rest, edges, nlp):
    text = "a" + rest
    edges = sorted(edge for edge in edges if edge <= len(text))
    spans = [{"start": a, "end": b} for a, b in zip(edges[::2], edges[1::2], strict=False)]
    doc = annotated(nlp, text)
    clauses = target_clauses(doc, Text(text, segments=read_spans(text, spans, "here")))
    assert [word for words, _ in clauses for word in words] == [token.text for token in doc]
    assert all("".join(words).strip() for words, _ in clauses)


@pytest.mark.parametrize("shares", [PRAISE, COMPLAINT, NO_VIEW])
def test_a_rating_decides_a_lone_doubtful_segment(shares):
    assert revise(numpy.array([[0.33, 0.33, 0.34]]), shares)[0] @ shares > 0.8


def test_five_stars_leave_clear_complaints_and_facts_alone():
    probs = numpy.array([[0.9, 0.05, 0.05], [0.03, 0.92, 0.05], [0.1, 0.1, 0.8], [0.4, 0.5, 0.1]])
    assert revise(probs, PRAISE).argmax(axis=1).tolist() == [0, 1, 2, 0]


def test_the_likeliest_segment_accounts_for_the_rating():
    probs = numpy.array([[0.1, 0.35, 0.55], [0.02, 0.02, 0.96]])
    assert revise(probs, COMPLAINT).argmax(axis=1).tolist() == [1, 2]
