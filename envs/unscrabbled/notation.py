"""Grids and moves as text: `CAT a1 b2 b3`."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.options import SMALLEST_SIZE
from wordzoo.envs.unscrabbled.paths import trace
from wordzoo.envs.unscrabbled.scoring import score_letters
from wordzoo.envs.unscrabbled.state import EMPTY, MOVE, NEIGHBOURS, SIDE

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
    match = _MOVE.fullmatch(text.replace(",", " ").strip().lower())
    if not (match and alphabet.holds(match[1])):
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


def read_move(grid: Array, lexicon: Lexicon, values: Array, vocabulary: int, text: str) -> Record:
    path = read_path(grid, lexicon.alphabet, text)
    move = np.zeros(1, MOVE)[0]
    move["word"] = lexicon.playable_id(lexicon.alphabet.to_letters(grid[path]), vocabulary)
    move["tiles"] = np.bitwise_or.reduce(np.left_shift(1, path, dtype=np.int64))
    move["length"], move["score"] = len(path), score_letters(values, grid[path])
    return move
