"""A phone in the test's own process, worked by its labels. For testing screens and apps."""

from aw_pipeline.simulator.apps import create_display
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui import Rect, keys

BENCHMARK_TIME = 1697384040


class Handset:
    def __init__(self, folder):
        self.system = System(folder)
        self.system.clock.set(BENCHMARK_TIME)
        self.system.settings.put("system", "time_12_24", "24")
        self.display = self.system.display = create_display(self.system)

    def open(self, package):
        assert self.display.start(Intent(ACTION_MAIN, package=package))

    @property
    def package(self):
        return self.display.recent_tasks()[0].package

    def nodes(self, kind=None):
        """The visible nodes of one kind of window, by default the kind in front, in their order."""

        def walk(node):
            yield from [node] if node.visible else []
            for child in node.children:
                yield from walk(child)

        self.display.invalidate()
        windows = self.display.windows()
        assert self.display.tasks.crashes == []
        kind = kind or next(window.kind for window in windows if window.active)
        return [node for window in windows if window.kind == kind for node in walk(window.root)]

    def labels(self):
        return [label for node in self.nodes() for label in (node.text, node.description) if label]

    def find(self, label, kind=None):
        """By text, description or hint; failing those, by resource id."""
        nodes = self.nodes(kind)
        for node in nodes:
            if label in (node.text, node.description, node.hint):
                return node
        for node in nodes:
            if node.resource_id.endswith(f":id/{label}"):
                return node
        raise AssertionError(f"No {label!r} among {self.labels()}")

    def tap(self, *labels):
        for label in labels:
            self.display.tap(*Rect(*self.find(label).bounds).center)

    def long_press(self, label):
        x, y = Rect(*self.find(label).bounds).center
        self.display.swipe(x, y, x, y, 1000)

    def type(self, label, text):
        """Replaces the field's text."""
        self.tap(label)
        self.display.key(keys.A, ctrl=True)
        self.display.key(keys.DELETE)
        self.display.type_text(text)

    def back(self):
        self.display.key(keys.BACK)

    def scroll_down(self):
        """By about half of the screen, since a slow finger flings little."""
        self.display.swipe(540, 1200, 540, 0, 3000)

    def pull_shade(self):
        self.display.swipe(540, 0, 540, 2400, 500)

    def drawn(self):
        """The drawing operations of the top window, for what is not in the UI tree."""
        self.display.invalidate()
        return self.display._current().scene.operations

    def frame(self):
        self.display.invalidate()
        return self.display.frame().image
