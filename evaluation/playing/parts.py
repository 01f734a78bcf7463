"""A series is played in parts. A worker is given a `Job` and returns a `Part`, which the run's log stores."""

from collections import Counter
from typing import Any, NamedTuple

from pydantic import Field

from wordzoo.envs.recorded.records import Exchange, Seat
from wordzoo.envs.validation import Model


class Stopped(Model):
    """A game that a policy's error left unplayed, and how far it had got."""

    number: int
    policy: str
    error: str
    moves: list[tuple[Seat, str]] = Field(default_factory=list)
    exchanges: list[Exchange] = Field(default_factory=list)
    decisions: list[int] = Field(default_factory=list)
    """Each seat's count of decisions, on which a policy's random draws depend."""
    late: list[int] = Field(default_factory=list)
    first_tries: list[tuple[Seat, Exchange]] = Field(default_factory=list)
    """The illegal replies that were still waiting for their second try."""


class Job(NamedTuple):
    numbers: list[int]
    stopped: list[Stopped]


class Totals(Model):
    """One policy's totals over all its seats."""

    moves: int = 0
    illegal: int = 0
    late: int = 0
    seconds: float = 0.0
    usage: Counter[str] = Field(default_factory=Counter)
    """A text agent's counts. They cover stopped games too, whose replies were paid for."""

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(**{name: value + getattr(other, name) for name, value in self})


class Part(Model):
    numbers: list[int] = Field(default_factory=list)
    """The numbers of the games that were finished."""
    columns: dict[str, list[Any]] = Field(default_factory=dict)
    totals: list[Totals] = Field(default_factory=list)
    stopped: list[Stopped] = Field(default_factory=list)
    refusals: dict[str, str] = Field(default_factory=dict, exclude=True)
    """The reason why each policy's first illegal action was refused, by the policy's name."""
    halt: str | None = Field(None, exclude=True)
    """Why the whole run must stop, if it must."""
    records: str = Field("", exclude=True)
