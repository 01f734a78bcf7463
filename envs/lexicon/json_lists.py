"""Turning a word list in JSON into rows of cells."""

import json
import re
from typing import Any

from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.cells import Row, Table, most
from wordzoo.envs.lexicon.headings import role_of
from wordzoo.envs.lexicon.numerals import is_number

_COMMENT_LINE = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)
_START = re.compile(r"""\s*(\[\s*["'\[\]{]|\{\s*["'}])""")
_OBJECT_LINES = re.compile(r"\s*\{.*\}[ \t]*\n\s*\{")
_LAST_COMMA = re.compile(r",(\s*[\]}]\s*)\Z")
_ERROR_KEYS = frozenset(["error", "errors", "message", "detail", "status", "reason"])
_MOST_METADATA_KEYS = 20


def read_json_table(text: str, subject: str, key: str | None) -> Table | None:
    """Return the rows of a list in JSON or JSON Lines, or None if the text does not start like either."""
    text = _COMMENT_LINE.sub("", text)
    if not _START.match(text):
        if key is not None:
            raise InputError(f"{subject} is not JSON, so `key` does not apply to it.")
        return None
    try:
        if _OBJECT_LINES.match(text):
            return _table_of([json.loads(line) for line in text.split("\n") if line.strip()], "JSON Lines", subject)
        data = json.loads(_LAST_COMMA.sub(r"\1", text))
        if key is None:
            return _table_of(data, "JSON", subject)
        if not isinstance(data, dict) or key not in data:
            raise InputError(f"{subject} has no key {quoted(key)} at its top level.")
        return _table_of(data[key], f"JSON, under {quoted(key)}", subject)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{subject} starts like JSON, but is not JSON: {error}.") from None


def _table_of(data: Any, form: str, subject: str) -> Table:
    if isinstance(data, dict):
        return _table_of_object(data, form, subject)
    if not isinstance(data, list):
        raise InputError(f"{subject} has {quoted(data)} where its words should be.")
    if data and all(isinstance(item, dict) for item in data):
        names = list(dict.fromkeys(name for item in data for name in item))
        return Table([[_cell(item.get(name)) for name in names] for item in data], form, header=names)
    return Table([[*map(_cell, item)] if isinstance(item, list) else [_cell(item)] for item in data], form)


def _table_of_object(data: dict[str, Any], form: str, subject: str) -> Table:
    """The object's keys are its words, unless they label one list or the parts of one."""
    inner = {name: value for name, value in data.items() if isinstance(value, list | dict) and value}
    values = list(data.values())
    if _is_by_column(data):
        columns = [list(value.values()) if isinstance(value, dict) else value for value in values]
        return Table([[*map(_cell, row)] for row in zip(*columns, strict=True)], form, header=list(data))
    if "words" in inner and len(data) <= _MOST_METADATA_KEYS:
        return _table_of(inner["words"], f"{form}, under 'words'", subject)
    if len(data) <= _MOST_METADATA_KEYS and any(isinstance(data.get(name), str | list | dict) for name in _ERROR_KEYS):
        raise InputError(f"{subject} is an error message, as a failed download leaves: {quoted(data)}.")
    if all(isinstance(value, list) and (len(name) == 1 or name.isdigit()) for name, value in data.items()):
        return _table_of([item for part in values for item in part], form, subject)
    if len(data) > 1 and all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        rows: list[Row] = [[word, *(_cell(facts[name]) for name in values[0])] for word, facts in data.items()]
        return Table(rows, form, header=["word", *values[0]])
    defined = most(isinstance(value, str) and (" " in value or is_number(value)) for value in values)
    kinds = {type(value) for value in values if value is not None}
    if len(data) > _MOST_METADATA_KEYS or kinds <= {int, float} or kinds == {bool} or defined:
        if all(name.isdigit() for name in data):
            return Table([[name, _cell(value)] for name, value in data.items()], form)
        return Table([[word, _cell(value)] for word, value in data.items()], form, header=["word", "value"])
    if len(inner) == 1:
        ((name, value),) = inner.items()
        return _table_of(value, f"{form}, under {quoted(name)}", subject)
    if inner:
        raise InputError(f"{subject} has several lists: {quoted(list(inner))}. Name one with `key`.")
    raise InputError(f"{subject} is JSON that holds no list of words.")


def _is_by_column(data: dict[str, Any]) -> bool:
    """Return whether the object is a table with a key for each column, as pandas writes one."""
    if not 1 < len(data) <= _MOST_METADATA_KEYS or not all(isinstance(value, list | dict) for value in data.values()):
        return False
    numbered = all(name.isdigit() for value in data.values() if isinstance(value, dict) for name in value)
    roles = set(map(role_of, data))
    return numbered and "word" in roles and len(roles - {None}) > 1 and len(set(map(len, data.values()))) == 1


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    # The exponent keeps a fraction such as 1.234 from being taken for thousands.
    return f"{value:.16e}" if type(value) is float else str(value) if type(value) is int else ""
