import csv
import json

import pytest

from spacy_opinionseg.tuning.reading import read_annotations


@pytest.fixture
def write(tmp_path):
    """Save rows, given as dicts, in the format that the file's name asks for."""

    def write(name, rows):
        path = tmp_path / name
        with path.open("w", encoding="utf-8", newline="") as file:
            if path.suffix == ".jsonl":
                file.writelines(json.dumps(row) + "\n" for row in rows)
            else:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)
        return path

    return write


@pytest.fixture
def read(write):
    def read(name, rows, **options):
        return read_annotations(write(name, rows), **options).texts

    return read
