"""What differs between a phone and the desktop programs of the recorded lines."""

import re

import pytest


def test_long_listing_has_nine_fields_and_the_phones_time(system, sh):
    system.clock.set(1697384040)
    sh("""mkdir /sdcard/notes; echo 'Sam'"'"'s' > "/sdcard/notes/Sam's note.txt" """)
    listing = sh("ls /storage/emulated/0/notes -ll -au").stdout.splitlines()
    assert listing[0] == "total 12"
    assert re.fullmatch(
        r"-rw-rw---- 1 u0_a158 media_rw +6 2023-10-15 15:3\d:\d\d\.\d{9} \+0000 Sam's note\.txt",
        listing[-1],
    )


def test_find_descends_into_the_sdcard_link_only_with_a_slash(sh):
    assert sh("find /sdcard").stdout == "/sdcard\n"
    assert sh("find /sdcard/ -name DCIM").stdout == "/sdcard/DCIM\n"
    assert sh("readlink -f /sdcard").stdout == "/storage/emulated/0\n"


def test_snapshot_restores_content_owner_and_mode(sh):
    result = sh(
        "set -e; chown -R 10123:10123 d; chmod 600 d/c.md; cp -a d/. saved/; rm -r d/*;"
        "cp -a saved/. d/; restorecon -RD d; stat -c '%U:%g %a' d/c.md; cat d/c.md"
    )
    assert result == ("u0_a123:10123 600\nnote\n", "", 0)


def test_space_is_reported(sh):
    assert sh("du d; du -sh .").stdout == "4\td/e\n12\td\n24K\t.\n"
    assert re.fullmatch(
        r"/dev/fuse( +\d+){4}% /storage/emulated\n", sh("df /sdcard | sed 1d").stdout
    )


@pytest.mark.parametrize(
    "line", ["ls -z", "xargs -I{} echo", "chcon label none", "cp -a . d", "sed /a/s//b/ a.txt"]
)
def test_bad_use_fails_and_names_the_command(sh, line):
    result = sh(line)
    assert result.exit_code == 1
    assert result.stderr.startswith(line.split()[0] + ": ")


def test_sqlite_names_the_error_and_its_line(sh):
    assert sh("sqlite3 t.db 'SELECT * FROM t'") == ("", "Error: no such table: t\n", 1)
    result = sh("sqlite3 t.db", stdin=b"\xef\xbb\xbfSELECT 1;\r\n\r\nSELECT x;\r\n")
    assert result == ("1\n", "Error: near line 3: no such column: x\n", 1)
    assert "unable to open" in sh("sqlite3 /data/data/t.db .tables", user="shell").stderr


def test_sqlite_dump_rebuilds_a_full_text_table(sh):
    sh("""sqlite3 a.db "CREATE VIRTUAL TABLE f USING fts4(x); INSERT INTO f VALUES('red pear')" """)
    sh("sqlite3 a.db .dump | sqlite3 b.db")
    result = sh("""sqlite3 b.db "SELECT x FROM f WHERE x MATCH 'pear'" """)
    assert result == ("red pear\n", "", 0)


@pytest.mark.parametrize(
    "script",
    [
        "ATTACH '{0}/x' AS x",
        "ATTACH '{0}' || '/x' AS x",
        "VACUUM INTO '{0}/x'",
        "SELECT load_extension('{0}/x')",
        "PRAGMA TEMP_STORE_DIRECTORY='{0}'",
        ".output {0}/x",
        ".backup {0}/x",
        ".shell touch {0}/x",
    ],
)
def test_sqlite_reaches_no_host_file(sh, tmp_path, script):
    result = sh("sqlite3 t.db", stdin=script.format(tmp_path).encode())
    assert re.search("authoriz|unknown command", result.stderr)
    assert list(tmp_path.iterdir()) == []


def test_sqlite_takes_no_uri(sh, tmp_path):
    assert sh(f"sqlite3 file:{tmp_path}/x 'CREATE TABLE t(a)'").exit_code == 1
    assert list(tmp_path.iterdir()) == []
