"""The cells of a sweep: every combination of the values of the options that it varies."""

import contextlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.registry import find_game

MOST_CELLS = 256


class Cell(NamedTuple):
    """A value for each of the options that vary, and the name that the value has in reports."""

    options: dict[str, Any]
    labels: dict[str, str]


def grid(**values: Sequence[Any]) -> list[dict[str, Any]]:
    """Return every combination, with the last name's value changing fastest."""
    return [dict(zip(values, cell, strict=True)) for cell in itertools.product(*values.values())]


def checked_cells(game: str, vary: Any, fixed: Mapping[str, Any]) -> list[Cell]:
    if not isinstance(vary, Mapping):
        raise InputError(f"vary must map options to lists of values, not {quoted(vary)}.")
    known = find_game(game).options_model.model_fields
    for name in (*vary, *fixed):
        if name not in known:
            raise unknown("option", name, known)
    for name, values in vary.items():
        if name in fixed:
            raise InputError(f"The option {name} is both varied and fixed.")
        is_list = isinstance(values, Sequence | Mapping) or (isinstance(values, np.ndarray) and values.ndim)
        if isinstance(values, str) or not is_list or not len(values):
            raise InputError(f"To vary {name}, give a list of one or more values, not {quoted(values)}.")
    if (count := math.prod(map(len, vary.values()))) > MOST_CELLS:
        raise InputError(f"The grid has {count:,} cells, over the limit of {MOST_CELLS}.")
    options, labels = {}, {}
    for name, values in vary.items():
        are_named = isinstance(values, Mapping)
        options[name] = list(values.values() if are_named else values)
        labels[name] = [*map(str if are_named else option_text, values)]
    return [*map(Cell, grid(**options), grid(**labels))]


@contextlib.contextmanager
def blaming(cell: Cell) -> Iterator[None]:
    """Add the cell to the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        if not cell.options:
            raise
        named = ", ".join(f"{name}={quoted(value)}" for name, value in cell.options.items())
        raise InputError(f"With {named}: {error}") from None


def option_text(value: Any) -> str:
    """Return an option's value as `--set` takes it."""
    try:
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=_plain)
    except (TypeError, ValueError, RecursionError):  # the game's own check says what is wrong with such a value
        return quoted(value)
    return str(json.loads(text) or text) if text.startswith('"') else text


def as_json(options: Mapping[str, Any]) -> dict[str, Any]:
    """Return valid options as they were given, but in JSON's types."""
    plain: dict[str, Any] = json.loads(json.dumps(dict(options), default=_plain))
    return plain


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    return value.name if isinstance(value, Lexicon) else str(value)
