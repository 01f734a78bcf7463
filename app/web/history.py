"""A game as a series of steps, and what a seat is shown of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wordzoo.app.web.families import family_of
from wordzoo.app.web.family import SeatMove
from wordzoo.envs import GameBatch
from wordzoo.envs.translation import play_move


class Frame(NamedTuple):
    """One move, or a whole turn where all seats move at once."""

    moves: list[SeatMove]
    after: GameBatch


class History:
    """Step 0 is the deal."""

    def __init__(self, batch: GameBatch, names: Sequence[str]) -> None:
        self.batch, self.names = batch, list(names)
        self.family = family_of(batch)
        self.frames = [Frame([], batch.clone())]
        self._unsettled: list[SeatMove] = []

    @property
    def ended(self) -> bool:
        return bool(self.batch.terminated[0] or self.batch.truncated[0])

    @property
    def movers(self) -> list[int]:
        seats: list[int] = self.batch.to_act()[1].tolist()
        return seats

    @property
    def moves(self) -> list[SeatMove]:
        return [move for frame in self.frames for move in frame.moves] + self._unsettled

    def play(self, seat: int, text: str) -> None:
        """Raises `IllegalMoveError` before anything changes."""
        turn = int(self.batch.rules.states["turn"][0])
        self._unsettled.append((seat, play_move(self.batch, 0, seat, text)))
        if not self.batch.rules.simultaneous or self.batch.rules.states["turn"][0] != turn:
            self.frames.append(Frame(self._unsettled, self.batch.clone()))
            self._unsettled = []

    def show_frame(self, number: int, seat: int, secrets: bool) -> dict[str, Any]:
        """The seat's view after a step, with the step's moves. `secrets` adds what only the other seats could see."""
        (moves, after), before = self.frames[number], self.frames[max(number - 1, 0)].after
        if not secrets and self.batch.rules.others_moves_seen == "never":
            moves = [move for move in moves if move[0] == seat]
        return {
            "view": after.view(0, seat),
            "moves": self.family.describe_frame(before, after, moves),
            "gains": (after.scores[0] - before.scores[0]).tolist(),
            **(self.family.secrets(after) if secrets else {}),
        }
