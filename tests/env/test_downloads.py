import pytest

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.setup import downloads
from aw_pipeline.env.setup.downloads import Downloads, cache_folder

APK = "clipper.apk"


def get(source, name=APK):
    return Downloads(str(source), lambda line: None).get(name)


def test_a_file_is_downloaded_once_and_loopback_uses_no_proxy(apk_server, dead_proxy, monkeypatch):
    for variable in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(variable, dead_proxy)
    monkeypatch.setenv("no_proxy", "")
    published = (apk_server.folder / APK).read_bytes()

    assert get(apk_server.url) == published
    assert get(dead_proxy) == published  # no network
    assert apk_server.requests == [APK]


def test_a_cached_file_that_has_changed_is_downloaded_again(apk_server):
    published = get(apk_server.url)
    (cache_folder() / APK).write_bytes(published[:-1])
    assert get(apk_server.url) == published
    assert apk_server.requests == [APK, APK]


def test_what_is_not_an_apk_or_too_large_is_not_cached(apk_server, monkeypatch):
    (apk_server.folder / APK).write_text("<html>Sign in to this network</html>")
    with pytest.raises(DeviceError, match="not an APK"):
        get(apk_server.url)
    monkeypatch.setattr(downloads, "MAX_TRANSFER_BYTES", 10)
    with pytest.raises(DeviceError, match="larger than the limit"):
        get(apk_server.url)
    assert not cache_folder().exists()


def test_a_failed_download_names_the_remedy_but_no_password(apk_server, dead_proxy):
    with pytest.raises(DeviceError, match=r"clipper\.apk.*--apk_source") as failure:
        get(dead_proxy.replace("//", "//me:hunter2@"))
    assert "hunter2" not in str(failure.value)


def test_a_folder_serves_in_any_letter_case_and_says_where_to_get_what_it_lacks(tmp_path):
    (tmp_path / "Clipper.APK").write_bytes(b"content")
    assert get(tmp_path) == b"content"
    with pytest.raises(DeviceError, match=r"published at https://.*/miniwobapp\.apk"):
        get(tmp_path, "miniwobapp.apk")
