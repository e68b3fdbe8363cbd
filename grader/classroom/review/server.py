"""Serve the review on this computer alone, and keep the class report in step with the marks."""

import logging
import secrets
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from werkzeug.serving import make_server

from grader.classroom.reports import pages
from grader.classroom.review.app import make_app
from grader.classroom.review.views import Review
from grader.classroom.storage.store import Store
from grader.errors import UserError
from grader.text import Text

_LOOPBACK = "127.0.0.1"
_PAUSE_SECONDS = 0.5

_PORT_TAKEN = Text(
    fr="Le port {port} n'est pas disponible. Sans `--port`, un port libre est choisi.",
    en="Port {port} is not available. Without `--port`, a free one is picked.",
)
_NOT_REWRITTEN = Text(
    fr="Les notes sont enregistrées, mais index.html et grades.csv n'ont pas pu être mis à jour "
    "({reason}). Nouvel essai à la prochaine note.",
    en="The marks are saved, but index.html and grades.csv could not be updated ({reason}). "
    "The next mark tries again.",
)


def serve(
    review: Review, port: int, on_ready: Callable[[str], None], warn: Callable[[Text], None]
) -> None:
    """Returns after Ctrl-C, once every page shows every mark."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise UserError(_PORT_TAKEN.fill(port=str(port))) from error
    # Its log of requests would show the token.
    logging.getLogger("werkzeug").disabled = True
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    port, token = listener.getsockname()[1], secrets.token_hex(16)
    with listener, _class_report(review, warn) as outdated, suppress(KeyboardInterrupt):
        app = make_app(review, port, token, outdated.set)
        server = make_server(_LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        on_ready(f"http://{_LOOPBACK}:{port}/{token}/")
        server.serve_forever()


@contextmanager
def _class_report(review: Review, warn: Callable[[Text], None]) -> Iterator[Event]:
    """Rewrites it whenever the event is set. Nobody should wait for that between two marks."""
    outdated, stopping = Event(), Event()

    def rewrite() -> None:
        pause = _PAUSE_SECONDS
        while not stopping.wait(pause) or outdated.is_set():
            start = time.monotonic()
            if outdated.is_set():
                outdated.clear()
                try:
                    pages.write_class(Store(review.store.folder), review.assignment)
                except Exception as error:  # Such as grades.csv being open in Excel.
                    warn(_NOT_REWRITTEN.fill(reason=str(error)))
            # In a very large class, this leaves most of the processor to the marking.
            pause = max(_PAUSE_SECONDS, 3 * (time.monotonic() - start))

    # The last review may have been killed before its turn came.
    if review.marks.everyone():
        outdated.set()
    thread = Thread(target=rewrite, daemon=True)
    thread.start()
    try:
        yield outdated
    finally:
        stopping.set()
        thread.join()
