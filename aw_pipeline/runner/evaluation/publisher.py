"""Encodes videos and refreshes the tables in the background, while devices play."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator

from aw_pipeline.results import store
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import PlannedInstance

logger = logging.getLogger(__name__)

MIN_TABLE_INTERVAL_S = 15.0
# Rewriting the tables takes longer as they grow; it gets at most a twentieth of the time.
_TABLE_REST_FACTOR = 20
_VIDEO_BACKLOG = 256
# Episodes that end within this time of each other share an encoder.
_VIDEO_GATHERING_S = 3.0


@contextlib.contextmanager
def publishing(
    evaluation: EvaluationDir, *, tables: bool = True
) -> Iterator[Callable[[PlannedInstance], None]]:
    """Yields a function to call with each finished episode.

    This only gets ahead: whatever is left undone, the `videos` and `scores` assets do.
    """
    done = threading.Event()
    waiting: queue.Queue[PlannedInstance | None] = queue.Queue(_VIDEO_BACKLOG)

    def offer(planned: PlannedInstance | None) -> None:
        with contextlib.suppress(queue.Full):
            waiting.put_nowait(planned)

    threads = [
        threading.Thread(target=_encode_videos, args=(evaluation, waiting, done), daemon=True),
    ]
    if tables:
        threads += [threading.Thread(target=_refresh_tables, args=(evaluation, done), daemon=True)]
    for thread in threads:
        thread.start()
    try:
        yield offer
    finally:
        done.set()
        offer(None)
        for thread in threads:
            thread.join()


def _encode_videos(
    evaluation: EvaluationDir, waiting: "queue.Queue[PlannedInstance | None]", done: threading.Event
) -> None:
    from aw_pipeline.results.video import VIDEOS_PER_ENCODER, make_these

    manifest = store.read_manifest(evaluation)
    while (first := waiting.get()) is not None:
        if waiting.qsize() < VIDEOS_PER_ENCODER:
            done.wait(_VIDEO_GATHERING_S)
        if done.is_set():
            return
        more = [waiting.get() for _ in range(min(waiting.qsize(), VIDEOS_PER_ENCODER - 1))]
        batch = [p for p in (first, *more) if p and evaluation.small_frames_path(p.key).exists()]
        if (batch and make_these(evaluation, manifest, batch)) or None in more:
            return  # After a failure, one round of warnings is enough.


def _refresh_tables(evaluation: EvaluationDir, done: threading.Event) -> None:
    from aw_pipeline.results.tables import write_tables

    rest_s = 0.0
    while not done.wait(rest_s):
        started = time.thread_time()
        try:
            write_tables(evaluation)
        except ResultsError as error:
            logger.warning("The tables are out of date. %s", error)
        rest_s = max(MIN_TABLE_INTERVAL_S, _TABLE_REST_FACTOR * (time.thread_time() - started))
