"""How a night ended, and telling a webhook when it ended badly."""

import dataclasses
import http.client
import json
import os
import urllib.error
import urllib.parse
import urllib.request
from typing import Literal

from aw_pipeline.results import store
from aw_pipeline.results.addresses import url_of
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir

# A webhook's address is a secret, so it is neither a setting nor ever logged.
WEBHOOK_VARIABLE = "AW_WEBHOOK_URL"
_WEBHOOK_TIMEOUT_S = 10


@dataclasses.dataclass(frozen=True)
class NightReport:
    """The webhook's JSON body. Chat services show `text`."""

    event: Literal["complete", "failed", "regression"]
    evaluation: str
    text: str
    report_url: str | None = None


def is_resumable(evaluation: EvaluationDir) -> bool:
    """Whether a resume could add a score. The cause of a skip does not go by itself."""
    try:
        return any(
            store.needs_playing(episode) and not (episode and episode.status == "skipped")
            for _, episode in store.read_outcomes(evaluation)
        )
    except ResultsError:
        return False


def report_on(evaluation: EvaluationDir, *, run_succeeded: bool) -> NightReport:
    from aw_pipeline.analysis.compare import check_regression
    from aw_pipeline.analysis.summary import summarize

    name = evaluation.name
    if not evaluation.manifest_path.exists():
        return NightReport("failed", name, f"{name} could not begin. Its Dagster run says why.")
    try:
        summary, regression = summarize(evaluation), check_regression(evaluation)
    except ResultsError as error:
        return NightReport("failed", name, f"{name} failed. {error}")
    url = url_of(evaluation.home, evaluation.report_path)
    worse = f" {regression.description}" if regression.regressed else ""
    if not (run_succeeded and summary.totals.complete):
        return NightReport("failed", name, f"{name} failed. {summary.headline}.{worse}", url)
    event: Literal["regression", "complete"] = "regression" if worse else "complete"
    return NightReport(event, name, f"{name}: {summary.headline}.{worse}", url)


def send_if_bad(report: NightReport) -> str | None:
    """Posts a failure or a regression, if there is a webhook. Returns why it could not."""
    url = os.environ.get(WEBHOOK_VARIABLE, "").strip()
    if report.event == "complete" or not url:
        return None
    if not url.lower().startswith(("http://", "https://")):
        return f"${WEBHOOK_VARIABLE} must start with https:// or http://."
    body = json.dumps(dataclasses.asdict(report)).encode()
    try:
        request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
        is_local = urllib.parse.urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
        proxies = urllib.request.ProxyHandler({} if is_local else None)
        urllib.request.build_opener(proxies).open(request, timeout=_WEBHOOK_TIMEOUT_S).close()
    except urllib.error.HTTPError as error:
        return f"The webhook answered {error.code} to: {report.text}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        return f"The webhook could not be reached ({type(error).__name__}) with: {report.text}"
    return None
