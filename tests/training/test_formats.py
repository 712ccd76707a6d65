"""Each published format, in a sample written for these tests."""

import csv
import json
import re
import zipfile

import pytest
import xlsxwriter

from spacy_opinionseg.labels import LABELS
from spacy_opinionseg.training.corpora.catalogue import Source, read_catalogue
from spacy_opinionseg.training.corpora.formats import FORMATS
from spacy_opinionseg.training.corpora.own_data import read_segment_labels, read_written
from spacy_opinionseg.training.corpora.reading import read_source

MEANINGS = {"pos": "POSITIVE", "neg": "NEGATIVE", "neu": "NEUTRAL"}
MEANINGS |= {"+": "POSITIVE", "-": "NEGATIVE", "5": "POSITIVE", "1": "NEGATIVE"}
COLUMNS = {"text": "text", "label": "label"}
MIXED = "Good soup, cold room."


@pytest.fixture
def read(tmp_path):
    """Write the files of one data set, and read it."""
    (tmp_path / "set").mkdir()

    def read(format, contents, kind="sentences", **settings):
        for name, content in contents.items():
            path = tmp_path / "set" / name
            path.parent.mkdir(exist_ok=True, parents=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        source = Source("set", kind, format, "", "", **{"labels": MEANINGS, **settings})
        return list(read_source(source, tmp_path))

    return read


def labelled(found):
    return [(text.text, text.sole_label) for text, _ in found]


def marked(text, marks):
    return [(text.text[start:end].strip(), label) for start, end, label in marks]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", '\ufefftext,label\r\n"Good,\nhot",POS\r\nCold,1.0\r\nOdd,unsure\r\n,pos\r\n', {}),
        (
            "a.tsv",
            "pos\tGood, hot\nneg\tCold\n",
            {"delimiter": "\t", "quoted": False, "columns": ["label", "text"]},
        ),
        ("a.jsonl", '{"text": "Good,\u2028hot", "label": 5}\n{"text": "Cold", "label": 1}\n', {}),
        (
            "a.json",
            '{"all": [{"text": "Good,<br />hot", "label": 5}, {"text": "Col&#100;", "label": 1}]}',
            {"key": "all"},
        ),
        (
            "a.review",
            "<all><i><text>Good, hot</text><label>5.0</label></i>"
            "<i><text>Cold</text><label>1.0</label></i></all>",
            {},
        ),
    ],
)
def test_tables(read, name, content, options):
    found = read("table", {name: content}, options=COLUMNS | options)
    assert labelled(found) == [("Good, hot", "POSITIVE"), ("Cold", "NEGATIVE")]


def test_a_workbook(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "set" / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate((["label", "text"], [5, "Good"], [1])):
            sheet.write_row(number, 0, row)
    assert labelled(read("table", {}, options=COLUMNS)) == [("Good", "POSITIVE")]


def test_a_member_of_an_archive(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "set" / "a.zip", "w") as archive:
        archive.writestr("in/a.json", '[{"text": "Good", "label": 5}]')
    found = read("table", {}, options=COLUMNS | {"member": "in/a.json"})
    assert labelled(found) == [("Good", "POSITIVE")]


def test_flag_columns(read):
    content = "text,food_pos,room_neg\nGood,1,0\nBoth,1,1\nNeither,0,0\n"
    found = read("table", {"a.csv": content}, options={"text": "text", "flags": r"\w+_(\w+)"})
    assert [list(text.cats.values()) for text, _ in found] == [[1, 0, 0], [0.5, 0.5, 0]]


def test_rows_join_into_reviews_labelled_by_their_file(read):
    found = read(
        "table",
        {"fr_5.csv": "text,id\nBon,a\nChaud,a\nBeau,b\n"},
        files=r"(?P<language>\w\w)_(?P<label>\d)\.csv",
        options={"text": "text", "group": "id", "join": ". "},
    )
    assert labelled(found) == [("Bon. Chaud", "POSITIVE"), ("Beau", "POSITIVE")]
    assert {text.language for text, _ in found} == {"fr"}


def test_lines_in_windows_1252_with_a_cap(read):
    found = read(
        "pattern",
        {"a.txt": b"pos well\x85 good\r\npos fine\r\nneg bad\r\n"},
        options={"regex": r"^(?P<label>\w+) (?P<text>.+)$", "encoding": "cp1252"},
        most_per_label=1,
    )
    assert labelled(found) == [("well… good", "POSITIVE"), ("bad", "NEGATIVE")]


def test_parallel_lines(read):
    contents = {"a_text.txt": "Good\x85soup\nCold\n", "a_labels.txt": "5\n1\n"}
    found = read("parallel_lines", contents, files=".*_text.txt")
    assert labelled(found) == [("Good soup", "POSITIVE"), ("Cold", "NEGATIVE")]


@pytest.mark.parametrize(
    ("format", "name", "content"),
    [
        (
            "aspect_xml",
            "a.xml",
            f'<all><Review rid="1"><sentence><text>{MIXED}</text>'
            '<Opinion polarity="pos" opinion_phrase="Good"/><Opinion polarity="neu"/>'
            '<Opinion polarity="neg" opinion_phrase="cold"/></sentence></Review></all>',
        ),
        ("triplets", "a.txt", "Good soup , cold room .####[([1], [0], 'POS'), ([4], [3], 'NEG')]"),
        (
            "quadruplets",
            "a.jsonl",
            json.dumps(
                {
                    "Text": MIXED,
                    "Quadruplet": [
                        {"Opinion": "Good", "Polarity": "POS"},
                        {"Opinion": "cold", "Polarity": "NEG"},
                        {"Opinion": "oo", "Polarity": "POS"},  # occurs twice
                    ],
                }
            ),
        ),
        (
            "polar_expressions",
            "a.json",
            json.dumps(
                [
                    {
                        "sent_id": "review-1",
                        "text": "Good soup , cold room .",
                        "opinions": [
                            {"Polarity": "pos", "Polar_expression": [["Good"], ["0:4"]]},
                            {"Polarity": "neg", "Polar_expression": [["cold"], ["12:16"]]},
                        ],
                    }
                ]
            ),
        ),
    ],
)
def test_opinion_phrases(read, format, name, content):
    ((text, _),) = read(format, {name: content}, tokenised=True)
    assert text.text == MIXED
    assert marked(text, text.phrases) == [("Good", "POSITIVE"), ("cold", "NEGATIVE")]
    assert text.cats == {"POSITIVE": 0.5, "NEGATIVE": 0.5, "NEUTRAL": 0}


def test_translations_share_a_label_and_a_group(read):
    contents = {
        "en/a.txt": "Good####[['soup', 'food', 'pos']]\nCold####[['room', 'room', 'neg']]\n",
        "fr/a.txt": "Bon####[]\nFroid####[]\n",
    }
    found = read("translated_triplets", contents, files="en/.*", options={"languages": ["fr"]})
    assert labelled(found)[2:] == [("Bon", "POSITIVE"), ("Froid", "NEGATIVE")]
    assert [text.language for text, _ in found] == ["en", "en", "fr", "fr"]
    groups = [group for _, group in found]
    assert groups[0] == groups[2] != groups[1] == groups[3]


def test_clauses_keep_their_places_when_detokenised(read):
    content = "4 id\n+\tit 's -lrb- very -rrb- good , <s>\n-\tbut I do n't like `` it '' .\n"
    ((text, _),) = read("labelled_clauses", {"a.txt": content}, kind="segments", tokenised=True)
    (first, second) = marked(text, text.segments)
    assert first == ("it's (very) good,", "POSITIVE")
    assert second[0].startswith("but I don't like") and second[0].endswith('".')


def test_written_sentences(tmp_path):
    (tmp_path / "zh.txt").write_text("# mixed\n+ 好吃， | - 但是贵。\n\n# plain\n0 ok\n", "utf-8")
    (mixed, kind), (_, other_kind) = read_written(tmp_path)
    assert (mixed.text, mixed.language) == ("好吃，但是贵。", "zh")
    assert (kind, other_kind) == ("mixed", "plain")
    assert marked(mixed, mixed.segments) == [("好吃，", "POSITIVE"), ("但是贵。", "NEGATIVE")]


def test_segment_labels(tmp_path):
    (tmp_path / "labels.txt").write_text("abc 5+ 9= 20-\n")
    marks = [(0, 5, "POSITIVE"), (5, 9, "NEUTRAL"), (9, 20, "NEGATIVE")]
    assert read_segment_labels(tmp_path / "labels.txt") == {("abc", 20): marks}


def test_rated_snippets_lose_their_titles_and_the_tag_that_holds_the_label(read):
    tag = '<span class="ui_bubble_rating bubble_{}0"></span>'.format
    reviews = {"0": [f"Lunch:Good:\nhot{tag(5)}", f"Dinner:Cold{tag(1)}"], "1": []}
    found = read("rated_snippets", {"a.json": json.dumps({"reviews": reviews})})
    assert labelled(found) == [("Good: hot", "POSITIVE"), ("Cold", "NEGATIVE")]


def test_the_catalogue_and_the_manifest_agree(repository):
    with (repository / "assets" / "downloads.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert all(re.fullmatch("[0-9a-f]{32}", row["md5"]) for row in rows)
    assert all(re.search("/[0-9a-f]{40}/", row["address"]) for row in rows), "pin a commit"
    catalogues = (repository / "assets" / name for name in ("corpora.yml", "stand_ins.yml"))
    sources = [source for path in catalogues for source in read_catalogue(path)]
    paths = [row["path"].split("/", 1) for row in rows]
    assert {source.name for source in sources} == {name for name, _ in paths}
    for source in sources:
        assert source.format in FORMATS and source.credit and source.licence
        assert any(name == source.name and re.fullmatch(source.files, p) for name, p in paths)
        for meaning in source.labels.values():
            shares = {meaning: 1} if isinstance(meaning, str) else meaning
            assert set(shares) <= set(LABELS) and sum(shares.values()) == pytest.approx(1)
