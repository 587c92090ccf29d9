"""Writes one table's file in batches. It appears whole or not at all."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from aw_pipeline.results.atomic import atomic_path
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.schemas import SCHEMAS

# Rows held in memory at once. A step's row is large, since it lists the screen's elements.
_BATCH_ROWS = {"steps": 512}
_DEFAULT_BATCH_ROWS = 4096
# Nobody looks for the least or the greatest of these, and finding them is slow.
_LONG_TEXTS = {"ui_elements", "prompt", "extra", "model_reply", "reasoning", "params"}


class TableWriter:
    """Takes rows. A column that a row lacks is null, unless `shared` has it."""

    def __init__(self, writer: pq.ParquetWriter, batch_rows: int, shared: Mapping[str, Any]):
        self._writer = writer
        self._batch_rows = batch_rows
        self._shared = shared
        self._rows: list[Mapping[str, Any]] = []

    def add(self, rows: Iterable[Mapping[str, Any]]) -> None:
        self._rows += rows
        if len(self._rows) >= self._batch_rows:
            self.flush()

    def flush(self) -> None:
        rows, self._rows = self._rows, []
        if not rows:
            return
        schema = self._writer.schema
        columns = [
            pa.repeat(pa.scalar(self._shared[field.name], field.type), len(rows))
            if field.name in self._shared
            else pa.array([row.get(field.name) for row in rows], field.type)
            for field in schema
        ]
        self._writer.write_table(pa.Table.from_arrays(columns, schema=schema))


@contextlib.contextmanager
def writing_table(
    evaluation: EvaluationDir, table: str, shared: Mapping[str, Any]
) -> Iterator[TableWriter]:
    """The file replaces the evaluation's earlier one if the block ends without an error."""
    schema = SCHEMAS[table]
    short = [name for name in schema.names if name not in _LONG_TEXTS]
    with (
        atomic_path(evaluation.table_path(table), staging=evaluation.home.staging_dir) as temporary,
        temporary.open("wb") as file,
        pq.ParquetWriter(
            file,
            schema,
            compression="zstd",
            compression_level={"prompt": 3},  # the lowest that finds a long history's repeats
            use_dictionary=short,
            write_statistics=short,
        ) as parquet,
    ):
        writer = TableWriter(parquet, _BATCH_ROWS.get(table, _DEFAULT_BATCH_ROWS), shared)
        yield writer
        writer.flush()
