"""The routes, and who may reach them."""

import hmac
from collections.abc import Callable
from threading import Lock

import msgspec
from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from grader.classroom.reports import pages
from grader.classroom.review import views
from grader.classroom.review.answers import answers_of, handle_of
from grader.classroom.review.marking import Change, save_change
from grader.classroom.review.views import Review
from grader.classroom.storage.store import Record
from grader.errors import UserError, summary_of
from grader.paths import bundled_folder
from grader.text import Text

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    # The token is in the address.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_FORBIDDEN = Text(
    fr="Ouvrez l'adresse complète que `grader review` a affichée : elle change à chaque lancement.",
    en="Open the whole address that `grader review` printed: it changes at each start.",
)
_REFUSED = Text(fr="Requête refusée ({reason}).", en="Request refused ({reason}).")
_FAILED = Text(fr="L'opération a échoué ({reason}).", en="The operation failed ({reason}).")


def make_app(review: Review, port: int, token: str, on_saved: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 100_000
    store, marks, saving = review.store, review.marks, Lock()
    hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    @app.before_request
    def admit() -> None:
        host, given = request.headers.get("Host"), request.path[1:].partition("/")[0]
        own_origin = request.headers.get("Origin") in (None, f"http://{host}")
        if not (
            host in hosts and own_origin and hmac.compare_digest(given.encode(), token.encode())
        ):
            abort(403)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        text, status = _explanation(error)
        return Response(text.render(review.lang), status, mimetype="text/plain")

    students: dict[str, str] = {}

    def record_of(handle: str) -> Record:
        # A batch may add students at any time.
        if handle not in students:
            students.update({handle_of(store, student): student for student in store.students()})
        return store.record(students.get(handle) or abort(404))

    def anonymous() -> bool:
        return request.args.get("names") == "hidden"

    @app.get(f"/{token}/")
    def overview() -> str:
        return views.overview(review, anonymous())

    @app.get(f"/{token}/question")
    def question() -> str:
        if request.args["id"] not in review.assignment.exercises:
            abort(404)
        return views.question(review, request.args["id"], anonymous())

    @app.get(f"/{token}/student")
    def student() -> str:
        return views.student(review, record_of(request.args["id"]), anonymous())

    @app.get(f"/{token}/review.js")
    def script() -> Response:
        file = bundled_folder() / "templates" / "review" / "review.js"
        return Response(file.read_bytes(), mimetype="text/javascript")

    @app.post(f"/{token}/mark")
    def mark() -> Response:
        change = msgspec.json.decode(request.get_data(), type=Change)
        with saving:
            record = record_of(change.student)
            before = answers_of(store, record, marks.of(record.student), only=change.exercise)
            save_change(marks, record, before[0] if before else abort(404), change)
            on_saved()
            pages.refresh_student(store, record.student, review.assignment)
            (after,) = answers_of(store, record, marks.of(record.student), only=change.exercise)
        return jsonify(after.state)

    return app


def _explanation(error: Exception) -> tuple[Text, int]:
    match error:
        case UserError():
            return error.text, 422
        case HTTPException(code=403):
            return _FORBIDDEN, 403
        case HTTPException():
            return _REFUSED.fill(reason=error.name), error.code or 400
        case msgspec.DecodeError() | UnicodeError():
            return _REFUSED.fill(reason=str(error)), 400
    return _FAILED.fill(reason=summary_of(error)), 500
