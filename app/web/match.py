"""One game on the server: between bots, from a record, or with a person in one seat."""

import logging
import threading
from collections.abc import Callable, Mapping
from typing import Any

from wordzoo.app.web.history import History
from wordzoo.envs import InputError
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.recorded.records import record_of
from wordzoo.policies.policy import Policy

_log = logging.getLogger(__name__)


class StaleRequestError(InputError):
    """The request was made for a position that has passed."""


class NoSuchMatchError(InputError):
    """The server does not have the game that a page asks for."""


class Match:
    """A game with no person in it, whose spectator sees every seat. Hold `lock` to use it."""

    person: int | None = None

    def __init__(self, history: History, bots: Mapping[int, Policy]) -> None:
        self.history, self.bots = history, bots
        self.lock = threading.Lock()
        self.revision = 0
        self.notice: str | None = None
        self.last_request: str | None = None
        """What the page called the request that made the last change. It sends that again if the answer is lost."""

    @property
    def status(self) -> str:
        return "bots" if self.bots and not self.history.ended else "over"

    def catch_up(self) -> None:
        """Apply what has happened without a request, such as a clock running out."""

    def expect(self, revision: int, *statuses: str) -> None:
        if revision != self.revision or self.status not in statuses:
            raise StaleRequestError("The game has moved on, so that changed nothing.")

    def change(self, action: Callable[[], None], request: str | None, revision: int, *statuses: str) -> None:
        """Do what a request asks in the position that it is for, unless that very request has just been done."""
        if request is None or request != self.last_request:
            self.expect(revision, *statuses)
            action()
            self.last_request = request

    def viewer(self, seat: int | None) -> int:
        """Return the seat to show the game from. Raise `InputError` if the page may not see that seat."""
        seat = (self.person or 0) if seat is None else seat
        if seat >= self.history.batch.players or not (self._keeps_no_secrets or seat == self.person):
            raise InputError(f"You cannot see the game from seat {seat}.")
        return seat

    def advance(self) -> None:
        self._let_bots_finish_frame()
        self.revision += 1

    def state(self, since: int = 0, seat: int | None = None) -> dict[str, Any]:
        """Return all that the page draws, with the frames from number `since` on as one seat sees them."""
        history, seat, secrets = self.history, self.viewer(seat), self._keeps_no_secrets
        return {
            "game": history.batch.game.label,
            "family": history.family.name,
            "rules": history.family.rules(history.batch),
            "names": history.names,
            "bots": list(self.bots),
            "person": self.person,
            "revision": self.revision,
            "status": self.status,
            "ended": history.ended,
            "notice": self.notice,
            "saves_as": ["record", "gcg"] if history.batch.game.transcripts else ["record"],
            "since": since,
            "frames": [history.show_frame(number, seat, secrets) for number in range(since, len(history.frames))],
        }

    def record(self) -> str:
        self._require_a_record()
        return record_of(self.history.batch, 0, self.history.names, self.history.moves).line()

    def gcg(self) -> str:
        history, batch = self.history, self.history.batch
        if batch.game.transcripts is None:
            raise InputError(f"GCG cannot hold a game of {batch.game.label}.")
        self._require_a_record()
        views = [tuple(frame.after.view(0, seat) for seat in range(batch.players)) for frame in history.frames]
        return batch.game.transcripts.write(batch.parts.rules, history.names, history.moves, views)

    def _require_a_record(self) -> None:
        if not self.history.ended:
            raise InputError("A game can be saved once it is over: its record gives away what is still to be drawn.")

    @property
    def _keeps_no_secrets(self) -> bool:
        return self.person is None or self.history.ended

    def _let_bots_finish_frame(self) -> None:
        history, frames = self.history, len(self.history.frames)
        while len(history.frames) == frames:
            seat = history.movers[0]
            try:
                bot, view = self.bots[seat], history.batch.view(0, seat)
                why = bot.explain(view, top=1)[0] if history.family.shows_plans else None
                history.play(seat, why["move"] if why else bot.move(view), why)
            except Exception:  # a user's policy can fail in any way, and its message may show its hand
                _log.exception("%s forfeits, because it failed to move:", history.names[seat])
                history.play(seat, FORFEIT)
