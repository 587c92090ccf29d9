"""The same actions on the same instance get the same score, whichever way they come in."""

import json
import shlex

import pytest

import aw_pipeline
from aw_pipeline.gym import AndroidWorldEnv
from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from tests.cli.aw_process import running_aw
from tests.serving.clients import Http, with_mcp

TASK = "ContactsAddContact"
# The first instance is played to its end. The second stops short of saving.
SCORES = [1.0, 0.0]
SUITE = [f"--tasks={TASK}", "--n_task_combinations=2", "--task_random_seed=30"]
DONE = {"action_type": "status", "goal_status": "complete"}
AGENT = """
import json, pathlib
from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction

class Scripted(Agent):
    def act(self, observation):
        actions = json.loads(pathlib.Path("actions.json").read_text())[observation.goal]
        return JSONAction.from_dict(actions[observation.step])
"""


def by_position(step):
    action = dict(step.action)
    if action.pop("index", None) is not None:
        box = step.target_element["bbox_pixels"]
        action["x"] = (box["x_min"] + box["x_max"]) // 2
        action["y"] = (box["y_min"] + box["y_max"]) // 2
    return action


@pytest.fixture(scope="module")
def plays(tmp_path_factory):
    """Each planned instance, with actions that name no element."""
    folder = tmp_path_factory.mktemp("reference")
    with running_aw(folder) as aw:
        aw("run", "--name=reference", *SUITE).expect(0)
    evaluation = Home.locate(folder / "aw_results").existing("reference")
    return [
        (planned, [*map(by_position, store.read_steps(evaluation, planned.key)[:-cut])])
        for planned, cut in zip(store.read_plan(evaluation), (1, 2), strict=True)
    ]


def scores(folder, name):
    return aw_pipeline.load(name, folder / "aw_results").scores.score.tolist()


def test_through_run_and_replay(aw, tmp_path, plays):
    (tmp_path / "agent.py").write_text(AGENT)
    by_goal = {planned.goal: [*actions, DONE] for planned, actions in plays}
    (tmp_path / "actions.json").write_text(json.dumps(by_goal))
    aw("run", "--name=played", "--agent_name=agent.py:Scripted", *SUITE).expect(0)
    assert "2 of 2 verdicts are the same" in aw("replay", "played", "--name=again").expect(0).out
    assert scores(tmp_path, "played") == scores(tmp_path, "again") == SCORES


def test_through_gymnasium(plays):
    with AndroidWorldEnv(device="sim", tasks=[TASK]) as env:
        for (planned, actions), score in zip(plays, SCORES, strict=True):
            assert env.reset(seed=planned.seed)[0]["goal"] == planned.goal
            rewards = [env.step(action)[1] for action in [*actions, DONE]]
            assert rewards == [0] * len(actions) + [score]


def test_through_http(aw, tmp_path, plays):
    http = Http(aw("serve", "--port=0", "--name=served", *SUITE))
    for (planned, actions), score in zip(plays, SCORES, strict=True):
        task = {"task_type": TASK, "task_idx": planned.instance}
        http("POST", "/task/initialize", **task)
        assert http("GET", "/task/goal", **task) == {"goal": planned.goal}
        for action in actions:
            http("POST", "/execute_action", action)
        assert http("GET", "/task/score", **task) == {"score": score}
        http("POST", "/task/tear_down", **task)
    http("POST", "/close")
    assert scores(tmp_path, "served") == SCORES
    assert aw_pipeline.load("served", tmp_path / "aw_results").scores.video.notna().all()


def test_through_mcp(tmp_path, plays):
    async def play(client):
        for planned, actions in plays:
            assert planned.goal in (await client.call_tool("get_goal")).content[0].text
            for action in actions:
                assert (await client.call_tool("act", action)).content[0].text.startswith("Done")
            await client.call_tool("finish")
        assert (await client.call_tool("get_goal")).content[0].text == "No task is left."

    with_mcp(tmp_path, ["mcp", "--name=tools", *SUITE], play)
    assert scores(tmp_path, "tools") == SCORES


def as_adb(action):
    if action["action_type"] == "open_app":
        return ["monkey -p com.google.android.contacts 1"]
    commands = [f"input tap {action['x']} {action['y']}"] if "x" in action else []
    if text := action.get("text"):
        commands.append(f"input text {shlex.quote(text.replace(' ', '%s'))}")
    return commands


def test_through_a_command(aw, tmp_path, plays):
    script = ["adb shell ls /sdcard"]
    for planned, actions in plays:
        script.append(f'if [ "$AW_GOAL" = {shlex.quote(planned.goal)} ]; then')
        script += [f"adb shell {shlex.quote(one)}" for action in actions for one in as_adb(action)]
        script.append("fi")
    (tmp_path / "agent.sh").write_text("\n".join(script))
    aw("run", "--name=command", "--agent_command=sh -e agent.sh", *SUITE).expect(0)
    result = aw_pipeline.load("command", tmp_path / "aw_results")
    assert result.scores.score.tolist() == SCORES
    assert set(result.scores.agent) == {"adb_command"}
    assert json.loads(result.steps.extra[0]) == {"other_commands": ["ls /sdcard"]}
    assert result.scores.n_steps[0] == 1 + sum(len(as_adb(action)) for action in plays[0][1])
    aw("replay", "command").expect(0)
