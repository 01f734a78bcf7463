"""The state of the shared-rack games as kernels hold it. `board/records.py` has boards, racks and moves."""

from wordzoo.envs.arrays import record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.crossword.board.records import BOARD_SETTINGS, KINDS, RACK_SIZE, SQUARES

STATE = state_type(
    ("waiting", "i8"),  # how many seats have yet to finish their lists
    ("idle_turns", "i8"),
    ("top_total", "i8"),  # the sum of each turn's top legal score
    ("board", "i1", SQUARES),
    ("rack", "i2", KINDS),
    ("bag", "i2", KINDS),
)
PLAYER = player_type(
    1 + RACK_SIZE,
    ("score_residue", "f8"),  # what `score` has lost to rounding
    ("face_total", "i8"),  # the sum of its best listed score in each turn
    ("listed", "i4"),  # how many moves are on its list
    ("forfeited", "?"),
)
SETTINGS = record_type(
    ("board", BOARD_SETTINGS),
    ("tiles", "i8", KINDS),
    ("max_idle_turns", "i8"),
    ("words_per_turn", "i8"),
    ("min_letters", "i8"),
    ("min_points", "i8"),
    ("fresh_rack", "?"),
    ("top_takes_all", "?"),
)
