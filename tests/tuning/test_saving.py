import errno
from pathlib import Path

import pytest
import spacy

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.pipeline.tokenizer import blank
from spacy_opinionseg.tuning.saving import atomic_folder


def save(path, name):
    nlp = blank()
    nlp.meta.update(name=name, tuning={})
    with atomic_folder(path) as folder:
        nlp.to_disk(folder)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_an_empty_folder_and_a_tuned_model_are_replaced(tmp_path):
    (model := tmp_path / "model").mkdir(mode=0o700)
    save(model, "first")
    save(model, "second")
    assert list(tmp_path.iterdir()) == [model]
    assert spacy.load(model).meta["name"] == "second"
    assert model.stat().st_mode & 0o777 == 0o700


def test_a_users_own_pipeline_is_never_replaced(tmp_path):
    blank().to_disk(tmp_path / "mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"mine holds 'config\.cfg'.*give -o a new folder"):
        save(tmp_path / "mine", "tuned")
    assert contents(tmp_path) == before


def test_a_full_disk_is_blamed_on_the_output_and_leaves_no_folder(tmp_path):
    model = tmp_path / "models" / "shop"
    with pytest.raises(OSError, match=r"models.shop'"), atomic_folder(model) as folder:
        raise OSError(errno.ENOSPC, "No space left on device", str(folder / "vocab"))
    assert contents(tmp_path) == {}
    save(model, "first")
    assert (model / "meta.json").exists()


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
