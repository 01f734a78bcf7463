"""What the family's own policies may read of their worlds, as their kernels take it."""

from typing import NamedTuple, cast

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.crossword.classic.state import Arrays, Index
from wordzoo.envs.crossword.classic.stepping import ClassicRules


class Worlds(NamedTuple):
    settings: Record
    lexicon: Index
    games: Array
    """A copy of each game's `STATE`."""
    players: Array
    """A copy of each seat's `PLAYER`, as `(games, seats)`."""


def worlds_of(batch: GameBatch) -> Worlds:
    rules, arrays = cast("ClassicRules", batch.parts.rules), cast("Arrays", batch.arrays)
    return Worlds(rules.settings, rules.index, arrays.states.copy(), arrays.players.copy())
