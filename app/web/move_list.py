"""The person's private list of moves, in the games where all seats choose at once."""

from wordzoo.app.web.family import MoveInfo
from wordzoo.app.web.history import History
from wordzoo.envs import IllegalMoveError, InputError
from wordzoo.envs.errors import quoted


class MoveList:
    """One turn's list. It can be edited until it is handed in."""

    def __init__(self, history: History, seat: int, limit: int) -> None:
        self._history, self._seat, self._limit = history, seat, limit
        self.moves: list[MoveInfo] = []

    @property
    def texts(self) -> list[str]:
        return [move["move"] for move in self.moves]

    def add(self, move: MoveInfo) -> None:
        if move["move"] == self._history.family.end_of_list:
            raise IllegalMoveError("To pass, submit an empty list.")
        kept, trial = self.joined_by_a_new_move(), self._history.batch.clone()
        for text in kept:
            trial.step([0], [self._seat], [text], "text")
        trial.read_move(0, self._seat, move["move"])  # raises if the move may not join this list
        self.moves = [*self.moves[: len(kept)], move]

    def remove(self, text: str) -> None:
        if text not in self.texts:
            raise InputError(f"{quoted(text)} is not on your list.")
        del self.moves[self.texts.index(text)]

    def note_preview(self, preview: dict[str, object]) -> dict[str, object]:
        """Take in the family's verdict on the move that the person is making, and return what the page is told."""
        return preview

    def hand_in(self, timed_out: bool) -> list[str]:
        """Return the turn's moves in the order to play them, and empty the list."""
        texts, self.moves = self.texts, []
        return [*texts, self._history.family.end_of_list][: self._limit]

    def joined_by_a_new_move(self) -> list[str]:
        """Return the listed moves that a new move would join. On a list with one place, it replaces the old move."""
        kept = [] if self._limit == 1 else self.texts
        if len(kept) == self._limit:
            raise IllegalMoveError(f"Your list is full at {self._limit} words. Remove one to make room.")
        return kept
