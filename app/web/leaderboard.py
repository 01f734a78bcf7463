"""The stored results of the daily boards.

Each result is a file of its own, written only by the server that made it. So two servers need no lock, and a damaged
file costs one result, and is never written over.
"""

import datetime
import re
from typing import Literal, NamedTuple

from pydantic import Field

from wordzoo.app.web.data import could_not_save, data_folder, read_model
from wordzoo.envs import InputError
from wordzoo.envs.core.views import Count
from wordzoo.envs.files import write_whole
from wordzoo.envs.validation import Model

_MOST_BYTES = 2**16
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Result(Model):
    format: Literal[1]
    name: str = Field(max_length=1000)
    bot: bool
    lexicon_digest: str
    finished: bool
    score: float = Field(ge=0)
    words: Count
    longest_word: str = Field(max_length=100)
    hints: Count
    tries: Count
    """How many games this name had begun on the board when this one ended, including this one."""


class Day(NamedTuple):
    results: dict[str, Result]
    """The results, by the key that names each one's file."""
    problems: list[str]


class Leaderboard:
    def __init__(self) -> None:
        self._folder = data_folder() / "daily"

    def days(self) -> list[str]:
        try:
            return sorted(path.name for path in self._folder.iterdir() if _DAY.fullmatch(path.name))
        except OSError:
            return []

    def read(self, day: datetime.date, lexicon_digest: str) -> Day:
        found, folder = Day({}, []), self._folder / day.isoformat()
        try:
            paths = sorted(path for path in folder.iterdir() if path.suffix == ".json" and path.name[0] != ".")
        except FileNotFoundError:
            return found
        except OSError as error:
            return Day({}, [f"Cannot read the results in {folder}: {error.strerror}."])
        for path in paths:
            try:
                if (result := read_model(Result, path, "result", _MOST_BYTES)).lexicon_digest == lexicon_digest:
                    found.results[path.stem] = result
            except InputError as error:
                found.problems.append(f"{error} It is left as it is, and not counted.")
        return found

    def write(self, day: datetime.date, key: str, result: Result) -> None:
        path = self._folder / day.isoformat() / f"{key}.json"
        try:
            write_whole(path, result.model_dump_json(indent=2).encode(), b"\n")
        except OSError as error:
            raise could_not_save("result", path.parent, error) from None
