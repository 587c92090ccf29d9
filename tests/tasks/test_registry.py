import sys

import pytest

from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.registry import Registry

TASKS = """\
from aw_pipeline.tasks.questions import QuestionTask
from aw_pipeline.tasks.task_eval import TaskEval

class _Base(TaskEval):
    template = "Do it."
    def is_successful(self, env):
        return 0.0

class WaterPlants(_Base):
    pass

class AskWeather(QuestionTask):
    template = "Is it raining?"
    expected_answer = True

class ClickThing(_Base):
    families = ("toy_pages",)
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(name, source=TASKS):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
        return name

    yield write
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__dict__", {}).get("__file__")):
            del sys.modules[name]


def names(tasks):
    return [task.name for task in tasks]


def test_selection_forgives_case_spaces_repeats_and_a_trailing_comma(write):
    registry = Registry([write("mine.py")])
    chosen = registry.select("Android_World", "waterplants, ASKWEATHER,WaterPlants,")
    assert names(chosen) == ["AskWeather", "WaterPlants"]


def test_families(write):
    registry = Registry([write("mine.py")])
    assert "AskWeather" in names(registry.select("information_retrieval"))
    assert "AskWeather" not in names(registry.select("android"))
    assert names(registry.select("toy_pages")) == ["ClickThing"]
    assert not {"ClickThing", "_Base", "QuestionTask"} & set(names(registry.select()))


@pytest.mark.parametrize(
    ("family", "tasks", "message"),
    [
        ("android_world", "WaterPlant", "Did you mean WaterPlants"),
        ("androidworld", None, "Did you mean android_world"),
        ("android", "AskWeather", "not in the family android; use --suite_family=android_world"),
        ("android", " , ", "empty"),
    ],
)
def test_a_wrong_selection_says_what_to_do(write, family, tasks, message):
    with pytest.raises(TaskError, match=message):
        Registry([write("mine.py")]).select(family, tasks)


def test_a_file_may_be_given_twice_and_by_its_module_name(write):
    assert Registry([write("mine.py"), "./mine.py", "mine"]).get("WaterPlants")


def test_a_file_named_like_a_standard_module_does_not_replace_it(write):
    assert Registry([write("calendar.py")]).get("WaterPlants")
    assert __import__("calendar").isleap(2024)


def test_an_installed_package_adds_tasks_through_its_entry_point(write, tmp_path):
    write("plug/__init__.py", "")
    write("plug/chores.py")
    write("plug-1.dist-info/METADATA", "Name: plug\nVersion: 1\n")
    write("plug-1.dist-info/entry_points.txt", "[aw_pipeline.tasks]\nplug = plug\n")
    sys.path.append(str(tmp_path))
    assert Registry().get("WaterPlants").__module__ == "plug.chores"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nimport no_such_thing\n", r"bad.py:2: ModuleNotFoundError"),
        ("x = 1\n\ndef f(:\n", r"bad.py:3: SyntaxError"),
        ("import json\njson.loads('{')\n", r"bad.py:2: JSONDecodeError"),
        ("raise SystemExit(3)\n", r"bad.py:1: SystemExit"),
        (TASKS, r"bad.py:9: the task name WaterPlants is already used at .*mine.py:9"),
        (TASKS.split("class")[0] + "class Half(TaskEval): pass", "does not define is_successful"),
        (TASKS.replace("pass", "app_names = ('markor')"), r"bad.py:9: .*must be a tuple"),
        (TASKS.replace("pass", "tags = 'foo'"), "tags must be a tuple"),
        (TASKS.replace("pass", "difficulty = 3"), "difficulty must be text"),
        (TASKS.replace("pass", "max_steps = 7.5"), "max_steps must be a whole number"),
        (TASKS.replace("pass", "app_names = ('marker',)"), r"bad.py:9: .*Did you mean 'markor'"),
    ],
)
def test_a_faulty_module_gives_one_line_with_its_place(write, source, message):
    with pytest.raises(TaskError, match=message) as raised:
        Registry([write("mine.py"), write("bad.py", source)])
    assert "\n" not in str(raised.value)


def test_a_missing_module_is_named(write):
    for module in ("absent.py", "absent.tasks"):
        with pytest.raises(TaskError, match="absent"):
            Registry([module])
