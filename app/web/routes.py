"""The HTTP routes. They are private to the page, which ships with them."""

import asyncio
import contextlib
import datetime
import mimetypes
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.daily import today
from wordzoo.app.web.family import MoveDraft, Notation
from wordzoo.app.web.guard import Guard
from wordzoo.app.web.match import Match, NoSuchMatchError, StaleRequestError
from wordzoo.app.web.offer import Body, NewMatch, Person, offer
from wordzoo.app.web.person_match import REVEAL, YOURS, PersonMatch
from wordzoo.app.web.store import MatchStore
from wordzoo.envs import InputError
from wordzoo.envs.core.views import Count

STATIC = Path(__file__).parent / "static"
SECONDS_BETWEEN_CLOCK_SAVES = 3
_STATUSES: dict[type[Exception], int] = {StaleRequestError: 409, NoSuchMatchError: 404}

Json = dict[str, Any]
Index = Annotated[int, Query(ge=0, le=10**9)]
RequestKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=100)]
"""The page names each request, and keeps the name when it tries again."""

api = APIRouter(prefix="/api")


class At(Body):
    """The position that a request is for, and how many frames the page has already."""

    revision: Count
    since: Count = 0


class Advance(At):
    seat: Count | None = None


class MoveAt(At):
    move: Notation


class DraftAt(At):
    sketch: MoveDraft


async def _store(request: Request) -> MatchStore:
    store: MatchStore = request.app.state.store
    return store


TheStore = Annotated[MatchStore, Depends(_store)]


@api.get("/offer")
def lobby(store: TheStore) -> Json:
    return offer(store.catalogue, store.daily)


@api.post("/matches")
def new_match(store: TheStore, wanted: NewMatch, request: RequestKey = None) -> Json:
    return {"id": store.start(wanted, request)}


@api.get("/unfinished")
def unfinished(store: TheStore, most: Index = 10) -> Json:
    return store.unfinished(most)


@api.post("/matches/{key}/discard")
def discard(store: TheStore, key: str) -> Json:
    store.discard(key)
    return {"id": key}


@api.post("/records")
async def open_record(store: TheStore, request: Request, number: Index = 0, name: str = "") -> Json:
    key, games = await run_in_threadpool(store.open_file, await request.body(), name, number)
    return {"id": key, "games": games}


@api.get("/matches/{key}")
def state(store: TheStore, key: str, since: Index = 0, seat: Annotated[int | None, Query(ge=0)] = None) -> Json:
    with store.match(key) as match:
        return match.state(since, seat)


@api.post("/matches/{key}/advance")
def advance(store: TheStore, key: str, at: Advance, request: RequestKey = None) -> Json:
    with store.match(key) as match:
        seat = match.viewer(at.seat)
        match.change(match.advance, request, at.revision, "bots", REVEAL)
        store.save(key, match)
        return match.state(at.since, seat)


@api.post("/matches/{key}/move")
def move(store: TheStore, key: str, at: MoveAt, request: RequestKey = None) -> Json:
    return _act(store, key, at, request, lambda match: match.move(at.move))


@api.post("/matches/{key}/withdraw")
def withdraw(store: TheStore, key: str, at: MoveAt, request: RequestKey = None) -> Json:
    return _act(store, key, at, request, lambda match: match.withdraw(at.move))


@api.post("/matches/{key}/submit")
def submit(store: TheStore, key: str, at: At, request: RequestKey = None) -> Json:
    return _act(store, key, at, request, lambda match: match.submit())


def _act(store: MatchStore, key: str, at: At, request: str | None, action: Callable[[PersonMatch], None]) -> Json:
    with store.person_match(key) as match:
        match.change(lambda: action(match), request, at.revision, YOURS)
        store.save(key, match)
        return match.state(at.since)


@api.post("/matches/{key}/preview")
def preview(store: TheStore, key: str, at: DraftAt) -> Json:
    with store.person_match(key) as match:
        match.expect(at.revision, YOURS)
        return match.preview(at.sketch)


@api.post("/matches/{key}/hint")
def hint(store: TheStore, key: str, at: At) -> Json:
    with store.person_match(key) as match:
        match.expect(at.revision, YOURS)
        advice = match.hint()
        store.save(key, match)
        return advice


@api.get("/matches/{key}/review")
def review(store: TheStore, key: str, start: Index = 0) -> Json:
    with store.person_match(key) as match:
        return match.review(start)


@api.get("/matches/{key}/record")
def record(store: TheStore, key: str) -> Response:
    with store.match(key) as match:
        return _download(match, match.record(), "jsonl", "application/jsonl")


@api.get("/matches/{key}/gcg")
def gcg(store: TheStore, key: str) -> Response:
    with store.match(key) as match:
        return _download(match, match.gcg(), "gcg", "text/plain")


def _download(match: Match, text: str, suffix: str, media_type: str) -> Response:
    name = f"{match.history.batch.game.label}-{datetime.datetime.now():%Y%m%d-%H%M%S}.{suffix}"
    return Response(text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@api.get("/daily")
def standings(store: TheStore, day: datetime.date | None = None) -> Json:
    return store.daily.standings(day or today())


@api.post("/daily/bots")
def play_daily_bot(store: TheStore, day: datetime.date) -> Json:
    store.daily.play_next_bot(day)
    return store.daily.standings(day)


@api.post("/daily/matches")
def new_daily_match(store: TheStore, person: Person, request: RequestKey = None) -> Json:
    return {"id": store.start_daily(person.name, today(), request)}


@api.get("/daily/unfinished")
def unfinished_tries(store: TheStore) -> Json:
    return {"games": store.unfinished_tries(today())}


@contextlib.asynccontextmanager
async def _saving_clocks(app: FastAPI) -> AsyncIterator[None]:
    """Save the running clocks when the server stops, and every few seconds in case it is killed."""

    async def keep_saving() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CLOCK_SAVES)
            await run_in_threadpool(app.state.store.save_clocks)

    saving = asyncio.create_task(keep_saving())
    yield
    saving.cancel()
    app.state.store.save_clocks()


def build_app(catalogue: Catalogue, port: int) -> Guard:
    # Windows' registry can give these suffixes another MIME type, which a browser would refuse.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None, lifespan=_saving_clocks)
    app.state.store = MatchStore(catalogue)
    app.include_router(api)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    return Guard(app, port)


def _refuse(_: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc'][1:])) or 'The request'}: {first['msg'].rstrip('.')}."
    return JSONResponse({"error": message.encode(errors="replace").decode()}, _STATUSES.get(type(error), 400))
