"""Moves as text: `8H WORD` across, `H8 WORD` down, and `pass`. Reading one says which rule it breaks."""

import re
from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.wording import WORD_LETTERS
from wordzoo.envs.crossword.board.layout import score_placement
from wordzoo.envs.crossword.board.reading import COLUMNS, square_name, write_tiles
from wordzoo.envs.crossword.board.records import (
    BLANK,
    BLANK_FLAG,
    CENTRE,
    LETTER_BITS,
    MOVE,
    RACK_SIZE,
    SIDE,
    TILE_BITS,
    TILE_WIDTH,
)
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet, composed
from wordzoo.envs.lexicon.lexicon import Lexicon

PASS = "pass"

_MOVE = re.compile(r"(?:([0-9]{1,2})([A-Za-z])|([A-Za-z])([0-9]{1,2}))\s+(\S+)")


class Placement(NamedTuple):
    move: Record
    word: str
    cross_words: list[str]


def new_tiles(move: Record) -> list[int]:
    return [(int(move["tiles"]) >> (TILE_WIDTH * place)) & TILE_BITS for place in range(move["count"])]


def write_move(board: Array, alphabet: Alphabet, move: Record) -> str:
    if not move["count"]:
        return PASS
    stride, tiles = SIDE if move["down"] else 1, iter(new_tiles(move))
    start = int(move["square"]) - int(move["before"]) * stride
    squares = board[start::stride][: move["length"]].tolist()
    word = alphabet.read_spelling(bytes(1 + (tile if tile >= 0 else next(tiles)) for tile in squares))
    return f"{square_name(start) if move['down'] else f'{start // SIDE + 1}{COLUMNS[start % SIDE]}'} {word}"


def read_placement(settings: Record, board: Array, alphabet: Alphabet, text: str) -> Placement:
    """Return a scored move that keeps the rules of placement. Its words and its tiles are yet to be checked."""
    placed, down = _read_tiles(board, alphabet, text)
    after, first = board.copy(), min(placed)
    after[list(placed)] = list(placed.values())
    if len(placed) == 1:
        down = len(_run(after, first, True)) > len(_run(after, first, False))
    squares = _run(after, first, down)
    crossings = [run for square in placed if len(run := _run(after, square, not down)) > 1]
    if board.max() < 0 and (CENTRE not in placed or len(placed) < 2):
        raise IllegalMoveError("The first word must cover the centre, H8, and have two tiles or more.")
    if board.max() >= 0 and not crossings and len(squares) == len(placed):
        raise IllegalMoveError(f"{' '.join(text.split())} touches no tile on the board.")
    move = np.zeros(1, MOVE)[0]
    move["tiles"] = sum(tile << (TILE_WIDTH * place) for place, tile in enumerate(placed.values()))
    move["square"], move["down"], move["count"] = first, down, len(placed)
    move["before"], move["length"] = squares.index(first), len(squares)
    move["score"] = score_placement(settings, board, move)
    word, *cross_words = (alphabet.to_letters(after[run]).upper() for run in [squares, *crossings])
    return Placement(move, word, cross_words)


def check_rack(rack: Array, alphabet: Alphabet, move: Record) -> None:
    wanted = np.bincount([BLANK if tile >= BLANK_FLAG else tile for tile in new_tiles(move)], minlength=BLANK + 1)
    for kind in np.flatnonzero(wanted > rack):
        name = alphabet.letters[kind] if kind != BLANK else "blank" + " (a letter in lower case)" * bool(move["length"])
        held = f"only {rack[kind]}" if rack[kind] else "no"
        tiles = write_tiles(rack, alphabet)
        raise IllegalMoveError(f"The rack {tiles} has {held} {name}, and the move needs {wanted[kind]}.")


def cross_words_of(settings: Record, board: Array, alphabet: Alphabet, text: str) -> list[str]:
    """Return the cross words of a legal move, which need not be a placement."""
    return read_placement(settings, board, alphabet, text).cross_words if _MOVE.fullmatch(text) else []


def check_cross_words(lexicon: Lexicon, placement: Placement) -> None:
    for word in placement.cross_words:
        if word not in lexicon:
            raise IllegalMoveError(f"The cross word {word} is not in the lexicon.")


def find_moves(reply: str, alphabet: Alphabet) -> list[str]:
    """Return each placement or pass that some free text states, in notation."""
    square, letters = r"\b(?:(?:1[0-5]|[1-9])[a-o]|[a-o](?:1[0-5]|[1-9]))\b", alphabet.lower_case + WORD_LETTERS
    word = rf"\(?[{letters}][{letters}()]+"
    pattern = rf"\b(?P<early>{word}) (?:at|on) (?P<late>{square})|(?P<square>{square})[ ,:-]+(?P<word>{word})|\bpass\b"

    def written(found: re.Match[str]) -> str:
        place, stated = found["square"] or found["late"], found["word"] or found["early"]
        return f"{place.upper()} {re.sub('[()]', '', stated)}" if place else PASS

    return [written(found) for found in re.finditer(pattern, reply, re.IGNORECASE)]


def words_in(move: str, alphabet: Alphabet) -> list[str]:
    """Return the main word of a placement."""
    return [found.split()[1] for found in find_moves(move, alphabet) if found != PASS]


def _read_tiles(board: Array, alphabet: Alphabet, text: str) -> tuple[dict[int, int], bool]:
    """Return the new tiles by square, and whether the word runs down."""
    match = _MOVE.fullmatch(" ".join(re.sub("[()]", "", composed(text)).split())) if isinstance(text, str) else None
    if not (match and alphabet.holds(match[5].replace(".", ""))):
        raise IllegalMoveError(f"{quoted(text)} is not a move such as '8H WORD' across, 'H8 WORD' down, or 'pass'.")
    down, word = match[1] is None, match[5]
    row, column = int(match[1] or match[4]) - 1, ord((match[2] or match[3]).upper()) - ord(COLUMNS[0])
    along, stride = (row, SIDE) if down else (column, 1)
    if not (0 <= row < SIDE and column < SIDE and along + len(word) <= SIDE):
        raise IllegalMoveError(f"{quoted(match[0])} does not fit on the board, which has rows 1-15 and columns A-O.")
    squares = range(row * SIDE + column, row * SIDE + column + len(word) * stride, stride)
    for beyond, inside in ((squares[0] - stride, along > 0), (squares[-1] + stride, along + len(word) < SIDE)):
        if inside and board[beyond] >= 0:
            raise IllegalMoveError(f"{word} is not the whole word: it leaves out the tile on {square_name(beyond)}.")
    placed = {}
    for square, letter in zip(squares, word, strict=True):
        if board[square] < 0 and letter == ".":
            raise IllegalMoveError(f"The move leaves a gap on {square_name(square)}.")
        if board[square] < 0:
            placed[square] = int(alphabet.to_codes(letter)[0])
        elif letter.upper() not in (".", shown := alphabet.letters[board[square] & LETTER_BITS]):
            raise IllegalMoveError(f"The tile on {square_name(square)} is {shown}, not {letter.upper()}.")
    if not 0 < len(placed) <= RACK_SIZE:
        raise IllegalMoveError(f"A move places 1 to {RACK_SIZE} tiles, and {match[0]} places {len(placed)}.")
    return placed, down


def _run(board: Array, square: int, down: bool) -> list[int]:
    """Return the squares of the unbroken line of tiles through this one."""
    row, column = divmod(square, SIDE)
    line = range(column, SIDE * SIDE, SIDE) if down else range(row * SIDE, (row + 1) * SIDE)
    first = last = row if down else column
    while first and board[line[first - 1]] >= 0:
        first -= 1
    while last < SIDE - 1 and board[line[last + 1]] >= 0:
        last += 1
    return list(line[first : last + 1])
