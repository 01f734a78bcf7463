"""The positions of a GCG game, and the views of them."""

from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.views import VIEW_FORMAT
from wordzoo.envs.crossword.board.reading import read_tiles, write_board, write_tiles
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.crossword.classic.views import unseen_tiles
from wordzoo.envs.lexicon.tiers import RAREST_TIER


class Position(NamedTuple):
    """All that is public. It follows from the moves alone, whatever the file shows of the racks."""

    board: Array
    scores: tuple[int, ...]
    rack_sizes: tuple[int, ...]
    bag_size: int
    turn: int = 0
    mover: int = 0
    idle_turns: int = 0
    over: bool = False

    def is_truncated(self, options: ClassicOptions) -> bool:
        return not self.over and options.max_cycles is not None and self.turn >= options.max_cycles


def view_of(game: str, options: ClassicOptions, position: Position, seat: int, rack: Array) -> dict[str, Any]:
    """Return the view that an env would give, but with only the tiles of `rack` on the rack."""
    alphabet, truncated = options.lexicon.alphabet, position.is_truncated(options)
    return {
        "format": VIEW_FORMAT,
        "game": game,
        "seat": seat,
        "turn": position.turn,
        "scores": [float(score) for score in position.scores],
        "to_act": seat == position.mover and not (position.over or truncated),
        "over": position.over,
        "truncated": truncated,
        "vocabulary": RAREST_TIER,
        "spelled": [],
        "board": write_board(position.board, alphabet),
        "rack": write_tiles(rack, alphabet),
        "rack_sizes": list(position.rack_sizes),
        "mover": position.mover,
        # Real games can go on where ours would end, and a view of such a position would be refused.
        "idle_turns": min(position.idle_turns, options.idle_limit - (not position.over)),
        "bag_size": position.bag_size,
    }


def complete_view(rules: ClassicRules, view: dict[str, Any]) -> dict[str, Any]:
    """Return the view with its rack drawn up to its true size from the unseen tiles, the same way every time."""
    unseen = list(unseen_tiles(view, rules.alphabet, rules.settings["tiles"]))
    np.random.default_rng(view["turn"]).shuffle(unseen)
    tiles = view["rack"] + "".join(unseen[: view["rack_sizes"][view["seat"]] - len(view["rack"])])
    return view | {"rack": write_tiles(read_tiles(tiles, rules.alphabet, "The rack"), rules.alphabet)}
