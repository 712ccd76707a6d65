"""Analysis of a Spark DataFrame. Needs the `spark` extra."""

import io
import tempfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

import pyarrow

from .analysis import Analyzer
from .errors import InputError, require
from .labels import LABELS

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

require("pyspark", extra="spark")

__all__ = ["analyze"]

_OPINION = pyarrow.struct(
    {
        "start": pyarrow.int32(),
        "end": pyarrow.int32(),
        "text": pyarrow.string(),
        "label": pyarrow.string(),
        "score": pyarrow.float64(),
        "polarity": pyarrow.float64(),
    }
)
_RESULT = pyarrow.struct(
    {
        "opinions": pyarrow.list_(_OPINION),
        "cats": pyarrow.struct(dict.fromkeys(LABELS, pyarrow.float64())),
    }
)


def analyze(
    dataframe: "DataFrame",
    text_column: str,
    *,
    model: str | Path | None = None,
    merge: bool = False,
) -> "DataFrame":
    """The DataFrame with the columns `opinions` and `cats`, which are null where the text is.

    `model` is a saved pipeline on the driver, from where it is sent to the workers. With `merge`,
    neighbouring segments that have the same label are joined.
    """
    from pyspark.sql.functions import arrow_udf
    from pyspark.sql.pandas.types import from_arrow_type

    texts = _find_texts(dataframe, text_column)
    for name in dataframe.columns:
        if name.lower() in _RESULT.names:
            raise InputError(
                f"The DataFrame already has a column {name!r}: rename it or drop it first."
            )
    archive = None if model is None else _pack(Path(model))

    @arrow_udf(from_arrow_type(_RESULT))  # type: ignore[call-overload]
    def opinionseg(batches: Iterator[pyarrow.Array]) -> Iterator[pyarrow.Array]:
        analyzer = _workers_analyzer(archive, merge)
        for batch in batches:
            values = batch.to_pylist()
            results = iter(analyzer(text for text in values if text is not None))
            yield pyarrow.array([None if v is None else next(results) for v in values], _RESULT)

    # Spark would copy a deterministic function into any later filter, and analyse each text twice.
    both = dataframe.withColumn("opinions", opinionseg.asNondeterministic()(texts))
    return both.withColumns({name: both["opinions"][name] for name in _RESULT.names})


def _find_texts(dataframe: "DataFrame", name: str) -> "Column":
    from pyspark.errors import AnalysisException
    from pyspark.sql.functions import make_valid_utf8

    # A dot is part of the name if there is such a column. Otherwise it leads into a struct.
    is_whole_name = name.lower() in map(str.lower, dataframe.columns)
    remedy = f"give text_column one of {', '.join(map(repr, dataframe.columns))}"
    try:
        column = dataframe[f"`{name.replace('`', '``')}`" if is_whole_name else name]
    except AnalysisException as error:
        raise InputError(f"The DataFrame has no single column {name!r}: {remedy}.") from error
    kind = dataframe.select(column).dtypes[0][1]
    if not kind.startswith(("string", "char", "varchar", "void")):
        raise InputError(f"The column {name!r} holds {kind}, not text: cast it, or {remedy}.")
    # Spark's strings may hold any bytes, and Arrow's may not.
    return make_valid_utf8(column.cast("string"))


def _pack(model: Path) -> bytes:
    Analyzer(model)([""])  # an unusable model fails here, not in every task of the job
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", strict_timestamps=False) as archive:
        for path in sorted(model.rglob("*")):
            archive.write(path, path.relative_to(model))
    return buffer.getvalue()


@lru_cache(maxsize=4)
def _workers_analyzer(archive: bytes | None, merge: bool) -> Analyzer:
    """Spark reuses its Python workers, so one pipeline serves task after task."""
    from pyspark import SparkFiles

    if archive is None:
        return Analyzer(merge=merge)
    # Spark deletes this folder with the application.
    folder = tempfile.mkdtemp(prefix="opinionseg-", dir=SparkFiles.getRootDirectory())
    ZipFile(io.BytesIO(archive)).extractall(folder)
    return Analyzer(folder, merge=merge)
