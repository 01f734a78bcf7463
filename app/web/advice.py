"""Hints during a game, and a review of the person's moves after it. The adviser gets only the seat's view."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wordzoo.app.web.family import MoveInfo
from wordzoo.app.web.history import History
from wordzoo.app.web.reasons import reason_for, worth_of
from wordzoo.envs import GameBatch
from wordzoo.envs.translation import play_move
from wordzoo.policies.explaining import FINAL_SCORE, POINTS, Candidate
from wordzoo.policies.policy import Policy

_ROWS_AT_ONCE = 4
_LONGEST_LIST_COMPARED = 30


class Adviser(NamedTuple):
    name: str
    policy: Callable[[], Policy]
    """Loads the policy when it is first needed."""


class Advice:
    """Its answers are kept, because a search is random and a position must get one answer."""

    def __init__(self, history: History, seat: int, adviser: Adviser) -> None:
        self._history, self._seat, self._adviser = history, seat, adviser
        self._answers: dict[tuple[int, tuple[str, ...]], MoveInfo] = {}
        self._rows: dict[int, dict[str, Any]] = {}

    def hint(self, listed: list[str]) -> MoveInfo:
        """Return the adviser's move, with its candidate as `why` and a `reason` in words."""
        return self._next_move(len(self._history.frames) - 1, listed)

    def review(self, start: int) -> dict[str, Any]:
        """Compare a few of the person's turns, from `start` on. A whole game could take the adviser seconds."""
        frames = self._history.frames
        own = [number for number, frame in enumerate(frames) if any(seat == self._seat for seat, _ in frame.moves)]
        wanted = own[start : start + _ROWS_AT_ONCE]
        self._rows |= {number: self._compare(number) for number in wanted if number not in self._rows}
        return {"total": len(own), "rows": [self._rows[number] for number in wanted]}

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
        if family.list_limit(before):
            worth = {"unit": POINTS, "yours": self._paid(number, yours), "advised": self._paid(number, advised)}
        else:
            mine, theirs = self._weigh_both(before, yours[0], advised[0])
            worth = {"unit": theirs["unit"], "yours": worth_of(mine), "advised": worth_of(theirs)}
            if worth["unit"] == FINAL_SCORE and (view := self._position(number).view(0, self._seat))["over"]:
                final = view["scores"][self._seat]  # the last move needs no estimate
                worth |= {"yours": final, "advised": final if mine is theirs else worth["advised"]}
            advised = [self._explained(before, theirs)]  # so that its reason has the same figure
        yours, advised = (sorted(listed, key=lambda move: -move["points"]) for listed in (yours, advised))
        return {"step": number, "yours": yours, "advised": advised, "worth": worth}

    def _paid(self, number: int, listed: list[MoveInfo]) -> float:
        """Return what a list would have been paid in a turn, against the lists that the rivals really made."""
        family, before = self._history.family, self._position(number - 1)
        own = family.closed_list(before, [move["move"] for move in listed])
        rivals = [(seat, text) for seat, text in self._history.frames[number].moves if seat != self._seat]
        trial = before.clone()
        for seat, text in [*((self._seat, text) for text in own), *rivals]:
            play_move(trial, 0, seat, text)
        return float(trial.scores[0, self._seat] - before.scores[0, self._seat])

    def _weigh_both(self, position: GameBatch, yours: MoveInfo, advised: MoveInfo) -> tuple[Candidate, Candidate]:
        """Return the adviser's candidate for each move. Both are tried in the same sampled worlds."""
        if yours["move"] == advised["move"]:
            return advised["why"], advised["why"]
        view, both = position.view(0, self._seat), [yours["move"], advised["move"]]
        found = {each["move"]: each for each in self._adviser.policy().explain(view, top=1, also=both)}
        return found[yours["move"]], found[advised["move"]]

    def _next_move(self, number: int, listed: list[str]) -> MoveInfo:
        key, position = (number, tuple(listed)), self._position(number)
        if key not in self._answers:
            view = position.view(0, self._seat) | ({"chosen": listed} if listed else {})
            self._answers[key] = self._explained(position, self._adviser.policy().explain(view, top=1)[0])
        return self._answers[key]

    def _explained(self, position: GameBatch, why: Candidate) -> MoveInfo:
        move = self._history.family.describe(position, self._seat, why["move"])
        return move | {"why": why, "reason": reason_for(why, position.legal_moves(0, self._seat).scores)}

    def _position(self, number: int) -> GameBatch:
        return self._history.frames[number].after
