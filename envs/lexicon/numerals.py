"""Numbers as people and spreadsheets write them."""

import math
import re
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array

_GROUPING = r"[\s'\u2019]"
_NUMERAL = re.compile(
    rf"(?P<digits>[-+]?(?:\d{{1,3}}(?:{_GROUPING}\d{{3}})+(?!\d)|\d+|(?=\.\d))(?:[.,]\d+)*(?:[eE][-+]?\d+)?) ?[%.):]?",
)
_BLANKS = frozenset(["", "NA", "N/A", "#N/A", "NAN", "NULL", "NONE", "-"])


def is_number(cell: str) -> bool:
    return bool(_digits(cell))


def is_blank(cell: str) -> bool:
    """Return whether a cell says that it has no number."""
    return cell.upper() in _BLANKS


def read_numbers(cells: Sequence[str]) -> Array:
    """Return a column as floats, with NaN for a cell that is no number. The whole column decides what a comma means."""
    numbers = [_digits(cell) for cell in cells]
    for mark in ".,":  # a mark groups thousands if it never does anything else in this column
        grouped = re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d\d)*(\{mark}\d{{3}})+([^{mark}\d]\d+)?")
        if all(grouped.fullmatch(number) for number in numbers if mark in number):
            numbers = [number.replace(mark, "") for number in numbers]
    values = np.array([_value(number) for number in numbers], float)
    return np.where(np.isfinite(values), values, np.nan)


def _digits(cell: str) -> str:
    if cell.isdecimal():
        return cell
    match = _NUMERAL.fullmatch(cell)
    return re.sub(_GROUPING, "", match["digits"]) if match else ""


def _value(number: str) -> float:
    try:
        return float(number.replace(",", "."))
    except ValueError:
        return math.nan
