"""A user's `f(observation, action_mask) -> action` as a policy."""

import importlib
import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from wordzoo.envs import GameBatch
from wordzoo.envs.errors import InputError, unknown
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy

REFERENCE = re.compile(r"\w[\w.]*:\w+")
"""How a user names a function or a class: `module:name`."""


class Timed(NamedTuple):
    """What one call of a policy gave, and the seconds that count against its time limit."""

    value: Any
    seconds: float
    late: bool = False


class UnusablePolicyError(InputError):
    """No call of this policy can succeed until the user changes something, so a run stops and does not try again."""


class FunctionPolicy(Policy):
    """The call stands apart from what goes in and comes out, so that an evaluation can time it and try it again."""

    def __init__(self, function: Callable[..., Any], actions: str) -> None:
        if inspect.iscoroutinefunction(function):
            raise InputError(f"The policy {name_of(function)} is async. Wrap it in a function that calls asyncio.run.")
        self.function = function
        self.actions = getattr(function, "actions", actions)
        self.observe, self.menu_size = getattr(function, "observe", None), getattr(function, "menu_size", None)
        self.prospects = getattr(function, "prospects", None)

    def act(self, seats: Seats) -> list[Any]:
        return [self.action(seats, row, self.answer(*self.arguments(seats, row))) for row in range(len(seats))]

    def arguments(self, seats: Seats, row: int) -> tuple[Any, ...]:
        return seats.observed.row(row), seats.observed.action_mask[row]

    def answer(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def action(self, seats: Seats, row: int, answer: Any) -> Any:
        return answer

    def check(self, batch: GameBatch) -> None:
        if not takes(self.function, 2):
            raise InputError(
                f"The policy {name_of(self.function)} must take (observation, action_mask). "
                "A function from a prompt to a reply is named as text:module:callable, or wrapped in TextAgent."
            )


def takes(function: Callable[..., Any], count: int) -> bool:
    """Return whether it can be called with this many arguments, as far as its signature tells."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a compiled function may have no signature
        pass
    return True


def name_of(thing: Any) -> str:
    return str(getattr(thing, "__name__", type(thing).__name__))


def import_object(reference: str, kind: str = "policy") -> Any:
    """Return what `module:name` names. The module may be in the working folder, as it could be for a script."""
    module_name, _, name = reference.partition(":")
    folder = str(Path.cwd())
    sys.path.insert(0, folder)
    try:
        importlib.invalidate_caches()
        module = importlib.import_module(module_name.removesuffix(".py"))
    except ImportError as error:
        raise InputError(f"Cannot import the {kind} {reference}: {error}.") from error
    finally:
        sys.path.remove(folder)
        if folder not in sys.path:  # last, where it hides nothing, for what the policy imports as it plays
            sys.path.append(folder)
    if not hasattr(module, name):
        raise unknown(f"name in {module_name}:", name, [other for other in dir(module) if not other.startswith("_")])
    return getattr(module, name)
