"""The daily board of Unscrabbled: the person's tries, the bots' games, and the standings."""

import datetime
import logging
import threading
import uuid
from typing import Any

import numpy as np

from wordzoo.app.web.catalogue import BUILT_IN, Catalogue
from wordzoo.app.web.family import MoveInfo, SeatMove
from wordzoo.app.web.history import History
from wordzoo.app.web.leaderboard import Leaderboard, Result
from wordzoo.app.web.person_match import PersonMatch
from wordzoo.app.web.saved_games import DailyTry
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.seats import play_policies

GAME = "unscrabbled"
_NOT_RANKED = ("random", "search")  # `expert` is the search

_log = logging.getLogger(__name__)


def today() -> datetime.date:
    return datetime.date.today()


class Daily:
    """The daily board. Its rules are always the standard ones, so results compare. Each lexicon has its standings."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.leaderboard = Leaderboard()
        self.lexicon = catalogue.options(GAME)["lexicon"]
        self._catalogue = catalogue
        self._bots_lock = threading.Lock()
        self._unstored: dict[tuple[datetime.date, str], Result | str] = {}
        """Bots' results that are kept only in memory, or the reason why a bot has none.

        A user's policy is not stored, since its name may stand for other code when the server next starts.
        """

    def blank_game(self) -> GameBatch:
        return GameBatch(GAME, lexicon=self.lexicon)

    def start(self, name: str, day: datetime.date) -> "DailyMatch":
        return DailyMatch(
            History(self._deal(day), [name]), self._catalogue, self, DailyTry(day=day, key=uuid.uuid4().hex)
        )

    def standings(self, day: datetime.date) -> dict[str, Any]:
        stored, problems = self.leaderboard.read(day, self.lexicon.digest)
        unstored = {name: result for (when, name), result in self._unstored.copy().items() if when == day}
        problems += [result for result in unstored.values() if isinstance(result, str)]
        results = stored | {name: result for name, result in unstored.items() if isinstance(result, Result)}
        # Two servers may each have played a bot.
        rows = {result.name if result.bot else key: result for key, result in results.items() if result.finished}
        ranked = sorted(rows.items(), key=lambda row: (-row[1].score, row[1].hints, row[1].tries))
        # A bot's longest word would be a hint to someone who has yet to play.
        spoilers = {"longest_word"} if day == today() and all(result.bot for result in rows.values()) else None
        bots = [name for name in self._catalogue.opponents(GAME) if name not in (*_NOT_RANKED, *rows, *unstored)]
        return {
            "day": day.isoformat(),
            "today": today().isoformat(),
            "days": sorted({*self.leaderboard.days(), today().isoformat()}),
            "rows": [{"key": key, **result.model_dump(exclude=spoilers)} for key, result in ranked],
            "bots_to_play": bots,
            "problems": problems,
        }

    def play_next_bot(self, day: datetime.date) -> None:
        if day != today() and day.isoformat() not in self.leaderboard.days():
            raise InputError(f"Nobody played the board of {day}.")
        with self._bots_lock:
            for name in self.standings(day)["bots_to_play"][:1]:
                try:
                    self._keep(day, self._play_bot(name, day))
                except Exception as error:  # a user's policy can fail in any way
                    _log.error(
                        "%s could not play the daily board: %s", name, error, exc_info=not isinstance(error, InputError)
                    )
                    self._unstored[day, name] = f"{name} could not play this board: {error}"

    def result(self, batch: GameBatch, name: str, moves: list[SeatMove], **marks: Any) -> Result:
        view, words = batch.view(0, 0), [text.split()[0].upper() for _, text in moves if " " in text]
        return Result(
            format=1,
            name=name,
            lexicon_digest=batch.options.lexicon.digest,
            finished=view["over"],
            score=view["scores"][0],
            words=view["words"][0],
            longest_word=max(words, key=len, default=""),
            **marks,
        )

    def _keep(self, day: datetime.date, result: Result) -> None:
        try:
            if result.name in BUILT_IN:
                self.leaderboard.write(day, uuid.uuid4().hex, result)
                return
        except InputError as error:
            _log.warning("%s", error)
        self._unstored[day, result.name] = result

    def _play_bot(self, name: str, day: datetime.date) -> Result:
        batch, policy = self._deal(day), self._catalogue.policy(name, GAME, {"lexicon": self.lexicon})
        moves: list[SeatMove] = []
        play_policies(batch, [policy], np.zeros((1, 1), np.int64), log=lambda _, seat, text: moves.append((seat, text)))
        return self.result(batch, name, moves, bot=True, hints=0, tries=1)

    def _deal(self, day: datetime.date) -> GameBatch:
        batch = self.blank_game()
        batch.reset([int(f"{day:%Y%m%d}")])
        return batch


class DailyMatch(PersonMatch):
    """One try at the daily board. It is stored from its first word or hint, so an abandoned try still counts."""

    def __init__(self, history: History, catalogue: Catalogue, daily: Daily, daily_try: DailyTry) -> None:
        super().__init__(history, {}, 0, catalogue.adviser(history.batch))
        self._daily, self.daily_try = daily, daily_try

    def catch_up(self) -> None:
        if self.notice:  # the last save failed
            self._save()

    def move(self, text: str) -> None:
        super().move(text)
        self._save()

    def hint(self) -> MoveInfo:
        move = super().hint()
        self._save()
        return move

    def state(self, since: int = 0, seat: int | None = None) -> dict[str, Any]:
        return {**super().state(since, seat), "daily": self.daily_try.model_dump(mode="json")}

    def _save(self) -> None:
        daily, history, name = self._daily, self.history, self.history.names[0]
        day, own_key = self.daily_try.day, self.daily_try.key
        stored = daily.leaderboard.read(day, history.batch.options.lexicon.digest).results
        own = {key for key, result in stored.items() if not result.bot and result.name.casefold() == name.casefold()}
        marks = {"bot": False, "hints": self.hints, "tries": len(own | {own_key})}
        try:
            daily.leaderboard.write(day, own_key, daily.result(history.batch, name, history.moves, **marks))
            self.notice = None
        except InputError as error:
            self.notice = str(error)
