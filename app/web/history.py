"""A game's history as a list of frames, and what the page shows a seat of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wordzoo.app.web.families import family_of
from wordzoo.app.web.family import SeatMove
from wordzoo.envs import GameBatch
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.translation import play_move
from wordzoo.policies.explaining import Candidate


class Frame(NamedTuple):
    """One move and the position after it. Where seats move at once, a frame holds the moves of a whole turn."""

    moves: list[SeatMove]
    after: GameBatch
    why: dict[int, Candidate]
    """By seat, the reasons of each bot that was asked for them."""


class History:
    """A game in progress, with all its frames so far. Frame 0 is the deal."""

    def __init__(self, batch: GameBatch, names: Sequence[str]) -> None:
        self.batch, self.names = batch, list(names)
        self.family = family_of(batch)
        self.frames = [Frame([], batch.clone(), {})]
        self._unsettled: list[SeatMove] = []
        self._why: dict[int, Candidate] = {}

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

    @property
    def reasons(self) -> dict[int, Candidate]:
        """Why bots made their moves, by each move's place in `moves`."""
        reasons = (frame.why.get(seat) for frame in self.frames for seat, _ in frame.moves)
        return {place: why for place, why in enumerate(reasons) if why}

    def play(self, seat: int, text: str, why: Candidate | None = None) -> None:
        """Play a move. An illegal one raises `IllegalMoveError` and changes nothing."""
        turn = int(self.batch.turns[0])
        self._unsettled.append((seat, play_move(self.batch, 0, seat, text)))
        if why:
            self._why[seat] = why
        if not self.batch.game.simultaneous or self.batch.turns[0] != turn:
            self.frames.append(Frame(self._unsettled, self.batch.clone(), self._why))
            self._unsettled, self._why = [], {}

    def show_frame(self, number: int, seat: int, secrets: bool) -> dict[str, Any]:
        """Return a frame's moves and the seat's view after them. `secrets` adds what only other seats could see."""
        (moves, after, why), before = self.frames[number], self.frames[max(number - 1, 0)].after
        if not secrets and self.batch.game.others_moves_seen == "never":
            moves = [move for move in moves if move[0] == seat]
        described = self.family.describe_frame(before, after, moves)
        for move, (mover, text) in zip(described, moves, strict=True):
            if secrets:
                move["why"] = why.get(mover)
            elif mover != seat and text != FORFEIT:  # a rival is not told, say, which tiles were exchanged
                move["move"] = before.write_move(0, mover, before.read_move(0, mover, text), viewer=seat)
        return {
            "view": after.view(0, seat),
            "moves": described,
            "gains": (after.scores[0] - before.scores[0]).tolist(),
            **(self.family.secrets(after) if secrets else {}),
        }
