"""The doctor probes every kind of command that we send and AndroidWorld does not."""

import types

from aw_pipeline.env import JSONAction, SetupOptions, open_device
from aw_pipeline.env.doctor.device import check_device
from aw_pipeline.env.launch.avd_emulator import Emulator
from aw_pipeline.env.waits import INSTANT
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.isolation import side_effects
from aw_pipeline.tasks.registry import Registry
from tests.env.apk_server import write_apks
from tests.env.command_kinds import UPSTREAM, kinds_of, recording
from tests.env.users_phone import users_phone

ACTIONS = [
    JSONAction("open_app", app_name="browser"),
    JSONAction("open_app", app_name="settings"),
    *(JSONAction(kind, x=5, y=1200) for kind in ("click", "double_tap", "long_press")),
    *(JSONAction(kind, direction="up") for kind in ("scroll", "swipe")),
    JSONAction("drag", x=5, y=1200, to_x=5, to_y=1000),
    *map(JSONAction, ("keyboard_enter", "navigate_back", "navigate_home")),
]


def test_a_command_line_is_sorted_into_kinds():
    line = """if [ -d /a ]; then rm -rf "$(stat -c %u /a)" && input text '-x; mv'; fi"""
    assert kinds_of(line) == {"[", "[ -d", "rm", "rm -r", "rm -f", "stat", "stat -c", "input text"}


def test_every_kind_of_command_is_androidworlds_or_is_probed(env, tmp_path):
    with recording() as probed:
        assert {finding.status for finding in check_device(env)} == {"ok"}

    with recording() as sent:
        use_every_kind_of_task(env)
        with users_phone(tmp_path, "--factory_fresh") as phone:
            apps = ["android world", "osmand", "simple sms", "vlc"]
            setup = SetupOptions(str(write_apks(tmp_path / "apks")), apps)
            with open_device(phone.serial, setup=setup, waits=INSTANT):
                pass
            process = types.SimpleNamespace(wait=lambda timeout: None)
            Emulator(None, phone, process, None, 0).power_off()

    assert {"find -printf", "grpc setClipboard", "cmd package install", "svc power"} <= sent
    assert sent - UPSTREAM - probed == set()


def use_every_kind_of_task(env):
    """One task of each module, from set-up to tear-down, and every kind of action."""
    registry = Registry([])
    tasks = [*registry.select("miniwob", ["click-button"]), *registry.select()]
    for task_type in {task.__module__: task for task in tasks}.values():
        task = instances.create_task(task_type, 1)
        instances.set_up(task, env)
        instances.check(task, env)
        task.tear_down(env)
    before = side_effects.capture(env)
    for action in ACTIONS:
        env.execute_action(action)
    env.apps.restore_snapshot("settings")
    env.apps.launch("settings")
    assert env.click_label("Search settings")
    env.execute_action(JSONAction("input_text", text="two words, Привет", clear_text=True))
    side_effects.since(before, env, task)
    env.get_state()
    task.tear_down(env)
