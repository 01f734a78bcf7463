"""The kernels that apply the classic rules to a batch, and the class through which the core calls them."""

import functools

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, clear, stack_array
from wordzoo.envs.compiled.jit import kernel, step_kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.records import PLAYS, GreedySeats, Plan, StepTerms
from wordzoo.envs.core.rules import Rules, new_records
from wordzoo.envs.core.stepping import (
    clear_game,
    count_action,
    count_move,
    finish_step,
    judge_menu_actions,
    truncate_if_late,
)
from wordzoo.envs.crossword.board.generator import new_workspace
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.classic import legality, picking
from wordzoo.envs.crossword.classic.options import ClassicOptions, settings_record
from wordzoo.envs.crossword.classic.picking import pick_best
from wordzoo.envs.crossword.classic.rules import deal_unseen, make_move, start_game
from wordzoo.envs.crossword.classic.state import PLAYER, STATE, Arrays, Index

SLICE = 4
"""The fewest rows that are worth a thread's call, at one search for moves a row."""


class ClassicRules(Rules[ClassicOptions, Arrays]):
    move_record = MOVE

    def __init__(self, options: ClassicOptions) -> None:
        super().__init__(options)
        self.settings = settings_record(options)

    @functools.cached_property
    def index(self) -> Index:
        lexicon = self.lexicon
        return Index(lexicon.gaddag, lexicon.anagram_filter, lexicon.graph, lexicon.min_vocabulary)

    def new_arrays(self, size: int) -> Arrays:
        return Arrays(*new_records(size, self.options.players, STATE, PLAYER))

    def deal(self, arrays: Arrays, games: Array, seeds: Array) -> None:
        _deal(self.settings, arrays, games, seeds, self.vocabularies)

    def step(self, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
        return _step(self.settings, arrays, plan, terms)

    def legal_moves(self, arrays: Arrays, game: int, seat: int) -> Array:
        return picking.list_moves(self.settings, self.index, arrays, game, seat)

    def are_legal(self, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
        return legality.are_legal(self.settings, self.index, arrays, games, seats, moves)

    def pick_moves(
        self, arrays: Arrays, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        picked, rows = np.zeros(len(games), MOVE), (self.settings, self.index, arrays, games, seats)
        run_sliced(picking.pick_moves, len(games), *rows, vocabulary, draws, best, picked, smallest=SLICE)
        return picked

    def play_greedily(self, arrays: Arrays, seats: GreedySeats) -> bool:
        run_sliced(_play_greedily, len(seats.games), self.settings, self.index, arrays, seats, smallest=SLICE)
        return True

    def resample(self, arrays: Arrays, games: Array, seats: Array) -> None:
        _resample(arrays, games, seats)

    def give_turn(self, arrays: Arrays, games: Array, seats: Array) -> None:
        arrays.states["mover"][games] = seats
        arrays.players["to_act"][games] = np.arange(self.options.players) == seats[:, None]


@kernel
def _deal(settings: Record, arrays: Arrays, games: Array, seeds: Array, vocabularies: Array) -> None:
    for row in range(len(games)):
        clear_game(arrays.states, arrays.players, games[row], seeds[row], vocabularies)
        start_game(settings, arrays.states[games[row]], arrays.players[games[row]])


@step_kernel
def _step(settings: Record, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
    if not judge_menu_actions(arrays.players, plan, terms):
        return False
    a_pass = stack_array(1, MOVE)
    clear(a_pass)
    for row in range(len(plan.games)):
        if count_action(arrays.players, plan, row):
            game, move = plan.games[row], plan.moves[row] if plan.outcomes[row] == PLAYS else a_pass[0]
            make_move(settings, arrays.states[game], arrays.players[game], move)
    finish_step(arrays.states, arrays.players, plan, terms)
    return True


@step_kernel
def _play_greedily(start: int, stop: int, settings: Record, index: Index, arrays: Arrays, seats: GreedySeats) -> None:
    """Play the owned seats' best moves until another seat is to act."""
    index, arrays = borrowed((index, arrays))
    work, picked = new_workspace(int64(0)), stack_array(1, MOVE)
    for game in seats.games[start:stop]:
        state, players = arrays.states[game], arrays.players[game]
        while players[state.mover].to_act and seats.owned[game, state.mover]:
            player = players[state.mover]
            vocabulary = min(seats.vocabulary, int64(player.vocabulary))
            work = pick_best(work, settings, index, state, player, vocabulary, picked)
            count_move(player)
            make_move(settings, state, players, picked[0])
            truncate_if_late(state, players, seats.turn_limit)


@kernel
def _resample(arrays: Arrays, games: Array, seats: Array) -> None:
    for row in range(len(games)):
        deal_unseen(arrays.states[games[row]], arrays.players[games[row]], seats[row])
