"""A series is played in parts. These are what a worker is given and what it gives back, as a run's log holds it."""

from typing import Any, NamedTuple

from pydantic import Field

from wordzoo.envs.validation import Model
from wordzoo.evaluation.records import Exchange, Seat


class Stopped(Model):
    """A game that a policy's error left unplayed, and how far it had got."""

    number: int
    policy: str
    error: str
    moves: list[tuple[Seat, str]] = Field(default_factory=list)
    exchanges: list[Exchange] = Field(default_factory=list)
    decisions: list[int] = Field(default_factory=list)
    """By seat. A policy's random draws depend on it."""
    late: list[int] = Field(default_factory=list)


class Job(NamedTuple):
    numbers: list[int]
    stopped: list[Stopped]


class Totals(Model):
    """One policy's, over all its seats."""

    moves: int = 0
    illegal: int = 0
    late: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(**{name: value + getattr(other, name) for name, value in self})


class Part(Model):
    numbers: list[int] = Field(default_factory=list)
    """The games that were finished."""
    columns: dict[str, list[Any]] = Field(default_factory=dict)
    totals: list[Totals] = Field(default_factory=list)
    stopped: list[Stopped] = Field(default_factory=list)
    refusals: dict[str, str] = Field(default_factory=dict, exclude=True)
    """By policy, why its first illegal action was illegal."""
    records: str = Field("", exclude=True)
