"""Parquet, in and out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from .batches import BATCH_TEXTS
from .jsonl import as_text
from .records import ReadOptions, Row
from .segments import SegmentTable
from .table import NumberedRow, Table, check_width, unique_names
from .text import name_of

_BUFFER_BYTES = 1 << 20
_ROW_GROUP_BYTES = 16 << 20
# So that the schema is the same when there is nothing to infer it from.
_OWN_TYPES = {
    **dict.fromkeys(("id", "start", "end"), pa.int64()),
    **dict.fromkeys(("score", "polarity", "start_time", "end_time"), pa.float64()),
}


def read_parquet(path: Path, options: ReadOptions) -> Table:
    return Table(name_of(path), _read_rows(path), unit="row")


def write_parquet(rows: Iterable[Row], file: BinaryIO) -> None:
    with SegmentTable(rows, beside=file) as table:
        schema = _find_schema(table)
        with pq.ParquetWriter(file, schema) as writer:
            group: list[pa.RecordBatch] = []
            for batch in table.batches():
                arrays = list(map(_to_array, zip(*batch, strict=True), schema.types))
                group.append(pa.record_batch(arrays, schema=schema))
                if sum(part.nbytes for part in group) > _ROW_GROUP_BYTES:
                    writer.write_table(pa.Table.from_batches(group))
                    group = []
            if group:
                writer.write_table(pa.Table.from_batches(group))


def _read_rows(path: Path) -> Iterator[NumberedRow]:
    number = 0
    for batch in _read_batches(path):
        names = unique_names(batch.schema.names)
        columns = [_to_values(path, *pair) for pair in zip(names, batch.columns, strict=True)]
        for cells in zip(*columns, strict=True):
            number += 1
            yield number, dict(zip(names, cells, strict=True))


def _read_batches(path: Path) -> Iterator[pa.RecordBatch]:
    with path.open("rb") as raw:
        try:
            # Unless told otherwise, Arrow holds whole row groups in memory.
            file = pq.ParquetFile(raw, buffer_size=_BUFFER_BYTES, pre_buffer=False)
            check_width(name_of(path), len(file.schema_arrow))
            yield from file.iter_batches(BATCH_TEXTS, use_threads=False)
        except MemoryError:
            raise  # Arrow's is an ArrowException too, but the file is not at fault
        except (pa.ArrowException, OSError, UnicodeError):
            raise InputError(
                f"{name_of(path)} is not a readable Parquet file: export it again."
            ) from None


def _to_values(path: Path, name: str, column: pa.Array) -> list[Any]:
    try:
        return column.cast(_to_microseconds(column.type), safe=False).to_pylist()
    except (ValueError, OverflowError):
        raise InputError(
            f"{name_of(path)} has a value in {name!r} that is out of range or not valid "
            f"{column.type}: drop that column, or export it as text."
        ) from None


def _to_microseconds(kind: pa.DataType) -> pa.DataType:
    """Python's times are no finer."""
    if getattr(kind, "unit", None) != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")


def _find_schema(table: SegmentTable) -> pa.Schema:
    """Each column's type is the one that all its values fit, or else text."""
    own = [_OWN_TYPES.get(name, pa.string()) for name in table.own_columns]
    theirs = [pa.null()] * (len(table.columns) - len(own))
    for step in (_widen, _confirm) if theirs else ():
        for batch in table.batches():
            theirs = list(map(step, theirs, list(zip(*batch, strict=True))[len(own) :]))
    return pa.schema(zip(table.columns, own + theirs, strict=True))


def _widen(kind: pa.DataType, values: Sequence[Any]) -> pa.DataType:
    """A type for these values as well as for those of type `kind`."""
    if kind == pa.string():
        return kind
    try:
        found = pa.array(values).type
    except (pa.ArrowException, OverflowError, TypeError):
        return pa.string()
    # Arrow would cut the time off datetimes that follow a date, and make numbers of booleans.
    # Parquet cannot store a struct without fields.
    kinds = set(map(type, values)) - {type(None)}
    if (len(kinds) > 1 and kinds != {int, float}) or "struct<>" in str(found):
        return pa.string()
    try:
        schemas = [pa.schema([("", kind)]), pa.schema([("", found)])]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException:
        return pa.string()


def _confirm(kind: pa.DataType, values: Sequence[Any]) -> pa.DataType:
    """A widened type may not hold earlier values, as a float does not hold a long integer."""
    try:
        return kind if kind == pa.string() else pa.array(values, kind).type
    except (pa.ArrowException, OverflowError, TypeError):
        return pa.string()


def _to_array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [value if value is None else as_text(value) for value in values]
    return pa.array(values, kind)
