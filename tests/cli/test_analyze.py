import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_opinionseg
from spacy_opinionseg.files.reading import open_table
from spacy_opinionseg.files.records import ReadOptions


def test_each_row_gets_one_line_with_what_the_pipeline_says(opinionseg, sample):
    with sample.open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    docs = spacy_opinionseg.load().pipe([cells.pop("review") for cells in table])
    status, _, err = outcome = opinionseg("analyze", sample)
    assert (status, err) == (0, "")
    for number, (row, meta, doc) in enumerate(zip(outcome.rows, table, docs, strict=True), 1):
        assert row == {
            "id": number,
            "text": doc.text,
            "cats": pytest.approx(doc.cats, abs=1e-3),
            "opinions": [
                {
                    "start": span.start_char,
                    "end": span.end_char,
                    "text": span.text,
                    "label": span.label_,
                    "score": pytest.approx(span._.opinion_probs[span.label_], abs=1e-3),
                    "polarity": pytest.approx(span._.opinion_polarity, abs=1e-3),
                }
                for span in doc.spans["opinions"]
            ],
            "meta": meta,
        }


def test_text_and_merge(opinionseg):
    text = "The food was wonderful. The staff were excellent. The room was terrible."
    [row] = opinionseg("analyze", "--text", text, "--merge").rows
    assert [opinion["label"] for opinion in row["opinions"]] == ["POSITIVE", "NEGATIVE"]


def test_several_inputs_name_their_sources_and_transcripts_carry_times(opinionseg):
    Path("calls").mkdir()
    Path("calls/a.vtt").write_text(
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>the food was\n\n"
        "00:02.000 --> 00:03.000\n<v Ann>wonderful\n\n00:04.000 --> 00:05.000\n<v Bo>and cheap\n"
    )
    Path("b.txt").write_text("Good\n\n")
    call, *lines = opinionseg("analyze", "calls", "b.txt").rows
    assert [(row["id"], row["source"]) for row in lines] == [(2, "b.txt"), (3, "b.txt")]
    assert Path(call["source"]) == Path("calls/a.vtt")
    said = [(o["text"], o["start_time"], o["end_time"], o["speaker"]) for o in call["opinions"]]
    assert said == [("the food was wonderful", 1, 3, "Ann"), ("and cheap", 4, 5, "Bo")]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet"])
def test_tables_get_a_row_for_each_segment(opinionseg, sample, suffix):
    rows = opinionseg("analyze", sample).rows
    outcome = opinionseg("analyze", sample, "-o", f"out{suffix}")
    assert outcome == (0, "", f"Wrote 30 records to out{suffix}.\n")
    table = open_table(Path(f"out{suffix}"), ReadOptions())
    assert [(cells["text"], cells["label"], cells["date"]) for _, cells in table] == [
        (opinion["text"], opinion["label"], row["meta"]["date"])
        for row in rows
        for opinion in row["opinions"]
    ]
    assert os.listdir() == [f"out{suffix}"]  # noqa: PTH208


def test_a_docbin_has_the_pipelines_spans_and_scores(opinionseg, sample):
    Path("odd.txt").write_text("\n \nGood\t \n")
    opinionseg("analyze", sample, "odd.txt", "-o", "out.spacy")
    docs = list(DocBin().from_disk("out.spacy").get_docs(Vocab()))
    assert (len(docs), docs[0].user_data["meta"]["product"]) == (33, "Kettle")
    for doc, expected in zip(docs, spacy_opinionseg.load().pipe(d.text for d in docs), strict=True):
        assert doc.cats == pytest.approx(expected.cats, abs=1e-3)
        for span, theirs in zip(doc.spans["opinions"], expected.spans["opinions"], strict=True):
            assert (span.text, span.label_) == (theirs.text, theirs.label_)
            assert span._.opinion_probs == pytest.approx(theirs._.opinion_probs, abs=1e-3)


def test_the_report_gets_its_columns(opinionseg, sample):
    options = ["--by", "product", "--date-column", "date", "--day-first"]
    assert opinionseg("analyze", sample, "-o", "report.html", *options).status == 0
    assert "Headphones" in Path("report.html").read_text(encoding="utf-8")


def test_a_saved_model_is_used(opinionseg):
    nlp = spacy_opinionseg.load()
    nlp.remove_pipe("multilingual_polarity")
    nlp.to_disk("model")
    [row] = opinionseg("analyze", "--text", "Wonderful food", "--model", "model").rows
    assert (row["cats"], len(row["opinions"])) == ({}, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give either files"),
        (["in.csv", "--text", "Good"], "Give either files"),
        (["--text", "Tr\udce8s bon"], "not valid Unicode"),
        (["missing.csv"], "missing.csv does not exist"),
        (["in.csv", "--text-column", "body"], "one of 'text', 'stars'"),
        (["in.csv", "--model", "nowhere"], "nowhere"),
        (["in.csv", "--model", "nowhere", "--workers", "2"], "nowhere"),
        (["in.csv", "--by", "stars"], "add -o report.html"),
        (["in.csv", "-o", "out.html", "--by", "shop"], "shop"),
        (["in.csv", "-o", "out.doc"], "names no output format"),
        (["in.csv", "-o", "no/out.csv"], "folder that does not exist"),
        (["in.csv", "-o", "./in.csv"], "both an input and the output"),
        ([".", "-o", "out.csv"], "both an input and the output"),
        (["in.csv", "broken.jsonl", "-o", "out.csv"], "broken.jsonl, line 2"),
    ],
)
def test_a_mistake_gets_one_sentence_and_changes_no_file(opinionseg, arguments, message):
    files = {"in.csv": "text,stars\nGood,5\n", "broken.jsonl": '{"text": "a"}\n{', "out.csv": "old"}
    for name, content in files.items():
        Path(name).write_text(content)
    status, out, err = opinionseg("analyze", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_standard_input_to_a_pipe(start):
    out, err = start("analyze", "-").communicate("Très bon\r\n\nBad".encode(), timeout=60)
    assert [json.loads(line)["text"] for line in out.splitlines()] == ["Très bon", "", "Bad"]
    assert err == b""


def test_help_comes_without_loading_spacy():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_opinionseg", "analyze", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "--text-column" in done.stdout
    assert "typer" in imported
    assert imported.isdisjoint({"spacy", "pyarrow", "xlsxwriter"})
