"""The errors that bad input raises, and help with their wording."""

import difflib
import reprlib
from collections.abc import Iterable
from typing import Any

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


class InputError(ValueError):
    """Something that the user gave is wrong. The message says what, and nothing has changed."""


class UnknownPolicyError(InputError):
    """What was given as a policy names none."""


class IllegalMoveError(InputError):
    """A move or an action breaks a rule of the game."""


def quoted(value: object) -> str:
    """Return the value as a message shows it, cut short if it is long."""
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to write an integer of thousands of digits
        return "a huge number"


def suggestion(given: object, choices: Iterable[object]) -> str:
    """Return a sentence with the nearest of the choices, or with all of them if none is near."""
    names, text = [str(choice) for choice in choices], quoted(given) if isinstance(given, int) else str(given)
    nearest = difflib.get_close_matches(text[:100].lower(), names, n=1, cutoff=0.7)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."


def unknown(kind: str, given: object, choices: Iterable[object]) -> InputError:
    return InputError(f"Unknown {kind} {quoted(given)}. {suggestion(given, choices)}")


def require_one_action_each(actions: Any, seats: int) -> None:
    if isinstance(actions, str) or not hasattr(actions, "__len__") or len(actions) != seats:
        raise InputError(f"There must be one action for each of the {seats} seats, not {quoted(actions)}.")
