import datetime

from aw_pipeline.env import device_constants
from aw_pipeline.tasks import instances, sqlite_validators
from aw_pipeline.tasks.isolation import side_effects
from aw_pipeline.tasks.scope import Scope
from tests.tasks.sample_tasks import EVENTS_DB, Event, OpenMarkor


def make_a_mess(env):
    env.files.write_text(f"{device_constants.MARKOR_DATA}/sub/folder/note.md", "in scope")
    env.files.write_text("/sdcard/Stray/file.txt", "out of scope")
    env.sms.receive("+12025550143", "Hello")
    env.settings.set_wifi(False)
    env.settings.put("system", "sound_effects_enabled", 7)
    sqlite_validators.replace_rows(env, EVENTS_DB, {"events": [Event("Stray")]})
    env.apps.launch("simple calendar pro")


def test_a_task_starts_as_it_would_alone_even_without_a_tear_down(env):
    env.apps.restore_snapshot("simple calendar pro")
    instances.set_up(OpenMarkor({}), env)
    alone = side_effects.capture(env)
    env.contacts.add("Greta Novak", "+12025550143")
    env.clipboard.set("left over")
    env.clock.set(device_constants.DT + datetime.timedelta(days=3))
    env.interaction_cache = "an old answer"
    make_a_mess(env)

    instances.set_up(OpenMarkor({}), env)

    assert side_effects.capture(env) == alone
    assert "launcher" in env.foreground_package
    assert (env.clipboard.get(), env.interaction_cache) == ("", "")
    assert env.clock.now().date() == device_constants.DT.date()


def test_a_task_inside_another_does_not_clear_what_the_outer_one_prepared(env):
    class Outer(OpenMarkor):
        def __init__(self, params):
            super().__init__(params)
            self.inner = OpenMarkor(params)

        def initialize_task(self, env):
            super().initialize_task(env)
            env.files.write_text("/sdcard/Download/prepared.txt", "x")
            self.inner.initialize_task(env)

    task = Outer({})
    instances.set_up(task, env)
    assert env.files.exists("/sdcard/Download/prepared.txt")
    task.tear_down(env)
    assert not env.files.exists("/sdcard/Download/prepared.txt")


def test_changes_outside_the_scope_are_named(env):
    class Wider(OpenMarkor):
        scope = Scope(("/sdcard/Stray",), ("global/wifi_on",), ("simple calendar pro",), True, True)

    env.apps.restore_snapshot("simple calendar pro")
    task = OpenMarkor({})
    instances.set_up(task, env)
    env.contacts.add("Greta Novak", "2025550143")
    before = side_effects.capture(env)
    env.apps.launch("simple calendar pro")
    assert side_effects.since(before, env, task) == []

    env.contacts.clear()
    make_a_mess(env)
    effects = side_effects.since(before, env, task)
    in_a_wider_scope = side_effects.since(before, env, Wider({}))
    task.tear_down(env)

    assert effects.pop(1).startswith("contacts: removed Greta Novak (")
    assert effects == [
        "simple calendar pro: rows of events: 1 added",
        "messages: added 'Hello' from +12025550143",
        "settings: global/wifi_on went from 1 to 0",
        "settings: system/sound_effects_enabled went from None to 7",
        "storage: added Stray/",
        "storage: added Stray/file.txt",
    ]
    assert in_a_wider_scope == ["settings: system/sound_effects_enabled went from None to 7"]
