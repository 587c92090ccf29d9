"""ADBKeyboard, the input method through which most agents that use adb type."""

import contextlib
from collections.abc import Iterator
from shlex import quote

from aw_pipeline.env.transport.adb import Adb

ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"


@contextlib.contextmanager
def using_adb_keyboard(adb: Adb) -> Iterator[None]:
    """Makes it the input method if it is installed, and puts the usual one back afterwards."""
    usual = adb.shell("settings get secure default_input_method").strip()
    adb.run(f"ime enable {ADB_KEYBOARD} && ime set {ADB_KEYBOARD}")
    try:
        yield
    finally:
        if usual != ADB_KEYBOARD:
            back = quote(usual)
            adb.run(f"ime enable {back}; ime set {back}; ime disable {ADB_KEYBOARD}")
