"""What the family's own policies and studies may read of a batch, beyond views. A policy reads only its worlds."""

from typing import NamedTuple, cast

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.unscrabbled.state import Setup
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules


class Positions(NamedTuple):
    """Copies of each seat's position, as `(games, seats)`."""

    grids: Array
    """Letter codes `(games, seats, 64)`."""
    turns_left: Array
    words_played: Array
    finished: Array
    vocabularies: Array


def positions(batch: GameBatch) -> Positions:
    fields = ("grid", "turns", "words", "finished", "vocabulary")
    return Positions(*(batch.arrays.players[field].copy() for field in fields))


def kernel_setup(batch: GameBatch) -> Setup:
    """Return what `generate` and `list_moves` need to follow the batch's rules."""
    return cast("UnscrabbledRules", batch.parts.rules).setup
