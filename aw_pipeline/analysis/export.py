"""One evaluation as a ZIP archive, laid out as a results folder of its own."""

import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path

import pyarrow.parquet as pq

from aw_pipeline.analysis.compare import check_regression, comparison_json
from aw_pipeline.analysis.report import write_report
from aw_pipeline.analysis.trajectories import exportable_episodes, trajectories
from aw_pipeline.results.atomic import atomic_path
from aw_pipeline.results.home import TABLE_NAMES, EvaluationDir
from aw_pipeline.results.object_storage import report_for_elsewhere
from aw_pipeline.results.records import compact_json
from aw_pipeline.results.spreadsheet import as_plain_text
from aw_pipeline.results.tables import write_tables

# Excel spills a longer cell into the next row, where its rest could be read as a formula.
MAX_CELL_CHARS = 32_000
_COMPRESSED_ALREADY = (".gz", ".mp4", ".parquet", ".png")
_README = """\
Evaluation {name}, exported by aw_pipeline.

evaluations/{name}/report.html     the report; open it in a browser after unpacking
evaluations/{name}/manifest.json   what was run
tables/<table>/{name}.parquet      the tables

The success rate is the mean over tasks of each task's mean score:

    import pandas
    scores = pandas.read_parquet("tables/scores")
    print(scores.groupby("task")["score"].mean().mean())

This folder also serves as --output_path for `aw sql`, `aw report` and `aw compare`.
"""


def export(
    evaluation: EvaluationDir,
    archive_path: Path,
    *,
    with_csv: bool = False,
    with_trajectories: bool = False,
) -> int:
    """Refreshes tables and report, then writes the archive. Returns its number of trajectories."""
    goals = exportable_episodes(evaluation) if with_trajectories else {}
    write_tables(evaluation)
    write_report(evaluation)
    with (
        atomic_path(archive_path) as temporary,
        zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr("README.txt", _README.format(name=evaluation.name))
        if comparison := check_regression(evaluation).comparison:
            name = evaluation.home.relative(evaluation.comparison_path)
            archive.writestr(name, comparison_json(comparison))
        report = evaluation.home.relative(evaluation.report_path)
        archive.writestr(report, report_for_elsewhere(evaluation))
        files = _files(evaluation)
        if with_csv:
            for table in TABLE_NAMES:
                _add_csv(archive, evaluation.table_path(table), f"csv/{table}.csv")
        if goals:
            with archive.open("trajectories.jsonl", "w", force_zip64=True) as lines:
                for record, screenshots in trajectories(evaluation, goals):
                    lines.write(f"{compact_json(record)}\n".encode())
                    files += screenshots
        for path in files:
            method = zipfile.ZIP_STORED if path.suffix in _COMPRESSED_ALREADY else None
            archive.write(path, evaluation.home.relative(path), method)
    return len(goals)


def _files(evaluation: EvaluationDir) -> list[Path]:
    """Named one by one, so that nothing else in the folder, such as a log, is passed on."""
    files = [
        evaluation.manifest_path,
        evaluation.plan_path,
        *map(evaluation.table_path, TABLE_NAMES),
        *sorted(evaluation.devices_dir.glob("*.json")),
        *sorted(evaluation.episodes_dir.glob("*.jsonl.gz")),
        *sorted(evaluation.details_dir.glob("*.js")),
        *sorted(evaluation.videos_dir.glob("*.mp4")),
    ]
    return [path for path in files if path.exists()]


def _add_csv(archive: zipfile.ZipFile, table_path: Path, name: str) -> None:
    with (
        pq.ParquetFile(table_path) as table,
        archive.open(name, "w", force_zip64=True) as raw,
        # Without the byte order mark, Excel does not read UTF-8.
        io.TextIOWrapper(raw, encoding="utf-8-sig", newline="") as text,
    ):
        # Quoted, text stays one cell also where a spreadsheet splits at semicolons.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(table.schema_arrow.names)
        for batch in table.iter_batches(batch_size=256):
            writer.writerows(map(_cell, row.values()) for row in batch.to_pylist())


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = compact_json(value)
    if isinstance(value, str):
        return as_plain_text(value[:MAX_CELL_CHARS])
    return value.isoformat() if isinstance(value, datetime) else value
