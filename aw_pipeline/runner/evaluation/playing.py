"""Brings an evaluation and a pool of devices together. The caller owns both."""

import functools
from collections.abc import Callable, Iterable

from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.doctor.findings import Finding
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Device, Episode, PlannedInstance
from aw_pipeline.runner.episode.outcome import Outcome
from aw_pipeline.runner.evaluation.evaluation import Evaluation
from aw_pipeline.runner.evaluation.publisher import publishing
from aw_pipeline.runner.pool.device_pool import DevicePool
from aw_pipeline.runner.pool.dispatch import Dispatcher
from aw_pipeline.runner.pool.messages import WorkerConfig
from aw_pipeline.runner.pool.ordering import longest_first


def start_pool(
    evaluation: Evaluation, notify: Callable[[str], None], serial_prefix: str = ""
) -> DevicePool:
    """Starts the evaluation's devices, without waiting for them. Close the pool when done."""
    spec = evaluation.choose_devices()
    configure = functools.partial(
        WorkerConfig,
        settings=spec.settings.model_copy(update={"output_path": str(evaluation.folder.home.root)}),
        app_names=tuple({app: None for task in spec.tasks for app in task.app_names}),
        agent_timeout_s=spec.agent_timeout_s,
        interactive=spec.agent.interactive,
        agent_runs_upstream=spec.agent.runs_upstream,
        ledger_path=evaluation.ledger_path,
        evaluation=evaluation.folder,
        source_files=spec.source_files,
        serial_prefix=serial_prefix,
    )
    # An emulator keeps its serial, and so its row, from one run to the next.
    restarts = {one.serial: one.restarts for one in store.read_devices(evaluation.folder)}
    pool = DevicePool([configure(device=device) for device in spec.devices], notify)
    pool.restarts.update(restarts)
    return pool


def play_batch(
    evaluation: Evaluation,
    pool: DevicePool,
    batch: Iterable[PlannedInstance],
    on_episode: Callable[[Episode], None],
    *,
    replace: bool = False,
    refresh_tables: bool = True,
    should_stop: Callable[[], bool] = lambda: False,
) -> Outcome | None:
    """Plays and records the batch, or returns why it halted. The pool must have been accepted.

    The devices stay up, unless episodes had to be cut short.
    """
    with publishing(evaluation.folder, tables=refresh_tables) as encode_video:

        def on_final(planned: PlannedInstance, episode: Episode) -> None:
            encode_video(planned)
            on_episode(episode)

        dispatcher = Dispatcher(
            pool,
            max_attempts=evaluation.spec.settings.max_attempts,
            ledger=evaluation.ledger,
            record=functools.partial(evaluation.record, replace=replace),
            on_final=on_final,
            should_stop=should_stop,
            has_stored_reply=functools.partial(_has_stored_reply, evaluation.folder),
        )
        return dispatcher.play(longest_first(batch) if len(pool.workers) > 1 else batch)


def _has_stored_reply(folder: EvaluationDir) -> bool:
    played = (planned.key for planned, episode in store.read_outcomes(folder) if episode)
    return any(step.model_reply for key in played for step in store.read_steps(folder, key))


def record_devices(folder: EvaluationDir, pool: DevicePool) -> list[Device]:
    records = [
        device_record(info, pool.restarts[serial], pool.findings[serial])
        for serial, info in pool.devices.items()
    ]
    for record in records:
        store.write_device(folder, record)
    return records


def device_record(info: DeviceInfo, restarts: int = 0, findings: Iterable[Finding] = ()) -> Device:
    return Device(
        serial=info.serial,
        device_kind=info.kind,
        api_level=info.api_level,
        build=info.build,
        version=info.version,
        boot_s=info.boot_s,
        restarts=restarts,
        ui_tree_source=info.ui_tree_source,
        screenshot_source=info.screenshot_source,
        apk_hashes=info.apk_hashes,
        health=tuple(map(vars, findings)),
    )
