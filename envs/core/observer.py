"""What a learner sees of a game, as arrays, and what its numbered actions mean."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from gymnasium.spaces import Box

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.records import Choices, Menu, Plan
from wordzoo.envs.core.rules import Rules

SomeRules = TypeVar("SomeRules", bound=Rules[Any, Any])


class Observer(ABC, Generic[SomeRules]):
    """It reads a batch's arrays and never changes them. What it returns is fresh, and has one row a seat."""

    features: dict[str, tuple[str, ...]]
    """The names of the last axis of each observation array. It has at least "menu" and "choices"."""
    score_scale: float
    """`standing` divides scores by this."""
    step_names: list[str]
    """A name for each `spell` action. The core adds `wait` after them."""

    def __init__(self, rules: SomeRules) -> None:
        self.rules = rules

    @abstractmethod
    def position_spaces(self) -> dict[str, Box]:
        """Return the spaces of the arrays that show the position in both `menu` and `spell` mode."""

    def spelling_spaces(self) -> dict[str, Box]:
        """Return the spaces of any more arrays that show an unfinished move in `spell` mode."""
        return {}

    def menu_shapes(self) -> dict[str, tuple[int, ...]]:
        """Return the shape of one slot in any more float32 arrays that `observe_menu` gives."""
        return {}

    def remarks(self, arrays: Any, game: int, seat: int) -> list[str]:
        """Return any lines that follow the view in `text` mode."""
        return []

    @abstractmethod
    def observe_menu(self, arrays: Any, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        """Fill in the menu, with the helpers of `core/observing.py`, and return the position's arrays."""

    def describe_menu(self, arrays: Any, seat: int, moves: Array) -> dict[str, Array] | None:
        """Return the rows that legal moves would have on a seat's menu in game 0, if the game can tell.

        The keys are "menu" and those of `menu_shapes`. The first move is the first on the seat's own menu.
        """
        return None

    def prospects_after(self, arrays: Any, seat: int, moves: Array, places: Array) -> list[dict[str, Any]]:
        """An observer of prospects describes the one at each of these places, as each move in game 0 leaves it."""
        raise NotImplementedError

    @abstractmethod
    def observe_spelling(self, arrays: Any, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        """Mark the steps that lead on to a legal move, and return the arrays of the position and the spelling."""

    @abstractmethod
    def finish_spelling(self, arrays: Any, plan: Plan) -> None:
        """Where a row `SPELLS` and its action completes a move, write the move and change the outcome to `PLAYS`."""

    @abstractmethod
    def steps_of(self, arrays: Any, game: int, seat: int, move: Record, text: str) -> list[int]:
        """Return the `spell` actions for a legal move. `text` is how it was written, which may choose among ways."""

    @abstractmethod
    def full_state(self, arrays: Any, game: int) -> Array:
        """Return every seat's private position as one float32 vector, with nothing of what is still to be drawn."""
