"""What `observe="full"` adds in LUCKY: each move's word, its cards and the hand that it leaves, and the whole pile."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.features import code_box, feature_box
from wordzoo.envs.core.full import FullObserver, Shown
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.envs.lucky.features import SEATS
from wordzoo.envs.lucky.legality import new_card_places
from wordzoo.envs.lucky.rules import NO_CARD, card_to_lay, taken_card
from wordzoo.envs.lucky.state import DISCARD, EXTEND, MOST_CARDS, NO_LETTER, TAKE, Arrays
from wordzoo.envs.lucky.step_rows import show_word
from wordzoo.envs.lucky.stepping import LuckyRules
from wordzoo.envs.lucky.steps import FIRST_DISCARD

_SLICE = 64


class _Moves(NamedTuple):
    """Each is `(rows, slots, ...)`."""

    menu_words: Array
    menu_letters: Array
    menu_cards: Array
    menu_targets: Array
    menu_leaves: Array


class LuckyFullObserver(FullObserver[LuckyRules]):
    seat_columns = SEATS

    def __init__(self, rules: LuckyRules) -> None:
        super().__init__(rules)
        self._deck_size = rules.options.deck_size()

    def seat_facts(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        facts = {name: arrays.players[name][games, seats] for name in ("hand_size", "has_long_word")}
        return facts | {"moves_now": arrays.states["mover"][games] == seats}

    def own_spaces(self) -> dict[str, Box]:
        return {"pile": code_box(self.letters, self._deck_size), "known": feature_box(self.letters)}

    def observe_own(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        piles = np.zeros((len(games), self._deck_size), np.int8)
        _show_piles(arrays.states, games, piles)
        return {"pile": piles, "known": arrays.players["known"][games, seats, : self.letters].astype(np.float32)}

    def move_spaces(self, slots: int) -> dict[str, Box]:
        return self.word_spaces(slots, LONGEST_WORD) | {
            "menu_cards": code_box(2 * self.letters + 1, slots, LONGEST_WORD),
            "menu_targets": code_box(self.rules.most_words, slots),
            "menu_leaves": code_box(MOST_CARDS, slots, self.letters),
        }

    def describe_moves(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        shape = len(games), moves.shape[2]
        shown = _Moves(
            np.empty(shape, np.int32),
            np.empty((*shape, LONGEST_WORD), np.int8),
            np.empty((*shape, LONGEST_WORD), np.int8),
            np.empty(shape, np.int8),
            np.empty((*shape, self.letters), np.int16),
        )
        given = self.rules.settings, self.rules.lexicon.spellings, arrays, games, seats, moves, lengths, shown
        run_sliced(_describe_moves, len(games), *given, smallest=_SLICE)
        return shown._asdict()

    def letters_of_steps(self, arrays: Arrays, games: Array, seats: Array) -> Array:
        q = int(self.rules.settings["q"])
        cards = [*range(1, self.letters + 1)] * 3 + [0 if q == NO_LETTER else q + 1]
        return np.array([[0] * FIRST_DISCARD + cards + [0] * (3 + self.rules.most_words)], np.int8)


@kernel
def _show_piles(states: Array, games: Array, piles: Array) -> None:
    for row in range(len(games)):
        state = states[games[row]]
        for depth in range(state.pile_size):
            piles[row, depth] = state.pile[state.pile_size - 1 - depth] + 1


@kernel
def _describe_moves(
    start: int,
    stop: int,
    settings: Record,
    spellings: Array,
    arrays: Arrays,
    games: Array,
    seats: Array,
    moves: Array,
    lengths: Array,
    shown: _Moves,
) -> None:
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        _describe_menu(settings, spellings, arrays, game, seat, moves[game, seat, : lengths[row]], shown, row)


@helper
def _describe_menu(
    settings: Record, spellings: Array, arrays: Arrays, game: int, seat: int, menu: Array, shown: _Moves, row: int
) -> None:
    state, hand, under_top = arrays.states[game], arrays.players[game, seat].hand, stack_array(MOST_LETTERS, np.int16)
    clear(shown.menu_letters[row])
    clear(shown.menu_cards[row])
    clear(shown.menu_targets[row])
    clear(shown.menu_leaves[row])
    clear(under_top)
    for depth in range(state.pile_size - 1):
        under_top[state.pile[depth]] += 1
    for slot in range(shown.menu_words.shape[1]):
        shown.menu_words[row, slot] = menu[slot].word if slot < len(menu) and menu[slot].length else NO_WORD
    for slot in range(len(menu)):
        move, leave = menu[slot], shown.menu_leaves[row, slot]
        for card in range(len(leave)):
            leave[uint64(card)] = hand[uint64(card)]
        if move.kind == DISCARD:
            leave[move.card] -= 1
        if not move.length:
            continue
        spelling, letters = spellings[uint64(move.word)], shown.menu_letters[row, slot]
        for place in range(LONGEST_WORD):
            letters[place] = spelling[place]
        show_word(settings, spelling, int64(1), move, shown.menu_cards[row, slot])
        shown.menu_targets[row, slot] = move.target + 1 if move.kind == EXTEND else 0
        top, places = taken_card(state, move), new_card_places(arrays.words[game, seat], move)
        while places:
            place, places = lowest_bit(places), without_lowest_bit(places)
            card = card_to_lay(settings, spelling, move, place, top, leave)
            if card == top:
                top = NO_CARD
            else:
                leave[uint64(card)] -= 1
        for card in range(len(leave) if move.kind == TAKE else 0):
            leave[uint64(card)] += under_top[uint64(card)]
