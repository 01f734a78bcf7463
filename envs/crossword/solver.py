"""The moves of any position, outside a game, with the standard premiums and letter values."""

import functools
from collections.abc import Sequence

from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.crossword import notation
from wordzoo.envs.crossword.boards import read_board, read_rack
from wordzoo.envs.crossword.generator import list_moves
from wordzoo.envs.crossword.options import BONUS, PREMIUMS, scoring_record
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.lexicon.tiers import RAREST_TIER

_RULES = scoring_record(LETTER_VALUES, PREMIUMS, BONUS)


def legal_moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource = "standard") -> MoveList:
    """Every way to place tiles. The board is 15 strings, with `.` for no tile and a blank in lower case."""
    return _moves(board, rack, lexicon, best_only=False)


def best_moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource = "standard") -> MoveList:
    """Only the moves that tie for the top score."""
    return _moves(board, rack, lexicon, best_only=True)


def score_move(
    board: Sequence[str] | str, move: str, rack: str | None = None, lexicon: "LexiconSource | None" = None
) -> int:
    """A move's score, or `IllegalMoveError` with the reason. A rack and a lexicon are checked if they are given."""
    tiles, held = read_board(board), None if rack is None else read_rack(rack)
    if isinstance(move, str) and move.strip().lower() == notation.PASS:
        return 0
    placement = notation.read_placement(_RULES, tiles, move)
    if held is not None:
        notation.check_rack(held, placement.move)
    if lexicon is not None:
        words = Lexicon.load(lexicon)
        words.playable_id(placement.word, RAREST_TIER)
        notation.check_cross_words(words, placement)
    return int(placement.move["score"])


def _moves(board: Sequence[str] | str, rack: str, lexicon: LexiconSource, best_only: bool) -> MoveList:
    words, tiles = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon), read_board(board)
    records = list_moves(_RULES, words.gaddag, words.anagram_filter, tiles, read_rack(rack), best_only)
    return MoveList(records, functools.partial(notation.write_move, tiles))
