"""The tools through which an MCP client plays an evaluation. It sees what any agent sees."""

import contextlib
import io
import threading
from collections.abc import AsyncIterator, Callable
from multiprocessing.connection import Connection, Listener
from typing import Literal

import PIL.Image
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.elements import element_lines
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_INSTRUCTIONS = (
    "You operate an Android phone, one task after another. Call get_goal, then observe and act "
    "until the goal is met, then finish. Go on until get_goal says that no task is left."
)
_NO_TASK_LEFT = "No task is left."
_NEXT_TASK = "Call get_goal for the next task."

ActionType = Literal[
    "click",
    "double_tap",
    "long_press",
    "drag",
    "scroll",
    "swipe",
    "input_text",
    "keyboard_enter",
    "press_key",
    "navigate_back",
    "navigate_home",
    "navigate_recents",
    "open_app",
    "wait",
]


class Turns:
    """The observation that waits for the client's action."""

    def __init__(self, listener: Listener) -> None:
        self._changed = threading.Condition()
        self._waiting: tuple[Observation, Connection] | None = None
        self._last_words: str | None = None
        # False until the client has read the goal, so that no action lands in another task.
        self.knows_goal = False
        self.has_begun = False
        threading.Thread(target=self._receive, args=(listener,), daemon=True).start()

    def current(self) -> Observation | str:
        """Waits for the device. Once the run has ended, gives the words that say so."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._last_words)
            return self._last_words or (self._waiting[0] if self._waiting else "")

    def answer(self, action: JSONAction | ActionError) -> Observation | str:
        """Returns what follows it."""
        with self._changed:
            if self._waiting and self.knows_goal:
                connection, self._waiting = self._waiting[1], None
                with contextlib.suppress(OSError), connection:  # Its episode may have timed out.
                    connection.send(action)
            return self.current()

    def end(self, failure: str | None = None) -> None:
        with self._changed:
            self._last_words = f"The run has stopped: {failure}" if failure else _NO_TASK_LEFT
            self._changed.notify_all()

    @property
    def is_played_out(self) -> bool:
        return self._last_words is not None

    def _receive(self, listener: Listener) -> None:
        while not self._last_words:
            with contextlib.suppress(OSError, EOFError):  # A worker may die as it sends.
                connection = listener.accept()
                observation = connection.recv()
                with self._changed:
                    self.knows_goal &= observation.step > 0
                    self._waiting, self.has_begun = (observation, connection), True
                    self._changed.notify_all()


def mcp_server(turns: Turns, on_start: Callable[[], None]) -> MCPServer[None]:
    """`on_start` is called once the server holds its streams."""

    @contextlib.asynccontextmanager
    async def lifespan(_: MCPServer[None]) -> AsyncIterator[None]:
        on_start()
        yield

    server: MCPServer[None] = MCPServer(
        "aw_pipeline", instructions=_INSTRUCTIONS, log_level=None, lifespan=lifespan
    )

    def in_task() -> Observation:
        if isinstance(now := turns.current(), str):
            raise ToolError(now)
        if not turns.knows_goal:
            raise ToolError("A new task has begun. Call get_goal first.")
        return now

    def take_step(make_action: Callable[[], JSONAction]) -> str:
        in_task()
        try:
            after = turns.answer(make_action())
        except ActionError as error:
            after = turns.answer(error)
        if isinstance(after, str) or not turns.knows_goal:
            return f"This task is over. {after if isinstance(after, str) else _NEXT_TASK}"
        outcome = f"It failed: {after.last_error}" if after.last_error else "Done."
        return f"{outcome} Steps left: {after.max_steps - after.step}."

    @server.tool(structured_output=False)
    def get_goal() -> str:
        """The goal of the current task, and how many steps are left for it."""
        if isinstance(now := turns.current(), str):
            return now
        turns.knows_goal = True
        left = f"Steps left: {now.max_steps - now.step}. Each act and the finish take one."
        return "\n".join([f"Goal: {now.goal}", *now.guidelines, left])

    @server.tool(structured_output=False)
    def observe(screenshot: bool = True) -> list[str | Image]:
        """The screen: its elements, each with an index and a box in pixels, and a picture."""
        now = in_task()
        height, width = now.pixels.shape[:2]
        lines = [f"The screen is {width}x{height}.", *element_lines(now, with_boxes=True)]
        if not screenshot:
            return ["\n".join(lines)]
        picture = io.BytesIO()
        PIL.Image.fromarray(now.pixels).save(picture, "JPEG", quality=85)
        return ["\n".join(lines), Image(data=picture.getvalue(), format="jpeg")]

    @server.tool(structured_output=False)
    def act(
        action_type: ActionType,
        index: int | None = None,
        x: int | None = None,
        y: int | None = None,
        to_x: int | None = None,
        to_y: int | None = None,
        text: str | None = None,
        clear_text: bool | None = None,
        press_enter: bool | None = None,
        direction: Literal["up", "down", "left", "right"] | None = None,
        app_name: str | None = None,
        keycode: str | None = None,
        duration_s: float | None = None,
    ) -> str:
        """Takes one step. Aim it by an element's index, or by x and y in pixels.

        input_text taps its target, types the text and presses Enter, unless press_enter is false.
        drag ends at to_x and to_y. scroll and swipe take a direction, open_app an app_name, and
        press_key a keycode such as KEYCODE_DEL.
        """
        fields = dict(locals())
        del fields["take_step"]
        return take_step(lambda: JSONAction.from_dict(fields))

    @server.tool(structured_output=False)
    def finish(answer: str | None = None, infeasible: bool = False) -> str:
        """Ends the task. Give the answer if the goal asks a question."""
        status = "infeasible" if infeasible else "complete"
        return take_step(lambda: JSONAction("status", goal_status=status, text=answer))

    return server
