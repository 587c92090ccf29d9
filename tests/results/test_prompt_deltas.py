import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.results.prompt_deltas import with_deltas, with_whole_prompts
from aw_pipeline.results.records import Step


def as_steps(texts):
    prompts = [text and json.dumps([[{"content": [{"text": text}]}]]) for text in texts]
    return [Step(step=number, prompt=prompt) for number, prompt in enumerate(prompts)]


def test_a_growing_history_is_stored_once():
    draw = random.Random(1)
    lines = [draw.randbytes(500).hex() for _ in range(120)]
    steps = as_steps("\n".join(lines[:count]) for count in range(1, 121))
    stored = list(with_deltas(steps))
    assert len(steps[-1].prompt) > 120_000
    assert max(len(step.prompt) for step in stored) < 9_000
    assert with_whole_prompts(stored) == steps


LINES = st.sampled_from(["a" * 9000, "b" * 50, 'é"},' * 20, "\\n" * 30, "", '{"delta":['])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.none() | st.lists(LINES, max_size=8).map("\n".join), max_size=5))
def test_every_prompt_comes_back_exactly(texts):
    steps = as_steps(texts)
    assert with_whole_prompts(with_deltas(steps)) == steps
