"""Parsers for the formats in which the corpora are published. Labels are left as written."""

import ast
import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook

from ..texts import Mark


@dataclass
class Row:
    text: str
    labels: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    group: str | None = None
    """Shared by rows that must land in the same split."""
    language: str | None = None


def _read(path: Path, member: str | None = None, encoding: str = "utf-8-sig") -> str:
    data = zipfile.Path(path, member).read_bytes() if member else path.read_bytes()
    return data.decode(encoding)


def _lines(path: Path, **source: Any) -> list[str]:
    # Not `splitlines`: texts hold U+0085 and U+2028.
    return _read(path, **source).replace("\r\n", "\n").removesuffix("\n").split("\n")


def _records(
    path: Path,
    *,
    delimiter: str = ",",
    columns: list[str] | None = None,
    quoted: bool = True,
    key: str | None = None,
    member: str | None = None,
) -> Iterable[Mapping[Any, Any]]:
    match Path(member or path).suffix:
        case ".xlsx":
            book = CalamineWorkbook.from_path(path)
            header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
            return (dict(zip(header, row, strict=True)) for row in rows)
        case ".jsonl":
            return map(json.loads, _lines(path))
        case ".json":
            content = json.loads(_read(path, member))
            return content[key] if key else content
        case ".review":
            items = ElementTree.fromstring(_read(path))
            return ({child.tag: child.text for child in item} for item in items)
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    file = io.StringIO(_read(path), newline="")
    return csv.DictReader(file, columns, delimiter=delimiter, quoting=quoting)


def table(
    path: Path,
    *,
    text: str,
    label: str | None = None,
    flags: str | None = None,
    group: str | None = None,
    join: str | None = None,
    **layout: Any,
) -> Iterator[Row]:
    """Records in CSV, XLSX, JSON or flat XML.

    `flags` matches the names of 0/1 columns and captures the label in them. With `join`, the
    rows of a `group` are the sentences of one text.
    """

    def parse(record: Mapping[Any, Any]) -> Row:
        labels = [str(record[label])] if label else []
        if flags:
            raised = (re.fullmatch(flags, name) for name, value in record.items() if value == "1")
            labels += [match[1] for match in raised if match]
        return Row(str(record[text] or ""), labels, group=record[group] if group else None)

    rows = map(parse, _records(path, **layout))
    if join is None:
        return rows
    groups = (list(members) for _, members in groupby(rows, lambda row: row.group))
    return (Row(join.join(row.text for row in rows), rows[0].labels) for rows in groups)


def pattern(path: Path, *, regex: str, **source: Any) -> Iterator[Row]:
    """Plain text, in which each match of `regex` captures a `text` and perhaps a `label`."""
    for match in re.finditer(regex, "\n".join(_lines(path, **source)), re.MULTILINE):
        yield Row(match["text"], [match["label"]] if "label" in match.re.groupindex else [])


def parallel_lines(path: Path) -> Iterator[Row]:
    """`*_text.txt` beside `*_labels.txt`."""
    labels = _lines(path.with_name(path.name.replace("_text", "_labels")))
    return (Row(text, [label]) for text, label in zip(_lines(path), labels, strict=True))


def _locate(text: str, phrases: Iterable[tuple[str, str]]) -> list[Mark]:
    """Marks for the phrases that occur exactly once."""
    return [
        Mark(start := text.index(phrase), start + len(phrase), label)
        for phrase, label in phrases
        if phrase and text.count(phrase) == 1
    ]


def aspect_xml(path: Path) -> Iterator[Row]:
    """SemEval's sentences, with a polarity for each aspect and, in OATS, its opinion phrase."""
    root = ElementTree.parse(path).getroot()
    reviews = {s: review.get("rid") for review in root.iter("Review") for s in review.iter()}
    for sentence in root.iter("sentence"):
        text = sentence.findtext("text") or ""
        opinions = [node.attrib for node in sentence.iter() if "polarity" in node.attrib]
        # By their words, since the published offsets are often wrong.
        marks = _locate(text, ((o.get("opinion_phrase", ""), o["polarity"]) for o in opinions))
        review = reviews.get(sentence)
        yield Row(text, [o["polarity"] for o in opinions], marks, review and f"{path}:{review}")


def triplets(path: Path) -> Iterator[Row]:
    """`words####[(aspect, word numbers of the opinion, polarity), ...]`."""
    for line in _lines(path):
        text, annotation = line.split("####")[:2]
        starts = [0, *accumulate(len(word) + 1 for word in text.split(" "))]
        marks = [
            Mark(starts[words[0]], starts[words[-1] + 1] - 1, label)
            for _, words, label in ast.literal_eval(annotation)
        ]
        yield Row(text, [mark.label for mark in marks], marks)


def translated_triplets(path: Path, *, languages: list[str]) -> Iterator[Row]:
    """M-ABSA: an English file and its translations, line for line, in neighbouring folders."""
    annotations = [line.partition("####")[2] for line in _lines(path)]
    for language in ["en", *languages]:
        lines = _lines(path.parents[1] / language / path.name)
        for number, (line, annotation) in enumerate(zip(lines, annotations, strict=True)):
            labels = [triplet[-1] for triplet in ast.literal_eval(annotation)]
            yield Row(line.partition("####")[0], labels, [], f"{path}:{number}", language)


def quadruplets(path: Path) -> Iterator[Row]:
    """DimABSA: opinion phrases as strings."""
    for record in _records(path):
        phrases = [(item["Opinion"], item["Polarity"]) for item in record["Quadruplet"]]
        labels = [label for _, label in phrases]
        yield Row(record["Text"], labels, _locate(record["Text"], phrases))


def polar_expressions(path: Path) -> Iterator[Row]:
    """SemEval-2022 Task 10: opinion phrases with character offsets."""
    for record in _records(path):
        marks = [
            Mark(int(start), int(end), opinion["Polarity"])
            for opinion in record["opinions"]
            for start, end in (span.split(":") for span in opinion["Polar_expression"][1])
        ]
        review = record["sent_id"].rpartition("-")[0]
        yield Row(record["text"], [mark.label for mark in marks], marks, review)


def labelled_clauses(path: Path) -> Iterator[Row]:
    """SPOT: blocks of a line with the review's rating, then `label<tab>clause` lines."""
    for block in "\n".join(_lines(path)).strip().split("\n\n"):
        heading, *lines = block.strip().split("\n")
        text, marks = "", []
        for line in lines:
            clause = line[2:].removesuffix("<s>").strip()
            marks.append(Mark(len(text), len(text) + len(clause), line[0]))
            text += clause + " "
        yield Row(text, [f"rated {heading.split()[0]}"], marks)


def rated_snippets(path: Path) -> Iterator[Row]:
    """Lists of `title:text<span class="... bubble_40">`, in which the tag holds the stars."""
    for reviews in json.loads(_read(path))["reviews"].values():
        for review in reviews:
            if match := re.search(r"(?s):(.*)<span [^<]*bubble_(\d)", review):
                yield Row(match[1], [match[2]])


FORMATS: dict[str, Callable[..., Iterable[Row]]] = {
    parse.__name__: parse
    for parse in (
        table,
        pattern,
        parallel_lines,
        aspect_xml,
        triplets,
        translated_triplets,
        quadruplets,
        polar_expressions,
        labelled_clauses,
        rated_snippets,
    )
}
