"""Who may call over HTTP. Even on 127.0.0.1, any page that is open in a browser can send requests."""

import os
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted

TOKEN_VARIABLE = "WORDZOO_TOKEN"
LOCAL_NAMES = ("127.0.0.1", "localhost")
PAGES = PAGE, SPEC = "/docs", "/openapi.json"
"""These need no token, since a browser cannot send one with a link."""

_SHORTEST_TOKEN = 16
_TOKEN = re.compile(rf"[!-~]{{{_SHORTEST_TOKEN},}}")
_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s*]+")


@dataclass(frozen=True)
class Access:
    token: str | None = field(default=None, repr=False)
    origins: Sequence[str] = ()
    """The sites whose pages may call."""


def access_for(host: str, origins: Sequence[str]) -> Access:
    token = os.environ.get(TOKEN_VARIABLE) or None
    how = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
    if token is None and host not in LOCAL_NAMES:
        raise InputError(f"--host {quoted(host)} needs a token in the environment variable {TOKEN_VARIABLE}. {how}")
    if token is not None and not _TOKEN.fullmatch(token):
        raise InputError(f"{TOKEN_VARIABLE} must be at least {_SHORTEST_TOKEN} ASCII characters, with no space. {how}")
    origins = [origin.lower().removesuffix("/") for origin in origins]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise InputError(f"--allow-origin takes a site such as http://localhost:5173, or *, not {quoted(origin)}.")
    return Access(token, origins)


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Headers(scope=scope), scope["path"]) or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers, path: str) -> JSONResponse | None:
        token, origins = self._access.token, self._access.origins
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A hostile site can point its own name at 127.0.0.1, and so pass for this origin. It cannot know a token.
        if token is None and host.partition(":")[0] not in LOCAL_NAMES:
            cause = f"Without a token, this server answers only as {' or '.join(LOCAL_NAMES)}."
            return JSONResponse({"error": cause}, HTTPStatus.FORBIDDEN)
        if origin is not None and origin.partition("://")[2] != host and origin not in origins and "*" not in origins:
            cause = f"Pages from {quoted(origin)} may not call this server. To let them, start it with --allow-origin."
            return JSONResponse({"error": cause}, HTTPStatus.FORBIDDEN)
        if token is None or path in PAGES:
            return None
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode(), token.encode()):
            return None
        cause = "This server needs its token, in the header Authorization: Bearer TOKEN."
        return JSONResponse({"error": cause}, HTTPStatus.UNAUTHORIZED, {"WWW-Authenticate": "Bearer"})
