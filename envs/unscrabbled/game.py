"""Unscrabbled: trace words through touching tiles. They clear, the rest fall, and new letters drop in.

In `unscrabbled` all seats choose at once, each on its own copy of the grid. In `unscrabbled_duel` they take turns on
one grid, so that every clear shapes it for the next player.

State: for each seat a grid of 64 letter codes with its marks, its turns left and its words played.
    `state.py` draws the layout.
Observation: `grid` (size, size, letters) one-hot, `status` (6,) and `standing` (3,); then `menu` (menu_size, 14), or
    `choices` (size * size + 2, 8) and `path` (size, size). With `special_tiles`, `marks` (size, size, 4).
    `features.py` declares the columns, and `full.py` has what `observe="full"` adds.
    `prospects/` has what `prospects=N` adds.
Action: a menu slot; or a tile, submit or wait; or text such as `CAT a1 b2 b3`.
Reward: the word's score, once all seats have chosen.
End: when every seat is out of turns, has played `max_words`, or has no word on its grid.
"""

import dataclasses

from wordzoo.envs.core.game import Game
from wordzoo.envs.unscrabbled.full import UnscrabbledFullObserver
from wordzoo.envs.unscrabbled.observer import UnscrabbledObserver
from wordzoo.envs.unscrabbled.options import DuelOptions, UnscrabbledOptions
from wordzoo.envs.unscrabbled.picture import draw
from wordzoo.envs.unscrabbled.prospects.observer import ProspectObserver
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules
from wordzoo.envs.unscrabbled.text import UnscrabbledText
from wordzoo.envs.unscrabbled.views import DuelView, UnscrabbledView

UNSCRABBLED = Game(
    name="unscrabbled",
    options_model=UnscrabbledOptions,
    view_model=UnscrabbledView,
    rules=UnscrabbledRules,
    observer=UnscrabbledObserver,
    full_observer=UnscrabbledFullObserver,
    prospect_observer=ProspectObserver,
    text=UnscrabbledText,
    picture=draw,
    simultaneous=True,
    others_moves_seen="never",
    ranked_by="median",
)
DUEL = dataclasses.replace(
    UNSCRABBLED,
    name="unscrabbled_duel",
    options_model=DuelOptions,
    view_model=DuelView,
    simultaneous=False,
    others_moves_seen="at once",
    ranked_by="rating",
)
GAMES = (UNSCRABBLED, DUEL)
