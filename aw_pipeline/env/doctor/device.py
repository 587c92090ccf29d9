"""Checks of an open device. They leave its apps, storage, contacts and messages as they are."""

import functools
from collections.abc import Iterable, Iterator

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.controls.apps import SNAPSHOTS
from aw_pipeline.env.doctor import probes
from aw_pipeline.env.doctor.findings import CheckFailed, Finding, examine, expect
from aw_pipeline.env.interface import AsyncEnv

_SET_UP = "Run once with --perform_emulator_setup."
_USE_THE_IMAGE = "Use a Pixel 6 with the API 33 google_apis image; avd:NAME creates one."


def check_device(
    env: AsyncEnv, app_names: Iterable[str] | None = None, *, probe: bool = True
) -> Iterator[Finding]:
    """Checks the named apps, or all. `probe` also tries each command that is ours alone."""
    found = app_catalog.APPS if app_names is None else map(app_catalog.find_app, app_names)
    apps = list(filter(None, found))
    info = env.info
    yield Finding("device", "ok", f"{info.serial} ({info.kind}, {info.abi}): {info.build}")
    yield examine("root", functools.partial(_root, env), _USE_THE_IMAGE)
    yield examine("API level", functools.partial(_api_level, env), _USE_THE_IMAGE)
    yield examine("screen", functools.partial(_screen, env), "Turn the screen upright.")
    yield examine("UI tree", functools.partial(_ui_tree, env), "Restart the emulator.")
    for fallback in info.fallbacks:
        consequence, _, remedy = fallback.partition(". ")
        yield Finding("fallback", "warning", consequence, remedy)
    yield from _check_apps(env, apps)
    if probe:
        yield from probes.run_all(env)


def _root(env: AsyncEnv) -> str:
    expect("the shell's user", env.shell("whoami").strip(), "root")
    return "adb runs as root"


def _api_level(env: AsyncEnv) -> str:
    expect("the API level", env.info.api_level, device_constants.API_LEVEL)
    return str(env.info.api_level)


def _screen(env: AsyncEnv) -> str:
    height, width, _ = env.get_state().pixels.shape
    wanted = f"{device_constants.SCREEN_WIDTH}x{device_constants.SCREEN_HEIGHT}"
    expect("the screenshot's size", f"{width}x{height}", wanted)
    return f"{wanted}, by {env.info.screenshot_source}"


def _ui_tree(env: AsyncEnv) -> str:
    if not (elements := env.get_ui_elements()):
        raise CheckFailed("the tree has no visible element")
    return f"{len(elements)} elements, by {env.info.ui_tree_source}"


def _check_apps(env: AsyncEnv, apps: list[App]) -> Iterator[Finding]:
    absent = env.apps.missing(app.name for app in apps)
    present = [app for app in apps if app.name not in absent]
    unready = env.apps.not_set_up(app.name for app in present)
    if env.info.came_set_up and absent:  # Set-up cannot add to what such a phone has.
        detail = f"not installed: {', '.join(absent)}"
        yield Finding("apps", "warning", detail, app_catalog.WEB_APP_REMEDY)
    elif absent or unready:
        faults = {"not installed": absent, "not set up": unready}
        detail = "; ".join(f"{how}: {', '.join(names)}" for how, names in faults.items() if names)
        yield Finding("apps", "failed", detail, _SET_UP)
    else:
        yield Finding("apps", "ok", f"{len(apps)} installed and set up")
    yield examine("databases", functools.partial(_databases, env, present), _SET_UP)


def _databases(env: AsyncEnv, apps: list[App]) -> str:
    """Those in the snapshots, which are what tasks start from."""
    paths = [f"{SNAPSHOTS}/{app.package}/{name}" for app in apps for name in app.databases]
    for path in paths:
        if not env.databases.query(path, "SELECT name FROM sqlite_master LIMIT 1"):
            raise CheckFailed(f"{path} has no tables")
    return f"{len(paths)} can be read"
