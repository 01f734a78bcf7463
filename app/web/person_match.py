"""A game with a person in one seat: their moves, private list, clock and hints."""

import datetime
import time
from collections.abc import Mapping
from typing import Any

from wordzoo.app.web.advice import Advice, Adviser
from wordzoo.app.web.family import MoveDraft, MoveInfo
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.app.web.private_list import PrivateList
from wordzoo.app.web.saved_games import SavedGame, Sitting
from wordzoo.envs import InputError
from wordzoo.policies.policy import Policy

YOURS, REVEAL = "yours", "reveal"


class PersonMatch(Match):
    """A match with a person. Where seats list their moves, the person's list can be edited until it is submitted."""

    person: int

    def __init__(
        self, history: History, bots: Mapping[int, Policy], person: int, adviser: Adviser, clock: int | None = None
    ) -> None:
        super().__init__(history, bots)
        self.person, self._adviser_name = person, adviser.name
        self._hinted: set[tuple[int, tuple[str, ...]]] = set()
        self._advice = Advice(history, person, adviser)
        limit = history.family.list_limit(history.batch)
        self._list = PrivateList(history, person, limit) if limit else None
        self._clock = clock if limit else None
        self._revealing = self._timed_out = False
        self.played = datetime.datetime.now(datetime.UTC)
        self.saved: SavedGame | None = None
        """What its file held when this server last read or wrote it."""
        self.save_problem: str | None = None
        if self._clock and not history.ended:
            self._advice.hint([])  # compile the kernels before the clock starts
        self._turn_began = time.monotonic()

    @property
    def hints(self) -> int:
        return len(self._hinted)

    @property
    def status(self) -> str:
        if self.history.ended:
            return "over"
        return REVEAL if self._revealing else YOURS if self.person in self.history.movers else "bots"

    @property
    def is_unsaved(self) -> bool:
        return self.saved is None or self.saved.progress != (self.revision, self.hints)

    @property
    def clock_is_unsaved(self) -> bool:
        return self.saved is None or self.saved.sitting.seconds_left != self._seconds_left()

    def sitting(self) -> Sitting:
        return Sitting(
            listed=self._list.texts if self._list else [],
            hinted=[(frames, list(listed)) for frames, listed in sorted(self._hinted)],
            clock=self._clock,
            seconds_left=self._seconds_left(),
            revealing=self._revealing,
            timed_out=self._timed_out,
        )

    def resume(self, saved: SavedGame) -> None:
        """Take up all that a saved game holds beyond its moves. The clock goes on from where it was saved."""
        sitting = saved.sitting
        self.saved, self.played = saved, saved.played
        self.revision, self.last_request = saved.revision, saved.last_request
        for text in sitting.listed:
            self._own_list().add(self._describe(text))
        self._hinted = {(frames, tuple(listed)) for frames, listed in sitting.hinted}
        self._revealing, self._timed_out = sitting.revealing and self._list is not None, sitting.timed_out
        if self._clock and sitting.seconds_left is not None:
            self._turn_began = time.monotonic() - max(self._clock - sitting.seconds_left, 0)

    def catch_up(self) -> None:
        if self._seconds_left() == 0:
            self.submit(timed_out=True)

    def advance(self) -> None:
        """Let the bots move, or after a reveal open the next turn. The clock does not run during a reveal."""
        if not self._revealing:
            super().advance()
            return
        self._revealing = self._timed_out = False
        self._turn_began = time.monotonic()
        self.revision += 1

    def move(self, text: str) -> None:
        """Play a move, or put it on the list."""
        if self._list:
            self._list.add(self._describe(text))
        else:
            self._describe(text)
            self._play([text])
        self.revision += 1

    def withdraw(self, text: str) -> None:
        self._own_list().remove(text)
        self.revision += 1

    def submit(self, timed_out: bool = False) -> None:
        self._play(self._own_list().hand_in(timed_out))
        self._revealing, self._timed_out = True, timed_out
        self.revision += 1

    def preview(self, draft: MoveDraft) -> dict[str, Any]:
        preview = self.history.family.preview(self.history.batch, self.person, draft)
        return self._list.note_preview(preview) if self._list else preview

    def hint(self) -> MoveInfo:
        listed = self._list.joined_by_a_new_move() if self._list else []
        self._hinted.add((len(self.history.frames), tuple(listed)))
        return self._advice.hint(listed)

    def review(self, start: int) -> dict[str, Any]:
        if not self.history.ended:
            raise InputError("The comparison comes after the game.")
        return self._advice.review(start)

    def state(self, since: int = 0, seat: int | None = None) -> dict[str, Any]:
        clock = {"clock": self._clock, "seconds_left": self._seconds_left(), "timed_out": self._timed_out}
        advice = {"adviser": self._adviser_name, "hints": self.hints}
        # A page has frames that we lack if they could not be saved before a restart, so it is sent all of ours.
        state = super().state(since if since <= len(self.history.frames) else 0, seat)
        state["bots"] = [other for other in range(self.history.batch.players) if other != self.person]
        state["notice"] = self.notice or self.save_problem
        return {**state, **clock, **advice, "listed": self._list.moves if self._list else []}

    def _play(self, moves: list[str]) -> None:
        frames = len(self.history.frames)
        for text in moves:
            self.history.play(self.person, text)
        if len(self.history.frames) == frames:
            self._let_bots_finish_frame()

    def _own_list(self) -> PrivateList:
        if not self._list:
            raise InputError("This game has no list of moves.")
        return self._list

    def _describe(self, text: str) -> MoveInfo:
        return self.history.family.describe(self.history.batch, self.person, text)

    def _seconds_left(self) -> float | None:
        if self._clock is None or self.status != YOURS:
            return None
        return max(self._turn_began + self._clock - time.monotonic(), 0)
