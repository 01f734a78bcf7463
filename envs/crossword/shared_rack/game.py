"""The shared-rack games: all seats choose in private from one rack. Then all reveal, and the top move is placed.

In `dream_original` each seat lists words, and those who list one word for one score divide it. In `one_percent` each
names one move, and only those with the top score are paid.

State: one board, rack and bag, and each seat's list for this turn. `board/records.py` has the layout.
Observation: `board` (15, 15, letters + 5), `rack` and `bag` (letters + 1,), `status` (6,) and `standing` (3,); then
    `menu` (menu_size, 14 or 12), or `choices` (453 + 2 * letters, 16), `pending` (15, 15, 2) and `rack_left`.
    `features.py` declares the columns, and `full.py` has what `observe="full"` adds.
Action: a menu slot; or a start, a tile, submit, pass or wait; or text such as `8H WORD`.
Reward: the seat's shares, at the reveal.
End: when a word leaves fewer than seven tiles in the bag, or after `max_idle_turns` turns without one.
"""

import dataclasses

from wordzoo.envs.core.game import Game
from wordzoo.envs.crossword.shared_rack.full import SharedRackFullObserver
from wordzoo.envs.crossword.shared_rack.observer import SharedRackObserver
from wordzoo.envs.crossword.shared_rack.options import DreamOptions, OnePercentOptions
from wordzoo.envs.crossword.shared_rack.picture import draw
from wordzoo.envs.crossword.shared_rack.stepping import SharedRackRules
from wordzoo.envs.crossword.shared_rack.text import SharedRackText
from wordzoo.envs.crossword.shared_rack.views import SharedRackView

DREAM_ORIGINAL = Game(
    name="dream_original",
    options_model=DreamOptions,
    view_model=SharedRackView,
    rules=SharedRackRules,
    observer=SharedRackObserver,
    full_observer=SharedRackFullObserver,
    text=SharedRackText,
    picture=draw,
    simultaneous=True,
    others_moves_seen="at the reveal",
    ranked_by="mean",
)
ONE_PERCENT = dataclasses.replace(
    DREAM_ORIGINAL, name="one_percent", options_model=OnePercentOptions, ranked_by="rating"
)
GAMES = (DREAM_ORIGINAL, ONE_PERCENT)
