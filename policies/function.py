"""A user's `f(observation, action_mask) -> action` as a policy."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordzoo.envs.errors import InputError, unknown
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy


class FunctionPolicy(Policy):
    def __init__(self, function: Callable[[Any, Any], Any], actions: str) -> None:
        self.function = function
        self.actions = getattr(function, "actions", actions)

    def act(self, seats: Seats) -> list[Any]:
        observed = seats.observed
        return [self.function(observed.row(row), observed.action_mask[row]) for row in range(len(seats))]


def import_object(reference: str) -> Any:
    """What `module:name` names. The module may be in the working folder, as it could be for a script."""
    module_name, _, name = reference.partition(":")
    folder = str(Path.cwd())
    sys.path.append(folder)
    try:
        importlib.invalidate_caches()
        module = importlib.import_module(module_name.removesuffix(".py"))
    except ImportError as error:
        raise InputError(f"Cannot import the policy {reference}: {error}.") from error
    finally:
        del sys.path[len(sys.path) - 1 - sys.path[::-1].index(folder)]
    if not hasattr(module, name):
        raise unknown(f"name in {module_name}:", name, [other for other in dir(module) if not other.startswith("_")])
    return getattr(module, name)
