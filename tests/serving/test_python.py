from tests.serving.clients import example

CELL = """
from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction

WORD = "from the cell"

class Mine(Agent):
    def act(self, observation):
        return JSONAction("status", goal_status="complete", text=WORD)

result = aw_pipeline.evaluate(agent_name=Mine, tasks=["ClockStopWatchRunning"], progress=False)
assert result.complete and WORD in result.steps.to_csv()
assert "ClockStopWatchRunning" in result._repr_html_()
"""


def test_the_manuals_example_and_a_class_that_has_no_file(aw, tmp_path):
    (tmp_path / "notebook.py").write_text(f"exec({example('Python') + CELL!r})")
    shown = aw(module="notebook").expect(0).out
    assert shown.startswith("0.0 ") and "report.html" in shown and "failed" in shown
