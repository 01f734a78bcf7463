"""The server's store of matches: it starts them, and finds them again by key."""

import contextlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints

from wordzoo.app.web.catalogue import MOST_SEATS, Catalogue
from wordzoo.app.web.daily import Daily
from wordzoo.app.web.families import family_of
from wordzoo.app.web.guard import MOST_UPLOAD_BYTES
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.app.web.person_match import PersonMatch
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT
from wordzoo.envs.validation import Model, Whole

MOST_MATCHES = 200
LONGEST_NAME = 40
DEFAULT_CLOCK = 300
_SEED_BITS = 52  # JavaScript and many JSON tools round larger numbers


class NoSuchMatchError(InputError):
    """The server does not have the game that a page asks for."""


class Body(Model):
    """The base class of request bodies."""

    model_config = ConfigDict(defer_build=False)  # FastAPI would warn on its first use


class Person(Body):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)] = "You"


class NewMatch(Person):
    game: str
    players: list[str | None] = Field(max_length=MOST_SEATS)
    """The name of each seat's bot, or None for the person's seat."""
    clock: Annotated[Whole, Field(ge=1, le=3600)] | None = DEFAULT_CLOCK


class MatchStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.daily = catalogue, Daily(catalogue)
        self._matches: OrderedDict[str, Match] = OrderedDict()
        self._lock = threading.Lock()

    def lobby(self) -> dict[str, Any]:
        games = {game: self._entry(game) for game in self.catalogue.games}
        limits = {"longest_name": LONGEST_NAME, "most_upload_bytes": MOST_UPLOAD_BYTES}
        return {"games": games, "daily": _introduction(self.daily.blank_game()), **limits}

    def start(self, wanted: NewMatch) -> str:
        game, players = wanted.game, wanted.players
        options = {**self.catalogue.options(game), "players": len(players)}
        if len(players) not in (counts := self.catalogue.seat_counts(game)):
            raise InputError(f"{game} is offered for {', '.join(map(str, counts))} players, not {len(players)}.")
        if players.count(None) > 1:
            raise InputError("A game has one person at most.")
        bots = {
            seat: self.catalogue.policy(name, game, options, _new_seed())
            for seat, name in enumerate(players)
            if name is not None
        }
        batch = GameBatch(game, **options)
        batch.reset([_new_seed()])
        history = History(batch, [wanted.name if name is None else name for name in players])
        if None not in players:
            return self.add(Match(history, bots))
        return self.add(PersonMatch(history, bots, players.index(None), self.catalogue.adviser(batch), wanted.clock))

    def add(self, match: Match) -> str:
        """Store a match and return its key. A full store drops a person's unfinished match last."""
        key = secrets.token_hex(8)
        with self._lock:
            if len(self._matches) >= MOST_MATCHES:
                del self._matches[min(self._matches, key=lambda old: _is_being_played(self._matches[old]))]
            self._matches[key] = match
        return key

    @contextlib.contextmanager
    def match(self, key: str) -> Iterator[Match]:
        with self._lock:
            if key not in self._matches:
                raise NoSuchMatchError("This game is no longer here. Games last until wordzoo play is stopped.")
            self._matches.move_to_end(key)
            match = self._matches[key]
        with match.lock:
            match.catch_up()
            yield match

    @contextlib.contextmanager
    def person_match(self, key: str) -> Iterator[PersonMatch]:
        with self.match(key) as match:
            if not isinstance(match, PersonMatch):
                raise InputError("You have no seat in this game.")
            yield match

    def _entry(self, game: str) -> dict[str, Any]:
        sample = self.catalogue.sample(game)
        return {
            **_introduction(sample),
            "seat_counts": self.catalogue.seat_counts(game),
            "opponents": self.catalogue.opponents(game),
            "clock": DEFAULT_CLOCK if family_of(sample).list_limit(sample) else None,
        }


def _introduction(batch: GameBatch) -> dict[str, Any]:
    return {"family": family_of(batch).name, "rules": family_of(batch).rules(batch)}


def _new_seed() -> int:
    """Return a random seed that no daily board has, since watching that game would show the board's coming letters."""
    return secrets.randbits(_SEED_BITS) | EVALUATION_SEED_LIMIT


def _is_being_played(match: Match) -> bool:
    return match.person is not None and not match.history.ended
