"""The frozen suites in `configs/benchmark`, and the shipped policies' results on them."""

import json
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

import wordzoo.configs.benchmark
from wordzoo.envs.errors import unknown
from wordzoo.envs.registry import find_game
from wordzoo.envs.validation import Model, checked

FOLDER = Path(wordzoo.configs.benchmark.__file__).parent
DEFAULT_SUITE = 1


class Task(Model):
    env: str
    opponents: list[str] = Field(default_factory=list)
    measure: str
    games: int
    quick_games: int

    @property
    def game(self) -> str:
        return find_game(self.env).label


class Suite(Model):
    format: Literal[1]
    version: int
    seed: int
    tasks: list[Task]

    def shipped_results(self, quick: bool) -> list[dict[str, Any]]:
        """Return the shipped policies' results. A new suite has none until its first results are copied beside it."""
        path = FOLDER / f"suite-{self.version}-{'quick-' if quick else ''}results.json"
        return json.loads(path.read_text(encoding="utf-8"))["results"] if path.exists() else []


def load_suite(version: int) -> Suite:
    paths = {path.stem.removeprefix("suite-"): path for path in sorted(FOLDER.glob("suite-*.toml"))}
    if str(version) not in paths:
        raise unknown("suite", version, paths)
    return checked(Suite, tomllib.loads(paths[str(version)].read_text(encoding="utf-8")), f"Suite {version}")
