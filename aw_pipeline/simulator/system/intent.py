"""A request to start an activity or to receive a broadcast."""

import dataclasses

ACTION_MAIN = "android.intent.action.MAIN"
ACTION_VIEW = "android.intent.action.VIEW"
ACTION_CALL = "android.intent.action.CALL"
ACTION_INSERT = "android.intent.action.INSERT"
ACTION_SEND = "android.intent.action.SEND"
ACTION_SENDTO = "android.intent.action.SENDTO"
# Set on a file that Files hands to another app: the content address that Android would hand over.
EXTRA_ORIGINATING_URI = "android.intent.extra.ORIGINATING_URI"
CATEGORY_HOME = "android.intent.category.HOME"
CATEGORY_LAUNCHER = "android.intent.category.LAUNCHER"


@dataclasses.dataclass(frozen=True)
class Intent:
    """`activity` is a full class name; with only `package` set, the app's launcher entry."""

    action: str | None = None
    data: str | None = None
    mime_type: str | None = None
    package: str | None = None
    activity: str | None = None
    extras: dict[str, str | int | float | bool] = dataclasses.field(default_factory=dict)
    category: str | None = None


@dataclasses.dataclass(frozen=True)
class BroadcastResult:
    """What `am broadcast` prints: 0 with no data when nobody answered."""

    code: int = 0
    data: str | None = None
