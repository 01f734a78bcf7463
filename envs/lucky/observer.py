"""What a seat of LUCKY observes: the position here, the menu in `menu.py` and the steps in `spelling.py`."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.intrinsics import borrowed, clear, stack_array
from wordzoo.envs.compiled.jit import helper, kernel, step_kernel
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.features import feature_box
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.observing import close_menu, open_menu
from wordzoo.envs.core.records import Choices, Menu, Plan
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS
from wordzoo.envs.lucky import notation, spelling
from wordzoo.envs.lucky.features import COLUMNS, MENU, SCORE_SCALE, STATUS
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.menu import fill_menu
from wordzoo.envs.lucky.menu_rows import describe_moves
from wordzoo.envs.lucky.new_words import new_word_sets
from wordzoo.envs.lucky.rules import count_unseen
from wordzoo.envs.lucky.state import MOST_PLAYERS, Arrays
from wordzoo.envs.lucky.step_rows import show_word
from wordzoo.envs.lucky.stepping import SLICE, LuckyRules
from wordzoo.envs.lucky.steps import step_names
from wordzoo.envs.lucky.supply import is_wild

# The rows of `cards`. The last is followed by one for each later seat.
HAND, PILE, PILE_TOP, UNSEEN, FIRST_KNOWN = range(5)
_CARD_ROWS = FIRST_KNOWN + MOST_PLAYERS - 1
_OWNER = LONGEST_WORD  # the column of `words` after the letters
_write_status = STATUS.writer()


class _Shown(NamedTuple):
    """The position's arrays, each with one row a seat."""

    cards: Array
    words: Array
    status: Array


class LuckyObserver(Observer[LuckyRules]):
    score_scale = SCORE_SCALE

    def __init__(self, rules: LuckyRules) -> None:
        super().__init__(rules)
        self._letters = len(rules.alphabet)
        self.features = {"cards": tuple(rules.alphabet.letters), **{key: each.names for key, each in COLUMNS.items()}}
        self.step_names = step_names(rules.alphabet, rules.most_words)

    def position_spaces(self) -> dict[str, Box]:
        cards, words = feature_box(_CARD_ROWS, self._letters), self._word_box(self.rules.most_words, _OWNER + 1)
        return {"cards": cards, "words": words, "status": feature_box(len(STATUS))}

    def spelling_spaces(self) -> dict[str, Box]:
        return {"spelled": self._word_box(1, LONGEST_WORD)}

    def observe_menu(self, arrays: Arrays, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        shown, rules = self._new_position(len(games)), self.rules
        run_sliced(
            _observe_menu, len(games), rules.settings, rules.index, arrays, games, seats, shown, menu, smallest=SLICE
        )
        return shown._asdict()

    def describe_menu(self, arrays: Arrays, seat: int, moves: Array) -> dict[str, Array]:
        rows = np.zeros((len(moves), len(MENU)), np.float32)
        _describe_menu(self.rules.settings, self.rules.index, arrays, seat, moves, rows)
        return {"menu": rows}

    def observe_spelling(self, arrays: Arrays, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        spelled, rules = np.zeros((len(games), 1, LONGEST_WORD), np.int8), self.rules
        given = rules.settings, rules.index, rules.lexicon.graph, arrays, games, seats
        run_sliced(spelling.fill_choices, len(games), *given, choices, spelled)
        return self._observe_position(arrays, games, seats)._asdict() | {"spelled": spelled}

    def finish_spelling(self, arrays: Arrays, plan: Plan) -> None:
        spelling.finish_spelling(self.rules.settings, self.rules.index, self.rules.lexicon.graph, arrays, plan)

    def steps_of(self, arrays: Arrays, game: int, seat: int, move: Record, text: str) -> list[int]:
        return notation.steps_of(self.rules.lexicon, arrays.words[game, seat], move)

    def full_state(self, arrays: Arrays, game: int) -> Array:
        players, shown = arrays.players[game], self._observe_position(arrays, indices(game), indices(0))
        hands = players["hand"][:, : self._letters], players["known"][:, : self._letters]
        parts = *shown, *hands, players["to_act"], players["score"] / SCORE_SCALE
        return np.concatenate([part.reshape(-1) for part in parts]).astype(np.float32)

    def _word_box(self, *shape: int) -> Box:
        return Box(0, 2 * self._letters + 1, shape, np.int8)

    def _new_position(self, rows: int) -> _Shown:
        return _Shown(
            np.empty((rows, _CARD_ROWS, self._letters), np.float32),
            np.empty((rows, self.rules.most_words, _OWNER + 1), np.int8),
            np.empty((rows, len(STATUS.names)), np.float32),
        )

    def _observe_position(self, arrays: Arrays, games: Array, seats: Array) -> _Shown:
        shown, given = self._new_position(len(games)), (self.rules.settings, self.rules.lexicon.spellings, arrays)
        run_sliced(_observe_positions, len(games), *given, games, seats, shown, smallest=LIGHT_SLICE)
        return shown


@step_kernel
def _observe_menu(
    start: int,
    stop: int,
    settings: Record,
    index: Index,
    arrays: Arrays,
    games: Array,
    seats: Array,
    shown: _Shown,
    menu: Menu,
) -> None:
    index, arrays, shown, menu = borrowed((index, arrays, shown, menu))
    sets = new_word_sets(index)
    for row in range(start, stop):
        game, seat, players = games[row], seats[row], arrays.players[games[row]]
        _show_position(settings, index.spellings, arrays, game, seat, shown, row)
        if open_menu(menu, row, players, seat, SCORE_SCALE):
            length, total = fill_menu(settings, index, arrays, game, seat, sets, menu.moves[game, seat])
            describe_moves(settings, index, arrays, game, seat, menu.moves[game, seat, :length], menu.features[row])
            close_menu(menu, row, players, game, seat, length, total)


@kernel
def _describe_menu(settings: Record, index: Index, arrays: Arrays, seat: int, moves: Array, rows: Array) -> None:
    describe_moves(settings, index, arrays, int64(0), seat, moves, rows)


@kernel
def _observe_positions(
    start: int, stop: int, settings: Record, spellings: Array, arrays: Arrays, games: Array, seats: Array, shown: _Shown
) -> None:
    for row in range(start, stop):
        _show_position(settings, spellings, arrays, games[row], seats[row], shown, row)


@helper
def _show_position(
    settings: Record, spellings: Array, arrays: Arrays, game: int, viewer: int, shown: _Shown, row: int
) -> None:
    state, players, cards, words = arrays.states[game], arrays.players[game], shown.cards[row], shown.words[row]
    unseen, listed = stack_array(MOST_LETTERS, np.int64), 0
    clear(cards)
    clear(words)
    count_unseen(settings, state, players, viewer, unseen)
    for card in range(settings.letters):
        cards[HAND, card], cards[UNSEEN, card] = players[viewer].hand[card], unseen[card]
    for place in range(state.pile_size):
        cards[PILE, state.pile[place]] += 1
    if state.pile_size:
        cards[PILE_TOP, state.pile[state.pile_size - 1]] = 1
    for place in range(len(players)):
        seat = (viewer + place) % len(players)
        for card in range(settings.letters if place else 0):
            cards[FIRST_KNOWN + place - 1, card] = players[seat].known[card]
        for laid in range(players[seat].word_count):
            word = arrays.words[game, seat, laid]
            show_word(settings, spellings[word.word], int64(1), word, words[listed])
            words[listed, _OWNER], listed = place + 1, listed + 1
    _show_status(settings, state, players, viewer, shown.status[row])


@helper
def _show_status(settings: Record, state: Record, players: Array, seat: int, status: Array) -> None:
    player, count, wilds, others_have_long_word = players[seat], len(players), 0, False
    for card in range(MOST_LETTERS):
        wilds += player.hand[card] * is_wild(settings, card)
    for other in range(count):
        others_have_long_word |= (other != seat) & players[other].has_long_word
    _write_status(status, "drawn", state.drawn)
    _write_status(status, "frozen", state.frozen)
    _write_status(status, "pile_size", state.pile_size)
    _write_status(status, "stock_size", state.stock_size)
    _write_status(status, "last_turn", state.stock_size - (not state.drawn) < count)
    _write_status(status, "stock_is_low", state.stock_size <= settings.out_stock)
    _write_status(status, "rounds_left", settings.rounds - 1 - state.round)
    _write_status(status, "hand_size", player.hand_size)
    _write_status(status, "wilds_held", wilds)
    _write_status(status, "has_long_word", player.has_long_word)
    _write_status(status, "next_hand_size", players[(seat + 1) % count].hand_size)
    _write_status(status, "second_hand_size", players[(seat + 2) % count].hand_size * (count > 2))
    _write_status(status, "third_hand_size", players[(seat + 3) % count].hand_size * (count > 3))
    _write_status(status, "others_have_long_word", others_have_long_word)
