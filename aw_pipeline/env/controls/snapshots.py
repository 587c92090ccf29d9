"""The shell commands that save and restore an app's data, and where the copies are kept."""

import posixpath

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.controls.files import label_command
from aw_pipeline.env.transport.batch import Query

# Not under /data/data, where each boot deletes every folder that is not an installed package's.
STORE = "/data/local/tmp/aw_pipeline"
SNAPSHOTS = f"{STORE}/snapshots"
# Where AndroidWorld looks for them. They last there until the next boot.
UPSTREAM_SNAPSHOTS = "/data/data/android_world/snapshots"
COPY_TIMEOUT_S = 300.0
SAVED_PACKAGES = Query(f"ls -1 {SNAPSHOTS} 2>/dev/null; true", lambda output: set(output.split()))

# An app has two private folders. The one under SNAPSHOTS is saved last and marks a whole snapshot.
_PLACES = {"/data/user_de/0": f"{STORE}/device_protected", "/data/data": SNAPSHOTS}


def save_command(package: str) -> str:
    commands = [f"am force-stop {package}"]
    for root, store in _PLACES.items():
        # Copied beside its place and then moved, so that half a copy is never taken for one.
        saved = f"{store}/{package}"
        commands += [f"rm -rf {saved}.new", f"mkdir -p {saved}.new"]
        commands += [f"cp -a {root}/{package}/. {saved}.new/", f"rm -rf {saved}"]
        commands += [f"mv {saved}.new {saved}"]
    for path in _data_files(package):
        keep = f"mkdir -p {STORE}/files && cp {path} {kept_copy(path)}"
        commands.append(f"if [ -f {path} ]; then {keep}; fi")
    return " && ".join(commands)


def restore_command(package: str) -> str:
    """Fails, and deletes nothing, if there is no snapshot."""
    commands = [f"am force-stop {package}", f"[ -d {SNAPSHOTS}/{package} ]"]
    commands += [
        _copy_back(f"{store}/{package}", f"{root}/{package}") for root, store in _PLACES.items()
    ]
    if app := app_catalog.find_app(package):
        commands += grant_commands(app)
    return " && ".join([*commands, *put_back_commands(package)])


def grant_commands(app: app_catalog.App) -> list[str]:
    """What the system keeps for an app, outside its data. An agent can take any of it away."""
    commands = [f"pm grant {app.package} android.permission.{name}" for name in app.permissions]
    if app.needs_all_files:
        commands.append(f"appops set --uid {app.package} MANAGE_EXTERNAL_STORAGE allow")
    return commands + [
        f"cmd role add-role-holder android.app.role.{role} {app.package}" for role in app.roles
    ]


def empty_shared_folder_command(package: str) -> str:
    """For a stopped app: deletes the files in its folder of shared storage, but for maps."""
    folder = f"{device_constants.APP_FOLDERS}/{package}"
    return f"if [ -d {folder} ]; then find {folder} -type f ! -name '*.obf' -delete; fi"


def put_back_commands(package: str) -> list[str]:
    """AndroidWorld's tasks wipe all of shared storage, and OsmAnd's map with it."""
    return [
        f"if [ ! -f {path} ] && [ -f {kept_copy(path)} ]; then mkdir -p {posixpath.dirname(path)}"
        f" && cp {kept_copy(path)} {path} && chmod 666 {path} && {label_command(path)}; fi"
        for path in _data_files(package)
    ]


def import_command(package: str) -> str:
    """Gives an app the data that AndroidWorld's set-up saved for it, if that is still there."""
    saved = f"{UPSTREAM_SNAPSHOTS}/{package}"
    restore = _copy_back(saved, f"/data/data/{package}")
    return f"am force-stop {package} && if [ -d {saved} ]; then {restore}; fi"


def export_command() -> str:
    """Puts the snapshots where AndroidWorld's tasks restore them from."""
    return (
        f"mkdir -p {SNAPSHOTS} {UPSTREAM_SNAPSHOTS} && for app in $(ls -1 {SNAPSHOTS}); do"
        f" rm -rf {UPSTREAM_SNAPSHOTS}/$app && cp -a {SNAPSHOTS}/$app {UPSTREAM_SNAPSHOTS}/$app"
        " || exit; done"
    )


def kept_copy(data_file: str) -> str:
    return f"{STORE}/files/{posixpath.basename(data_file)}"


def _copy_back(saved: str, data: str) -> str:
    # Copies can lose their owner and SELinux label; open modes and a relabel make up for it.
    return (
        f"find {data}/ -mindepth 1 -delete && cp -a {saved}/. {data}/"
        f" && restorecon -RD {data} && chmod 777 -R {data}"
    )


def _data_files(package: str) -> tuple[str, ...]:
    app = app_catalog.find_app(package)
    return app.data_files if app else ()
