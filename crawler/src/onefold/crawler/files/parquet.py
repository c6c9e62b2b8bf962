"""Parquet files, through pyarrow. It is large, so it is an extra, and loaded only when such a file is met."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from onefold.crawler.files.source import Records
from onefold.crawler.files.spooled_rows import SpooledRows, as_cell_text
from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import InputError

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise InputError("Parquet needs pyarrow: install it with `pip install pyarrow`") from None

BATCH_ROWS = 1024
BUFFER_BYTES = 1 << 20  # without one, a whole row group is read at once, and that may be the whole file
ROW_GROUP_BYTES = 32_000_000  # bounds the memory for writing, and is large enough to compress well


def parquet_rows(file: IO[bytes]) -> Records:
    try:
        yield from enumerate((row for batch in _batches(file) for row in _in_microseconds(batch).to_pylist()), 1)
    except (pa.ArrowException, OverflowError, ValueError) as error:
        raise InputError(f"cannot be read as Parquet: {error}") from None


def write_parquet(file: IO[bytes], rows: SpooledRows) -> None:
    """A column has the type that all its values fit, or else holds them as text."""
    types: dict[str, Any] = dict.fromkeys(rows.columns, pa.null())
    for batch in rows.batches():
        types = {name: known and _common_type(known, _column(batch, name)) for name, known in types.items()}
    schema = pa.schema({name: known or pa.string() for name, known in types.items()})
    arrays = ([_array(_column(batch, name), known) for name, known in types.items()] for batch in rows.batches())
    _write(file, schema, (pa.record_batch(columns, schema=schema) for columns in arrays))


def copy_rows(file: IO[bytes], chosen: Mapping[Path, set[int]]) -> bool:
    """Copies the rows with these numbers, counted from 0, which keeps every type. False if the schemas differ."""
    try:
        schema, *others = map(pq.read_schema, chosen)
    except (pa.ArrowException, OSError):  # such as a compressed file
        return False
    if not all(map(schema.equals, others)):
        return False

    def filtered() -> Iterator[Any]:
        for path, numbers in chosen.items():
            start = 0
            for batch in _batches(path):
                yield batch.filter(pa.array([start + at in numbers for at in range(len(batch))], pa.bool_()))
                start += len(batch)

    _write(file, schema, filtered())
    return True


def _batches(source: IO[bytes] | Path) -> Iterator[Any]:
    with pq.ParquetFile(source, buffer_size=BUFFER_BYTES, pre_buffer=False) as table:
        yield from table.iter_batches(BATCH_ROWS, use_threads=False)


def _in_microseconds(batch: Any) -> Any:
    """Python's datetime has no nanoseconds."""
    columns = [
        column.cast(pa.timestamp("us", column.type.tz), safe=False) if pa.types.is_timestamp(column.type) else column
        for column in batch.columns
    ]
    return pa.record_batch(columns, names=batch.schema.names)


def _column(rows: list[dict[str, Any]], name: str) -> list[Any]:
    return [row.get(name) for row in rows]


def _common_type(known: Any, values: list[Any]) -> Any:
    """None if there is no such type, or Parquet cannot hold it."""
    kinds = {float if kind is int else kind for kind in map(type, values)} - {type(None)}
    if len(kinds) > 1:  # pyarrow would make 1.0 of True, and a day of a moment
        return None
    try:
        schemas = [pa.schema({"column": kind}) for kind in (known, pa.array(values).type)]
        common = pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError, UnicodeError):
        return None
    return None if "struct<>" in str(common) else common


def _array(values: list[Any], kind: Any) -> Any:
    if kind is None:
        return pa.array([None if value is None else as_cell_text(value) for value in values], pa.string())
    try:
        return pa.array(values, kind)
    except pa.ArrowException as error:
        raise InputError(f"a value does not fit its Parquet column ({error}): write JSON Lines instead") from None


def _write(file: IO[bytes], schema: Any, pieces: Iterable[Any]) -> None:
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for group in batches(pieces, lambda piece: piece.nbytes, ROW_GROUP_BYTES):
            writer.write_table(pa.Table.from_batches(group))
