"""The frozen suites in `configs/benchmark`, and the shipped policies' results on them."""

import json
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

import wordzoo.configs.benchmark
from wordzoo.envs.errors import InputError, unknown
from wordzoo.envs.registry import find_game
from wordzoo.envs.validation import Model, checked

FOLDER = Path(wordzoo.configs.benchmark.__file__).parent
DEFAULT_SUITE = 1
"""It stays 1, so that a program that names no suite goes on getting the same figures."""
NEWEST_SUITE = 2


class Task(Model):
    env: str
    opponents: list[str] = Field(default_factory=list)
    measure: str
    games: int
    quick_games: int

    @property
    def game(self) -> str:
        return find_game(self.env).label

    def size(self, quick: bool, most: int | None = None) -> int:
        """Return how many games a run plays, which are always the first ones."""
        games = self.quick_games if quick else self.games
        return games if most is None else min(games, most)


class Suite(Model):
    format: Literal[1]
    version: int
    seed: int
    tasks: list[Task]

    def select(self, games: Iterable[str]) -> list[Task]:
        """Return the tasks of these games in the suite's order, or every task if no game is named."""
        wanted = [find_game(name).label for name in games]
        for game in wanted:
            if not self.has(game):
                raise InputError(f"Suite {self.version} does not have {game}. {_where_to_find(game)}")
        return [task for task in self.tasks if not wanted or task.game in wanted]

    def has(self, game: str) -> bool:
        return any(task.env == find_game(game).env_id for task in self.tasks)

    def gives_gaps(self, quick: bool) -> bool:
        """Return whether a run compares rows deal by deal. Suite 1 kept no single games, and quick runs have few."""
        return self.version > 1 and not quick

    def shipped_results(self, quick: bool) -> list[dict[str, Any]]:
        """Return the shipped policies' results. A new suite has none until its first results are copied beside it."""
        return read_rows(FOLDER / self.results_file(quick))

    def shipped_games(self) -> list[dict[str, Any]]:
        """Return the single games behind the shipped policies' full results."""
        return read_rows(FOLDER / self.per_game_file())

    def results_file(self, quick: bool) -> str:
        return f"suite-{self.version}-{'quick-' if quick else ''}results.json"

    def per_game_file(self) -> str:
        return f"suite-{self.version}-per-game.json"


def load_suite(version: int) -> Suite:
    paths = {path.stem.removeprefix("suite-"): path for path in sorted(FOLDER.glob("suite-*.toml"))}
    if str(version) not in paths:
        raise unknown("suite", version, paths)
    return checked(Suite, tomllib.loads(paths[str(version)].read_text(encoding="utf-8")), f"Suite {version}")


def read_rows(path: Path) -> list[dict[str, Any]]:
    return json.loads(path.read_text(encoding="utf-8"))["results"] if path.exists() else []


def rows_as_json(version: int, rows: Iterable[dict[str, Any]]) -> str:
    """Return a file of the format `version` with one row to a line, which keeps its diffs readable."""
    return f'{{"format": {version}, "results": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n"


def _where_to_find(game: str) -> str:
    for version in range(NEWEST_SUITE, 0, -1):
        if load_suite(version).has(game):
            return f"Suite {version} has it: give --suite {version}, or suite={version} in Python."
    return "No suite has it, so measure a policy there with `evaluate`."
