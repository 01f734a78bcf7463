"""The server's store of matches: it finds them by key, in memory or in the data folder, and saves a person's."""

import contextlib
import datetime
import hashlib
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Any

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.daily import Daily
from wordzoo.app.web.match import Match, NoSuchMatchError, StaleRequestError
from wordzoo.app.web.offer import NewMatch, deal
from wordzoo.app.web.person_match import PersonMatch
from wordzoo.app.web.resuming import resumed, saved_form, summary
from wordzoo.app.web.saved_games import KEY, OvertakenError, SavedGames
from wordzoo.app.web.uploads import Uploads
from wordzoo.envs import InputError
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT

MOST_MATCHES = 200
_SEED_BITS = 52  # JavaScript and many JSON tools round larger numbers


class MatchStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.daily = catalogue, Daily(catalogue)
        self._saved, self._uploads = SavedGames(), Uploads(catalogue)
        self._matches: OrderedDict[str, Match] = OrderedDict()
        self._lock = threading.Lock()

    def start(self, wanted: NewMatch, request: str | None) -> str:
        return self._start(lambda: deal(self.catalogue, wanted, _new_seed), request)

    def start_daily(self, name: str, day: datetime.date, request: str | None) -> str:
        return self._start(lambda: self.daily.start(name, day), request, _daily_prefix(day))

    def _start(self, new_match: Callable[[], Match], request: str | None, prefix: str = "") -> str:
        """Store a new match and return its key. A request that is sent again gets the same match."""
        key = (prefix + (hashlib.sha256(request.encode()).hexdigest() if request else secrets.token_hex()))[:16]
        if key not in self._matches and not self._saved.path(key):
            match = self._hold(key, new_match())
            with match.lock:
                self.save(key, match)
        return key

    def open_file(self, content: bytes, name: str, number: int) -> tuple[str, int]:
        """Return the key of an uploaded file's game `number`, counted from 0, and how many games the file holds."""
        key, match, games = self._uploads.add(content, name, number)
        self._hold(key, match)
        return key, games

    @contextlib.contextmanager
    def match(self, key: str) -> Iterator[Match]:
        """Lock a match, and bring it up to date. Call `save` after changing it."""
        while True:
            match = self._find(key)
            with match.lock:
                if not self._is_overtaken(key, match):
                    match.catch_up()
                    self.save(key, match)
                    yield match
                    return
            self._drop(key, match)

    @contextlib.contextmanager
    def person_match(self, key: str) -> Iterator[PersonMatch]:
        with self.match(key) as match:
            if not isinstance(match, PersonMatch):
                raise InputError("You have no seat in this game.")
            yield match

    def save(self, key: str, match: Match) -> None:
        """Save a person's match if it has changed. If that fails, the match says so and goes on in memory."""
        if isinstance(match, PersonMatch) and match.is_unsaved:
            match.played = datetime.datetime.now(datetime.UTC)
            self._write(key, match)

    def save_clocks(self) -> None:
        """Save the time that is left on each running clock, which is where it will go on from after a restart."""
        for key, match in self._people():
            if match.lock.acquire(blocking=False):  # a request that holds it may take long, and saves for itself
                try:
                    if match.clock_is_unsaved:
                        with contextlib.suppress(StaleRequestError):
                            self._write(key, match)
                finally:
                    match.lock.release()

    def unfinished(self, most: int) -> dict[str, Any]:
        """Return the latest games that can be continued, and the `total`. Only those that it returns are read."""
        keys = self._unfinished_keys()
        return {"games": [entry for key in keys[:most] if (entry := self._summary(key))], "total": len(keys)}

    def unfinished_tries(self, day: datetime.date) -> list[dict[str, Any]]:
        """Return the unfinished tries at a day's board that count on this server's leaderboard, the latest first."""
        entries = (self._summary(key) for key in self._unfinished_keys() if key.startswith(_daily_prefix(day)))
        wanted = day.isoformat(), self.daily.lexicon.digest
        return [entry for entry in entries if entry and (entry.get("day"), entry.get("lexicon_digest")) == wanted]

    def discard(self, key: str) -> None:
        """Remove an unfinished game. One that is gone already is no error, so the request can be sent again."""
        if re.fullmatch(KEY, key):
            self._saved.discard(key)
        if (match := self._matches.get(key)) and _is_being_played(match):
            self._drop(key, match)

    def _unfinished_keys(self) -> list[str]:
        people = self._people()
        only_here = [key for key, match in reversed(people) if match.save_problem and not match.history.ended]
        over = {key for key, match in people if match.history.ended}
        return [key for key in dict.fromkeys([*only_here, *self._saved.unfinished()]) if key not in over]

    def _summary(self, key: str) -> dict[str, Any] | None:
        try:
            if isinstance(match := self._matches.get(key), PersonMatch) and match.save_problem:
                with match.lock:
                    return {"id": key, **summary(saved_form(match), self.catalogue)}
            saved = self._saved.read(key)
            return {"id": key, **summary(saved, self.catalogue)} if saved else None
        except InputError as error:
            return {"id": key, "problem": str(error)}

    def _find(self, key: str) -> Match:
        with self._lock:
            if key in self._matches:
                self._matches.move_to_end(key)
                return self._matches[key]
        if re.fullmatch(KEY, key) and (saved := self._saved.read(key)):
            return self._hold(key, resumed(saved, self.catalogue, self.daily))
        if match := self._uploads.reopen(key):
            return self._hold(key, match)
        raise NoSuchMatchError(
            "This game is no longer here. A game of your own is kept until you discard it, or until long after its "
            "end. A game between bots lasts until wordzoo play is stopped."
        )

    def _hold(self, key: str, match: Match) -> Match:
        """Keep a match in memory, unless another request got there first, and return the one that is kept."""
        with self._lock:
            if key not in self._matches and len(self._matches) >= MOST_MATCHES:
                del self._matches[min(self._matches, key=lambda old: _cost_of_dropping(self._matches[old]))]
            return self._matches.setdefault(key, match)

    def _drop(self, key: str, match: Match) -> None:
        with self._lock:
            if self._matches.get(key) is match:
                del self._matches[key]

    def _people(self) -> list[tuple[str, PersonMatch]]:
        with self._lock:
            return [(key, match) for key, match in self._matches.items() if isinstance(match, PersonMatch)]

    def _is_overtaken(self, key: str, match: Match) -> bool:
        if not isinstance(match, PersonMatch) or match.saved is None or (match.history.ended and not match.is_unsaved):
            return False
        try:
            return self._saved.has_moved_on(key, match.saved.progress)
        except InputError:  # the file was damaged under us, which the next save will report
            return False

    def _write(self, key: str, match: PersonMatch) -> None:
        form = saved_form(match)
        try:
            self._saved.write(key, form, match.saved.progress if match.saved else None)
            match.saved, match.save_problem = form, None
        except OvertakenError:
            self._drop(key, match)
            raise StaleRequestError("The game has moved on in another window, so that changed nothing.") from None
        except InputError as error:
            match.save_problem = f"{error} Until it can be saved, this game lasts only while wordzoo play runs."


def _new_seed() -> int:
    """Return a random seed that no daily board has, since watching that game would show the board's coming letters."""
    return secrets.randbits(_SEED_BITS) | EVALUATION_SEED_LIMIT


def _daily_prefix(day: datetime.date) -> str:
    """Return how the keys of a day's tries start, so that they are found without reading every game."""
    return f"{day:%y%m%d}"


def _is_being_played(match: Match) -> bool:
    return match.person is not None and not match.history.ended


def _cost_of_dropping(match: Match) -> tuple[bool, bool]:
    """A full store drops a person's unfinished match late, and one that it could not save last of all."""
    return isinstance(match, PersonMatch) and match.is_unsaved, _is_being_played(match)
