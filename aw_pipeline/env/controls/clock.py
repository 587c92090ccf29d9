"""The device's clock."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING

from aw_pipeline.env import device_constants

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb


class Clock:
    def __init__(self, adb: Adb) -> None:
        self._adb = adb

    def now(self) -> datetime.datetime:
        """In UTC, to the second."""
        return datetime.datetime.fromtimestamp(int(self._adb.shell("date +%s")), datetime.UTC)

    def set(self, moment: datetime.datetime = device_constants.DT) -> None:
        """Sets 24-hour UTC time, which then runs on. A naive `moment` is taken as UTC."""
        self._adb.shell(set_command(moment))


def set_command(moment: datetime.datetime = device_constants.DT) -> str:
    if moment.tzinfo:
        moment = moment.astimezone(datetime.UTC)
    return (
        "settings put global auto_time 0 && settings put global auto_time_zone 0"
        " && settings put system time_12_24 24"
        f" && service call alarm 3 s16 {device_constants.TIMEZONE}"
        f" && date {moment:%m%d%H%M%y.%S}"
    )
