import pytest

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.training.corpora.fetch import fetch

pytest.importorskip("pooch")


@pytest.fixture
def manifest(make_project):
    return make_project() / "assets" / "downloads.tsv"


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_files_are_downloaded_once(manifest, mirror, tmp_path):
    fetch(manifest, tmp_path, mirror + "/")
    fetch(manifest, tmp_path, mirror + "/nothing-here")
    assert files_in(tmp_path) == ["all clauses.txt", "lines.csv", "stars.csv"]


def test_a_damaged_file_is_downloaded_again(manifest, mirror, tmp_path):
    fetch(manifest, tmp_path, mirror)
    file = tmp_path / "lines" / "lines.csv"
    content = file.read_bytes()
    file.write_bytes(content[:10])
    fetch(manifest, tmp_path, mirror)
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("lines/gone.csv", r"Could not download .*gone\.csv"),
        ("stars/stars.csv", r"stars\.csv does not match its checksum in .*downloads\.tsv"),
    ],
)
def test_a_failure_stops_the_step_and_leaves_no_file(manifest, mirror, tmp_path, address, message):
    manifest.write_text(manifest.read_text().replace("\tlines/lines.csv", f"\t{address}"))
    with pytest.raises(InputError, match=message):
        fetch(manifest, tmp_path, mirror)
    assert files_in(tmp_path) == ["all clauses.txt"]
