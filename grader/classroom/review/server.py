"""The class report over HTTP, for the one person who holds its address."""

import secrets
import threading
from urllib.parse import urlsplit

import flask
import msgspec
from werkzeug.exceptions import HTTPException

from grader.classroom.batch.store import results_path
from grader.classroom.review.edits import FormEdit, apply_edits, form_fields
from grader.classroom.review.folder import ReviewedFolder
from grader.classroom.review.marking import marking_page
from grader.classroom.review.pages import Members, score_text, signature, submissions
from grader.classroom.review.report import left_to_mark
from grader.classroom.review.student import Detail, manual_questions
from grader.errors import UsageError

_IN_FULL = Detail(most_bytes=1_000_000, characters=20_000, rich=True, served=True)
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")


def review_app(folder: ReviewedFolder, token: str, by: str) -> flask.Flask:
    """Every address starts with the token. A cookie would also go to each other server on this machine."""
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 20_000_000
    _guard(app, token)
    app.register_blueprint(_routes(folder, by), url_prefix=f"/{token}")
    return app


def _routes(folder: ReviewedFolder, by: str) -> flask.Blueprint:
    routes = flask.Blueprint("review", __name__)
    saving = threading.Lock()

    def members_of(key: str) -> Members:
        return submissions(folder.scores()).get(key) or flask.abort(
            404, "This submission is no longer in the batch; reload the page."
        )

    @routes.get("/")
    def report() -> str:
        scores, report = folder.read()
        folder.update_soon()
        return report.page(scores, nonce=flask.g.nonce)

    @routes.get("/student/<key>")
    def student(key: str) -> str:
        return folder.read()[1].student(members_of(key), _IN_FULL)

    @routes.get("/results/<key>")
    def results(key: str) -> flask.Response:
        path = results_path(folder.directory, members_of(key)[0].student)
        return flask.Response(path.read_bytes(), mimetype="application/json")

    @routes.get("/mark")
    def mark() -> str:
        scores, asked = folder.scores(), flask.request.args
        if (question := asked.get("question", "")) not in manual_questions(
            scores.batch
        ) or not scores.students:
            flask.abort(404, "There is no such question to mark.")
        at, go, hide_names = asked.get("at", ""), asked.get("go", ""), asked.get("names") == "hidden"
        return marking_page(folder.directory, scores, question, at, go, hide_names, flask.g.nonce)

    @routes.post("/save")
    def save() -> list[dict[str, object]]:
        try:
            edits = msgspec.json.decode(flask.request.get_data(), type=list[FormEdit])
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            flask.abort(400, f"This is no list of edits: {error}")
        with saving:
            scores, outcomes = apply_edits(folder.directory, edits, by)
            folder.update_soon()
        left = {question: left_to_mark(scores, question) for question in {edit.question for edit in edits}}
        return [
            {
                "saved": outcome.saved,
                "before": msgspec.to_builtins(outcome.before),
                "now": msgspec.to_builtins(form_fields(outcome.score.adjustments.get(edit.question))),
                "signature": signature(outcome.score.adjustments.get(edit.question)),
                "score": score_text(outcome.score, edit.question),
                "total": score_text(outcome.score),
                "left": left[edit.question],
            }
            for edit, outcome in zip(edits, outcomes, strict=True)
        ]

    return routes


def _guard(app: flask.Flask, token: str) -> None:
    @app.before_request
    def refuse_strangers() -> None:
        request, flask.g.nonce = flask.request, secrets.token_urlsafe()
        # Another site can point its own name at 127.0.0.1, and is then no other origin to the browser.
        if urlsplit(request.host_url).hostname not in _LOOPBACK_NAMES:
            flask.abort(403, "Open this as 127.0.0.1 or localhost.")
        if request.origin not in (None, f"http://{request.host}"):
            flask.abort(403, "Requests from other sites are refused.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            flask.abort(403, "Open the whole address that `grader review` printed. Each start has a new one.")

    @app.after_request
    def restrict(response: flask.Response) -> flask.Response:
        response.headers.update(
            {
                "Content-Security-Policy": f"script-src 'nonce-{flask.g.nonce}'; frame-ancestors 'none'",
                "Cross-Origin-Resource-Policy": "same-origin",
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-store",
            }
        )
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> flask.Response:
        return flask.Response(error.description, error.code, mimetype="text/plain")

    @app.errorhandler(UsageError)
    @app.errorhandler(OSError)
    def failed(error: Exception) -> flask.Response:
        return flask.Response(str(error), 409, mimetype="text/plain")
