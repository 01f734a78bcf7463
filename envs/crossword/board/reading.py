"""Boards and racks as text, and the check that play could have made a board."""

import functools
import string
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import lowest_bit, stack_array
from wordzoo.envs.compiled.jit import step_kernel
from wordzoo.envs.core.views import impossible, split_rows
from wordzoo.envs.crossword.board.records import BLANK, CENTRE, KINDS, LETTER_BITS, RACK_SIZE, SIDE
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet, composed

COLUMNS = string.ascii_uppercase[:SIDE]

_NO_LETTER = "\0"  # an alphabet gives it the code -1, which is `NO_TILE`
_NOT_A_TILE = 127
_ROW_LENGTHS = [SIDE] * SIDE
_ROWS_WITH_EDGES = SIDE + 2


def square_name(square: int) -> str:
    return f"{COLUMNS[square % SIDE]}{square // SIDE + 1}"


def read_board(board: Sequence[str] | str, alphabet: Alphabet) -> Array:
    """Return a board's squares `(225,)`. Its words need not be in any lexicon, as real games keep unchallenged ones."""
    tiles = _read_tidy_board(board, alphabet)
    if tiles is None:
        tiles = alphabet.to_codes("".join(_checked_rows(board, alphabet)).replace(".", _NO_LETTER))
    stray = _stray_square(tiles)
    if stray == CENTRE:
        raise InputError("The board is impossible: the first word has two tiles or more, and covers the centre, H8.")
    if stray >= 0:
        raise InputError(f"The board is impossible: the tile on {square_name(stray)} is not joined to the centre.")
    return tiles


def write_board(board: Array, alphabet: Alphabet) -> list[str]:
    text = alphabet.to_letters(board).replace(_NO_LETTER, ".")
    return [text[start : start + SIDE] for start in range(0, len(text), SIDE)]


def read_tiles(text: str, alphabet: Alphabet, subject: str) -> Array:
    """Return the count `(33,)` of each kind of tile."""
    if not isinstance(text, str) or not alphabet.holds(letters := composed(text).replace(" ", "").replace("?", "")):
        raise InputError(f"{subject} {quoted(text)} may hold only the letters {alphabet.span}, and ? for a blank.")
    counts = np.zeros(KINDS, np.int64)
    _count_tiles(alphabet.spell(letters), text.count("?"), counts)
    return counts


def read_rack(text: str, alphabet: Alphabet) -> Array:
    rack = read_tiles(text, alphabet, "The rack")
    if not 0 < len(composed(text)) - text.count(" ") <= RACK_SIZE:
        raise InputError(f"The rack {quoted(text)} must hold 1 to {RACK_SIZE} tiles, not {rack.sum()}.")
    return rack


def tiles_left(board: Array, held: Array, tile_set: Array, alphabet: Alphabet) -> Array:
    """Return the tiles `(33,)` that are neither on the board nor `held`, or raise if the tile set has too few."""
    shown = held + np.bincount(np.minimum(board[board >= 0], BLANK), minlength=KINDS)
    for kind in np.flatnonzero(shown > tile_set):
        name = "blanks" if kind == BLANK else f"of {alphabet.letters[kind]}"
        raise impossible(f"it has {shown[kind]} {name}, and the tile set has {tile_set[kind]}")
    left: Array = tile_set - shown
    return left


def write_tiles(counts: Array, alphabet: Alphabet) -> str:
    return alphabet.from_counts(counts) + "?" * int(counts[BLANK])


def _read_tidy_board(board: Sequence[str] | str, alphabet: Alphabet) -> Array | None:
    """Read the usual form, 15 rows of ASCII with no spacing, in a few calls. Return None for any other."""
    try:
        tiles = bytearray("".join(board), "ascii").translate(_tiles_by_byte(alphabet))
    except (TypeError, UnicodeEncodeError):
        return None
    return np.frombuffer(tiles, np.int8) if list(map(len, board)) == _ROW_LENGTHS and _NOT_A_TILE not in tiles else None


@functools.cache
def _tiles_by_byte(alphabet: Alphabet) -> bytes:
    texts = (chr(byte).replace(".", _NO_LETTER) for byte in range(1, 256))
    codes = (
        alphabet.to_codes(text).tobytes()[0] if text == _NO_LETTER or alphabet.holds(text) else _NOT_A_TILE
        for text in texts
    )
    return bytes([_NOT_A_TILE, *codes])


def _checked_rows(board: Sequence[str] | str, alphabet: Alphabet) -> list[str]:
    rows = split_rows(board, "A board")
    if len(rows) != SIDE:
        raise InputError(f"A board has {SIDE} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if not alphabet.holds(row.replace(".", "")):
            allowed = f"the letters {alphabet.span} in either case, and . for no tile"
            raise InputError(f"Row {number} of the board, {quoted(row)}, may hold only {allowed}.")
        if len(row) != SIDE:
            raise InputError(f"Row {number} of the board, {quoted(row)}, must have {SIDE} squares, not {len(row)}.")
    return rows


@step_kernel
def _count_tiles(spelling: bytes, blanks: int, counts: Array) -> None:
    for place in range(len(spelling)):
        counts[(spelling[place] - 1) & LETTER_BITS] += 1  # in either case
    counts[BLANK] = blanks


@step_kernel
def _stray_square(board: Array) -> int:
    """Return a tile that is not joined to the centre, the centre itself if no word covers it, or -1 if all is well."""
    tiles, joined = stack_array(_ROWS_WITH_EDGES, np.int64), stack_array(_ROWS_WITH_EDGES, np.int64)
    count, middle = 0, SIDE // 2
    for row in range(_ROWS_WITH_EDGES):
        tiles[row] = joined[row] = 0
    for row in range(SIDE):
        for column in range(SIDE):
            tiles[row + 1] |= (board[row * SIDE + column] >= 0) * (1 << column)
            count += board[row * SIDE + column] >= 0
    if count and (count == 1 or board[CENTRE] < 0):
        return CENTRE
    joined[middle + 1], grown = tiles[middle + 1] & 1 << middle, 1
    while grown:
        grown = 0
        for row in range(1, SIDE + 1):
            near = joined[row] | joined[row] << 1 | joined[row] >> 1 | joined[row - 1] | joined[row + 1]
            reached = near & tiles[row]
            grown, joined[row] = grown | reached ^ joined[row], reached
    for row in range(SIDE):
        if tiles[row + 1] != joined[row + 1]:
            return row * SIDE + lowest_bit(tiles[row + 1] ^ joined[row + 1])
    return -1
