"""An exchange as text: `exchange AEQ?`, or `exchange 4` as the other seats are told it. `board/` has the rest."""

import re

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.crossword.board import notation as board
from wordzoo.envs.crossword.board.reading import write_tiles
from wordzoo.envs.crossword.board.records import BLANK, KINDS, MOVE, RACK_SIZE, TILE_WIDTH
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet

EXCHANGE = "exchange"


def is_exchange(move: Record) -> bool:
    return bool(move["count"] and not move["length"])


def write_move(squares: Array, alphabet: Alphabet, move: Record) -> str:
    if not is_exchange(move):
        return board.write_move(squares, alphabet, move)
    return f"{EXCHANGE} {write_tiles(np.bincount(board.new_tiles(move), minlength=KINDS), alphabet)}"


def read_exchange(text: str, alphabet: Alphabet) -> Record | None:
    """Return None if the text is no exchange. Its tiles may be in any order or case, and are yet to be checked."""
    keyword, *parts = text.split() or [""]
    if keyword.lower() != EXCHANGE:
        return None
    tiles = "".join(parts)
    letters = tiles.replace("?", "")
    if not (0 < len(tiles) <= RACK_SIZE and alphabet.holds(letters)):
        raise IllegalMoveError(f"{quoted(text)} must name 1 to {RACK_SIZE} tiles, as in 'exchange QV?'.")
    kinds = sorted(alphabet.to_codes(letters.upper()).tolist()) + [BLANK] * tiles.count("?")
    move = np.zeros(1, MOVE)[0]
    move["tiles"], move["count"] = sum(kind << TILE_WIDTH * place for place, kind in enumerate(kinds)), len(kinds)
    return move


def find_moves(reply: str, alphabet: Alphabet) -> list[str]:
    """Return each placement, exchange or pass that some free text states, in notation.

    Tiles in lower case count only at the end of a line or a sentence, as "exchange one of them" is only talk.
    """
    capitals, any_case = f"[{alphabet.letters}?]", f"[{alphabet.either_case}?]"
    spaced = rf"{capitals}(?:[ ,]+{capitals}(?!\w)){{1,6}}"
    tiles = rf"{spaced}|{capitals}{{1,7}}(?![\w?])|{any_case}{{1,7}}(?=[ \t]*(?:[.!`*\"']|$))"
    parts = re.split(rf"\b(?i:{EXCHANGE})[ :]+({tiles})", reply, flags=re.MULTILINE)
    found = board.find_moves(parts[0], alphabet)
    for given, rest in zip(parts[1::2], parts[2::2], strict=True):
        move = read_exchange(f"{EXCHANGE} {given.replace(',', '')}", alphabet)
        found += [write_move(np.zeros(0), alphabet, move), *board.find_moves(rest, alphabet)]
    return found
