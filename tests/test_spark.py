"""Real Spark, in local mode on the loopback interface."""

import shutil
import sys
from pathlib import Path

import pytest

import spacy_opinionseg
from spacy_opinionseg.analysis import Analyzer
from spacy_opinionseg.errors import InputError

pyspark = pytest.importorskip("pyspark")

from spacy_opinionseg.spark import analyze  # noqa: E402

TEXTS = [
    None,
    None,
    "The sound is wonderful, but the ear pads hurt.",
    "",
    "😀 lovely view\r\n\r\nthe lift was broken",
    None,
    " \t",
    "Το φαγητό ήταν τέλειο αλλά άργησε πολύ.",
    "房间很干净，但是太吵了。",
    "Great screen. Great battery. I love it.",
]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": False,
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.sql.execution.arrow.maxRecordsPerBatch": 2,  # the first batch is all nulls
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",  # starts sooner
    }
    builder = pyspark.sql.SparkSession.builder.master("local[1]").config(map=settings)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with builder.getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def reviews(spark):
    return table(spark, number=range(len(TEXTS)), review=TEXTS)


def table(spark, **columns):
    import pyarrow

    return spark.createDataFrame(pyarrow.table(columns))


def assert_same(rows, texts, analyzer):
    for row, text in zip(rows, texts, strict=True):
        if text is None:
            assert (row.opinions, row.cats) == (None, None)
            continue
        (expected,) = analyzer([text])
        assert row.cats.asDict() == pytest.approx(expected["cats"], abs=1e-3)
        assert [opinion.asDict() for opinion in row.opinions] == [
            pytest.approx(opinion, abs=1e-3) for opinion in expected["opinions"]
        ]


@pytest.mark.parametrize("merge", [False, True])
def test_results_equal_those_of_one_process(reviews, merge):
    result = analyze(reviews, "review", merge=merge)
    rows = result.collect()
    assert result.columns == ["number", "review", "opinions", "cats"]
    assert [(row.number, row.review) for row in rows] == list(enumerate(TEXTS))
    assert_same(rows, TEXTS, Analyzer(merge=merge))


def test_a_saved_model_travels_with_the_job(reviews, tmp_path):
    nlp = spacy_opinionseg.load()
    nlp.replace_pipe("opinion_segmenter", "opinion_segmenter", config={"n_segments": 4})
    nlp.to_disk(tmp_path / "model")
    result = analyze(reviews, "review", model=tmp_path / "model")
    shutil.move(tmp_path / "model", tmp_path / "elsewhere")
    rows = result.collect()
    assert len(rows[2].opinions) == 4
    assert_same(rows, TEXTS, Analyzer(tmp_path / "elsewhere"))


def test_a_worker_loads_the_model_once(reviews, tmp_path):
    from pyspark import SparkFiles

    unpacked = Path(SparkFiles.getRootDirectory())
    before = set(unpacked.glob("opinionseg-*"))
    spacy_opinionseg.load().to_disk(tmp_path)
    result = analyze(reviews.repartition(3), "review", model=tmp_path)
    assert len(result.collect()) == len(result.collect()) == len(TEXTS)
    assert len(set(unpacked.glob("opinionseg-*")) - before) == 1


def test_a_filter_on_the_results_does_not_analyse_twice(reviews, capsys):
    result = analyze(reviews.repartition(2), "review").where("cats.NEGATIVE > 0.5")
    result.selectExpr("cats", "inline(opinions)").explain()
    assert capsys.readouterr().out.count("ArrowEvalPython") == 1


@pytest.mark.parametrize(
    ("expression", "name", "text"),
    [
        ("'Fine.' AS `review.text`", "Review.Text", "Fine."),
        ("named_struct('body', 'Fine.') AS review", "review.body", "Fine."),
        ("NULL AS review", "review", None),
        ("CAST(X'636166E9' AS STRING) AS review", "review", "caf\ufffd"),
    ],
)
def test_awkward_columns(spark, expression, name, text):
    rows = analyze(spark.sql(f"SELECT {expression}"), name).select("opinions", "cats").collect()
    assert_same(rows, [text], Analyzer())


def test_an_empty_dataframe_keeps_the_schema(reviews):
    result = analyze(reviews.where("number < 0"), "review")
    assert result.collect() == []
    assert result.schema == analyze(reviews, "review").schema


def test_mistakes_are_told_before_any_job_runs(reviews, tmp_path):
    with pytest.raises(InputError, match=r"no single column 'body'.*'number', 'review'"):
        analyze(reviews, "body")
    with pytest.raises(InputError, match="'number' holds bigint, not text"):
        analyze(reviews, "number")
    with pytest.raises(InputError, match="already has a column 'Cats'"):
        analyze(reviews.withColumnRenamed("number", "Cats"), "review")
    with pytest.raises(InputError, match="no saved pipeline"):
        analyze(reviews, "review", model=tmp_path)
