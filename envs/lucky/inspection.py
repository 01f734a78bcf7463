"""What the family's own policies and page may read of a batch, beyond views. A policy reads only its worlds."""

from typing import NamedTuple, cast

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.lucky.state import Arrays


class Positions(NamedTuple):
    """Copies of each game's position, as `(games,)` unless a field says otherwise."""

    rounds: Array
    movers: Array
    drawn: Array
    pile_sizes: Array
    stock_sizes: Array
    hand_sizes: Array
    """`(games, seats)`"""
    hands: Array
    """The count of each letter's cards, as `(games, seats, letters)`."""


def positions(batch: GameBatch) -> Positions:
    states, players = batch.arrays.states, batch.arrays.players
    shared = (states[field] for field in ("round", "mover", "drawn", "pile_size", "stock_size"))
    hands = players["hand"][:, :, : len(batch.options.lexicon.alphabet)]
    return Positions(*(values.copy() for values in (*shared, players["hand_size"], hands)))


def laid_points(batch: GameBatch, game: int, seat: int) -> list[int]:
    """Return what each of a seat's laid words is worth, in the order of a view's `words`."""
    arrays = cast("Arrays", batch.arrays)
    points: list[int] = arrays.words["score"][game, seat, : arrays.players["word_count"][game, seat]].tolist()
    return points
