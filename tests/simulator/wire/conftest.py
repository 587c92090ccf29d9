import pytest

from aw_pipeline.env.launch.adb_server import private_adb_server
from tests.simulator.wire.phone_process import PhoneProcess


@pytest.fixture(scope="session")
def adb_server_port():
    with private_adb_server() as server:
        yield server.port


@pytest.fixture(scope="session")
def phone(adb_server_port, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    token_file = folder / ".emulator_console_auth_token"
    token_file.write_text("open-sesame\n")
    with PhoneProcess(folder, adb_server_port, "--console_token_file", token_file) as started:
        yield started
