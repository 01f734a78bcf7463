"""Boards and racks as text, and the check that play could have made a board."""

import re
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import lowest_bit, stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.crossword.options import TILE_SYMBOLS
from wordzoo.envs.crossword.records import BLANK, CENTRE, NO_TILE, RACK_SIZE, SIDE
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.letters import ALPHABET

COLUMNS = ALPHABET[:SIDE]

_TIDY_BOARD = re.compile(r"[A-Za-z.]{15}(?:/[A-Za-z.]{15}){14}")
_TILES_BY_ASCII = bytes(NO_TILE % 256 if code == ord(".") else (code - 65) % 256 for code in range(256))
_ASCII_BY_TILE = bytes(ord(".") if tile == NO_TILE % 256 else (tile + 65) % 256 for tile in range(256))
_KINDS_BY_ASCII = bytes(BLANK if code == ord("?") else (code - 65) % 256 for code in range(256))
_TILES = re.compile(r"[A-Za-z?]*")
_ROWS_WITH_EDGES = SIDE + 2


def square_name(square: int) -> str:
    return f"{COLUMNS[square % SIDE]}{square // SIDE + 1}"


def read_board(board: Sequence[str] | str) -> Array:
    """Words on it need not be in any lexicon, since real games keep unchallenged ones."""
    try:
        text = "/".join(board)
    except TypeError:
        text = ""
    if not _TIDY_BOARD.fullmatch(text):
        text = "/".join(_checked_rows(board))
    tiles = np.frombuffer(bytearray(text.encode().translate(_TILES_BY_ASCII, b"/")), np.int8)
    stray = _stray_square(tiles)
    if stray == CENTRE:
        raise InputError("The board is impossible: the first word has two tiles or more, and covers the centre, H8.")
    if stray >= 0:
        raise InputError(f"The board is impossible: the tile on {square_name(stray)} is not joined to the centre.")
    return tiles


def write_board(board: Array) -> list[str]:
    text = board.tobytes().translate(_ASCII_BY_TILE).decode()
    return [text[start : start + SIDE] for start in range(0, len(text), SIDE)]


def read_tiles(text: str, subject: str) -> Array:
    if not isinstance(text, str) or not _TILES.fullmatch(tiles := text.replace(" ", "")):
        raise InputError(f"{subject} {quoted(text)} may hold only the letters A-Z, and ? for a blank.")
    return np.bincount(np.frombuffer(tiles.upper().encode().translate(_KINDS_BY_ASCII), np.uint8), minlength=BLANK + 1)


def read_rack(text: str) -> Array:
    rack = read_tiles(text, "The rack")
    if not 0 < len(text) - text.count(" ") <= RACK_SIZE:
        raise InputError(f"The rack {quoted(text)} must hold 1 to {RACK_SIZE} tiles, not {rack.sum()}.")
    return rack


def write_tiles(counts: Array) -> str:
    return "".join(symbol * count for symbol, count in zip(TILE_SYMBOLS, counts.tolist(), strict=True))


def _checked_rows(board: Sequence[str] | str) -> list[str]:
    rows = split_rows(board, "A board")
    if len(rows) != SIDE:
        raise InputError(f"A board has {SIDE} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if not re.fullmatch("[A-Za-z.]*", row):
            raise InputError(f"Row {number} of the board, {quoted(row)}, may hold only letters, and . for no tile.")
        if len(row) != SIDE:
            raise InputError(f"Row {number} of the board, {quoted(row)}, must have {SIDE} squares, not {len(row)}.")
    return rows


@kernel
def _stray_square(board: Array) -> int:
    """A tile that is not joined to the centre, the centre itself if no word covers it, or -1 if all is well."""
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
            reached = (joined[row] | joined[row] << 1 | joined[row] >> 1 | joined[row - 1] | joined[row + 1]) & tiles[
                row
            ]
            grown, joined[row] = grown | reached ^ joined[row], reached
    for row in range(SIDE):
        if tiles[row + 1] != joined[row + 1]:
            return row * SIDE + lowest_bit(tiles[row + 1] ^ joined[row + 1])
    return -1
