"""All that a game of your own is built from. These names are stable; docs/adding_a_game.md shows their use."""

from wordzoo.envs.arrays import record_type
from wordzoo.envs.core import wording
from wordzoo.envs.core.features import feature_box, flag_box
from wordzoo.envs.core.listed import ListedGame
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.records import FORFEITS, PLAYS, player_type, state_type
from wordzoo.envs.core.views import View
from wordzoo.envs.letters import ALPHABET, LETTER_VALUES, TILE_COUNTS, from_counts, to_counts
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.envs.registry import register, unregister

__all__ = [
    "ALPHABET",
    "FORFEITS",
    "LETTER_VALUES",
    "NO_WORD",
    "PLAYS",
    "TILE_COUNTS",
    "ListedGame",
    "Options",
    "View",
    "feature_box",
    "flag_box",
    "from_counts",
    "player_type",
    "record_type",
    "register",
    "state_type",
    "to_counts",
    "unregister",
    "wording",
]
