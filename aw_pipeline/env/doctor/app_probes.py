"""Tries what depends on the emulator's virtual hardware. Both probes reset the app they use."""

import functools
import time
from collections.abc import Iterator

import numpy as np

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.doctor.findings import CheckFailed, Finding, examine
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.waits import poll

_RECORDER, _CHROME = app_catalog.get_app("audio recorder"), app_catalog.get_app("chrome")
_RECORDING_S = 1.5
_AUDIO_REMEDY = (
    "The two Audio Recorder tasks cannot be solved. Start the emulator without -no-audio."
)
_CANVAS_REMEDY = (
    "BrowserDraw cannot be solved if strokes do not show. Run `adb shell 'echo _ "
    "--disable-accelerated-2d-canvas >/data/local/tmp/chrome-command-line'` on a writable emulator."
)
# Chrome may read its own folder without a permission.
_PAGE_PATH = f"{device_constants.APP_FOLDERS}/{_CHROME.package}/files/aw-doctor.html"
_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<body style="margin: 0; background: #0f0">
<canvas width="400" height="600" onclick="
  const pen = this.getContext('2d');
  pen.strokeStyle = '#f00'; pen.lineWidth = 100;
  pen.moveTo(0, 0); pen.lineTo(400, 600); pen.stroke()"></canvas>
"""
_PAGE_COLOR, _STROKE_COLOR = (0, 255, 0), (255, 0, 0)


def run_all(env: AsyncEnv) -> Iterator[Finding]:
    """Skips an app that is not set up."""
    for name, app, probe, remedy in (
        ("recording", _RECORDER, _recording, _AUDIO_REMEDY),
        ("canvas", _CHROME, _canvas, _CANVAS_REMEDY),
    ):
        if not env.apps.not_set_up([app.name]):
            env.apps.restore_snapshot(app.name)
            yield examine(name, functools.partial(probe, env), remedy, "warning")
            env.apps.restore_snapshot(app.name)
    env.files.remove(_PAGE_PATH)
    env.reset(go_home=True)


def _recording(env: AsyncEnv) -> str:
    folder = device_constants.AUDIORECORDER_DATA
    earlier = {entry.path for entry in env.files.list(folder)}
    env.apps.launch(_RECORDER.name)
    for introduction in ("Get started", "Apply"):
        env.click_label(introduction, timeout_s=0)
    _tap(env, "btn_record")
    time.sleep(_RECORDING_S)
    _tap(env, "btn_record_stop")

    def new_files() -> dict[str, int]:
        entries = env.files.list(folder)
        return {e.path: e.size for e in entries if e.size and e.path not in earlier}

    if not (sizes := poll(new_files, env.waits.appear_timeout_s)):
        raise CheckFailed("Audio Recorder saved no sound")
    env.files.remove(*sizes)
    return f"Audio Recorder saved {sum(sizes.values())} bytes"


def _tap(env: AsyncEnv, view_id: str) -> None:
    for index, element in enumerate(env.get_ui_elements(wait_to_stabilize=True)):
        if (element.resource_name or "").endswith(f":id/{view_id}"):
            return env.execute_action(JSONAction("click", index=index))
    raise CheckFailed(f"Audio Recorder shows no {view_id}")


def _canvas(env: AsyncEnv) -> str:
    env.files.write_text(_PAGE_PATH, _PAGE)
    env.apps.launch(
        _CHROME.name, f"-a android.intent.action.VIEW -t text/html -d file://{_PAGE_PATH}"
    )
    if not _comes_to_show(env, _PAGE_COLOR):
        raise CheckFailed("Chrome did not open the test page, so its canvas was not tried")
    env.execute_action(JSONAction("click", x=540, y=1000))
    if not _comes_to_show(env, _STROKE_COLOR):
        raise CheckFailed("a stroke on a canvas did not reach the screen")
    return "Chrome draws strokes"


def _comes_to_show(env: AsyncEnv, color: tuple[int, int, int]) -> bool:
    def shows() -> bool:
        pixels = env.get_state(wait_to_stabilize=True).pixels[::8, ::8].astype(int)
        return bool((np.abs(pixels - color).max(axis=2) < 48).mean() > 0.02)

    return poll(shows, env.waits.appear_timeout_s)
