"""The HTTP routes. They are private to the page, which ships with them."""

import datetime
import mimetypes
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from wordzoo.app.web.daily import today
from wordzoo.app.web.family import Notation, Sketch
from wordzoo.app.web.guard import Guard
from wordzoo.app.web.hall import Body, Hall, NewMatch, NoSuchMatchError, Person
from wordzoo.app.web.match import StaleRequestError
from wordzoo.app.web.offer import Offer
from wordzoo.app.web.seated import REVEAL, YOURS
from wordzoo.app.web.uploads import open_upload
from wordzoo.envs import InputError
from wordzoo.envs.core.views import Count

STATIC = Path(__file__).parent / "static"
_STATUSES: dict[type[Exception], int] = {StaleRequestError: 409, NoSuchMatchError: 404}

Json = dict[str, Any]
Index = Annotated[int, Query(ge=0, le=10**9)]

api = APIRouter(prefix="/api")


class At(Body):
    """The position that a request is for, and how many frames the page has already."""

    revision: Count
    since: Count = 0


class Advance(At):
    seat: Count | None = None


class MoveAt(At):
    move: Notation


class SketchAt(At):
    sketch: Sketch


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


@api.get("/offer")
def offer(hall: TheHall) -> Json:
    return hall.catalogue()


@api.post("/matches")
def new_match(hall: TheHall, wanted: NewMatch) -> Json:
    return {"id": hall.start(wanted)}


@api.post("/records")
async def open_record(hall: TheHall, request: Request, number: Index = 0) -> Json:
    match, games = await run_in_threadpool(open_upload, hall.offer, await request.body(), number)
    return {"id": hall.add(match), "games": games}


@api.get("/matches/{key}")
def state(hall: TheHall, key: str, since: Index = 0, seat: Annotated[int | None, Query(ge=0)] = None) -> Json:
    with hall.match(key) as match:
        return match.state(since, seat)


@api.post("/matches/{key}/advance")
def advance(hall: TheHall, key: str, at: Advance) -> Json:
    with hall.match(key) as match:
        match.expect(at.revision, "bots", REVEAL)
        seat = match.viewer(at.seat)
        match.advance()
        return match.state(at.since, seat)


@api.post("/matches/{key}/move")
def move(hall: TheHall, key: str, at: MoveAt) -> Json:
    with hall.seated(key) as match:
        match.expect(at.revision, YOURS)
        match.move(at.move)
        return match.state(at.since)


@api.post("/matches/{key}/withdraw")
def withdraw(hall: TheHall, key: str, at: MoveAt) -> Json:
    with hall.seated(key) as match:
        match.expect(at.revision, YOURS)
        match.withdraw(at.move)
        return match.state(at.since)


@api.post("/matches/{key}/submit")
def submit(hall: TheHall, key: str, at: At) -> Json:
    with hall.seated(key) as match:
        match.expect(at.revision, YOURS)
        match.submit()
        return match.state(at.since)


@api.post("/matches/{key}/preview")
def preview(hall: TheHall, key: str, at: SketchAt) -> Json:
    with hall.seated(key) as match:
        match.expect(at.revision, YOURS)
        return match.preview(at.sketch)


@api.post("/matches/{key}/hint")
def hint(hall: TheHall, key: str, at: At) -> Json:
    with hall.seated(key) as match:
        match.expect(at.revision, YOURS)
        return match.hint()


@api.get("/matches/{key}/review")
def review(hall: TheHall, key: str, start: Index = 0) -> Json:
    with hall.seated(key) as match:
        return match.review(start)


@api.get("/matches/{key}/record")
def record(hall: TheHall, key: str) -> Response:
    with hall.match(key) as match:
        line, name = match.record(), f"{match.chronicle.batch.rules.name}-{datetime.datetime.now():%Y%m%d-%H%M%S}"
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(line.rstrip("\n") + "\n", media_type="application/jsonl", headers=saved_as)


@api.get("/daily")
def standings(hall: TheHall, day: datetime.date | None = None) -> Json:
    return hall.daily.standings(day or today())


@api.post("/daily/bots")
def play_daily_bot(hall: TheHall, day: datetime.date) -> Json:
    hall.daily.play_next_bot(day)
    return hall.daily.standings(day)


@api.post("/daily/matches")
def new_daily_match(hall: TheHall, person: Person) -> Json:
    return {"id": hall.add(hall.daily.start(person.name))}


def build_app(offer: Offer, port: int) -> Guard:
    # On Windows the registry can give these another type, with which a browser would not use them.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)
    app.state.hall = Hall(offer)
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
