import spacy_opinionseg
from spacy_opinionseg.training.calibrate import calibrate
from spacy_opinionseg.training.evaluate import calibration_error
from spacy_opinionseg.training.texts import Text, write_docs


def test_scores_fall_where_the_references_often_disagree(nlp, tmp_path):
    parts = [("The soup was quite good.", "POSITIVE"), ("The bed was rather hard.", "NEGATIVE")]
    disputed = [(text, "NEUTRAL") for text, _ in parts]
    texts = [Text.from_parts(labelled) for labelled in (parts, parts, parts, disputed)]
    write_docs(tmp_path / "dev" / "texts.en.spacy", (text.to_doc(nlp) for text in texts))
    nlp.to_disk(tmp_path / "pipeline")

    calibrate(tmp_path / "pipeline", tmp_path / "dev", ["*"])

    calibrated = spacy_opinionseg.load(tmp_path / "pipeline")
    assert calibration_error(calibrated, texts) < calibration_error(nlp, texts) / 2
