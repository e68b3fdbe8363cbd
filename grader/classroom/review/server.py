"""Serve the review on this computer alone."""

import logging
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from werkzeug.serving import make_server

from grader.classroom.review.app import make_app
from grader.classroom.review.rewriting import Rewriter
from grader.classroom.review.session import Options
from grader.errors import UserError
from grader.text import Text

_LOOPBACK = "127.0.0.1"

_PORT_TAKEN = Text(
    fr="Le port {port} n'est pas disponible. Sans `--port`, un port libre est choisi.",
    en="Port {port} is not available. Without `--port`, a free one is picked.",
)


def serve(
    options: Options, port: int, on_ready: Callable[[str], None], warn: Callable[[Text], None]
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
    with listener, Rewriter(options, warn) as rewriter, suppress(KeyboardInterrupt):
        app = make_app(options, port, token, rewriter.on_saved)
        server = make_server(_LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        on_ready(f"http://{_LOOPBACK}:{port}/{token}/")
        server.serve_forever()
