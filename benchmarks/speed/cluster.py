"""What Spark adds to the cost of analysis."""

import os
import sys
from collections.abc import Sequence

from spacy_opinionseg.analysis import Analyzer
from spacy_opinionseg.models.spelling import get_speller

from .bench import Bench, Rows, count_words, one_core, seconds

_LOOPBACK = "127.0.0.1"


def spark_overhead(bench: Bench) -> Rows:
    import pyarrow
    from pyspark.sql import SparkSession

    from spacy_opinionseg.spark import analyze

    os.environ.update(SPARK_LOCAL_IP=_LOOPBACK, PYSPARK_PYTHON=sys.executable)
    warm_up, reviews = bench.rounds("Reviews", 400_000, count=2)
    warm_up = warm_up[: len(warm_up) // 10 + 1]
    builder = SparkSession.builder.master("local[1]").config(
        map={"spark.driver.host": _LOOPBACK, "spark.ui.enabled": False}
    )
    # The JVM and the Python worker inherit the one core, so all of their work is counted.
    with one_core(), builder.getOrCreate() as spark:

        def through_spark(texts: Sequence[str]) -> None:
            table = spark.createDataFrame(pyarrow.table({"text": texts}))
            analyze(table, "text").write.format("noop").mode("overwrite").save()

        get_speller.cache_clear()  # earlier parts have seen these texts
        times = {}
        for way, run in (("One Python process", Analyzer()), ("Spark", through_spark)):
            run(warm_up)
            times[way] = seconds(run, reviews)
    words = count_words(reviews)
    return [
        {
            "Way in": way,
            "Reviews": len(reviews),
            "Words a review": words / len(reviews),
            "Words a second": words / time,
            "Time ratio": time / times["One Python process"],
            "Core-hours for a billion": time / len(reviews) * 1e9 / 3600,
        }
        for way, time in times.items()
    ]
