"""Grids and moves as text: `CAT a1 b2 b3`."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet, composed
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.marks import SIGNS
from wordzoo.envs.unscrabbled.options import SMALLEST_SIZE
from wordzoo.envs.unscrabbled.paths import trace
from wordzoo.envs.unscrabbled.scoring import score_tiles
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, MOVE, NEIGHBOURS, SIDE

CELL_NAMES = [f"{column}{row}" for row in range(1, SIDE + 1) for column in "abcdefgh"]

_CELL_BY_NAME = {name: cell for cell, name in enumerate(CELL_NAMES)}
_MOVE = re.compile(r"([^\W\d_]+)((?:\s+[a-z][0-9]+)+)")


def checked_rows(grid: Sequence[str] | str, alphabet: Alphabet) -> list[str]:
    rows = split_rows(grid, "A grid")
    if not SMALLEST_SIZE <= len(rows) <= SIDE:
        raise InputError(f"A grid has {SMALLEST_SIZE} to {SIDE} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if not (row and alphabet.holds(row)):
            raise InputError(f"Row {number} of the grid, {quoted(row)}, may hold only the letters {alphabet.span}.")
        if len(row) != len(rows):
            raise InputError(
                f"Row {number} of the grid, {quoted(row)}, must have {len(rows)} letters: a grid is square."
            )
    return [row.upper() for row in rows]


def checked_size(rows: list[str], size: int, subject: str) -> list[str]:
    if len(rows) != size:
        raise InputError(f"{subject} has {len(rows)} rows, but the size is {size}.")
    return rows


def checked_marks(marks: Sequence[str] | str, size: int) -> list[str]:
    rows = split_rows(marks, "The marks")
    if len(rows) != size:
        raise InputError(f"The marks have {len(rows)} rows, but the grid has {size}.")
    for number, row in enumerate(rows, 1):
        if len(row) != size or not set(row) <= set(SIGNS):
            raise InputError(f"Row {number} of the marks, {quoted(row)}, must be {size} of the signs {' '.join(SIGNS)}")
    return rows


def read_marks(rows: list[str]) -> Array:
    """Return the set of tiles for each kind, as `(4,)`, from checked rows."""
    signs = "".join(row.ljust(SIDE) for row in rows)
    sets = [sum(1 << cell for cell, shown in enumerate(signs) if shown == sign) for sign in SIGNS[1:]]
    return np.array(sets, np.uint64).view(np.int64)


def as_flags(sets: Array, size: int) -> Array:
    """Return sets of tiles `(...)` as zeros and ones, `(..., size, size)` of int8."""
    flags = np.unpackbits(sets.astype("<i8")[..., None].view(np.uint8), axis=-1, count=CELLS, bitorder="little")
    return flags.reshape(*sets.shape, SIDE, SIDE)[..., :size, :size].astype(np.int8)


def write_marks(marks: Array, size: int) -> list[str]:
    codes = np.tensordot(np.arange(1, len(SIGNS)), as_flags(marks, size), 1)
    return ["".join(SIGNS[code] for code in row) for row in codes.tolist()]


def read_grid(grid: Sequence[str] | str, alphabet: Alphabet) -> Array:
    """Return a grid's cells as codes `(64,)`."""
    is_tidy = type(grid) is list and [len(row) if type(row) is str else 0 for row in grid] == [SIDE] * SIDE
    if is_tidy and alphabet.holds(letters := "".join(grid)):
        return alphabet.to_codes(letters.upper())
    rows, cells = checked_rows(grid, alphabet), np.full((SIDE, SIDE), EMPTY, np.int8)
    cells[: len(rows), : len(rows)] = alphabet.to_codes("".join(rows)).reshape(len(rows), -1)
    return cells.reshape(-1)


def write_grid(grid: Array, size: int, alphabet: Alphabet) -> list[str]:
    return [alphabet.to_letters(grid[row * SIDE :][:size]) for row in range(size)]


def write_move(grid: Array, lexicon: Lexicon, move: Record) -> str:
    path = np.zeros(move["length"], np.int64)
    trace(grid, lexicon.spellings[move["word"]], move["tiles"], path)
    return " ".join([lexicon[move["word"]], *(CELL_NAMES[cell] for cell in path)])


def read_path(grid: Array, alphabet: Alphabet, text: str) -> list[int]:
    """Return the cells of a move, checked against the grid."""
    match = _MOVE.fullmatch(composed(text).replace(",", " ").strip().lower())
    if not (match and alphabet.holds(match[1].replace("ς", "Σ"))):  # `lower` gives a final Σ a form of its own
        raise IllegalMoveError(f"{quoted(text)} is not a word and then its tiles, as in 'CAT a1 b2 b3'.")
    word, names = match[1].upper(), match[2].split()
    if len(names) != len(word):
        raise IllegalMoveError(f"{word} has {len(word)} letters, but the move names {len(names)} tiles.")
    for place, (letter, name) in enumerate(zip(word, names, strict=True)):
        if name not in _CELL_BY_NAME or grid[_CELL_BY_NAME[name]] == EMPTY:
            raise IllegalMoveError(f"{name} is not on the grid.")
        if (shown := alphabet.letters[grid[_CELL_BY_NAME[name]]]) != letter:
            raise IllegalMoveError(f"The tile on {name} is {shown}, not {letter}.")
        if name in names[:place]:
            raise IllegalMoveError(f"The tile on {name} is used twice.")
    path = [_CELL_BY_NAME[name] for name in names]
    for cell, following in itertools.pairwise(path):
        if not (NEIGHBOURS[cell] >> following) & 1:
            raise IllegalMoveError(f"{CELL_NAMES[following]} is not next to {CELL_NAMES[cell]}.")
    return path


def read_move(settings: Record, lexicon: Lexicon, player: Record, text: str) -> Record:
    grid, move = player["grid"], np.zeros(1, MOVE)[0]
    path = read_path(grid, lexicon.alphabet, text)
    word = lexicon.alphabet.to_letters(grid[path])
    move["word"] = lexicon.playable_id(word, player["vocabulary"])
    if len(word) < settings["min_letters"]:
        raise IllegalMoveError(f"{word} is too short: a word needs {settings['min_letters']} letters or more.")
    move["tiles"] = np.bitwise_or.reduce(np.left_shift(1, path, dtype=np.int64))
    move["length"] = len(path)
    move["score"] = score_tiles(settings, grid, player["marks"], move["tiles"], word[0] == word[-1])
    return move
