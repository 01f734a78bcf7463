"""An exchange as text: `exchange AEQ?`, or `exchange 4` as the other seats are told it. `board/` has the rest."""

import functools
import re

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.crossword.board import notation as board
from wordzoo.envs.crossword.board.reading import write_tiles
from wordzoo.envs.crossword.board.records import BLANK, KINDS, MOVE, RACK_SIZE, TILE_WIDTH
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet, composed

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
    tiles = composed("".join(parts))
    letters = tiles.replace("?", "")
    if not (0 < len(tiles) <= RACK_SIZE and alphabet.holds(letters)):
        raise IllegalMoveError(f"{quoted(text)} must name 1 to {RACK_SIZE} tiles, as in 'exchange QV?'.")
    kinds = sorted(alphabet.to_codes(letters.upper()).tolist()) + [BLANK] * tiles.count("?")
    move = np.zeros(1, MOVE)[0]
    move["tiles"], move["count"] = sum(kind << TILE_WIDTH * place for place, kind in enumerate(kinds)), len(kinds)
    return move


def find_moves(reply: str, alphabet: Alphabet) -> list[str]:
    """Return each placement, exchange or pass that some free text states, in notation."""
    found, start = [], 0
    for stated in _exchange_pattern(alphabet).finditer(reply):
        listed = re.sub(r"\b(?:and|an?)\b", "", stated["listed"] or "") or stated["alone"]
        tiles = re.sub(r"[^\w?]", "", re.sub("(?i)blank", "?", listed)).upper()
        in_order = "".join(sorted(tiles, key=(alphabet.letters + "?").find))
        found += [*board.find_moves(reply[start : stated.start()], alphabet), f"{EXCHANGE} {in_order}"]
        start = stated.end()
    return found + board.find_moves(reply[start:], alphabet)


@functools.cache
def _exchange_pattern(alphabet: Alphabet) -> re.Pattern[str]:
    """Tiles are listed in capitals, as in "A, E and a blank". Anything else is only talk, as in "exchange here".

    But one group of small letters counts if the exchange is all of its line, or all before a remark in brackets.
    """
    keyword = rf"(?i:\b{EXCHANGE}(?: the| my)?(?: tiles?)?)[ :]+[(\[]?"
    group = rf"(?:(?:an? )?(?i:blank)|[{alphabet.letters}?]{{1,{RACK_SIZE}}})(?![\w?'])"
    more = rf"[ ,/+&-]+(?:and )?(?![AI] (?!and |an? blank|blank)[{alphabet.lower_case}]){group}"
    alone = rf"(?!blank|tiles)[{alphabet.lower_case}?]{{1,{RACK_SIZE}}}(?=[^\w\n?]{{0,8}}(?:\(|$))"
    starts_line = r"(?:^|(?<=:))[\W_]{0,8}?"
    return re.compile(
        rf"{keyword}(?!TILES\b)(?P<listed>{group}(?:{more}){{0,{RACK_SIZE}}})"
        rf"|{starts_line}{keyword}(?P<alone>{alone})",
        re.MULTILINE,
    )
