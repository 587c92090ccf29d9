"""Against moto's S3 server, on loopback."""

import io
import zipfile

import duckdb
import pytest
import s3fs
from moto.server import ThreadedMotoServer

from tests.cli.aw_process import running_aw
from tests.runner.samples import TASK_MODULE


@pytest.fixture
def storage(monkeypatch):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "made-up")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "made-up")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield s3fs.S3FileSystem(skip_instance_cache=True, use_listings_cache=False)
    server.stop()


def test_a_failed_upload_loses_nothing_and_can_be_repeated(storage, tmp_path):
    with running_aw(tmp_path) as aw:
        flags = [f"--task_module={TASK_MODULE}", "--tasks=SayA", "--publish_to=s3://bucket/aw"]
        assert "Cannot upload" in aw("run", "--name=x", *flags).expect(1).err
        storage.mkdir("bucket")
        aw("run", "--name=x").expect(0)
        aw("export", "x", "--to=s3://bucket/x.zip").expect(0)
        assert "nope://" in aw("export", "x", "--to=nope://x.zip").expect(2).err
    assert not list(tmp_path.glob("*:"))
    assert zipfile.ZipFile(io.BytesIO(storage.cat("bucket/x.zip"))).testzip() is None
    with duckdb.connect() as connection:
        connection.register_filesystem(storage)
        connection.execute("SET autoinstall_known_extensions = false")
        query = "SELECT status, attempts, video FROM 's3://bucket/aw/tables/scores/*.parquet'"
        [(status, attempts, video)] = connection.sql(query).fetchall()
    assert (status, attempts) == ("passed", 1)
    assert storage.exists(f"bucket/aw/{video}")
    assert storage.exists("bucket/aw/evaluations/x/report.html")
