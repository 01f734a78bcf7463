"""The kernels that apply the shared-rack rules to a batch, and the class through which the core calls them."""

import dataclasses
from typing import Any

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.intrinsics import clear, stack_array
from wordzoo.envs.compiled.jit import kernel, step_kernel
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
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
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.shared_rack import picking
from wordzoo.envs.crossword.shared_rack.options import SharedRackOptions, settings_record
from wordzoo.envs.crossword.shared_rack.picking import TurnArrays, is_open
from wordzoo.envs.crossword.shared_rack.pool import Pool, PoolKeeper, moves_of, top_score
from wordzoo.envs.crossword.shared_rack.rules import choose, forget_others, settle, start_game
from wordzoo.envs.crossword.shared_rack.state import PLAYER, STATE
from wordzoo.envs.lexicon.tiers import RAREST_TIER

_FIRST_LIST_LENGTH = 10
_LOOK_UP_SLICE = 16 * LIGHT_SLICE  # the moves are listed already


@dataclasses.dataclass
class Arrays:
    states: Array
    players: Array
    lists: Array
    """The moves that each seat has chosen this turn `(games, seats, places)`. It is replaced when it must grow."""
    pool: PoolKeeper

    def lengthen_lists(self, length: int) -> None:
        longer = np.zeros((*self.players.shape, length), MOVE)
        longer[:, :, : self.lists.shape[2]] = self.lists
        self.lists = longer


class SharedRackRules(Rules[SharedRackOptions, Arrays]):
    move_record = MOVE

    def __init__(self, options: SharedRackOptions) -> None:
        super().__init__(options)
        self.settings = settings_record(options)
        self.board_settings, self.longest_list = self.settings["board"], int(self.settings["words_per_turn"])

    def new_arrays(self, size: int) -> Arrays:
        states, players = new_records(size, self.options.players, STATE, PLAYER)
        lists = np.zeros((*players.shape, min(self.longest_list, _FIRST_LIST_LENGTH)), MOVE)
        return Arrays(states, players, lists, PoolKeeper(size))

    def take(self, arrays: Arrays, games: Array) -> Arrays:
        states, players, lists = (array.take(games, axis=0) for array in (arrays.states, arrays.players, arrays.lists))
        return Arrays(states, players, lists, PoolKeeper(len(games)))

    def put(self, arrays: Arrays, games: Array, source: Arrays) -> None:
        shorter, longer = sorted((arrays, source), key=lambda each: each.lists.shape[2])
        if shorter.lists.shape[2] < longer.lists.shape[2]:
            shorter.lengthen_lists(longer.lists.shape[2])
        arrays.states[games], arrays.players[games], arrays.lists[games] = source.states, source.players, source.lists
        arrays.pool.forget(games)

    def deal(self, arrays: Arrays, games: Array, seeds: Array) -> None:
        _deal(self.settings, arrays.states, arrays.players, arrays.lists, games, seeds, self.vocabularies)
        arrays.pool.forget(games)

    def step(self, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
        self._make_room(arrays, (plan.games, plan.seats))
        pool = arrays.pool.covering(plan.games, self.settings, self.lexicon, arrays.states)
        return _step(self.settings, pool, arrays.states, arrays.players, arrays.lists, plan, terms)

    def legal_moves(self, arrays: Arrays, game: int, seat: int) -> Array:
        return picking.list_open(self.turn(arrays, indices(game)), game, seat, RAREST_TIER)

    def are_legal(self, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
        legal, rows = np.zeros(len(games), bool), (self.turn(arrays, games), games, seats)
        run_sliced(picking.are_legal, len(games), *rows, RAREST_TIER, moves, legal, smallest=_LOOK_UP_SLICE)
        return legal

    def pick_moves(
        self, arrays: Arrays, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        picked, rows = np.zeros(len(games), MOVE), (self.turn(arrays, games), games, seats)
        run_sliced(picking.pick_moves, len(games), *rows, vocabulary, draws, best, picked, smallest=_LOOK_UP_SLICE)
        return picked

    def play_greedily(self, arrays: Arrays, seats: GreedySeats) -> bool:
        self._make_room(arrays, seats.games)
        turn = self.turn(arrays, seats.games)
        run_sliced(_play_greedily, len(seats.games), self.settings, turn, seats, smallest=LIGHT_SLICE)
        return True

    def resample(self, arrays: Arrays, games: Array, seats: Array) -> None:
        _resample(arrays.states, arrays.players, arrays.lists, games, seats)
        if arrays.lists.shape[2] > _FIRST_LIST_LENGTH:  # the room itself would tell that some seat has a long list
            arrays.lists = arrays.lists[:, :, : max(_FIRST_LIST_LENGTH, arrays.players["listed"].max(initial=0))].copy()

    def tallies(self, arrays: Arrays, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        return {"share_of_top": (arrays.players["face_total"][games, seats], arrays.states["top_total"][games])}

    def turn(self, arrays: Arrays, games: Array) -> TurnArrays:
        """Return what decides the seats' moves, with the turn's moves of these games listed."""
        lexicon, pool = self.lexicon, arrays.pool.covering(games, self.settings, self.lexicon, arrays.states)
        return TurnArrays(pool, lexicon.graph, lexicon.min_vocabulary, arrays.states, arrays.players, arrays.lists)

    def _make_room(self, arrays: Arrays, seats: Any) -> None:
        """Let the list of each seat that `seats` indexes take one more word."""
        length = arrays.lists.shape[2]
        if length < self.longest_list and (arrays.players["listed"][seats] == length).any():
            arrays.lengthen_lists(2 * length)


@kernel
def _deal(
    settings: Record, states: Array, players: Array, lists: Array, games: Array, seeds: Array, vocabularies: Array
) -> None:
    for row in range(len(games)):
        clear_game(states, players, games[row], seeds[row], vocabularies)
        clear(lists[games[row]])
        start_game(settings, states[games[row]], players[games[row]])


@step_kernel
def _step(
    settings: Record, pool: Pool, states: Array, players: Array, lists: Array, plan: Plan, terms: StepTerms
) -> bool:
    if not judge_menu_actions(players, plan, terms):
        return False
    for row in range(len(plan.games)):
        game, seat, outcome = plan.games[row], plan.seats[row], int64(plan.outcomes[row])
        if count_action(players, plan, row) and choose(
            settings, states[game], players[game], lists[game], seat, plan.moves[row], outcome
        ):
            settle(settings, states[game], players[game], lists[game], top_score(pool, game))
    finish_step(states, players, plan, terms)
    return True


@step_kernel
def _play_greedily(start: int, stop: int, settings: Record, turn: TurnArrays, seats: GreedySeats) -> None:
    """Play the owned seats to the end of the turn, when the pool needs the next rack's moves.

    A seat also stops when its list has no room, which only the caller can make.
    """
    a_pass, room = stack_array(1, MOVE), turn.lists.shape[2]
    clear(a_pass)
    for game in seats.games[start:stop]:
        state, players, lists = turn.states[game], turn.players[game], turn.lists[game]
        now, (first, end) = state.turn, moves_of(turn.pool, game)
        for seat in range(len(players)):
            player, place = players[seat], end - 1  # a move that is not open stays so as the list grows
            while seats.owned[game, seat] and player.to_act and player.listed < room and state.turn == now:
                while place >= first and not is_open(turn, game, seat, seats.vocabulary, place):
                    place -= 1
                move = turn.pool.moves[place] if place >= first else a_pass[0]
                count_move(player)
                if choose(settings, state, players, lists, seat, move, int64(PLAYS)):
                    settle(settings, state, players, lists, top_score(turn.pool, game))
        truncate_if_late(state, players, seats.turn_limit)


@kernel
def _resample(states: Array, players: Array, lists: Array, games: Array, seats: Array) -> None:
    for row in range(len(games)):
        forget_others(states[games[row]], players[games[row]], lists[games[row]], seats[row])
