"""How a worker shows that it is alive, and how Celery takes its step back when it is not.

Celery acknowledges a step when it ends. Its Redis transport queues a step again once the time
of its delivery is older than the visibility timeout. A live worker keeps moving that time
forward, which turns the timeout into a lease, however long a step takes.
"""

import time
from typing import Any, cast

import redis

from aw_pipeline.pipeline.cluster.selection import SERVICE_TIMEOUT_S, redis_url

_DELIVERY_TIMES_KEY = "aw:delivery_times"
_WORKER_KEY = "aw:worker:"


def connect() -> redis.Redis:
    return redis.Redis.from_url(
        redis_url(), socket_timeout=SERVICE_TIMEOUT_S, socket_connect_timeout=SERVICE_TIMEOUT_S
    )


def celery_options(**transport_options: float) -> dict[str, Any]:
    """As dagster-celery takes them."""
    settings = _celery_settings(**transport_options)
    return {"broker": redis_url(), "backend": redis_url(), "config_source": settings}


def _celery_settings(**transport_options: float) -> dict[str, Any]:
    return {
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "worker_enable_remote_control": False,
        "broker_connection_retry_on_startup": True,
        "redis_socket_timeout": SERVICE_TIMEOUT_S,
        "redis_socket_connect_timeout": SERVICE_TIMEOUT_S,
        "result_backend_always_retry": True,
        "result_backend_max_retries": 20,
        "broker_transport_options": {
            "socket_timeout": SERVICE_TIMEOUT_S,
            "socket_connect_timeout": SERVICE_TIMEOUT_S,
            "unacked_index_key": _DELIVERY_TIMES_KEY,
            # Look for lapsed leases every second; by default it is every 100.
            "unacked_restore_interval": 1,
            "unacked_restore_throttle": 1,
            # A worker may die while it is the one that looks.
            "unacked_mutex_expire": 5,
            **transport_options,
        },
    }


def renew(
    client: redis.Redis, worker: str, n_devices: int, lease_s: int, delivery_tag: str | None
) -> None:
    """`delivery_tag` names the step that the worker holds, if any."""
    if delivery_tag is not None:
        client.zadd(_DELIVERY_TIMES_KEY, {delivery_tag: time.time()}, xx=True)
    client.set(_WORKER_KEY + worker, n_devices, ex=lease_s)


def leave(client: redis.Redis, worker: str) -> None:
    client.delete(_WORKER_KEY + worker)


def live_workers() -> dict[str, int]:
    """The number of devices of each worker."""
    with connect() as client:
        keys = sorted(set(client.scan_iter(f"{_WORKER_KEY}*", count=1000)))
        counts = cast(list[bytes | None], client.mget(keys)) if keys else []
    return {
        key.decode().removeprefix(_WORKER_KEY): int(count)
        for key, count in zip(keys, counts, strict=True)
        if count is not None
    }
