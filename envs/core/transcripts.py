"""Games as their own players write them down, in a format that is not ours.

A transcript has no seed, and may hold moves that our rules forbid. So it cannot be replayed as a game record is, and
each of its positions stands alone, as a view.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource

Views = tuple[dict[str, Any], ...]
"""One position, as each seat sees it."""


class Adjustment(NamedTuple):
    """A bonus or a penalty, as a file records it."""

    seat: int
    points: int
    reason: str


@dataclass(frozen=True)
class Turn:
    """One turn of a transcript.

    Attributes:
        line: The number of its line in the file.
        seat: The seat that moved.
        move: The move in our notation. Its words need not be in any lexicon.
        points: What the move scores by our rules, even if it was then withdrawn.
        recorded_points: What the file says that it scores.
        withdrawn: Whether the move was taken back, so that the turn counted as a pass.
        rack_known: Whether the file shows all that the seat held. Only then can a policy or an env take `view` up.
        adjustments: The bonuses and penalties that were recorded after the move.
        views: The position before the move, by seat.
    """

    line: int
    seat: int
    move: str
    points: int
    recorded_points: int
    withdrawn: bool
    rack_known: bool
    adjustments: tuple[Adjustment, ...]
    views: Views = field(repr=False)

    @property
    def view(self) -> dict[str, Any]:
        """The position before the move, as the seat that moved saw it."""
        return self.views[self.seat]

    @property
    def remarks(self) -> tuple[str, ...]:
        """The adjustments, in words."""
        return tuple(f"player_{seat} {points:+,} for {reason}" for seat, points, reason in self.adjustments)


@dataclass(frozen=True)
class Transcript:
    """A game that was read from a file.

    Attributes:
        env: The env id.
        options: The number of players, and any language or rules that differ from the env's defaults.
        players: The names, by seat.
        scores: By seat, each move as our rules score it, with bonuses and penalties as recorded.
        disagreements: A message for each move whose recorded score is not ours.
        finished: Whether the file goes on to the end of the game.
        turns: Each word, exchange and pass, in the order of play.
        last_views: The position where the file stops, by seat.
    """

    env: str
    options: dict[str, Any]
    players: list[str]
    scores: list[int]
    disagreements: list[str]
    finished: bool
    turns: list[Turn] = field(repr=False)
    last_views: Views = field(repr=False)


def lexicon_to_show(options: dict[str, Any], given: "LexiconSource | None") -> Lexicon:
    """Return a lexicon with which to score and draw a transcript. No word is looked up, so one word can stand in."""
    alphabet = alphabet_in(options)
    if given or alphabet.is_english:
        return Lexicon.load(given or "standard", alphabet=alphabet)
    return Lexicon.from_words([alphabet.letters[0] * 2], alphabet=alphabet)


class TranscriptFormat(NamedTuple):
    """How a game's transcripts are read and written."""

    suffix: str
    read: Callable[[Any, str, str, dict[str, Any]], Transcript]
    """It is given the game's declaration, a file's text, what messages call the file, and the caller's `lexicon`,
    `language`, `alphabet` and `vowels`, each of which may be None."""
    write: Callable[[Any, Sequence[str], Sequence[tuple[int, str]], Sequence[Views]], str]
    """It is given the rules, the players' names, a record's moves, and the positions before and after each."""
    complete_view: Callable[[Any, dict[str, Any]], dict[str, Any]]
    """It is given the rules and a transcript's view, and makes up whatever of the seat's own the file did not show."""
