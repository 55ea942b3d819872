"""Serving the page on this machine alone."""

import mimetypes
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from AgentReact.session.overview import remember_port, usual_port
from AgentReact.session.rest import may_have_an_open_request
from AgentReact.session.session import Options
from AgentReact.web.app import make_app
from AgentReact.web.desk import Desk
from AgentReact.web.guard import Guard
from RAG.workspace.errors import RapportError

LOOPBACK = "127.0.0.1"
LONGEST_REQUEST_LINE = 2**18  # bytes: a diagram's text is in its address


def _listener(port: int, usual: int) -> socket.socket:
    """Listen on `port` or, with 0, on the usual one if it is free, or else on any."""
    for wanted in [port] if port else [usual, 0]:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, wanted))
    raise RapportError(f"Le port {port} est déjà pris : donnez-en un autre, ou retirez --port.")


def _finish_what_was_left(desk: Desk) -> object:
    from AgentReact.session.requests import finish_what_was_left

    return finish_what_was_left(desk.session)


def serve(root: Path, options: Options, port: int, announce: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. `announce` is given the address, with its token, once a browser can open it."""
    desk, token = Desk(root, options), secrets.token_urlsafe(24)
    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise.
    with _listener(port, usual_port(desk.session)) as listener:
        port = listener.getsockname()[1]
        remember_port(desk.session, port)
        app = make_app(desk)
        config = uvicorn.Config(
            Guard(app, port, token),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            h11_max_incomplete_event_size=LONGEST_REQUEST_LINE,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        app.state.is_closing = lambda: server.should_exit
        announce(f"http://{LOOPBACK}:{port}/?token={token}")
        if may_have_an_open_request(desk.session):
            desk.start("Reprise de votre travail", lambda: _finish_what_was_left(desk))
        with suppress(KeyboardInterrupt):
            server.run([listener])
