from pathlib import Path

import pytest

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.tuning.saving import atomic_folder


def save(path, name):
    nlp = blank()
    nlp.add_pipe("sentencizer", name=name)
    with atomic_folder(path) as folder:
        nlp.to_disk(folder)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_an_empty_folder_and_a_saved_pipeline_are_replaced(tmp_path):
    (model := tmp_path / "model").mkdir()
    save(model, "first")
    save(model, "second")
    assert list(tmp_path.iterdir()) == [model]
    assert (model / "second.json").exists()
    assert not (model / "first.json").exists()


@pytest.mark.parametrize("is_pipeline", [False, True])
def test_a_users_files_are_never_replaced(tmp_path, is_pipeline):
    (model := tmp_path / "model").mkdir()
    if is_pipeline:
        save(model, "first")
    (model / "reviews.csv").write_text("precious")
    before = contents(tmp_path)
    for path in (model, model / "reviews.csv"):
        with pytest.raises(InputError, match=r"reviews\.csv.*give -o a new folder"):
            save(path, "second")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("moment", ["saving", "swapping"])
def test_an_interruption_leaves_the_old_model(tmp_path, monkeypatch, moment):
    save(tmp_path / "model", "first")
    before, rename = contents(tmp_path), Path.rename

    def interrupt(path, target):
        if path == folder:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupt)
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "model") as folder:
        blank().to_disk(folder)
        if moment == "saving":
            raise KeyboardInterrupt
    assert contents(tmp_path) == before
