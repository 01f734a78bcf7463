"""Which steps of a placement lead on to a move that a seat may play. `board/spelling.py` numbers the steps."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.full import MOST_WAYS
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Plan
from wordzoo.envs.crossword.board.layout import CELL, CELLS, lay_out
from wordzoo.envs.crossword.board.spelling import (
    describe_step,
    next_action,
    show_progress,
    spelled_tiles,
    submit_action,
)
from wordzoo.envs.crossword.shared_rack.picking import TurnArrays, is_open
from wordzoo.envs.crossword.shared_rack.pool import moves_of
from wordzoo.envs.lexicon.tiers import RAREST_TIER


@kernel
def fill_choices(
    start: int,
    stop: int,
    settings: Record,
    turn: TurnArrays,
    games: Array,
    seats: Array,
    choices: Choices,
    pending: Array,
    racks_left: Array,
) -> None:
    """`settings` are the board's."""
    cells, laid_out, pass_action = stack_array(CELLS, CELL), -1, submit_action(settings) + 1
    for row in range(start, stop):
        game, player, mask = games[row], turn.players[games[row], seats[row]], choices.mask[row]
        if not player.to_act:
            continue
        tiles, (first, end) = spelled_tiles(settings, player), moves_of(turn.pool, game)
        for place in range(first, end):
            action = next_action(settings, player, tiles, turn.pool.moves[place])
            if action >= 0 and not mask[action]:
                mask[action] = is_open(turn, game, seats[row], int64(RAREST_TIER), place)
        mask[pass_action] = not player.spelled
        if game != laid_out:
            lay_out(settings, turn.states[game].board, cells)
            laid_out = game
        cursor = show_progress(settings, player, turn.states[game].rack, cells, pending[row], racks_left[row])
        for action in range(pass_action + 1):
            if mask[action]:
                describe_step(settings, cells, cursor, int64(player.spelled), action, choices.features[row, action])


@kernel
def count_ways(
    start: int, stop: int, settings: Record, turn: TurnArrays, games: Array, seats: Array, ways: Array
) -> None:
    for row in range(start, stop):
        game, player = games[row], turn.players[games[row], seats[row]]
        if not player.to_act:
            continue
        tiles, (first, end) = spelled_tiles(settings, player), moves_of(turn.pool, game)
        for place in range(first, end):
            action = next_action(settings, player, tiles, turn.pool.moves[place])
            if action >= 0 and ways[row, action] < MOST_WAYS:
                ways[row, action] += is_open(turn, game, seats[row], int64(RAREST_TIER), place)
        ways[row, submit_action(settings) + 1] = not player.spelled


@kernel
def find_best_points(settings: Record, turn: TurnArrays, games: Array, seats: Array, points: Array) -> None:
    for row in range(len(games)):
        game, player = games[row], turn.players[games[row], seats[row]]
        tiles, (first, end) = spelled_tiles(settings, player), moves_of(turn.pool, game)
        for place in range(first, end):
            action = next_action(settings, player, tiles, turn.pool.moves[place])
            if action >= 0 and is_open(turn, game, seats[row], int64(RAREST_TIER), place):
                points[row, action] = max(points[row, action], turn.pool.moves[place].score)


@kernel
def finish_spelling(settings: Record, turn: TurnArrays, plan: Plan) -> None:
    """The pass matches no move, and so keeps the plan's empty one."""
    for row in range(len(plan.games)):
        if plan.outcomes[row] == SPELLS and plan.actions[row] >= submit_action(settings):
            player, plan.outcomes[row] = turn.players[plan.games[row], plan.seats[row]], PLAYS
            tiles, (first, end) = spelled_tiles(settings, player), moves_of(turn.pool, plan.games[row])
            for place in range(first, end):
                if next_action(settings, player, tiles, turn.pool.moves[place]) == plan.actions[row]:
                    plan.moves[row] = turn.pool.moves[place]
