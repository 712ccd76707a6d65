import csv
import datetime
import io
import json
import logging
import random
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.files.records import MAX_COLUMNS, MAX_TEXT_CHARS

CLEAN = 'zip,review,stars\n00501,"Fine, but slow",3\n10001,"Two\nlines",5\n94103,,1\n'
RECORDS = [
    ("Fine, but slow", {"zip": "00501", "stars": "3"}),
    ("Two\nlines", {"zip": "10001", "stars": "5"}),
    ("", {"zip": "94103", "stars": "1"}),
]


def pairs(records):
    return [(record.text, record.meta) for record in records]


def texts(records):
    return [record.text for record in records]


def save_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            for number, cells in enumerate(rows):
                sheet.write_row(number, 0, cells)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("review", " Review Text "),
        CLEAN.replace("review", "Σχόλιο"),
        "Reviews\n\n" + CLEAN,
        "Feedback,,\n,,\n" + CLEAN,
        "Exported:,2025-01-06,\n" + CLEAN,
        "Details,,Values\n" + CLEAN,
        CLEAN.replace("3\n", "3\n\n   \n,,\n") + ",,\n\n",
        'zip;review;stars\r\n00501;Fine, but slow;3\r\n10001;"Two\nlines";5\r\n94103;;1',
        'sep=;\nzip;review;stars\n00501;Fine, but slow;3\n10001;"Two\nlines";5\n94103;;1',
        'zip\treview\tstars\r00501\tFine, but slow\t3\r10001\t"Two\nlines"\t5\r94103\t\t1\r',
        'zip, review, stars\n00501, "Fine, but slow", 3\n10001, "Two\nlines", 5\n94103, , 1\n',
        ',zip,review,stars,\n,00501,"Fine, but slow",3,\n,10001,"Two\nlines",5,\n,94103,,1,\n',
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(read, content):
    assert pairs(read("r.csv", content)) == RECORDS


@settings(settings.get_profile("files"))
@given(
    rows=st.lists(
        st.tuples(st.text(st.characters(codec="utf-8", min_codepoint=1)), st.text('ab,;\t"\n 0'))
    ),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["Spring report"], []], [["Reviews", "", ""]]]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_is_read_cell_for_cell(read, rows, separator, quoting, above, encoding):
    body = [[f"{n:05}", *cells] for n, cells in enumerate(rows)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting)
    writer.writerows([*above, ["code", "Text", "note"], *body])
    given_encoding = encoding if encoding == "utf-16" else None
    records = read("r.csv", file.getvalue().encode(encoding), encoding=given_encoding)
    assert pairs(records) == [(text, {"code": code, "note": note}) for code, text, note in body]


def save_jsonl(path, header, rows):
    path.write_text("\n".join(json.dumps(dict(zip(header, cells, strict=True))) for cells in rows))


def save_parquet(path, header, rows):
    pq.write_table(pa.table(list(zip(*rows, strict=True)), names=header), path)


def save_sheet(path, header, rows):
    save_workbook(path, Data=[["Spring report"], [], header, *rows])


# The letter keeps XlsxWriter from making a formula, a link or an empty cell of it.
CELL_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\ufffe\uffff")).map(
    "a".__add__
)


@pytest.mark.parametrize(
    ("name", "save"), [("r.jsonl", save_jsonl), ("r.parquet", save_parquet), ("r.xlsx", save_sheet)]
)
@settings(settings.get_profile("files"), max_examples=25)
@given(st.lists(st.tuples(CELL_TEXT, CELL_TEXT, st.integers(-9, 10**9), st.booleans()), min_size=1))
def test_any_typed_table_is_read_cell_for_cell(read, tmp_path, name, save, rows):
    save(tmp_path / name, ["note", "Review", "n", "ok"], rows)
    assert pairs(read(name)) == [(text, {"note": a, "n": n, "ok": ok}) for a, text, n, ok in rows]


@pytest.mark.parametrize(("name", "save"), [("r.parquet", save_parquet), ("r.xlsx", save_sheet)])
def test_a_damaged_file_is_read_or_refused_in_a_sentence(read, tmp_path, name, save):
    save(tmp_path / name, ["text", "stars"], [["Good", 5], ["Bad", 1]])
    whole, rng, messages = (tmp_path / name).read_bytes(), random.Random(0), []
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[-rng.randrange(1, 700)] = rng.randrange(256)  # both keep their index at the end
        try:
            read(name, damaged)
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert all(name in message for message in messages)


@settings(settings.get_profile("files"))
@given(st.text('ab1,;\t"\n\r .', max_size=60), st.sampled_from(["csv", "jsonl", "srt", "json"]))
def test_any_jumble_is_read_or_refused_in_a_sentence(read, content, suffix):
    try:
        records = read(f"r.{suffix}", content)
    except InputError as error:
        assert f"r.{suffix}" in str(error)
    else:
        assert all(isinstance(record.text, str) for record in records)


def test_one_column_keeps_its_commas_and_its_empty_texts(read):
    content = 'review\nGood, but slow\n""\nBad, but cheap\n"Said ""no"", twice"\n'
    expected = ["Good, but slow", "", "Bad, but cheap", 'Said "no", twice']
    assert texts(read("r.csv", content)) == expected


def test_the_index_that_pandas_writes_is_a_column(read):
    assert pairs(read("r.csv", ",text\n0,Good\n")) == [("Good", {"column_1": "0"})]


def test_a_table_without_a_header_loses_no_row(read):
    content = "5\tI liked it a lot\n1\tIt broke on the first day\n"
    assert texts(read("r.tsv", content)) == ["I liked it a lot", "It broke on the first day"]
    assert len(read("r.csv", "i liked it a lot\nit broke\n")) == 2


def test_a_value_that_is_a_usual_column_name_is_not_the_header(read):
    content = "n,kind,words\n1,comment,It broke on the first day\n2,reply,We are so very sorry\n"
    assert len(read("r.csv", content)) == 2


def test_stray_quotes_in_a_tsv_are_text(read):
    content = 'n\ttext\n1\t"Great" they said\n2\t"Never closed\n3\tA 5" screen\n4\t"Two\nlines"\n'
    expected = ['"Great" they said', '"Never closed', 'A 5" screen', "Two\nlines"]
    assert texts(read("r.tsv", content)) == expected


def test_a_tsv_whose_quotes_never_balance_keeps_every_row(read):
    assert texts(read("r.tsv", "size\ttext\n" + '5"\t"Good\n' * 50_000)) == ['"Good'] * 50_000


def test_titles_above_a_table_do_not_cost_its_cells_their_spaces(read):
    assert texts(read("r.csv", "Reviews,\nSpring,\nn,text\n1,  Good\n")) == ["  Good"]


def test_columns_with_one_name_are_all_kept(read):
    assert read("r.csv", "a,text,a\n1,Good,2\n")[0].meta == {"a": "1", "a_2": "2"}


def test_the_text_column_is_found_by_its_sentences_or_named_in_any_case(read):
    content = "review,who,Q7 Answer\n5,Ann Lee,The staff were kind to us\n"
    assert texts(read("r.csv", content)) == ["The staff were kind to us"]
    assert texts(read("r.csv", content, text_column="WHO")) == ["Ann Lee"]


def test_a_usual_name_over_a_column_of_choices_does_not_mislead(read):
    content = "feedback,why\n" + "Yes,The staff were kind\nNo,The room was cold\n" * 10
    assert texts(read("r.csv", content))[0] == "The staff were kind"


def test_a_short_row_is_kept_and_reported(read, caplog):
    assert read("r.csv", "text,stars\nGood,5\nBad\n")[1].meta == {"stars": ""}
    assert "line 3 has 1 of 2 cells" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("r.csv", "pros,cons\nIt is very light,It is very loud\n", {}, "one of 'pros', 'cons'"),
        ("r.csv", CLEAN, {"text_column": "body"}, "no column 'body'.*'zip', 'review', 'stars'"),
        ("r.csv", CLEAN + "1,Good, really,5\n", {}, "line 6 has 4 cells"),
        ("r.csv", CLEAN + '1,"Good,5\n2,Bad,1\n', {}, "line 6 has a stray or unclosed"),
        ("r.csv", (CLEAN + "1,Très bon,5\n").encode("cp1252"), {}, "line 6 .*--encoding"),
        ("r.txt", b"Good\n" * 9_000 + b"\xe9\n", {}, "line 9001 .*--encoding"),
        ("r.csv", CLEAN.encode("utf-16"), {}, "--encoding"),
        ("r.csv", CLEAN, {"encoding": "utf-9"}, "not a text encoding"),
        ("r.jsonl", '{"text": "a"}\n\n{"text": \n', {}, "line 3 is not a JSON object"),
        ("r.jsonl", '{"text": "a"}\n{"text": ["b"]}\n', {}, "line 2 has a list"),
        ("r.xlsx", CLEAN, {}, "not a readable workbook"),
        ("r.parquet", CLEAN, {}, "not a readable Parquet file"),
        ("r.docx", CLEAN, {}, "not in a known format"),
        ("r.csv", None, {}, "does not exist"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_are_named_with_their_place(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **options)


@pytest.mark.parametrize(
    ("name", "frame"), [("r.txt", "%s"), ("r.csv", "text\n%s\n"), ("r.jsonl", '{"text": "%s"}')]
)
def test_a_text_may_reach_the_limit_but_not_pass_it(read, name, frame):
    assert len(read(name, frame % ("a" * MAX_TEXT_CHARS))[0].text) == MAX_TEXT_CHARS
    with pytest.raises(InputError, match=r"line \d .*limit of 10,000,000"):
        read(name, frame % ("a" * (MAX_TEXT_CHARS + 1)))


def test_a_row_past_the_widest_is_refused(read, tmp_path):
    header = ["text", *map(str, range(MAX_COLUMNS))]
    (tmp_path / "r.csv").write_text(",".join(header))
    save_jsonl(tmp_path / "r.jsonl", header, [header])
    save_parquet(tmp_path / "r.parquet", header, [header])
    for name in ("r.csv", "r.jsonl", "r.parquet"):
        with pytest.raises(InputError, match="limit of 16,384 columns"):
            read(name)


def test_each_line_of_a_txt_is_a_record_unless_it_is_read_whole(read):
    content = "One\u2028line\r\n\r\nTwo"
    assert texts(read("r.txt", content)) == ["One\u2028line", "", "Two"]
    assert texts(read("r.txt", content, whole=True)) == [content]


def test_jsonl_keeps_its_values_and_survives_gaps(read, caplog):
    meta = {"big": 2**70, "tags": [{"a": None}]}
    lines = [{"text": "Cut \ud83d", **meta}, {"text": None}, {"Text": "Good"}, {"n": 1}]
    records = read("r.jsonl", "\n".join(map(json.dumps, lines)))
    assert pairs(records) == [("Cut \ufffd", meta), ("", {}), ("Good", {}), ("", {"n": 1})]
    assert "line 4 has no 'text'" in caplog.text


def test_a_workbook_is_read_from_its_sheet_of_data(read, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    day = datetime.date(2025, 1, 6)
    data = [[], ["", "Report"], ["", "zip", "stars", "day", "Review"], ["", "00501", 5, day, "Ok"]]
    save_workbook(tmp_path / "r.xlsx", Notes=[["Read me"]] * 9, Data=data, Old=[["text"], ["Bad"]])
    assert pairs(read("r.xlsx")) == [("Ok", {"zip": "00501", "stars": 5, "day": day})]
    assert "header is on row 3" in caplog.text
    assert "'Old'" in caplog.text
    assert texts(read("r.xlsx", sheet="old")) == ["Bad"]
    with pytest.raises(InputError, match="'Notes', 'Data', 'Old'"):
        read("r.xlsx", sheet="New")


def test_a_far_cell_that_only_has_a_format_does_not_count(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "r.xlsx", {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["text", "Good"])
        sheet.write_blank("XFD1048576", None, workbook.add_format({"bold": True}))
    assert texts(read("r.xlsx")) == ["Good"]


def test_a_workbook_that_unpacks_too_far_is_refused(read, tmp_path, monkeypatch):
    save_workbook(tmp_path / "r.xlsx", Data=[["text"], ["Good"]])
    unpacked = sum(part.file_size for part in zipfile.ZipFile(tmp_path / "r.xlsx").infolist())
    monkeypatch.setattr("spacy_opinionseg.files.excel.MAX_WORKBOOK_BYTES", unpacked - 1)
    with pytest.raises(InputError, match="unpacks to more"):
        read("r.xlsx")


def test_parquet_keeps_its_types(read, tmp_path):
    moment = datetime.datetime(2025, 1, 6, 9, 30)
    columns = {"text": ["Good", None], "at": pa.array([moment, None], pa.timestamp("ns"))}
    pq.write_table(pa.table(columns), tmp_path / "r.parquet")
    assert pairs(read("r.parquet")) == [("Good", {"at": moment}), ("", {"at": None})]


def test_parquet_times_are_cut_to_microseconds(read, tmp_path):
    times = {"took": pa.array([1_001], pa.duration("ns")), "at": pa.array([1_001], pa.time64("ns"))}
    pq.write_table(pa.table({"text": ["Good"], **times}), tmp_path / "r.parquet")
    expected = {"took": datetime.timedelta(microseconds=1), "at": datetime.time(microsecond=1)}
    assert read("r.parquet")[0].meta == expected


def test_a_parquet_value_that_python_cannot_hold_is_named_by_its_column(read, tmp_path):
    columns = {"text": ["Good"], "until": pa.array([2**60], pa.timestamp("us"))}
    pq.write_table(pa.table(columns), tmp_path / "r.parquet")
    with pytest.raises(InputError, match="value in 'until' that is out of range"):
        read("r.parquet")


def test_a_folder_gives_each_transcript_once_and_no_hidden_file(read, tmp_path):
    (tmp_path / "calls" / "may").mkdir(parents=True)
    files = {
        "a.SRT": "1\n00:00:01,000 --> 00:00:02,000\nFrom the subtitles\n",
        "a.txt": "A copy",
        "a.mp3": "",
        ".b.txt": "Hidden",
        "may/c.TXT": "From below",
    }
    for name, content in files.items():
        (tmp_path / "calls" / name).write_text(content)
    assert texts(read("calls")) == ["From the subtitles", "From below"]
