"""The one loop that lets an agent play an episode."""

from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.episode.outcome import Outcome
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.runner.episode.recorder import Recorder
from aw_pipeline.runner.episode.supervised_agent import AgentFailure, SupervisedAgent


def play_episode(
    task: Task, device: Controls, agent: SupervisedAgent, recorder: Recorder
) -> Outcome:
    """Plays one attempt. A failure is an outcome, and the steps before it stay recorded."""
    episode = LiveEpisode(task, device, recorder, agent.reason_to_stop)
    try:
        try:
            take_steps(episode, agent)
        except AgentFailure as failure:
            episode.end(failure.outcome)
        outcome = episode.score()
    except Exception as error:
        outcome = Outcome.of_error(error)
    try:
        episode.close()
    except Exception as error:  # The verdict stands; the device is not trusted again.
        recorder.tear_down_error = Outcome.of_error(error).reason
    return outcome


def take_steps(episode: LiveEpisode, agent: SupervisedAgent) -> None:
    """From set-up until the episode is over. Raises AgentFailure if the agent's code fails."""
    observation = episode.reset(lambda: agent.start_episode(episode.task.seed))
    action: JSONAction | ActionError
    while not episode.is_over:
        agent.check_budget()
        try:
            action = agent.act(observation)
        except ActionError as error:
            action = error
        except Exception as error:
            episode.record_failed_step(error, agent.take_report())
            raise
        observation = episode.step(action, agent.take_report()).observation
