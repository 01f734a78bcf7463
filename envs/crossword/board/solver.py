"""The moves of any position, outside a game, with the standard premiums and the letter values of its language."""

import functools
from collections.abc import Sequence

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import step_kernel
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.crossword.board import notation
from wordzoo.envs.crossword.board.generator import generate, generate_best, new_workspace
from wordzoo.envs.crossword.board.options import BONUS, PREMIUMS, board_settings
from wordzoo.envs.crossword.board.reading import read_board, read_rack
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.lexicon.tiers import RAREST_TIER


def legal_moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource = "standard") -> MoveList:
    """Return every way to place tiles.

    The board is 15 strings of 15, with `.` for no tile and a blank in lower case. The rack has `?` for a blank.
    """
    return _moves(board, rack, lexicon, best_only=False)


def best_moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource = "standard") -> MoveList:
    """Return only those of `legal_moves` that tie for the top score."""
    return _moves(board, rack, lexicon, best_only=True)


def score_move(
    board: Sequence[str] | str, move: str, rack: str | None = None, lexicon: "LexiconSource | None" = None
) -> int:
    """Return a move's score, or raise `IllegalMoveError`. A rack and a lexicon are checked if they are given."""
    words = None if lexicon is None else Lexicon.load(lexicon)
    alphabet = ENGLISH if words is None else words.alphabet
    tiles, held = read_board(board, alphabet), None if rack is None else read_rack(rack, alphabet)
    if isinstance(move, str) and move.strip().lower() == notation.PASS:
        return 0
    placement = notation.read_placement(_standard_settings(words), tiles, alphabet, move)
    if held is not None:
        notation.check_rack(held, alphabet, placement.move)
    if words is not None:
        words.playable_id(placement.word, RAREST_TIER)
        notation.check_cross_words(words, placement)
    return int(placement.move["score"])


def _moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource, best_only: bool) -> MoveList:
    words = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
    alphabet, settings = words.alphabet, _standard_settings(words)
    tiles, held = read_board(board, alphabet), read_rack(rack, alphabet)
    if best_only:
        records = _list_best(settings, words.gaddag, words.anagram_filter, tiles, held)
    else:
        records = _list_all(settings, words.gaddag, tiles, held)
    return MoveList(records, functools.partial(notation.write_move, tiles, alphabet))


@functools.lru_cache(maxsize=8)
def _standard_settings(words: Lexicon | None) -> Record:
    alphabet, values = (ENGLISH, LETTER_VALUES) if words is None else (words.alphabet, words.tile_set.values)
    return board_settings(alphabet, values, PREMIUMS, BONUS)


@step_kernel
def _list_all(settings: Record, gaddag: Array, board: Array, rack: Array) -> Array:
    work, count = generate(new_workspace(int64(0)), settings, gaddag, board, rack)
    return work.moves[:count].copy()


@step_kernel
def _list_best(settings: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array) -> Array:
    work, count = generate_best(new_workspace(int64(0)), settings, gaddag, anagrams, board, rack)
    return work.moves[:count].copy()
