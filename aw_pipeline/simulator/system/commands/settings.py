"""`settings`, which reads and writes the table and tells no service."""

from aw_pipeline.simulator.system.commands.service import Arguments, declare_service
from aw_pipeline.simulator.system.settings import NAMESPACES
from aw_pipeline.simulator.system.shell.command import Call

_WORDS_AFTER_NAMESPACE = {
    "get": (1, 1),
    "put": (2, 4),
    "delete": (1, 1),
    "list": (0, 0),
    "reset": (1, 2),
}


def _settings(call: Call, args: Arguments) -> int:
    args.take_options()
    verb = args.take().lower()
    args.take_options()
    namespace, *words = args.rest() or [""]
    namespace = namespace.lower()
    if problem := _usage_problem(verb, namespace, len(words)):
        call.print_error(problem)
        return 255
    settings = call.system.settings
    if verb == "get":
        value = settings.row(namespace, words[0])
        call.print("null" if value is None else value)
    elif verb == "put":
        settings.put_row(namespace, words[0], words[1])
    elif verb == "delete":
        call.print(f"Deleted {settings.delete(namespace, words[0]):d} rows")
    elif verb == "reset":
        settings.reset(namespace)
    else:
        call.write("".join(f"{key}={value}\n" for key, value in settings.all(namespace).items()))
    return 0


def _usage_problem(verb: str, namespace: str, count: int) -> str | None:
    if verb not in _WORDS_AFTER_NAMESPACE:
        return f"Invalid command: {verb}"
    if namespace not in NAMESPACES:
        return f"Invalid namespace '{namespace}'"
    least, most = _WORDS_AFTER_NAMESPACE[verb]
    if count > most:
        return "Too many arguments"
    return "Bad arguments" if count < least else None


declare_service("settings", _settings, alias="settings")
