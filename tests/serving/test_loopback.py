import pytest
import requests
from starlette.responses import PlainTextResponse

from aw_pipeline.serving.loopback import Guard, ServingError, serving

APP = PlainTextResponse("served")
TOKEN = "made-up-token-for-a-test"


@pytest.fixture
def client():
    with requests.Session() as session:
        session.trust_env = False
        yield session


@pytest.fixture(scope="module")
def url():
    with serving(APP, 0) as server:
        yield server.url


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "LocalHost:9000", "Origin": "http://LocalHost:9000"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "example.org"}, 400),
        ({"Host": "localhost.example.org:80"}, 400),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_only_this_machine_s_own_requests_are_served(client, url, headers, status):
    response = client.get(url, headers=headers, timeout=30)
    assert (response.status_code, response.text == "served") == (status, status == 200)


def test_another_address_is_refused_without_a_token(monkeypatch):
    monkeypatch.setenv("AW_TOKEN", "short")
    with pytest.raises(ServingError, match=r"set \$AW_TOKEN"), serving(APP, 0, "0.0.0.0"):
        pass


def test_a_token_comes_in_a_header_or_once_in_the_address(client):
    with serving(Guard(APP, TOKEN), 0) as server:

        def status(query="", **headers):
            return client.get(f"{server.url}/{query}", headers=headers, timeout=30).status_code

        assert status() == status("?token=wrong") == status(Authorization="Bearer é") == 401
        assert status(Authorization=f"Bearer {TOKEN}") == 200
        assert TOKEN not in client.get(f"{server.url}/?token={TOKEN}", timeout=30).url
        assert (status(), status(Origin="http://example.org")) == (200, 403)


def test_a_taken_port_is_named(url):
    port = int(url.rpartition(":")[2])
    with pytest.raises(ServingError, match=f"port {port}: Address already"), serving(APP, port):
        pass
