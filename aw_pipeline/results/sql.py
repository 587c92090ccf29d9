"""DuckDB over the tables: each is a view of its name."""

import contextlib
import glob
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow as pa

from aw_pipeline.results.errors import DamagedFileError, ResultsError
from aw_pipeline.results.home import TABLE_NAMES, Home
from aw_pipeline.results.records import FORMAT_VERSION
from aw_pipeline.results.schemas import SCHEMAS, format_version


@contextlib.contextmanager
def connect(home: Home) -> Iterator[duckdb.DuckDBPyConnection]:
    """An in-memory connection with the five views. DuckDB's errors come out as ResultsError."""
    if not any(_files(home, table) for table in TABLE_NAMES):
        home.require_names()
        raise ResultsError(f"No tables in {home.root} yet. `aw report NAME` writes them.")
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        try:
            connection.execute("SET TimeZone = 'UTC'")
            for table in TABLE_NAMES:
                _create_view(connection, home, table)
            yield connection
        except (duckdb.Error, pa.ArrowException, OSError) as error:  # results arrive through Arrow
            if not isinstance(error, duckdb.ParserException | duckdb.CatalogException):
                _check_files(home, str(error))
            raise ResultsError(_short_message(error)) from error


def query(home: Home, sql: str) -> pa.Table:
    """The result of one query."""
    if not sql.strip(" \t\r\n;"):
        raise ResultsError(f"The query is empty. The tables are {', '.join(TABLE_NAMES)}.")
    with connect(home) as connection:
        relation = connection.sql(sql)
        return pa.table({}) if relation is None else pa.table(relation)


def _files(home: Home, table: str) -> list[Path]:
    return sorted(home.table_dir(table).glob("*.parquet"))


def _create_view(connection: duckdb.DuckDBPyConnection, home: Home, table: str) -> None:
    if _files(home, table):
        pattern = f"{glob.escape(str(home.table_dir(table)))}/*.parquet"
        # By name, since a file that an earlier release wrote lacks the columns added since.
        files = connection.read_parquet(pattern, hive_partitioning=False, union_by_name=True)
        lacking = [field for field in SCHEMAS[table] if field.name not in files.columns]
        nulls = [f"NULL::VARCHAR AS {field.name}" for field in lacking]  # all new ones are text
        files.project(", ".join(["*", *nulls])).create_view(table)
    else:
        connection.from_arrow(SCHEMAS[table].empty_table()).create_view(table)


def _check_files(home: Home, complaint: str) -> None:
    """Raises if a table's file, rather than the query, is at fault."""
    for table in TABLE_NAMES:
        for path in _files(home, table):
            version = format_version(path)
            if version is None or f'Failed to read file "{path}"' in complaint:
                raise DamagedFileError(
                    f"{path} is damaged. Rebuild it with `aw report {path.stem}`, or delete it."
                )
            if version > FORMAT_VERSION:
                raise ResultsError(f"{path} has format version {version}. Upgrade aw_pipeline.")


def _short_message(error: Exception) -> str:
    """DuckDB's own words, without its picture of the query."""
    message = " ".join(str(error).split("\n\n")[0].split())[:400]
    if isinstance(error, duckdb.CatalogException) and "Table with name" in message:
        return f"{message.partition('!')[0]}. The tables are {', '.join(TABLE_NAMES)}."
    return message
