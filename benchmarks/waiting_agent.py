"""Stands in for a model: it takes $AW_BENCH_WAIT_S seconds over each step."""

import os
import time

from aw_pipeline.agents import Agent, Observation
from aw_pipeline.env import JSONAction

# Each step brings a whole new screen, which is the most work for phone, recorder and encoder.
APPS = ("settings", "contacts", "clock", "markor", "simple calendar pro", "files", "broccoli")


class WaitingAgent(Agent):
    def act(self, observation: Observation) -> JSONAction:
        time.sleep(float(os.environ["AW_BENCH_WAIT_S"]))
        if observation.step < len(APPS):
            return JSONAction("open_app", app_name=APPS[observation.step])
        return JSONAction("status", goal_status="complete")
