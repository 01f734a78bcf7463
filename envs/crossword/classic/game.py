"""The classic crossword game: two to four seats take turns on one board, each with a private rack of seven tiles.

State: the board, the bag as counts, and each seat's rack. `state.py` and `board/records.py` have the layout.
Observation: `board` (15, 15, letters + 5), `rack` and `unseen` (letters + 1,), `status` (7,) and `standing` (3,); then
    `menu` (menu_size, 15), or `choices` (455 + 2 * letters, 17), `pending` (15, 15, 2) and `rack_left`.
    `features.py` declares the columns, and `full.py` has what `observe="full"` adds.
Action: a menu slot; or a start, a tile, submit, pass, exchange or wait; or text such as `8H WORD` or `exchange QV?`.
Reward: a word's points as it is laid, and at the end what the tiles left on the racks earn or cost.
End: when a seat lays its last tile with the bag empty, or after `max_idle_turns` passes and exchanges in a row.
"""

from wordzoo.envs.core.game import Game
from wordzoo.envs.crossword.classic.full import ClassicFullObserver
from wordzoo.envs.crossword.classic.gcg import GCG
from wordzoo.envs.crossword.classic.observer import ClassicObserver
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.crossword.classic.picture import draw
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.crossword.classic.text import ClassicText
from wordzoo.envs.crossword.classic.views import ClassicView

CLASSIC = Game(
    name="classic",
    options_model=ClassicOptions,
    view_model=ClassicView,
    rules=ClassicRules,
    observer=ClassicObserver,
    full_observer=ClassicFullObserver,
    text=ClassicText,
    picture=draw,
    simultaneous=False,
    others_moves_seen="at once",
    transcripts=GCG,
)
GAMES = (CLASSIC,)
