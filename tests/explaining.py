"""Positions and games for the tests of explanations."""

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.recorded.records import record_of
from wordzoo.envs.translation import play_move


def view_after(game, moves, seed=3, **options):
    """The view of the seat to act after some random moves."""
    batch, careless = GameBatch(game, **options), policies.load("random", game, **options)
    batch.reset([seed])
    for _ in range(moves):
        seat = int(batch.to_act()[1][0])
        play_move(batch, 0, seat, careless.move(batch.view(0, seat)))
    return batch.view(0, int(batch.to_act()[1][0]))


def legal_moves(view, **options):
    return GameBatch.from_view(view["game"], view, **options).legal_moves(0, view["seat"]).best_first()


def played(game, name, instead=None, seed=0, **options):
    """A record of a policy in every seat. `instead` maps a move's number to a function that replaces it."""
    batch, bot, moves = GameBatch(game, **options), policies.load(name, game, **options), []
    batch.reset([seed])
    while len(seats := batch.to_act()[1]):
        seat, other = int(seats[0]), (instead or {}).get(len(moves) + 1)
        move = other(batch.legal_moves(0, seat).best_first()) if other else bot.move(batch.view(0, seat))
        moves.append((seat, play_move(batch, 0, seat, move)))
    return record_of(batch, 0, [name] * batch.players, moves)
