import csv
import datetime
import io
import json
import os
from itertools import count

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.files.delimited import write_delimited
from spacy_opinionseg.files.excel import write_xlsx
from spacy_opinionseg.files.jsonl import write_jsonl
from spacy_opinionseg.files.output import atomic_output, check_not_an_input
from spacy_opinionseg.files.parquet import write_parquet
from spacy_opinionseg.files.terminal import write_terminal

DAY = datetime.date(2025, 1, 6)


def row(text="Good", number=1, **meta):
    opinion = {"start": 0, "end": len(text), "text": text, "label": "POSITIVE"}
    return {
        "id": number,
        "text": text,
        "cats": {"POSITIVE": 0.7, "NEGATIVE": 0.1, "NEUTRAL": 0.2},
        "opinions": [{**opinion, "score": 0.9, "polarity": 0.85}] if text else [],
        "meta": meta,
    }


def written(write, rows, **options):
    file = io.BytesIO()
    write(iter(rows), file, **options)
    return io.BytesIO(file.getvalue())


def through_csv(rows):
    file = written(write_delimited, rows, separator=",")
    return list(csv.DictReader(io.TextIOWrapper(file, "utf-8-sig", newline="")))


def through_xlsx(rows):
    workbook = CalamineWorkbook.from_filelike(written(write_xlsx, rows))
    sheets = [workbook.get_sheet_by_name(n, load_merged_cells=False) for n in workbook.sheet_names]
    grids = [sheet.to_python() for sheet in sheets]
    return [dict(zip(grid[0], cells, strict=True)) for grid in grids for cells in grid[1:]]


def through_parquet(rows):
    return pq.read_table(written(write_parquet, rows)).to_pylist()


TABLES = pytest.mark.parametrize("through", [through_csv, through_xlsx, through_parquet])


@TABLES
def test_a_table_has_every_record_and_every_column(through):
    rows = [row(zip="00501", label="mine"), *[row()] * 1_100, row("", 2, late="new")]
    first, *_, last = table = through(rows)
    assert len(table) == len(rows)
    assert (first["text"], first["label"], float(first["score"])) == ("Good", "POSITIVE", 0.9)
    assert (first["zip"], first["meta_label"]) == ("00501", "mine")
    assert (int(last["id"]), last["late"], last["label"] or None) == (2, "new", None)
    assert through([]) == []


@TABLES
@settings(settings.get_profile("files"), max_examples=25)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufffe\uffff")))
def test_any_text_comes_through_a_table(through, text):
    text = f"a{text}"
    [cells] = through([row(text, note=text)])
    assert cells["text"] == cells["note"] == text


@TABLES
def test_records_that_keep_bringing_new_columns_are_refused(through):
    with pytest.raises(InputError, match="limit of 16,384 columns"):
        through(row(**{f"key {n}": 1}) for n in count())


def test_csv_text_cannot_be_a_formula():
    for text in ["=1+1", "+A1", "-1+A1", "@SUM(A1)", " =1", "\t=1"]:
        [cells] = through_csv([row(text, **{text: text})])
        assert cells["text"] == cells[f"'{text}"] == f"'{text}"
    assert through_csv([row(blob=b"\xf8\x0d\x7e")])[0]["blob"] == "'+A1+"  # as Base64
    assert through_csv([row(change="-1.5")])[0]["change"] == "-1.5"


def test_xlsx_keeps_text_as_text_and_values_as_values():
    meta = {"sum": "=1+1", "xml": "<r>a & b</r>", "day": DAY, "n": 5, "ok": True}
    [cells] = through_xlsx([row(**meta, long=10**18 + 1)])
    assert {name: cells[name] for name in meta} == meta
    assert cells["long"] == str(10**18 + 1)


def test_xlsx_goes_on_to_another_sheet_and_never_cuts_a_cell(monkeypatch):
    monkeypatch.setattr("spacy_opinionseg.files.excel.SHEET_ROWS", 3)
    assert [cells["id"] for cells in through_xlsx([row(number=n) for n in range(5)])] == [*range(5)]
    with pytest.raises(InputError, match="Record 1 has more in 'note'"):
        through_xlsx([row(note="a" * 40_000)])


@pytest.mark.parametrize("between", [0, 1_100])
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([None, DAY], [None, DAY]),
        ([1, 2.5], [1.0, 2.5]),
        ([2**60 + 1, 2.5], [str(2**60 + 1), "2.5"]),
        ([1, "n/a"], ["1", "n/a"]),
        ([True, 2], ["true", "2"]),
        ([DAY, datetime.datetime(2025, 1, 6, 9)], ["2025-01-06", "2025-01-06T09:00:00"]),
        ([[1], []], [[1], []]),
        ([{}, {}], ["{}", "{}"]),
    ],
)
def test_a_parquet_column_takes_a_type_that_fits_all_its_values(values, expected, between):
    table = through_parquet([row(x=values[0]), *[row()] * between, row(x=values[1])])
    assert [table[0]["x"], table[-1]["x"]] == expected


def test_jsonl_has_one_line_for_a_record_by_any_definition_of_a_line():
    text = "a\nb\x85c\u2028d\u2029é"
    [line] = written(write_jsonl, [row(text, day=DAY)]).read().decode().splitlines()
    assert json.loads(line) == row(text, day="2025-01-06")


def test_the_terminal_shows_labels_without_colour_and_obeys_no_text():
    screen = io.StringIO()
    write_terminal([row("Good\x1b[2J\r\nreally")], screen, colour=False)
    assert screen.getvalue() == "#1  overall POSITIVE 0.70\n  POSITIVE 0.90  Good\\x1b[2J really\n"


def test_an_output_is_replaced_whole_or_not_at_all(tmp_path):
    path, link = tmp_path / "out.jsonl", tmp_path / "link.jsonl"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    with pytest.raises(KeyboardInterrupt), atomic_output(link) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), sorted(tmp_path.iterdir())) == ("old", [link, path])
    with atomic_output(link) as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    (tmp_path / "in.csv").write_text("text")
    os.link(tmp_path / "in.csv", tmp_path / "out.csv")
    with pytest.raises(InputError, match="both an input and the output"):
        check_not_an_input(tmp_path / "out.csv", [tmp_path / "in.csv"])
