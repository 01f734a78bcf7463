"""The person's private list of moves, in the games where all seats choose at once."""

from typing import Any

from wordzoo.app.web.family import MoveInfo
from wordzoo.app.web.history import History
from wordzoo.envs import IllegalMoveError, InputError
from wordzoo.envs.errors import quoted


class PrivateList:
    """One turn's list. It can be edited until it is handed in."""

    def __init__(self, history: History, seat: int, limit: int) -> None:
        self._history, self._seat, self._limit = history, seat, limit
        self.moves: list[MoveInfo] = []
        self._on_board: MoveInfo | None = None

    @property
    def texts(self) -> list[str]:
        return [move["move"] for move in self.moves]

    def add(self, move: MoveInfo) -> None:
        if move["move"] == self._history.family.end_of_list:
            raise IllegalMoveError("To pass, submit an empty list.")
        rival = self._rival_of(move)
        if rival and (self._limit == 1 or self._improves(move, rival)):
            self._replace(rival, move)
        else:
            trial = self._history.batch.clone()
            for text in self.joined_by_a_new_move():
                trial.step([0], [self._seat], [text], "text")
            trial.read_move(0, self._seat, move["move"])  # raises if the move may not join this list
            self.moves = [*self.moves, move]
        self._on_board = None

    def remove(self, text: str) -> None:
        if text not in self.texts:
            raise InputError(f"{quoted(text)} is not on your list.")
        del self.moves[self.texts.index(text)]

    def note_preview(self, preview: dict[str, Any]) -> dict[str, Any]:
        """Remember the last legal word on the board, until the board is cleared, and return what the page is told.

        If the word can only go in at the cost of a listed move, that is its `rival`. `improves` then says that the
        swap loses nothing, so that the person need not be asked.
        """
        move = preview.get("move")
        if move or preview.get("cleared"):
            self._on_board = move
        if move and (rival := self._rival_of(move)):
            return {**preview, "rival": rival, "improves": self._improves(move, rival)}
        return preview

    def hand_in(self, timed_out: bool) -> list[str]:
        """Return the turn's moves in the order to play them, and empty the list.

        At a time-out nobody can be asked, so the word on the board goes in unless that would lower the list's points.
        """
        move, self._on_board = self._on_board, None
        if timed_out and move:
            rival = self._rival_of(move)
            if rival is None:
                self.add(move)
            elif self._improves(move, rival) or move["points"] > rival["points"]:
                self._replace(rival, move)
        texts, self.moves = self.texts, []
        return self._history.family.closed_list(self._history.batch, texts)

    def joined_by_a_new_move(self) -> list[str]:
        """Return the listed moves that a new move would join. On a list with one place, it replaces the old move."""
        kept = [] if self._limit == 1 else self.texts
        if len(kept) == self._limit:
            raise IllegalMoveError(f"Your list is full at {self._limit} words. Remove one to make room.")
        return kept

    def _rival_of(self, move: MoveInfo) -> MoveInfo | None:
        """Return the listed move that has the same word, or else the lowest of a full list."""
        same = [listed for listed in self.moves if _same_word(listed, move)]
        rivals = same or (self.moves if len(self.moves) == self._limit else [])
        return min(rivals, key=lambda listed: listed["points"], default=None)

    def _improves(self, move: MoveInfo, rival: MoveInfo) -> bool:
        if self._limit == 1:
            return bool(move["points"] >= rival["points"])
        return _same_word(move, rival) and move["points"] > rival["points"]

    def _replace(self, rival: MoveInfo, move: MoveInfo) -> None:
        self.moves = [*(listed for listed in self.moves if listed is not rival), move]


def _same_word(one: MoveInfo, other: MoveInfo) -> bool:
    return bool(one["word"].upper() == other["word"].upper())
