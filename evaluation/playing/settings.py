"""The keywords that every evaluation, tournament, benchmark, sweep and study takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.validation import Model, Real, Whole, checked

MOST_GAMES = 10_000_000
MOST_WORKERS = 256
DEFAULT_RETRIES = 3

Progress = Callable[[int, int], None]
"""A callback that is given the amount of work done and the total."""


class RunSettings(Model):
    out: Path | None = None
    resume: bool = False
    overwrite: bool = False
    records: Path | None = None
    time_limit: Annotated[Real, Field(gt=0, le=86_400)] | None = None
    retries: Annotated[Whole, Field(ge=0, le=100)] = DEFAULT_RETRIES
    workers: Annotated[Whole, Field(ge=1, le=MOST_WORKERS)] = 1
    ray: Annotated[str, Field(min_length=1)] | None = None
    call_budget: Annotated[Whole, Field(ge=1)] | None = None
    token_budget: Annotated[Whole, Field(ge=1)] | None = None


def checked_settings(keywords: dict[str, Any]) -> RunSettings:
    settings = checked(RunSettings, keywords, "The run", kind="setting")
    if settings.out is None and (settings.resume or settings.overwrite):
        raise InputError("To resume or overwrite a run, name its folder as `out`.")
    return settings


def split_keywords(keywords: dict[str, Any]) -> tuple[RunSettings, dict[str, Any]]:
    """Split keywords into the run's settings and the game's options."""
    own = {name: value for name, value in keywords.items() if name in RunSettings.model_fields}
    return checked_settings(own), {name: value for name, value in keywords.items() if name not in own}


def checked_games(games: Any) -> int:
    if isinstance(games, bool) or not hasattr(games, "__index__") or not 1 <= games <= MOST_GAMES:
        raise InputError(f"games must be a whole number from 1 to {MOST_GAMES:,}, not {quoted(games)}.")
    return int(games)
