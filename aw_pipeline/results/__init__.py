"""What an evaluation leaves on disk: records, tables and videos.

Only `schemas`, `parquet`, `tables` and `sql` import pyarrow or DuckDB, so workers start without
them.
"""
