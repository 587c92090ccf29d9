import json

import numpy as np
import pytest
from PIL import Image

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.baselines import NoopAgent
from aw_pipeline.agents.reporting import MAX_EXTRA_CHARS


def reported(*reports):
    agent = NoopAgent()
    for report in reports:
        agent.report(**report)
    return take_report(agent)


def test_each_reported_prompt_is_one_call_and_holds_no_pixels():
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    chat = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [picture, Image.new("RGB", (2, 2)), "What now?"]},
    ]
    image = {"type": "image", "step": None}
    assert json.loads(reported({"prompt": "Plan."}, {"prompt": chat}).prompt) == [
        [{"role": "user", "content": [{"type": "text", "text": "Plan."}]}],
        [
            {"role": "system", "content": [{"type": "text", "text": "Be brief."}]},
            {"role": "user", "content": [image, image, {"type": "text", "text": "What now?"}]},
        ],
    ]


def test_extras_are_merged_and_odd_values_become_json():
    odd = {"b": np.array([1, 2]), "c": float("nan"), 4: "\ud800"}
    report = reported({"extra": {"a": 1, "b": 0}}, {"extra": odd})
    assert json.loads(report.extra) == {"a": 1, "b": [1, 2], "c": None, "4": "?"}


def test_secrets_are_not_stored(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "open-sesame-42")
    report = reported({"prompt": "Use open-sesame-42", "extra": {"key": ["open-sesame-42"]}})
    assert "sesame" not in report.prompt + report.extra


def test_a_huge_extra_is_cut_and_stays_json():
    extra = reported({"extra": {"log": "x" * 1_000_000, "n": 3}}).extra
    assert len(extra) <= MAX_EXTRA_CHARS
    assert json.loads(extra)["n"] == 3


def test_an_extra_that_is_no_dict_is_refused():
    with pytest.raises(TypeError, match="extra must be a dict"):
        reported({"extra": [1]})
