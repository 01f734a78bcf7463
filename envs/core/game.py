"""A game is a declaration that names its parts: rules, two observers, text and picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from PIL.Image import Image

from wordzoo.envs.core.features import feature_box as feature_box  # released games import it from here
from wordzoo.envs.core.full import FullObserver
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.rules import Rules
from wordzoo.envs.core.text import Text
from wordzoo.envs.core.transcripts import TranscriptFormat
from wordzoo.envs.core.views import View

Visibility = Literal["at once", "at the reveal", "never"]


@dataclass(frozen=True, kw_only=True)
class Game:
    """One version of one game. Two games may share any of their parts.

    No part holds state. Each is made once from the options, and is then given a batch's arrays with every call.
    """

    name: str
    version: int = 0
    options_model: type[Options]
    view_model: type[View]
    rules: Callable[[Any], Rules[Any, Any]]
    """It is given the checked options."""
    observer: Callable[[Any], Observer[Any]]
    """It is given the rules, as are the three after it."""
    full_observer: Callable[[Any], FullObserver[Any]]
    text: Callable[[Any], Text[Any]]
    picture: Callable[[Any, dict[str, Any]], Image]
    """It draws a view, at one size throughout a game."""
    prospect_observer: Callable[[Any, int], Observer[Any]] | None = None
    """In a game with the option `prospects`, it takes the observer's place. It is given the rules and their number."""
    simultaneous: bool
    """Whether all seats choose at once, and not in turns."""
    others_moves_seen: Visibility
    """When a seat is told of another's move. `Text.write_move_for` decides how much it is told."""
    ranked_by: Literal["rating", "mean", "median"] = "rating"
    """What orders a tournament. A seat's own points do where its play hardly bears on who wins."""
    transcripts: TranscriptFormat | None = None
    """The format in which the game's own players keep their records, if it has one."""

    @property
    def env_id(self) -> str:
        return f"wordzoo/{self.name}-v{self.version}"

    @property
    def label(self) -> str:
        """The shortest name that always finds this version."""
        return f"{self.name}-v{self.version}" if self.version else self.name
