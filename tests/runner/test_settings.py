import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.cli.setting_flags import parse_flags
from aw_pipeline.runner.config.config_file import MAX_CONFIG_BYTES, parse_value, read_config
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError

CLEAN = "agent_name: t3a\nname: 2025-01-31\ntasks: [A, B]\nmax_cost: 1.5\nkeep_frames: true\n"


def read(tmp_path, content):
    path = tmp_path / "run.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_config(path, Settings)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("agent_name", "Agent-Name").replace("true", "Yes"),
        CLEAN.replace("[A, B]", "A , B,") + "model:\n",
    ],
    ids=["clean", "bom", "utf-16", "crlf", "case", "commas"],
)
def test_an_ordinary_file_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content).given() == {
        "agent_name": "t3a",
        "name": "2025-01-31",
        "tasks": ["A", "B"],
        "max_cost": 1.5,
        "keep_frames": True,
    }


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("max_cots: 1", "Did you mean 'max_cost'?"),
        ("max_cost: 1\nmax_cost: 100", "line 2: max_cost is given twice"),
        ("max_cost: 1\nmax-cost: 100", "given twice"),
        ("max_cost: .nan", "max_cost: Input should be a finite number"),
        ("max_cost: yes", "max_cost: Input should be a number"),
        ("parallel: 0", "parallel: Input should be greater than or equal to 1"),
        ("name: 1.10", "put it in quotes"),
        ("tasks: [A\nname: x", "line 2"),
        ("agent_settings:\n\ta: 1", "Line 2 has a tab"),
        ("name:\xa0x\ntasks: A", "Line 1 has a no-break space"),
        ("- a", "must hold lines of `setting: value`"),
        ("name: !!python/object/apply:os.getcwd []", "line 1"),
        (b"name: caf\xe9", "Save it as UTF-8"),
        pytest.param("#" * (MAX_CONFIG_BYTES + 1), "larger than the limit", id="huge"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, content, said):
    with pytest.raises(UsageError, match=r"run\.yaml") as raised:
        read(tmp_path, content)
    assert said in str(raised.value)


def test_later_settings_win_and_the_rest_is_kept():
    earlier = {"device": "sim", "max_cost": 1, "keep_frames": True, "agent_settings": {"a": 1}}
    later = {"console_port": 5556, "keep_frames": False, "agent_settings": {"b": 2}}
    assert Settings.parse(later).over(Settings.parse(earlier)).given() == {
        "console_port": 5556,
        "max_cost": 1,
        "keep_frames": False,
        "agent_settings": {"a": 1, "b": 2},
    }


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3", 3), ("false", False), ("[1, a]", [1, "a"]), ("'3'", "3"), ("a: b # c", "a: b # c")],
)
def test_a_value_on_the_command_line(typed, value):
    assert parse_value(typed) == value


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(list(Settings.model_fields)), st.text("01.-:,[]{}!&*'\"a \n", max_size=12))
def test_any_text_is_read_or_refused_by_name(tmp_path_factory, key, text):
    try:
        parsed = read(tmp_path_factory.getbasetemp(), f"{key}: {text}")
    except UsageError as error:
        assert "run.yaml" in str(error)
    else:
        assert Settings.parse(parsed.given()) == parsed


def test_nested_aliases_and_wrong_tags_are_refused_at_once(tmp_path):
    bomb = "a0: &a0 [x, x]\n" + "".join(
        f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
    )
    for content, said in [
        (bomb, "over 100,000 values"),
        ("tasks: &self [*self]", "over 100,000 values"),
        ("keep_frames: !!bool maybe", "line 1: 'maybe' is not a valid bool"),
        ("parallel: !!int many", "'many' is not a valid int"),
        ("tasks: !!map x", "expected a mapping"),
    ]:
        with pytest.raises(UsageError, match=said):
            read(tmp_path, content)


def test_an_agent_setting_given_twice_is_refused():
    with pytest.raises(UsageError, match="gives mode twice"):
        parse_flags({"agent_settings": ["mode=a", "mode=b"]})
