"""The routes, and who may reach them."""

import hmac
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec
from flask import Flask, Response, abort, request, send_from_directory
from werkzeug.exceptions import HTTPException

from grader.classroom.marks import Conflict
from grader.classroom.review import format1, handins, marking, replies, views
from grader.classroom.review.answers import Answer, handle_of
from grader.classroom.review.session import Options, Review, current_review
from grader.errors import UserError, summary_of
from grader.paths import bundled_folder
from grader.text import Text

_Body = TypeVar("_Body")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    # The token is in the address.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# The browser may keep a script, whose address changes at each start.
_SCRIPT_SECONDS = 86_400
_LONGEST_BODY = 100_000
# What a decision on a group takes for each member, on top of that.
_BYTES_PER_MEMBER = 200

_FORBIDDEN = Text(
    fr="Ouvrez l'adresse complète que `grader review` a affichée : elle change à chaque lancement.",
    en="Open the whole address that `grader review` printed: it changes at each start.",
)
_REFUSED = Text(fr="Requête refusée ({reason}).", en="Request refused ({reason}).")
_FAILED = Text(fr="L'opération a échoué ({reason}).", en="The operation failed ({reason}).")


def make_app(
    options: Options, port: int, token: str, on_saved: Callable[[Sequence[str]], None]
) -> Flask:
    """`on_saved` is given the students whose marks have changed."""
    app = Flask(__name__, static_folder=None)
    hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
    students: dict[str, str] = {}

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
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        text, status = _explanation(error)
        return Response(text.render(options.lang), status, mimetype="text/plain")

    @app.errorhandler(Conflict)
    def show_both(conflict: Conflict) -> Response:
        return _json(replies.refused(current_review(options), conflict, request.get_data()), 409)

    def student_of(review: Review, handle: str) -> str:
        # A batch may add students at any time.
        if handle not in students:
            students.update({handle_of(review.store, s): s for s in review.store.students()})
        return students.get(handle) or abort(404)

    def answers_of(review: Review, exercise: str, handles: Sequence[str]) -> list[Answer]:
        """In the order of `handles`."""
        wanted = [student_of(review, handle) for handle in handles]
        found = views.answers_to(review, exercise, wanted, _is_anonymous())
        by_student = {answer.record.student: answer for answer in found}
        if not wanted or len(by_student) < len(wanted):
            abort(404)
        return [by_student[student] for student in wanted]

    def body(review: Review, kind: type[_Body]) -> _Body:
        room = _LONGEST_BODY
        if kind is marking.Decision:
            room += _BYTES_PER_MEMBER * len(review.store.students())
        if (request.content_length or 0) > room:
            abort(413)
        return msgspec.json.decode(request.get_data(), type=kind)

    @app.get(f"/{token}/")
    def overview() -> str:
        return views.overview(current_review(options), _is_anonymous())

    @app.get(f"/{token}/question")
    def question() -> str:
        review = current_review(options)
        if request.args["id"] not in review.assignment.exercises:
            abort(404)
        return views.question(review, request.args["id"], _is_anonymous())

    @app.get(f"/{token}/student")
    def student() -> str:
        review = current_review(options)
        record = review.store.record(student_of(review, request.args["id"]))
        return views.student(review, record, _is_anonymous())

    @app.get(f"/{token}/file")
    def file() -> Response:
        review = current_review(options)
        record = review.store.record(student_of(review, request.args["id"]))
        return handins.response(review, record, request.args["file"], _is_anonymous())

    @app.get(f"/{token}/<name>.js")
    def script(name: str) -> Response:
        folder = bundled_folder() / "templates" / "review"
        kind = "text/javascript"
        return send_from_directory(folder, f"{name}.js", mimetype=kind, max_age=_SCRIPT_SECONDS)

    @app.post(f"/{token}/decide")
    def decide() -> Response:
        review = current_review(options)
        decision = body(review, marking.Decision)
        answers = answers_of(review, decision.exercise, [m.student for m in decision.members])
        try:
            saved = marking.decide(review, decision, answers)
        except Conflict as conflict:
            now = answers_of(review, decision.exercise, [answer.handle for answer in answers])
            return _json(replies.refused(review, conflict, request.get_data(), now), 409)
        on_saved([answer.record.student for answer in saved])
        return _json(replies.decided(review, saved))

    @app.post(f"/{token}/settle")
    def settle() -> Response:
        review = current_review(options)
        settling = body(review, marking.Settling)
        record = review.store.record(student_of(review, settling.student))
        marking.settle(review, settling, record)
        on_saved([record.student])
        return _json({})

    @app.post(f"/{token}/reword")
    def reword() -> Response:
        review = current_review(options)
        on_saved(marking.reword(review, body(review, marking.Rewording)))
        return _json({})

    @app.post(f"/{token}/mark")
    def mark() -> Response:
        review = current_review(options)
        change = body(review, format1.Change)
        format1.save(review, change, *answers_of(review, change.exercise, [change.student]))
        (after,) = answers_of(review, change.exercise, [change.student])
        on_saved([after.record.student])
        return _json({"share": after.mark.share, "stale": after.stale, "waiting": after.waiting})

    return app


def _is_anonymous() -> bool:
    return request.args.get("names") == "hidden"


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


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
