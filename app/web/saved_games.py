"""The files of a person's games: `games/KEY.json`, and `games/finished/KEY.json` once the game is over.

Each is replaced whole. A server writes only over the position that it last saw there, so several can share the folder.
"""

import contextlib
import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

import filelock
from pydantic import AwareDatetime, Field, JsonValue, model_validator

from wordzoo.app.web.data import could_not_save, data_folder, newest_first, read_model
from wordzoo.envs import InputError
from wordzoo.envs.core.seeds import SEED_LIMIT
from wordzoo.envs.core.views import Count
from wordzoo.envs.files import existing_path, remove_drafts, write_whole
from wordzoo.envs.recorded.records import GameRecord
from wordzoo.envs.validation import Model, Real, Whole

KEY = "[0-9a-f]" * 16
"""What a game's key looks like, both as a regular expression and as a glob."""
MOST_FINISHED = 500
_MOST_BYTES = 2**25
_SECONDS_TO_WAIT_FOR_LOCK = 5

Clock = Annotated[Whole, Field(ge=1, le=3600)]
Progress = tuple[int, int]
"""A game's revision and its number of hints. Every change but the clock's raises one of them."""


class OvertakenError(Exception):
    """Another server has played on in the game, or discarded it."""


class DailyTry(Model):
    day: datetime.date
    key: str = Field(pattern=r"^[0-9a-f]{32}$")
    """It names the file of the try's result."""


class Sitting(Model):
    """What the person has done that the game's moves do not show."""

    listed: list[str]
    hinted: list[tuple[Count, list[str]]]
    """For each hint, the number of frames so far and the moves that were listed."""
    clock: Clock | None
    seconds_left: Annotated[Real, Field(ge=0)] | None
    revealing: bool
    timed_out: bool


class SavedGame(Model):
    format: Literal[1]
    played: AwareDatetime
    finished: bool
    record: GameRecord
    """The game so far, with its own rules."""
    person: Count
    bot_seeds: dict[Count, Annotated[Whole, Field(ge=0, lt=SEED_LIMIT)]]
    reasons: dict[Count, dict[str, JsonValue]]
    """Why a bot made a move, by the move's place in the record."""
    revision: Count
    last_request: str | None
    sitting: Sitting
    daily: DailyTry | None

    @model_validator(mode="after")
    def _each_seat_has_one_player(self) -> Self:
        seats = len(self.record.players)
        if sorted([self.person, *self.bot_seeds]) != list(range(seats)) or len(self.record.scores) != seats:
            raise ValueError(f"person, bot_seeds and the scores do not fit its {seats:,} players")
        return self

    @property
    def progress(self) -> Progress:
        return self.revision, len(self.sitting.hinted)


class SavedGames:
    """Every `key` must match `KEY`."""

    def __init__(self) -> None:
        self._folder = data_folder() / "games"
        self._finished = self._folder / "finished"

    def path(self, key: str) -> Path | None:
        """Return the game's file. A crash can leave a game in both folders, and then it is finished."""
        paths = (folder / f"{key}.json" for folder in (self._finished, self._folder))
        return next(filter(existing_path, paths), None)

    def read(self, key: str) -> SavedGame | None:
        path = self.path(key)
        return _read(path) if path else None

    def unfinished(self) -> list[str]:
        """Return the keys of the unfinished games, the latest first, without reading any."""
        finished = {path.stem for path in newest_first(self._finished, f"{KEY}.json")}
        keys = (path.stem for path in newest_first(self._folder, f"{KEY}.json"))
        return [key for key in keys if key not in finished]

    def has_moved_on(self, key: str, seen: Progress) -> bool:
        """Return whether another server has changed or discarded a game since we saw its file."""
        if (stored := self.read(key)) is None:
            return bool(existing_path(self._folder))  # with no folder, nobody discarded it
        return stored.progress != seen

    def write(self, key: str, game: SavedGame, seen: Progress | None) -> None:
        """Raise `OvertakenError` if the game has moved on, and `InputError` rather than write over a damaged file."""
        try:
            with self._locked():
                if seen is not None and self.has_moved_on(key, seen):
                    raise OvertakenError
                folder = self._finished if game.finished else self._folder
                write_whole(folder / f"{key}.json", game.model_dump_json().encode(), b"\n")
                if game.finished:
                    (self._folder / f"{key}.json").unlink(missing_ok=True)
                    self._prune()
        except OSError as error:
            raise could_not_save("game", self._folder, error) from None

    def discard(self, key: str) -> None:
        """Remove the file of an unfinished game."""
        if existing_path(path := self._folder / f"{key}.json"):
            try:
                with self._locked():
                    path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"The game {path} could not be removed: {error.strerror}.") from None

    def _prune(self) -> None:
        """Remove the oldest finished games, but for any that we cannot read, and the drafts that a kill left."""
        for path in newest_first(self._finished, f"{KEY}.json")[MOST_FINISHED:]:
            with contextlib.suppress(InputError):
                if _read(path).finished:
                    (self._folder / path.name).unlink(missing_ok=True)
                    path.unlink()
        for folder in (self._folder, self._finished):
            remove_drafts(folder)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(self._folder / ".lock", timeout=_SECONDS_TO_WAIT_FOR_LOCK):
                yield
        except filelock.Timeout:
            raise OSError(0, "another wordzoo play has locked the folder") from None


def _read(path: Path) -> SavedGame:
    return read_model(SavedGame, path, "saved game", _MOST_BYTES)
