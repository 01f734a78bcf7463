"""The calls over HTTP. The event loop only moves bytes, and all that the service does is done on threads."""

import asyncio
import functools
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from wordzoo.app.serving import limits
from wordzoo.app.serving.guard import PAGE, SPEC, Access, Guard
from wordzoo.app.serving.messages import ErrorAnswer, HealthAnswer, TooLargeError
from wordzoo.app.serving.service import Service
from wordzoo.app.serving.spec import fitted_spec

_ABOUT = "Moves for word games. The server keeps no state: each request brings its own position."
_CAUSES = {
    400: "The request is wrong.",
    401: "The token is missing or wrong.",
    403: "The request comes from another site's page, or under another host name.",
    413: f"The body is over {limits.MOST_REQUEST_BYTES:,} bytes.",
    424: "A policy that was added with --policy has failed.",
    429: f"{limits.MOST_WAITING} requests are waiting already.",
}
_ERRORS: dict[int | str, dict[str, Any]] = {
    **{status: {"model": ErrorAnswer, "description": cause} for status, cause in _CAUSES.items()},
    "4XX": {"model": ErrorAnswer, "description": "Any other refusal."},
}


def build_app(service: Service, access: Access, workers: Executor, ready: threading.Event) -> ASGIApp:
    app = FastAPI(title="WordZoo", version=version("wordzoo"), description=_ABOUT, openapi_url=None, responses=_ERRORS)
    app.router.redirect_slashes = False
    waiting = 0

    async def call(name: str, request: Request) -> Response:
        nonlocal waiting
        if waiting >= limits.MOST_WAITING:
            cause = f"The server has {waiting} requests waiting, which is its limit. Try again soon."
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, cause, {"Retry-After": "1"})
        waiting += 1
        try:
            content = await _body(request) if request.method == "POST" else b"{}"
            status, body = await asyncio.get_running_loop().run_in_executor(workers, service.reply, content, name)
        finally:
            waiting -= 1
        return Response(body, status, media_type="application/json")

    class ServiceRoute(APIRoute):
        """FastAPI describes the call, but the service reads the body, so that it means the same as on the streams."""

        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            return functools.partial(call, self.name)

    for name, (model, answer, handle) in service.calls.items():
        app.router.add_api_route(
            f"/v1/{name}",
            handle,
            methods=["POST" if model else "GET"],
            response_model=answer,
            name=name,
            operation_id=name,
            route_class_override=ServiceRoute,
        )

    @app.get("/v1/health", operation_id="health")
    async def health() -> HealthAnswer:
        """Learn whether the server has loaded all its kernels."""
        return HealthAnswer(status="ready" if ready.is_set() else "preparing")

    spec = functools.cache(lambda: fitted_spec(app.openapi(), service, needs_token=access.token is not None))
    app.add_route(SPEC, lambda _: JSONResponse(spec()))
    app.add_route(PAGE, lambda _: get_swagger_ui_html(openapi_url=f".{SPEC}", title=app.title))
    app.add_exception_handler(HTTPException, _refuse)
    guarded = Guard(app, access)
    if not access.origins:
        return guarded
    # This lies outside the guard, because a browser asks leave without the token, and must be able to read a refusal.
    return CORSMiddleware(guarded, access.origins, ["GET", "POST"], ["Authorization", "Content-Type"])


async def _body(request: Request) -> bytes:
    """The bytes are counted as they come, since a body in chunks states no length."""
    content, most = bytearray(), limits.MOST_REQUEST_BYTES
    too_large = int(request.headers.get("content-length", 0)) > most
    try:
        async with asyncio.timeout(limits.SECONDS_FOR_BODY):
            if not too_large:
                async for chunk in request.stream():
                    content += chunk
                    if too_large := len(content) > most:
                        break
    except (TimeoutError, ClientDisconnect):
        cause = f"The request's body did not arrive within {limits.SECONDS_FOR_BODY} seconds."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, cause, {"Connection": "close"}) from None
    if too_large:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(TooLargeError()))
    return bytes(content)


async def _refuse(request: Request, error: Any) -> Response:
    causes = {
        HTTPStatus.NOT_FOUND: f"There is no such path. The page {PAGE} lists the calls.",
        HTTPStatus.METHOD_NOT_ALLOWED: f"This path does not take {request.method}. The page {PAGE} lists the calls.",
    }
    return JSONResponse({"error": causes.get(error.status_code, error.detail)}, error.status_code, error.headers)
