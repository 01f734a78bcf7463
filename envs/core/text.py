"""A game in words: its notation, its views, its rules as a prompt, and the moves in a free reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic

from wordzoo.envs.arrays import Record
from wordzoo.envs.core.observer import SomeRules


class Text(ABC, Generic[SomeRules]):
    """A change to the wording of `describe` or `explain_rules` is a new `PROMPT_VERSION` for text agents."""

    pass_move: str | None = None
    """The notation of a pass, in a game where a forfeit counts as one."""

    def __init__(self, rules: SomeRules) -> None:
        self.rules = rules

    @abstractmethod
    def read_move(self, arrays: Any, game: int, seat: int, text: str) -> Record:
        """Return the legal move that the notation names, or raise `IllegalMoveError` with the rule that it breaks."""

    def read_any_word(self, arrays: Any, game: int, seat: int, text: str) -> Record:
        """As `read_move`. But a game whose transcripts may hold phonies does not look the words up."""
        return self.read_move(arrays, game, seat, text)

    @abstractmethod
    def move_writer(self, arrays: Any, game: int, seat: int) -> Callable[[Record], str]:
        """Return a function that writes the seat's present moves in full. It still works after play has gone on."""

    def write_move_for(self, viewer: int, arrays: Any, game: int, seat: int, move: Record) -> str:
        """Return a move as one seat is told it. A game whose moves have a private part leaves that out for others."""
        return self.move_writer(arrays, game, seat)(move)

    @abstractmethod
    def view(self, arrays: Any, game: int, seat: int) -> dict[str, Any]:
        """Return the game's own keys of a seat's view, and `chosen` if the seats choose at once."""

    @abstractmethod
    def restore(self, arrays: Any, view: Any) -> None:
        """Make a freshly dealt batch of one match a checked view, as it was before any `chosen` move."""

    @abstractmethod
    def read_position(self, text: str) -> dict[str, Any]:
        """Return a view from the short form that people type."""

    @abstractmethod
    def describe(self, view: dict[str, Any]) -> str:
        """Return a view as readable text."""

    def draw_candidate(self, view: dict[str, Any], candidate: dict[str, Any]) -> list[str]:
        """Return lines that draw what a policy is after with one of the candidates that it has explained."""
        return []

    @abstractmethod
    def explain_rules(self) -> list[str]:
        """Return the rules under the options in force, as paragraphs for a prompt."""

    def cross_words(self, arrays: Any, game: int, text: str) -> list[str]:
        """Return the words that a legal move makes but that its notation does not name."""
        return []

    def find_moves(self, reply: str) -> list[str]:
        """Return all that looks like a move in some free text, in order and in notation, whether legal or not."""
        return [line.strip() for line in reply.splitlines() if line.strip()]

    def words_in(self, move: str) -> list[str]:
        """Return the words that a move in notation claims to make, whether or not it is legal."""
        return []

    def short_forms(self, move: str) -> list[str]:
        """Return the other ways in which a reply may name a legal move, apart from its case and its brackets."""
        return []
