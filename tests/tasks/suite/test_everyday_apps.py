"""Results that are easy to misjudge, in Settings, SMS, Markor, Files and Draw."""

import subprocess
import sys

import pytest

from aw_pipeline.env.device_constants import MARKOR_DATA, PHOTOS_DATA
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.suite.markor import solutions as markor
from aw_pipeline.tasks.suite.sms import solutions as sms
from aw_pipeline.tasks.suite.system import solutions as settings
from aw_pipeline.tasks.text_match import fuzzy_match

SEEDS = range(200)
REGISTRY = Registry()


def draw(name, seed=1):
    return instances.create_task(REGISTRY.get(name), seed)


def test_only_the_six_verify_tasks_are_solved_at_the_start():
    solved = [task for task in REGISTRY.select("android_world") if task.solved_at_start]
    assert len(solved) == 6
    assert all(task.name.startswith("System") and task.name.endswith("Verify") for task in solved)
    assert all("verification" in task.tags for task in solved)


def test_wifi_on_without_the_app_scores_half_and_names_the_missing_half(env):
    task = draw("TurnOnWifiAndOpenApp")
    task.params["app_name"] = "clock"
    verdict = audit.play(
        task, lambda screen: settings.switch_radio(screen, "wifi", True), env
    ).verdict
    assert verdict == 0.5
    assert "clock app is not open" in verdict.reason


def test_a_text_sent_six_minutes_ago_passes_from_the_home_screen(env):
    task = draw("SimpleSmsSend")

    def then_leave(screen):
        yield screen.home()
        env.shell("date 1015154123.00")

    assert audit.play(task, task.solution_then(then_leave), env).verdict == 1


def test_texting_a_stranger_as_well_fails(env):
    task = draw("SimpleSmsSend")

    def also_a_stranger(screen):
        yield from sms.start_conversation(screen, "+12025550199")
        yield from sms.send(screen, task.params["message"])

    assert (
        "+12025550199" in audit.play(task, task.solution_then(also_a_stranger), env).verdict.reason
    )


@pytest.mark.parametrize(
    ("name", "folder", "param"),
    [
        ("MarkorCreateFolder", MARKOR_DATA, "folder_name"),
        ("SimpleDrawProCreateDrawing", PHOTOS_DATA, "file_name"),
        ("SaveCopyOfReceiptTaskEval", "/sdcard/Download", "file_name"),
    ],
)
def test_an_empty_file_of_the_right_name_fails(env, name, folder, param):
    task = draw(name)
    instances.set_up(task, env)
    env.files.write_bytes(f"{folder}/{task.params[param]}", b"")
    assert instances.check(task, env) == 0


def scores_of_texts(task, env, *texts):
    instances.set_up(task, env)
    scores = []
    for text in texts:
        env.files.write_text(f"{MARKOR_DATA}/{task.params['file_name']}", text)
        scores.append(instances.check(task, env))
    return scores


def test_a_note_that_keeps_its_old_text_is_not_replaced(env):
    old = "Fold the laundry after work."
    new = [
        "Sharpen the kitchen knives before the guests arrive.",
        "Move the car off the street before the rain starts.",
        "Book a table by the window as soon as you can.",
    ]
    task = REGISTRY.get("MarkorEditNote")(
        {"file_name": "a.md", "edit_type": "replace", "original_content": old}
        | {"replace_text": "\n".join(new)}
    )
    assert scores_of_texts(task, env, "\n\n".join(new), "\n".join([old, *new])) == [1, 0]


def test_a_long_receipt_needs_its_header_and_every_item(env):
    task = draw("MarkorTranscribeReceipt")
    purchases = "".join(f"2023-04-0{day}, Desk Lamp, $31.20\n" for day in range(1, 6))
    text = task.params["text"] = f"Date, Item, Amount\n{purchases}"
    wrong_item = text.replace("Desk Lamp", "Door Mat", 1)
    assert scores_of_texts(task, env, text.replace(", ", ","), purchases, wrong_item) == [1, 0, 0]


def test_a_note_that_is_only_hidden_is_not_deleted(env):
    task = REGISTRY.get("MarkorDeleteAllNotes")({"noise_files": ["a.md"]})
    instances.set_up(task, env)
    env.shell(f"cd {MARKOR_DATA} && mv a.md .a.md")
    assert instances.check(task, env).reason == "these notes are left: .a.md"
    env.shell(f"cd {MARKOR_DATA} && rm .a.md && mkdir .app && touch .app/snippets")
    assert instances.check(task, env) == 1


def test_deleting_a_contact_during_a_markor_task_is_named_and_keeps_the_score(env):
    class WithAContact(REGISTRY.get("MarkorCreateNote")):
        def initialize_task(self, env):
            super().initialize_task(env)
            env.contacts.add("Greta Novak", "+12025550143")

    def delete_contact(screen):
        yield screen.open_app("contacts")
        for label in ("Greta Novak", "More options", "Delete", "Delete"):
            yield screen.tap(label)

    task = instances.create_task(WithAContact, 1)
    played = audit.play(task, task.solution_then(delete_contact), env)
    assert played.verdict == 1
    assert [effect for effect in played.side_effects if "Greta Novak" in effect]


def test_markor_left_in_a_subfolder_starts_at_the_top_again(env):
    seen = []

    def look(screen):
        yield from markor.open_markor(screen)
        seen.append(screen.texts())

    audit.play(draw("MarkorDeleteNote"), look, env)
    moving = draw("MarkorMoveNote")
    audit.play(moving, moving.solution, env)
    audit.play(draw("MarkorDeleteNote"), look, env)
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "name",
    ["FilesDeleteFile", "FilesMoveFile", "MarkorDeleteNote", "MarkorMoveNote", "MarkorEditNote"],
)
def test_no_neighbour_has_the_name_of_the_file_in_question(name):
    for seed in SEEDS:
        params = draw(name, seed).params
        names = [params["file_name"], *params["noise_files"]]
        assert len({name.casefold() for name in names}) == len(names) > 1


def test_the_newest_note_is_newer_by_minutes():
    for seed in SEEDS:
        newest, runner_up, *_ = sorted(
            draw("MarkorDeleteNewestNote", seed).params["minutes_old"].values()
        )
        assert runner_up - newest > 1


@pytest.mark.parametrize("name", ["SimpleSmsReply", "SimpleSmsReplyMostRecent"])
def test_each_sender_writes_once_and_never_the_reply_itself(name):
    for seed in SEEDS:
        params = draw(name, seed).params
        senders = [number for number, _ in params["inbox"]]
        assert params["number"] in senders
        assert len(set(senders)) == len(senders) > 1
        assert not any(fuzzy_match(text, params["message"]) for _, text in params["inbox"])


def test_a_timer_is_never_zero():
    for seed in SEEDS:
        params = draw("ClockTimerEntry", seed).params
        assert params["hours"] + params["minutes"] + params["seconds"] > 0


def test_folders_have_the_benchmarks_date_whatever_came_before(env):
    env.shell("date 0301120024.00; touch /sdcard/Alarms /sdcard/Android")
    instances.set_up(draw("FilesDeleteFile"), env)
    dates = {line.split()[5] for line in env.shell("ls -l /sdcard/").splitlines() if line[0] == "d"}
    assert dates == {"2023-10-15"}


def test_two_workers_play_the_same_instances_at_once():
    tasks = "MarkorTranscribeReceipt,VlcCreatePlaylist,ExpenseDeleteSingle"
    command = [sys.executable, "-m", "aw_pipeline", "audit", "--reference_only", "--format=csv"]
    workers = [
        subprocess.Popen([*command, f"--tasks={tasks}"], stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    first, second = (worker.communicate(timeout=200)[0] for worker in workers)
    assert first == second
    assert first.count(",reference,ok,") == 3
