"""The part of a view that every game has. Each game's model adds its own keys."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field

from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.alphabet import composed
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, RAREST_TIER
from wordzoo.envs.validation import Model, Whole

VIEW_FORMAT = 1
FORFEIT = "forfeit"
"""It stands in place of a move wherever a seat took an illegal action."""

Count = Annotated[Whole, Field(ge=0, le=10**9)]
Item = TypeVar("Item")


class View(Model):
    """The keys that every view has. A game's subclass adds its own as pydantic fields."""

    format: Literal[1] = 1
    game: str | None = None
    seat: Count = 0
    turn: Count = 0
    scores: list[Annotated[float, Field(ge=-1e15, le=1e15)]] | None = None
    to_act: bool = True
    over: bool = False
    truncated: bool = False
    vocabulary: Annotated[Whole, Field(ge=COMMONEST_TIER, le=RAREST_TIER)] | None = None
    chosen: list[str] = Field(default_factory=list)
    spelled: list[Count] = Field(default_factory=list)
    seat_lists: ClassVar[tuple[str, ...]] = ("scores",)
    """The keys that are lists by seat."""

    def implied_options(self) -> dict[str, Any]:
        """Return the options that a position shows by its shape, for taking it up without an env."""
        lengths = [len(listed) for key in self.seat_lists if (listed := getattr(self, key))]
        return {"players": lengths[0]} if lengths else {}

    def options_over(self, defaults: dict[str, Any]) -> dict[str, Any]:
        """Return the defaults, changed as far as the position needs."""
        enough_seats = {"players": max(defaults["players"], self.seat + 1)} if "players" in defaults else {}
        return defaults | enough_seats | self.implied_options()


def impossible(reason: str) -> InputError:
    return InputError(f"The position is impossible: {reason}.")


def by_seat(name: str, values: list[Item] | None, default: Item, players: int) -> list[Item]:
    if values is None:
        return [default] * players
    if len(values) != players:
        raise InputError(f"The view: {name} lists {len(values)} seats, but the game has {players}.")
    return values


def checked_seat(name: str, seat: int, players: int) -> int:
    if seat >= players:
        raise InputError(f"The view: {name} is {seat}, but the seats are 0 to {players - 1}.")
    return seat


def split_rows(rows: Any, subject: str) -> list[str]:
    """Rows of squares without their spacing, from a list or from one string with a slash or a line break between."""
    if isinstance(rows, str):
        rows = [row for row in rows.replace("/", "\n").splitlines() if row.strip(" \t,;")]
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise InputError(f"{subject} must be a list of strings, one a row, not {quoted(rows)}.")
    return ["".join(composed(row).replace(",", " ").replace(";", " ").split()) for row in rows]
