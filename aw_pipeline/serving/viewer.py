"""The app behind `aw view`: a results folder's reports, videos and live screens."""

import contextlib
import os

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aw_pipeline.analysis.pages import render_page
from aw_pipeline.results import live
from aw_pipeline.results.addresses import FOLDER_ID_ROUTE, files_port, folder_id
from aw_pipeline.results.home import Home
from aw_pipeline.serving.loopback import Server, serving

_REPORTS_LISTED = 20


def serving_folder(home: Home) -> contextlib.AbstractContextManager[Server]:
    """The viewer on the folder's own port, where stored links lead. It may raise a ServingError."""
    return serving(viewer_app(home), files_port(home))


def viewer_app(home: Home) -> Starlette:
    """Serves the evaluations and the history page, and nothing else of the folder."""

    def first_page(_: Request) -> HTMLResponse:
        reports = home.root.glob("evaluations/*/report.html")
        latest = sorted(reports, key=os.path.getmtime, reverse=True)[:_REPORTS_LISTED]
        page = render_page(
            "live.html",
            screens=live.watch(home),
            reports=[path.parent.name for path in latest],
            has_history=home.history_path.exists(),
        )
        return HTMLResponse("".join(page))

    return Starlette(
        routes=[
            Route("/", first_page),
            Route(FOLDER_ID_ROUTE, PlainTextResponse(folder_id(home))),
            Route(f"/{home.history_path.name}", StaticFiles(directory=home.root)),
            Mount("/evaluations", StaticFiles(directory=home.root / "evaluations")),
        ]
    )
