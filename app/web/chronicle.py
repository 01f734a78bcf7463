"""A game as a series of steps, and what a seat is shown of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wordzoo.app.web.families import family_of
from wordzoo.app.web.family import Move
from wordzoo.envs import GameBatch
from wordzoo.envs.translation import play_move


class Step(NamedTuple):
    """One move, or a whole turn where all seats move at once."""

    moves: list[Move]
    after: GameBatch


class Chronicle:
    """Step 0 is the deal."""

    def __init__(self, batch: GameBatch, names: Sequence[str]) -> None:
        self.batch, self.names = batch, list(names)
        self.family = family_of(batch)
        self.steps = [Step([], batch.clone())]
        self._unsettled: list[Move] = []

    @property
    def ended(self) -> bool:
        return bool(self.batch.terminated[0] or self.batch.truncated[0])

    @property
    def movers(self) -> list[int]:
        seats: list[int] = self.batch.to_act()[1].tolist()
        return seats

    @property
    def moves(self) -> list[Move]:
        return [move for step in self.steps for move in step.moves] + self._unsettled

    def play(self, seat: int, text: str) -> None:
        """Raises `IllegalMoveError` before anything changes."""
        turn = int(self.batch.rules.states["turn"][0])
        self._unsettled.append((seat, play_move(self.batch, 0, seat, text)))
        if not self.batch.rules.simultaneous or self.batch.rules.states["turn"][0] != turn:
            self.steps.append(Step(self._unsettled, self.batch.clone()))
            self._unsettled = []

    def frame(self, number: int, seat: int, secrets: bool) -> dict[str, Any]:
        """The seat's view after a step, with the step's moves. `secrets` adds what only the other seats could see."""
        (moves, after), before = self.steps[number], self.steps[max(number - 1, 0)].after
        if not secrets and self.batch.rules.others_moves_seen == "never":
            moves = [move for move in moves if move[0] == seat]
        return {
            "view": after.view(0, seat),
            "moves": self.family.tell(before, after, moves),
            "gains": (after.scores[0] - before.scores[0]).tolist(),
            **(self.family.secrets(after) if secrets else {}),
        }
