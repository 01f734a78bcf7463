"""A board and its tiles as observation arrays."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.crossword.board.features import SQUARE
from wordzoo.envs.crossword.board.records import BLANK, BLANK_FLAG, LETTER_BITS, SIDE

_write = SQUARE.writer()


@helper
def show_board(settings: Record, board: Array, planes: Array) -> None:
    """Fill in `planes` `(15, 15, letters + 5)`."""
    clear(planes)
    for row in range(SIDE):
        for column in range(SIDE):
            square, columns = row * SIDE + column, planes[row, column]
            tile, named = board[square], columns[settings.letters :]
            if tile >= 0:
                columns[tile & LETTER_BITS] = 1
                _write(named, "blank", tile >= BLANK_FLAG)
            else:
                _write(named, "double_letter", settings.letter_premiums[square] == 2)
                _write(named, "triple_letter", settings.letter_premiums[square] == 3)
                _write(named, "double_word", settings.word_premiums[square] == 2)
                _write(named, "triple_word", settings.word_premiums[square] == 3)


@helper
def show_tiles(counts: Array, scale: float, shown: Array) -> None:
    """Fill in `shown` `(letters + 1,)` with the count of each letter and then of the blanks, over `scale`."""
    for letter in range(len(shown) - 1):
        shown[letter] = counts[letter] / scale
    shown[len(shown) - 1] = counts[BLANK] / scale
