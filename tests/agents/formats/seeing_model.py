"""A scripted model that keeps no state: it finds its targets in the request's last screenshot.

It first learns what each label looks like, so no position is written down here.
"""

import re

import numpy as np
from PIL import Image, ImageFilter

from aw_pipeline.env import JSONAction
from tests.agents.formats.upstream_site.drills import ABOUT, ON_THE_ABOUT_PAGE, SEARCH
from tests.agents.formats.writers import WRITERS

_SHRINK = 4
_SIZE = 1080 // _SHRINK, 2400 // _SHRINK
_MOST_UNLIKE = 0.25
# The labels to tap, and last the one that shows that the goal is reached.
_ROUTES = {
    "stopwatch": ("Clock", "Stopwatch", "Start", "Pause"),
    "about this device": (ABOUT, ON_THE_ABOUT_PAGE),
}


class SeeingModel:
    def __init__(self, env):
        self._looks = {}
        env.apps.force_stop("clock")
        env.shell("pm clear com.google.android.deskclock")
        env.execute_action(JSONAction("navigate_home"))
        self._learn(env, _ROUTES["stopwatch"])
        env.click_label("Pause")
        env.apps.force_stop("settings")
        env.apps.launch("settings")
        self._learn(env, [SEARCH])
        self._learn(env, _ROUTES["about this device"])

    def __call__(self, request):
        image = request.images[-1]
        move = self._move(request.text, _grey(image))
        return WRITERS[request.body["model"]].reply(move, image.size)

    def _move(self, text, screen):
        """What it has typed or answered, it knows only from the history in the request."""
        if wanted := re.search("«(.*)»", text):
            if text.count(wanted[1]) > 1:
                return ("end",)
            has_tapped = re.search(r"I tap|Step 1:", text)
            return ("type", wanted[1]) if has_tapped else ("tap", self._find(SEARCH, screen))
        if "Yea or Nay" in text:
            if text.count("Yea") + text.count("Nay") > 2:
                return ("end",)
            return "answer", "Yea" if self._find(SEARCH, screen) else "Nay"
        route = next(labels for words, labels in _ROUTES.items() if words in text.lower())
        seen = {label: self._match(label, screen) for label in route}
        for label, (unlike, point) in reversed(seen.items()):
            if unlike < _MOST_UNLIKE:
                return ("end",) if label == route[-1] else ("tap", point)
        return ("scroll_down",)

    def _learn(self, env, labels):
        for label in labels:
            for _ in range(5):
                state = env.get_state()
                named = [e for e in state.ui_elements if label in (e.text, e.content_description)]
                if named:
                    break
                env.execute_action(JSONAction("scroll", direction="down"))
            box = named[0].bbox_pixels
            left, top, right, bottom = (
                int(side) // _SHRINK for side in (box.x_min, box.y_min, box.x_max, box.y_max)
            )
            if label in ("Start", "Pause"):  # Clock's round buttons differ only by a small icon.
                x, y = (left + right) // 2, (top + bottom) // 2
                left, top, right, bottom = x - 10, y - 10, x + 10, y + 10
            self._looks[label] = _grey(Image.fromarray(state.pixels))[top:bottom, left:right]
            if label != labels[-1]:
                env.click_label(label)

    def _find(self, label, screen):
        unlike, point = self._match(label, screen)
        return point if unlike < _MOST_UNLIKE else None

    def _match(self, label, screen):
        """The least squared difference, and its centre as shares of the screen."""
        look = self._looks[label]
        height, width = look.shape

        def slid(picture, window):
            product = np.fft.rfft2(picture) * np.fft.rfft2(window, picture.shape).conj()
            return np.fft.irfft2(product, picture.shape)[: -height + 1, : -width + 1]

        unlike = slid(screen**2, np.ones_like(look)) - 2 * slid(screen, look) + (look**2).sum()
        top, left = np.unravel_index(unlike.argmin(), unlike.shape)
        centre = float(left + width / 2) / _SIZE[0], float(top + height / 2) / _SIZE[1]
        return unlike[top, left] / (look.var() * look.size), centre


def _grey(image):
    small = image.convert("L").resize(_SIZE, Image.Resampling.BOX)
    return np.asarray(small.filter(ImageFilter.GaussianBlur(1)), float)
