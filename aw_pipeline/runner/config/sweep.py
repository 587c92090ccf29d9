"""Turns `--sweep KEY=A,B` into the settings of one evaluation for each combination."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from aw_pipeline.results.home import MAX_NAME_LENGTH, default_name, name_from
from aw_pipeline.results.records import utc_now
from aw_pipeline.runner.config.config_file import parse_value
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError

MAX_VARIANTS = 100
_NOT_SWEPT = ("name", "checkpoint_dir", "output_path", "agent_settings")


def expand_sweep(base: Settings, sweeps: Sequence[str]) -> list[Settings]:
    """A key that is no setting is an agent setting. The same `--name` gives the same names."""
    if base.checkpoint_dir:
        raise UsageError("Resume a sweep with its --name, not with --checkpoint_dir.")
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, _, listed = (part.strip() for part in sweep.partition("="))
        values = [value.strip() for value in listed.split(",")]
        if not key or not all(values):
            raise UsageError("--sweep takes KEY=A,B, such as history_length=2,10.")
        if key in _NOT_SWEPT:
            raise UsageError(f"--sweep cannot vary {key}.")
        if key in axes or len(set(values)) < len(values):
            raise UsageError(f"--sweep repeats {key}, or one of its values.")
        axes[key] = values
    if (count := math.prod(map(len, axes.values()))) > MAX_VARIANTS:
        raise UsageError(f"The sweep has {count} variants; the limit is {MAX_VARIANTS}.")
    prefix = base.name or default_name("sweep", utc_now())
    variants = []
    for number, chosen in enumerate(itertools.product(*axes.values()), start=1):
        name = f"{prefix[: MAX_NAME_LENGTH - 30]}-{number}-{name_from('-'.join(chosen))}"
        fields: dict[str, Any] = {"name": name[:MAX_NAME_LENGTH], "agent_settings": {}}
        for key, value in zip(axes, chosen, strict=True):
            if key in Settings.model_fields:
                fields[key] = value
            else:
                fields["agent_settings"][key] = parse_value(value)
        variants.append(Settings.parse(fields).over(base))
    return variants
