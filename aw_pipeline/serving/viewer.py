"""The app behind `aw view`: a results folder's reports and videos."""

import contextlib

from starlette.applications import Starlette
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aw_pipeline.results.addresses import FOLDER_ID_ROUTE, files_port, folder_id
from aw_pipeline.results.home import Home
from aw_pipeline.serving.loopback import Server, serving


def serving_folder(home: Home) -> contextlib.AbstractContextManager[Server]:
    """The viewer on the folder's own port, where stored links lead. It may raise a ServingError."""
    return serving(viewer_app(home), files_port(home))


def viewer_app(home: Home) -> Starlette:
    """Serves the evaluations and the history page, and nothing else of the folder."""
    return Starlette(
        routes=[
            Route("/", RedirectResponse(home.history_path.name)),
            Route(FOLDER_ID_ROUTE, PlainTextResponse(folder_id(home))),
            Route(f"/{home.history_path.name}", StaticFiles(directory=home.root)),
            Mount("/evaluations", StaticFiles(directory=home.root / "evaluations")),
        ]
    )
