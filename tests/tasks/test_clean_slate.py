import contextlib
import datetime

from aw_pipeline.env import device_constants
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks import instances, sqlite_validators
from aw_pipeline.tasks.isolation import clean_slate, side_effects
from aw_pipeline.tasks.registry import Registry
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


def test_clock_is_reset_though_it_keeps_its_data_in_device_protected_storage(env):
    task = instances.create_task(Registry().get("ClockStopWatchRunning"), 1)
    instances.set_up(task, env)
    env.apps.launch("clock")
    assert env.click_label("Stopwatch") and env.click_label("Start")
    assert instances.check(task, env) == 1
    assert "stopwatch" in env.shell("grep -ril stopwatch /data/user_de/0 | xargs cat").lower()

    instances.set_up(task, env)
    env.apps.launch("clock")
    assert env.click_label("Stopwatch")
    assert instances.check(task, env) == 0
    task.tear_down(env)


def test_services_are_reset_and_not_only_their_rows_in_the_settings_table(env):
    volume = "cmd media_session volume --stream 3"

    def services():
        return env.shell(f"cmd uimode night; {volume} --get; ip route get 10.0.2.2")

    env.shell("cmd uimode night no")
    instances.set_up(OpenMarkor({}), env)
    at_first = services()
    env.shell(f"cmd uimode night yes; {volume} --set 1; cmd connectivity airplane-mode enable")
    env.settings.put("global", "airplane_mode_on", 0)
    assert env.adb.run("ip route get 10.0.2.2").exit_code

    clean_slate.after_task(env, [])

    assert services() == at_first
    env.sms.receive("+12025550143", "The radio is on")


def test_a_revoked_grant_comes_back(env):
    all_files = "net.gsantner.markor MANAGE_EXTERNAL_STORAGE"
    env.shell(f"appops set --uid {all_files} ignore")
    instances.set_up(OpenMarkor({}), env)
    assert "allow" in env.shell(f"appops get {all_files}")


def test_the_wipe_spares_the_folders_of_other_apps_and_no_folder_that_is_named_like_them(env):
    theirs, lookalike = "/sdcard/Android/data/com.example/cache/a", "/sdcard/Android notes/a"
    env.files.write_many({theirs: b"", lookalike: b""})
    instances.set_up(OpenMarkor({}), env)
    assert env.files.exists(theirs) and not env.files.exists("/sdcard/Android notes")
    env.files.remove("/sdcard/Android/data/com.example")


def test_a_scan_that_fails_does_not_cost_the_verdict(env, monkeypatch):
    def fail(*_):
        raise DeviceError("a file went away")

    monkeypatch.setattr(side_effects, "_capture", fail)
    task = instances.create_task(Registry().get("SystemWifiTurnOnVerify"), 1)
    with contextlib.closing(LiveEpisode(NativeTask(task, 1, env), env)) as episode:
        episode.reset()
        outcome = episode.score()
    assert outcome.check_score == 1
    assert "a file went away" in outcome.side_effects[0]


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
