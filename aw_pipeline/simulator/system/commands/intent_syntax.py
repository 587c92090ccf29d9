"""Intents as `am` reads and prints them."""

from aw_pipeline.simulator.system.commands.service import Arguments, JavaException
from aw_pipeline.simulator.system.intent import ACTION_MAIN, ACTION_VIEW, Intent

_FIELD_OPTIONS = {
    "-a": "action",
    "-d": "data",
    "-t": "mime_type",
    "-p": "package",
    "-c": "category",
}
_IGNORED_WITH_VALUE = ("-f", "--user", "--display", "--receiver-permission", "--esn")
_SWITCHES = ("-W", "-S", "-D", "-N", "--include-stopped-packages", "--exclude-stopped-packages")
_SWITCH_PREFIXES = ("--activity-", "--receiver-", "--grant-")


def parse_intent(args: Arguments) -> tuple[Intent, set[str]]:
    """The intent, and the switches (such as `-W`) that came with it."""
    fields: dict[str, str] = {}
    extras: dict[str, str | int | float | bool] = {}
    switches = set()
    while args.peek().startswith("-"):
        option = args.take()
        if option in _FIELD_OPTIONS:
            fields[_FIELD_OPTIONS[option]] = args.take()
        elif option == "-n":
            fields |= _component(args.take())
        elif option in ("-e", "--es", "--eu", "--ei", "--el", "--ef", "--ez"):
            key = args.take()
            extras[key] = _extra(option, args)
        elif option in _IGNORED_WITH_VALUE:
            args.take()
        elif option in _SWITCHES or option.startswith(_SWITCH_PREFIXES):
            switches.add(option)
        else:
            raise JavaException(f"Unknown option: {option}")
    if args:
        fields = _bare_target(args.take()) | fields
    if not fields:
        raise JavaException("No intent supplied")
    return Intent(**fields, extras=extras), switches


def short_component(package: str, activity: str) -> str:
    inside = activity.startswith(f"{package}.")
    return f"{package}/{activity.removeprefix(package) if inside else activity}"


def describe_intent(intent: Intent, flags: str | None = None) -> str:
    category = intent.category and f"[{intent.category}]"
    parts = {
        "act": intent.action,
        "cat": category,
        "dat": intent.data,
        "typ": intent.mime_type,
        "flg": flags,
    }
    if intent.package and intent.activity:
        parts["cmp"] = short_component(intent.package, intent.activity)
    else:
        parts["pkg"] = intent.package
    words = [f"{name}={value}" for name, value in parts.items() if value]
    if intent.extras:
        words.append("(has extras)")
    return f"Intent {{ {' '.join(words)} }}"


def _component(name: str) -> dict[str, str]:
    package, _, activity = name.partition("/")
    if not activity:
        raise JavaException(f"Bad component name: {name}")
    return {"package": package, "activity": package + activity if activity[0] == "." else activity}


def _bare_target(word: str) -> dict[str, str]:
    if ":" in word:
        return {"action": ACTION_VIEW, "data": word}
    return {"action": ACTION_MAIN, **(_component(word) if "/" in word else {"package": word})}


def _extra(option: str, args: Arguments) -> str | int | float | bool:
    if option in ("--ei", "--el"):
        return args.take_int()
    if option == "--ef":
        return args.take_float()
    if option != "--ez":
        return args.take()
    word = args.take()
    if word.lower() not in ("true", "t", "1", "false", "f", "0"):
        raise JavaException(f"Invalid boolean value: {word}")
    return word.lower() in ("true", "t", "1")
