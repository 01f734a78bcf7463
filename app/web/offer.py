"""What the lobby offers, and dealing the game that a page then asks for."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import ConfigDict, Field, JsonValue, StringConstraints

from wordzoo.app.web.catalogue import MOST_SEATS, Catalogue
from wordzoo.app.web.daily import Daily
from wordzoo.app.web.families import family_of
from wordzoo.app.web.guard import MOST_UPLOAD_BYTES
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.app.web.person_match import PersonMatch
from wordzoo.app.web.saved_games import Clock
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.validation import Model

LONGEST_NAME = 40
DEFAULT_CLOCK = 300
CHOICES: dict[str, list[JsonValue]] = {
    "special_tiles": [{}, {"double_letter": 0.05, "double_word": 0.02, "extra_turn": 0.02, "blast": 0.05}],
    "rounds": [1, 3],
}
"""What a player may choose, the usual value first, in a game that has the option, unless `--set` gave it."""


class Body(Model):
    """The base class of request bodies."""

    model_config = ConfigDict(defer_build=False)  # FastAPI would warn on its first use


class Person(Body):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)] = "You"


class NewMatch(Person):
    game: str
    players: list[str | None] = Field(max_length=MOST_SEATS)
    """The name of each seat's bot, or None for the person's seat."""
    clock: Clock | None = DEFAULT_CLOCK
    choices: dict[str, JsonValue] = Field(default_factory=dict)


def offer(catalogue: Catalogue, daily: Daily) -> dict[str, Any]:
    games = {game: _entry(catalogue, game) for game in catalogue.games}
    limits = {"longest_name": LONGEST_NAME, "most_upload_bytes": MOST_UPLOAD_BYTES}
    return {"games": games, "daily": _introduction(daily.blank_game()), **limits}


def deal(catalogue: Catalogue, wanted: NewMatch, new_seed: Callable[[], int]) -> Match:
    game, players = wanted.game, wanted.players
    options = {**catalogue.options(game), **wanted.choices, "players": len(players)}
    for option, value in wanted.choices.items():
        if value not in _choices(catalogue, game).get(option, ()):
            raise InputError(f"{game} is not offered with {quoted(value)} as {quoted(option)}.")
    if len(players) not in (counts := catalogue.seat_counts(game)):
        raise InputError(f"{game} is offered for {', '.join(map(str, counts))} players, not {len(players)}.")
    if players.count(None) > 1:
        raise InputError("A game has one person at most.")
    bots = {
        seat: catalogue.policy(name, game, options, new_seed()) for seat, name in enumerate(players) if name is not None
    }
    batch = GameBatch(game, **options)
    batch.reset([new_seed()])
    history = History(batch, [wanted.name if name is None else name for name in players])
    if None not in players:
        return Match(history, bots)
    return PersonMatch(history, bots, players.index(None), catalogue.adviser(batch), wanted.clock)


def _entry(catalogue: Catalogue, game: str) -> dict[str, Any]:
    sample = catalogue.sample(game)
    return {
        **_introduction(sample),
        "seat_counts": catalogue.seat_counts(game),
        "opponents": catalogue.opponents(game),
        "clock": DEFAULT_CLOCK if family_of(sample).list_limit(sample) else None,
        "choices": _choices(catalogue, game),
    }


def _choices(catalogue: Catalogue, game: str) -> dict[str, list[JsonValue]]:
    free = type(catalogue.sample(game).options).model_fields.keys() - catalogue.options(game).keys()
    return {option: values for option, values in CHOICES.items() if option in free}


def _introduction(batch: GameBatch) -> dict[str, Any]:
    return {"family": family_of(batch).name, "rules": family_of(batch).rules(batch)}
