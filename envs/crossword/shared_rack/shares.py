"""Paying out a turn's listed moves, and choosing the one that is placed."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.compiled.randomness import mix

_SPLITTER = 2.0**27 + 1


@helper
def pay_share(player: Record, points: int, ways: int) -> None:
    """Add `points / ways` at twice a float's precision, so that equal totals are equal floats, in whatever order."""
    share = points / ways
    high = _SPLITTER * share - (_SPLITTER * share - share)  # its products with `ways` are exact
    share_error = ((points - high * ways) - (share - high) * ways) / ways
    rounded = player.score + share
    added = rounded - player.score
    sum_error = (player.score - (rounded - added)) + (share - added)
    residue = player.score_residue + share_error + sum_error
    player.score = rounded + residue
    player.score_residue = residue - (player.score - rounded)


@helper
def pay_groups(players: Array, lists: Array) -> None:
    """DreamOriginal: those who list one word for one score divide that score."""
    for seat in range(len(players)):
        for move in lists[seat, : players[seat].listed]:
            ways = 0
            for other in range(len(players)):
                for rival in lists[other, : players[other].listed]:
                    ways += (rival.word == move.word) & (rival.score == move.score)
            pay_share(players[seat], int64(move.score), int64(ways))


@helper
def pay_top(players: Array, lists: Array, top: int) -> None:
    """1% Scrabble: those who name a move with the top score divide it."""
    ways = 0
    for seat in range(len(players)):
        ways += players[seat].listed and lists[seat, 0].score == top
    for seat in range(len(players)):
        if players[seat].listed and lists[seat, 0].score == top:
            pay_share(players[seat], int64(top), int64(ways))


@helper
def draw_top_move(players: Array, lists: Array, seed: int) -> tuple[int, int]:
    """Return the seat and place of a top listed move, or seat -1 if all passed.

    A move's lot is a hash of the move, so each different one is as likely as the next, however many listed it.
    """
    top, top_lot, top_seat, top_place = -1, 0, -1, 0
    for seat in range(len(players)):
        for place in range(players[seat].listed):
            move = lists[seat, place]
            if move.score >= top:
                lot = mix(seed, move.tiles << 9 | move.square << 1 | move.down)
                if move.score > top or lot > top_lot:
                    top, top_lot, top_seat, top_place = move.score, lot, seat, place
    return top_seat, top_place
