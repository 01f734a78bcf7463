"""Refuses requests from other sites, since any page open in the browser can send requests to 127.0.0.1."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_UPLOAD_BYTES = 4 * 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        refusal = self._refusal(Headers(scope=scope), scope["path"])
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, path: str) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 403, f"This server answers only as http://{self._hosts[0]}/."
        follows_link = path == "/" and headers.get("sec-fetch-dest") == "document"
        foreign_site = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not follows_link
        if foreign_site or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Requests from other sites are refused."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if int(headers.get("content-length", 0)) > MOST_UPLOAD_BYTES:
            return 413, f"That is over the limit of {MOST_UPLOAD_BYTES // 2**20} MB."
        return None
