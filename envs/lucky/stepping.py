"""The kernels that apply LUCKY's rules to a batch, and the class through which the core calls them."""

import functools
from typing import Any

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
    next_to_act,
    truncate_if_late,
)
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky import legality, picking
from wordzoo.envs.lucky.index import Index, index_of
from wordzoo.envs.lucky.new_words import new_word_sets
from wordzoo.envs.lucky.options import LuckyOptions, settings_record
from wordzoo.envs.lucky.picking import find_moves, pick_best
from wordzoo.envs.lucky.rules import deal_unseen, forfeit, make_move, start_game
from wordzoo.envs.lucky.state import FEWEST_CARDS, MOVE, PLAYER, STATE, Arrays
from wordzoo.envs.lucky.supply import SUPPLY

SLICE = 32
"""The fewest rows that are worth a thread's call, at a few microseconds a row."""
_SHUFFLE = np.zeros(0, np.int8)


class LuckyRules(Rules[LuckyOptions, Arrays]):
    move_record = MOVE
    deal_options = ("deck",)

    def __init__(self, options: LuckyOptions) -> None:
        super().__init__(options)
        self.settings, self.most_words = settings_record(options), options.deck_size() // FEWEST_CARDS

    @functools.cached_property
    def index(self) -> Index:
        return index_of(self.lexicon)

    def new_arrays(self, size: int) -> Arrays:
        states, players = new_records(size, self.options.players, STATE, PLAYER)
        return Arrays(states, players, np.zeros((*players.shape, self.most_words), MOVE))

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        return {name: self.options.read_deck(deck) for name, deck in given.items()}

    def deal(self, arrays: Arrays, games: Array, seeds: Array, deck: Array = _SHUFFLE) -> None:
        _deal(self.settings, arrays, games, seeds, self.vocabularies, deck)

    def step(self, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
        return _step(self.settings, self.lexicon.spellings, arrays, plan, terms)

    def legal_moves(self, arrays: Arrays, game: int, seat: int) -> Array:
        return picking.list_moves(self.settings, self.index, arrays, game, seat, RAREST_TIER)

    def are_legal(self, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
        return np.equal(legality.judge(self.settings, self.index, arrays, games, seats, moves), legality.LEGAL)

    def pick_moves(
        self, arrays: Arrays, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        picked, rows = np.zeros(len(games), MOVE), (arrays, games, seats)
        run_sliced(picking.pick_moves, len(games), self.settings, self.index, *rows, vocabulary, draws, best, picked)
        return picked

    def play_greedily(self, arrays: Arrays, seats: GreedySeats) -> bool:
        run_sliced(_play_greedily, len(seats.games), self.settings, self.index, arrays, seats, smallest=SLICE)
        return True

    def resample(self, arrays: Arrays, games: Array, seats: Array) -> None:
        _resample(self.settings, arrays, games, seats)

    def give_turn(self, arrays: Arrays, games: Array, seats: Array) -> None:
        arrays.states["mover"][games] = seats
        arrays.players["to_act"][games] = np.arange(self.options.players) == seats[:, None]


@kernel
def _deal(settings: Record, arrays: Arrays, games: Array, seeds: Array, vocabularies: Array, deck: Array) -> None:
    for row in range(len(games)):
        clear_game(arrays.states, arrays.players, games[row], seeds[row], vocabularies)
        clear(arrays.words[games[row]])
        start_game(settings, arrays.states[games[row]], arrays.players[games[row]], deck)


@step_kernel
def _step(settings: Record, spellings: Array, arrays: Arrays, plan: Plan, terms: StepTerms) -> bool:
    if not judge_menu_actions(arrays.players, plan, terms):
        return False
    for row in range(len(plan.games)):
        if count_action(arrays.players, plan, row):
            game = plan.games[row]
            if plan.outcomes[row] == PLAYS:
                make_move(settings, spellings, arrays, game, plan.seats[row], plan.moves[row])
            else:
                forfeit(settings, arrays.states[game], arrays.players[game])
    finish_step(arrays.states, arrays.players, plan, terms)
    return True


@step_kernel
def _play_greedily(start: int, stop: int, settings: Record, index: Index, arrays: Arrays, seats: GreedySeats) -> None:
    """Play the owned seats' best moves until another seat is to act."""
    index, arrays = borrowed((index, arrays))
    supply, sets, picked = stack_array(1, SUPPLY)[0], new_word_sets(index), stack_array(1, MOVE)
    for game in seats.games[start:stop]:
        players, owned = arrays.players[game], seats.owned[game]
        seat = next_to_act(players, owned, int64(0))
        while seat >= 0:
            found = find_moves(settings, index, arrays, game, seat, seats.vocabulary, supply, sets)
            pick_best(settings, index, players[seat], supply, sets, found, picked)
            count_move(players[seat])
            make_move(settings, index.spellings, arrays, game, seat, picked[0])
            truncate_if_late(arrays.states[game], players, seats.turn_limit)
            seat = next_to_act(players, owned, seat)


@kernel
def _resample(settings: Record, arrays: Arrays, games: Array, seats: Array) -> None:
    for row in range(len(games)):
        deal_unseen(settings, arrays.states[games[row]], arrays.players[games[row]], seats[row])
