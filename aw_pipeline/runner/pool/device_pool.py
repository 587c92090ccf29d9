"""One worker process for each device, replaced when it or its device fails."""

import collections
import dataclasses
from collections.abc import Callable, Sequence
from multiprocessing.connection import wait

from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.doctor.findings import Finding
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.pool.attempt import Attempt
from aw_pipeline.runner.pool.messages import WorkerConfig, WorkerFailure
from aw_pipeline.runner.pool.starting import start_fork_server
from aw_pipeline.runner.pool.worker_handle import WorkerHandle

MAX_FAILED_STARTS = 3
# Above the default attempts, so that one episode that kills its device does not use it up.
MAX_FRUITLESS_RESTARTS = 5
_POLL_S = 0.5


@dataclasses.dataclass
class _Slot:
    """One device's place in the pool. `worker` is None once the device has been given up."""

    worker: WorkerHandle | None
    device: DeviceInfo | None = None
    failed_starts: int = 0
    fruitless_restarts: int = 0


class DevicePool:
    """Starts its workers at once and without waiting. Nothing happens between calls to `poll`."""

    def __init__(self, configs: Sequence[WorkerConfig], notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._fork_server = start_fork_server(configs)
        self._slots = [
            _Slot(WorkerHandle(dataclasses.replace(config, slot=number), notify, self._fork_server))
            for number, config in enumerate(configs)
        ]
        self._expected: DeviceInfo | None = None
        self.last_failure = ""
        # By serial. A restarted simulated phone has a new one, and so a row of its own.
        self.devices: dict[str, DeviceInfo] = {}
        self.findings: dict[str, tuple[Finding, ...]] = {}
        self.restarts: collections.Counter[str] = collections.Counter()

    @property
    def workers(self) -> list[WorkerHandle]:
        return [slot.worker for slot in self._slots if slot.worker]

    def wait_until_up(self) -> DeviceInfo:
        """Waits for the devices, and returns one that stands for all.

        A device that another run holds joins later: two runs that each waited for the other's
        would wait for ever.
        """
        while self.workers:
            ready = [worker.device for worker in self.workers if worker.device]
            if ready and all(worker.device or worker.waits_for_device for worker in self.workers):
                self._expected = ready[0]
                if unlike := next(filter(None, map(self._mismatch, ready)), None):
                    raise UsageError(unlike)
                return ready[0]
            self.poll()
        raise DeviceError(self.last_failure)

    def poll(self) -> list[Attempt]:
        """Waits briefly for news, replaces what has failed, and returns the attempts that ended."""
        wait([end for w in self.workers for end in (w.channel, w.output.fileno())], _POLL_S)
        ended = []
        for slot in self._slots:
            if (worker := slot.worker) is None:
                continue
            if attempt := worker.catch_up():
                ended.append(attempt)
                if attempt.outcome.stop is not Stop.DEVICE_ERROR:
                    slot.fruitless_restarts = 0
            if worker.device and (unlike := self._mismatch(worker.device)):
                worker.failure = WorkerFailure(unlike, is_refusal=True)
            elif worker.device:
                slot.device = self.devices[worker.device.serial] = worker.device
                self.findings.setdefault(worker.device.serial, worker.findings)
                slot.failed_starts = 0
            if worker.failure:
                self._replace(slot, worker, worker.failure)
        return ended

    def close(self) -> list[Attempt]:
        """Stops every worker and device. Returns the attempts that this cuts short."""
        workers = self.workers
        for slot in self._slots:
            slot.worker = None
        cut_short = [worker.abandon() for worker in workers]
        for worker in workers:
            worker.join()
        if self._fork_server:
            self._fork_server.close()
        return list(filter(None, cut_short))

    def _mismatch(self, device: DeviceInfo) -> str | None:
        expected = self._expected or device
        if (device.kind, device.ui_tree_source) == (expected.kind, expected.ui_tree_source):
            return None
        described = (f"{d.serial} ({d.kind}, {d.ui_tree_source})" for d in (device, expected))
        return f"{' and '.join(described)} would not score alike. Use one kind of device."

    def _replace(self, slot: _Slot, worker: WorkerHandle, failure: WorkerFailure) -> None:
        slot.worker = None
        worker.abandon()
        worker.join()
        self.last_failure = failure.reason
        if failure.is_refusal and self._expected is None:
            raise UsageError(failure.reason)
        name = slot.device.serial if slot.device else worker.config.device
        slot.failed_starts += worker.device is None
        keeps_failing = slot.fruitless_restarts >= MAX_FRUITLESS_RESTARTS
        if failure.is_refusal or keeps_failing or slot.failed_starts >= MAX_FAILED_STARTS:
            self._notify(f"Giving up on {name}: {failure.reason}")
            return
        self._notify(f"Restarting {name}: {failure.reason}")
        if worker.device:
            self.restarts[worker.device.serial] += 1
            slot.fruitless_restarts += 1
        starts = worker.config.earlier_starts + 1
        config = dataclasses.replace(
            worker.config, is_restart=slot.device is not None, earlier_starts=starts
        )
        slot.worker = WorkerHandle(config, self._notify, self._fork_server)
