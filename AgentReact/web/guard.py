"""Letting in only the student's own page: by its host name, its token and its origin."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

NO_TOKEN = "Ouvrez l'adresse entière que « rapport ui » a affichée dans le terminal."
POLICY = (
    "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """Refuses any other request, and puts the content policy on every response."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self._cookie = f"rapport-{port}"  # A browser sends a host's cookies to all its ports.

    def _is_the_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._token.encode())

    def _turned_away(self, request: Request) -> Response | None:
        """Return the refusal, or the redirection that trades the token for a cookie."""
        host, site = request.headers.get("host"), request.headers.get("sec-fetch-site", "none")
        if host not in self._hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Cette demande ne vient pas de votre page.", 403)
        if request.method == "GET" and self._is_the_token(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(self._cookie, self._token, httponly=True, samesite="strict")
            return response
        if site not in ("same-origin", "none") or not self._is_the_token(request.cookies.get(self._cookie, "")):
            return PlainTextResponse(NO_TOKEN, 403)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["nonce"] = nonce = secrets.token_urlsafe(16)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (HEADERS | {"content-security-policy": POLICY.format(nonce=nonce)}).items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._turned_away(Request(scope)) or self._app)(scope, receive, send_with_headers)
