import json
import pickle
import shutil
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_opinionseg
from spacy_opinionseg.errors import InputError, MissingExtraError
from spacy_opinionseg.pipeline.weights import FORMAT_VERSION

SAVED = Path(__file__).parent / "saved"
CURRENT = SAVED / f"format_{FORMAT_VERSION}" / "pipeline"
COMPONENTS = ["opinion_segmenter", "multilingual_polarity"]
FILES = sorted(
    path.relative_to(CURRENT).as_posix() for path in CURRENT.rglob("*") if path.is_file()
)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CURRENT, tmp_path / "pipeline")


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def through_disk(nlp, folder):
    nlp.to_disk(folder)
    return spacy.load(folder)


def through_bytes(nlp, _):
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, _):
    return pickle.loads(pickle.dumps(nlp))


@pytest.mark.parametrize("trip", [through_disk, through_bytes, through_pickle])
def test_a_changed_pipeline_survives(nlp, trip, tmp_path, texts, assert_same):
    changed = spacy_opinionseg.load(merge=True)
    for _, pipe in changed.pipeline:
        pipe.model.get_ref("embed").get_param("E")[:] *= -1
    assert changed(texts[0]).cats != nlp(texts[0]).cats
    texts = [*texts, "Good.\nFine. Nice. Great! Bad. Poor. Awful!"]
    assert_same(trip(changed, tmp_path).pipe(texts), changed.pipe(texts))


@pytest.mark.parametrize("trip", [through_disk, through_bytes, through_pickle])
def test_settings_survive(trip, tmp_path):
    nlp = spacy.load(
        CURRENT,
        config={
            "components": {
                "opinion_segmenter": {"spans_key": "views", "n_segments": 3},
                "multilingual_polarity": {"prefix": "tone_"},
            }
        },
    )
    doc = trip(nlp, tmp_path)("Good soup, but bad bed.")
    assert len(doc.spans["views"]) == 3
    assert "tone_POSITIVE" in doc.cats


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_what_earlier_releases_saved_still_opens(version, assert_same):
    folder = SAVED / f"format_{version}"
    docs = list(DocBin().from_disk(folder / "predicted.spacy").get_docs(Vocab()))
    assert [span.label_ for span in docs[0].spans["opinions"]] == ["POSITIVE", "NEGATIVE"]
    assert_same(spacy_opinionseg.load(folder / "pipeline").pipe(doc.text for doc in docs), docs)


def test_load_applies_merge_and_the_length_limit_to_a_saved_pipeline(nlp, tmp_path):
    loaded = spacy_opinionseg.load(str(CURRENT), merge=True)
    assert loaded.max_length == nlp.max_length
    assert through_disk(loaded, tmp_path).get_pipe("opinion_segmenter").merge


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_file_is_reported(folder, file, share):
    data = (folder / file).read_bytes()
    (folder / file).write_bytes(data[: int(len(data) * share)])
    with pytest.raises(InputError, match="damaged") as error:
        spacy_opinionseg.load(folder)
    assert str(folder) in str(error.value)


@pytest.mark.parametrize("name", COMPONENTS)
@pytest.mark.parametrize("file", ["model", "cfg"])
def test_a_missing_file_is_reported(folder, name, file):
    (folder / name / file).unlink()
    with pytest.raises(InputError, match=f"'{name}' in .* damaged"):
        spacy.load(folder)


@pytest.mark.parametrize("name", COMPONENTS)
def test_foreign_weights_are_refused(nlp, name):
    saved = spacy.load(CURRENT)
    (sibling,) = set(COMPONENTS) - {name}
    textcat = spacy.blank("en").add_pipe("textcat")
    for foreign in (saved.get_pipe(sibling), nlp.get_pipe(name), textcat):
        with pytest.raises(InputError, match="another component or architecture"):
            spacy.load(CURRENT).get_pipe(name).from_bytes(foreign.to_bytes(exclude=["vocab"]))


@pytest.mark.parametrize("name", COMPONENTS)
@pytest.mark.parametrize("is_readable", [True, False])
def test_a_newer_format_asks_for_an_upgrade(folder, name, is_readable):
    (folder / name / "cfg").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    if not is_readable:
        (folder / name / "model").write_bytes(b"of the future")
    with pytest.raises(InputError, match=f"format {FORMAT_VERSION + 1}.*upgrade"):
        spacy_opinionseg.load(folder)


def test_a_newer_architecture_asks_for_an_upgrade(folder):
    edit(folder / "config.cfg", "OpinionBiLSTM.v1", "OpinionBiLSTM.v99")
    with pytest.raises(InputError, match=r"OpinionBiLSTM\.v99.*upgrade"):
        spacy_opinionseg.load(folder)


def test_a_pipeline_that_needs_an_extra_names_it(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_transformers", None)
    edit(folder / "config.cfg", 'factory = "multilingual_polarity"', 'factory = "transformer"')
    with pytest.raises(MissingExtraError, match="'transformers' extra"):
        spacy_opinionseg.load(folder)


def test_folders_that_hold_no_such_pipeline(tmp_path):
    with pytest.raises(InputError, match="no saved pipeline"):
        spacy_opinionseg.load(tmp_path / "missing")
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="no opinion components"):
        spacy_opinionseg.load(tmp_path)


def test_a_pickle_in_place_of_weights_is_refused(folder):
    (folder / "opinion_segmenter" / "model").write_bytes(pickle.dumps({"nodes": []}))
    with pytest.raises(InputError, match="damaged"):
        spacy_opinionseg.load(folder)
