"""Hints during a game, and a review of the person's moves after it. The adviser gets only the seat's view."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordzoo.app.web.family import MoveInfo
from wordzoo.app.web.history import History
from wordzoo.envs import GameBatch
from wordzoo.policies.policy import Policy

_ROWS_AT_ONCE = 8
_LONGEST_LIST_COMPARED = 30


class Adviser(NamedTuple):
    name: str
    policy: Callable[[], Policy]
    """Loads the policy when it is first needed."""


class Advice:
    def __init__(self, history: History, seat: int, adviser: Adviser) -> None:
        self._history, self._seat, self._adviser = history, seat, adviser
        self._answers: dict[tuple[int, tuple[str, ...]], MoveInfo] = {}

    def hint(self, listed: list[str]) -> MoveInfo:
        return self._next_move(len(self._history.frames) - 1, listed)

    def review(self, start: int) -> dict[str, Any]:
        """Compare a few of the person's turns, from `start` on. A whole game could take the adviser seconds."""
        frames = self._history.frames
        own = [number for number, frame in enumerate(frames) if any(seat == self._seat for seat, _ in frame.moves)]
        return {"total": len(own), "rows": [self._compare(number) for number in own[start : start + _ROWS_AT_ONCE]]}

    def _compare(self, number: int) -> dict[str, Any]:
        family, before = self._history.family, self._position(number - 1)
        moves = self._history.frames[number].moves
        played = [text for seat, text in moves if seat == self._seat and text != family.end_of_list]
        advised: list[MoveInfo] = []
        while len(advised) < min(family.list_limit(before) or 1, _LONGEST_LIST_COMPARED):
            move = self._next_move(number - 1, [move["move"] for move in advised])
            if move["move"] == family.end_of_list:
                break
            advised.append(move)
        yours = [family.describe(before, self._seat, text) for text in played]
        return {"step": number, "yours": yours, "advised": advised}

    def _next_move(self, number: int, listed: list[str]) -> MoveInfo:
        """Return the adviser's move. It is cached, because a search is random and a position must get one answer."""
        key, position = (number, tuple(listed)), self._position(number)
        if key not in self._answers:
            view = position.view(0, self._seat) | ({"chosen": listed} if listed else {})
            move = self._adviser.policy().move(view)
            self._answers[key] = self._history.family.describe(position, self._seat, move)
        return self._answers[key]

    def _position(self, number: int) -> GameBatch:
        return self._history.frames[number].after
