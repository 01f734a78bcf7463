"""What the page needs of a family of games, so that it holds no rules itself."""

import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field

from wordzoo.envs import GameBatch, IllegalMoveError
from wordzoo.envs.core.modes import LONGEST_TEXT_ACTION
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.validation import Model, Whole

SeatMove = tuple[int, str]
"""A seat, and its move in the game's notation."""
MoveInfo = dict[str, Any]
"""A move as the page draws it: its `seat`, `move` and `points`, and the family's own keys."""
Notation = Annotated[str, Field(max_length=LONGEST_TEXT_ACTION)]
_Place = Annotated[Whole, Field(ge=0)]


class MoveDraft(Model):
    """A move that the person is still making. Each family reads its own keys."""

    path: list[_Place] = Field(default_factory=list, max_length=LONGEST_WORD)
    letters: str = Field("", pattern=r"^\p{Lu}*$", max_length=LONGEST_WORD)
    tiles: dict[_Place, Annotated[str, Field(pattern=r"^\p{L}$")]] = Field(default_factory=dict)
    move: Notation = ""


class Family(ABC):
    """Presents a family of games to the page. Every batch passed in holds one game, and no method changes it."""

    name: ClassVar[str]
    end_of_list: ClassVar[str] = ""
    """Where seats list their moves, the move that closes a list early."""
    shows_plans: ClassVar[bool] = False
    """Whether a spectator is shown why each bot made its move."""
    plain_words: ClassVar[dict[str, str]] = {}
    """Patterns for the rules' refusals that a player can meet, and how each is told. The rest are plain already."""

    def rules(self, batch: GameBatch) -> dict[str, Any]:
        """Return the options and constants that the page draws, and quotes in its help."""
        options = batch.options.model_dump(mode="json")
        lexicon = batch.options.lexicon
        words = {"lexicon": Path(options["lexicon"]).name, "word_count": len(lexicon)}
        alphabet = {"letters": lexicon.alphabet.letters, "vowels": lexicon.alphabet.vowels}
        return {**options, **words, **alphabet, "simultaneous": batch.game.simultaneous}

    def list_limit(self, batch: GameBatch) -> int | None:
        """Return how many moves a seat may put on its private list in a turn, or None if moves are played at once."""
        return None

    def closed_list(self, batch: GameBatch, listed: list[str]) -> list[str]:
        """Return the moves that hand in a list. A full one closes by itself."""
        return [*listed, self.end_of_list][: self.list_limit(batch)]

    def describe(self, batch: GameBatch, seat: int, text: str) -> MoveInfo:
        """Describe a move: its usual notation, points and pieces. An illegal one raises `IllegalMoveError`."""
        move = batch.read_move(0, seat, text)
        written = batch.write_move(0, seat, move)
        return {"seat": seat, "move": written, "points": int(move["score"]), **self._pieces(batch, seat, written)}

    def describe_frame(self, before: GameBatch, after: GameBatch, moves: list[SeatMove]) -> list[MoveInfo]:
        """Describe the moves of one frame, given the positions before and after it."""
        return [
            {"seat": seat, "move": text, "points": 0} if text == FORFEIT else self.describe(before, seat, text)
            for seat, text in moves
        ]

    def secrets(self, batch: GameBatch) -> dict[str, Any]:
        """Return what a spectator sees beyond one seat's view."""
        return {}

    @abstractmethod
    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        """Return the draft as a `move` if it is legal, or else the reason as a `refusal`."""

    def _refused(self, error: IllegalMoveError) -> dict[str, Any]:
        """Return a preview with the rules' `refusal`, and the same `plainly`, in a player's words."""
        for pattern, plain in self.plain_words.items():
            if match := re.fullmatch(pattern, str(error)):
                return {"refusal": str(error), "plainly": match.expand(plain)}
        return {"refusal": str(error), "plainly": str(error)}

    @abstractmethod
    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo: ...
