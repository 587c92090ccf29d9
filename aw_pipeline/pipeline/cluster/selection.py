"""The environment variables that select the Celery executor and name its services."""

import importlib.util
import os
import urllib.parse

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.runner.errors import UsageError

EXECUTOR_VARIABLE = "AW_EXECUTOR"
# The addresses may hold passwords, so they are neither settings nor ever stored or printed.
REDIS_VARIABLE = "AW_REDIS_URL"
POSTGRES_VARIABLE = "AW_POSTGRES_URL"
SERVICE_TIMEOUT_S = 10
# SQLAlchemy's default is a driver that dagster-postgres does not install.
_POSTGRES_SCHEME = "postgresql+psycopg2"


class ClusterError(DeviceError):
    """A service or a worker has failed."""


def uses_cluster() -> bool:
    executor = os.environ.get(EXECUTOR_VARIABLE, "").strip()
    if executor.lower() not in ("", "local", "celery"):
        raise UsageError(f"${EXECUTOR_VARIABLE} must be local or celery, not {executor[:40]!r}.")
    return executor.lower() == "celery"


def check_cluster() -> None:
    """Raises unless the extra is installed and both services answer."""
    if not all(map(importlib.util.find_spec, ("dagster_celery", "dagster_postgres", "redis"))):
        raise UsageError("Several machines need an extra. In a checkout: pip install '.[cluster]'.")
    import psycopg2
    import redis

    from aw_pipeline.pipeline.cluster.heartbeats import connect

    postgres = postgres_url().replace(_POSTGRES_SCHEME, "postgresql", 1)
    try:
        with connect() as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise UsageError(f"Cannot use the Redis of ${REDIS_VARIABLE}: {error}") from None
    try:
        psycopg2.connect(postgres).close()
    except psycopg2.OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise UsageError(f"Cannot use the Postgres of ${POSTGRES_VARIABLE}: {cause}") from None
    except psycopg2.Error:  # Its message would quote the address.
        raise UsageError(f"${POSTGRES_VARIABLE} is not a valid Postgres address.") from None


def redis_url() -> str:
    return _address(REDIS_VARIABLE, ("redis", "rediss"), "redis://:PASSWORD@HOST:6379/0").geturl()


def postgres_url() -> str:
    """As Dagster needs it: with the driver, and a timeout."""
    schemes = ("postgresql", "postgres", _POSTGRES_SCHEME)
    url = _address(POSTGRES_VARIABLE, schemes, "postgresql://USER:PASSWORD@HOST:5432/DATABASE")
    query = {"connect_timeout": SERVICE_TIMEOUT_S, **dict(urllib.parse.parse_qsl(url.query))}
    encoded = urllib.parse.urlencode(query, quote_via=urllib.parse.quote)
    return url._replace(scheme=_POSTGRES_SCHEME, query=encoded).geturl()


def _address(variable: str, schemes: tuple[str, ...], example: str) -> urllib.parse.SplitResult:
    try:
        url = urllib.parse.urlsplit(os.environ.get(variable, "").strip())
        if url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise UsageError(f"Set ${variable} to an address such as {example}.")
