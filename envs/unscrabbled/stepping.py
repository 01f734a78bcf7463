"""The kernels that apply Unscrabbled's rules to a batch, and the class through which the core calls them."""

import functools

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import borrowed
from wordzoo.envs.compiled.jit import TRUE, kernel, step_kernel
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.records import PLAYS, GreedySeats, Plan, StepTerms
from wordzoo.envs.core.rules import Rules, new_records
from wordzoo.envs.core.stepping import (
    clear_game,
    count_action,
    count_move,
    finish_step,
    judge_menu_actions,
    next_to_act,
    truncate_if_late,
)
from wordzoo.envs.unscrabbled import picking
from wordzoo.envs.unscrabbled.generator import new_workspace
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions, settings_record
from wordzoo.envs.unscrabbled.picking import last_best, list_known
from wordzoo.envs.unscrabbled.rules import choose, redraw_unseen, start_game
from wordzoo.envs.unscrabbled.solver import list_moves
from wordzoo.envs.unscrabbled.state import MOVE, PLAYER, STATE, Arrays, Setup

_GREEDY_SLICE = 4  # once the other seats have finished, one row may play dozens of words


class UnscrabbledRules(Rules[UnscrabbledOptions, Arrays]):
    move_record = MOVE

    def __init__(self, options: UnscrabbledOptions) -> None:
        super().__init__(options)
        self.settings = settings_record(options)

    @functools.cached_property
    def setup(self) -> Setup:
        return Setup(np.array([self.settings]), self.lexicon.graph, self.lexicon.min_vocabulary)

    def new_arrays(self, size: int) -> Arrays:
        return Arrays(*new_records(size, self.options.players, STATE, PLAYER))

    def deal(self, arrays: Arrays, games: Array, seeds: Array) -> None:
        _deal(self.setup, *arrays, games, seeds, self.vocabularies)

    def step(self, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
        return _step(self.setup, *arrays, plan, terms)

    def legal_moves(self, arrays: Arrays, game: int, seat: int) -> Array:
        player = arrays.players[game, seat]
        return list_moves(self.setup, player["grid"], player["marks"], int(player["vocabulary"]))

    def are_legal(self, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
        legal, rows = np.zeros(len(games), bool), (arrays.players, games, seats, moves)
        run_sliced(
            picking.are_legal, len(games), self.setup, self.lexicon.spellings, *rows, legal, smallest=LIGHT_SLICE
        )
        return legal

    def pick_moves(
        self, arrays: Arrays, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        picked, rows = np.zeros(len(games), MOVE), (arrays.players, games, seats)
        run_sliced(picking.pick_moves, len(games), self.setup, *rows, vocabulary, draws, best, picked)
        return picked

    def play_greedily(self, arrays: Arrays, seats: GreedySeats) -> bool:
        run_sliced(_play_greedily, len(seats.games), self.setup, *arrays, seats, smallest=_GREEDY_SLICE)
        return True

    def resample(self, arrays: Arrays, games: Array, seats: Array) -> None:
        _resample(self.setup, *arrays, games, seats)

    def give_turn(self, arrays: Arrays, games: Array, seats: Array) -> None:
        # The duel hides nothing that is on the grid, so resampling only works out who can act from the mover on.
        arrays.states["mover"][games] = seats
        self.resample(arrays, games, seats)


@kernel
def _deal(setup: Setup, states: Array, players: Array, games: Array, seeds: Array, vocabularies: Array) -> None:
    for row in range(len(games)):
        clear_game(states, players, games[row], seeds[row], vocabularies)
        start_game(setup, states[games[row]], players[games[row]])


@step_kernel
def _step(setup: Setup, states: Array, players: Array, plan: Plan, terms: StepTerms) -> bool:
    if not judge_menu_actions(players, plan, terms):
        return False
    for row in range(len(plan.games)):
        if count_action(players, plan, row):
            game = plan.games[row]
            choose(setup, states[game], players[game], plan.seats[row], plan.moves[row], int64(plan.outcomes[row]))
    finish_step(states, players, plan, terms)
    return True


@step_kernel
def _play_greedily(start: int, stop: int, setup: Setup, states: Array, players: Array, seats: GreedySeats) -> None:
    """Play the owned seats' best moves until another seat is to act."""
    work, (setup, players) = new_workspace(int64(0)), borrowed((setup, players))
    for game in seats.games[start:stop]:
        seat = next_to_act(players[game], seats.owned[game], int64(0))
        while seat >= 0:
            work, count = list_known(work, setup, players[game, seat], seats.vocabulary, TRUE)
            count_move(players[game, seat])
            choose(setup, states[game], players[game], seat, work.moves[last_best(work.moves, count)], int64(PLAYS))
            truncate_if_late(states[game], players[game], seats.turn_limit)
            seat = next_to_act(players[game], seats.owned[game], seat)


@kernel
def _resample(setup: Setup, states: Array, players: Array, games: Array, seats: Array) -> None:
    for row in range(len(games)):
        redraw_unseen(setup, states[games[row]], players[games[row]], seats[row])
