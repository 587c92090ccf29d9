import pytest

from tests.cli.aw_process import running_aw


@pytest.fixture
def aw(tmp_path):
    with running_aw(tmp_path) as start:
        yield start
