"""What a seat of the classic game observes: the position here, the menu in `menu.py`, the steps in `spelling.py`."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.intrinsics import borrowed, new_array, stack_array
from wordzoo.envs.compiled.jit import helper, kernel, step_kernel
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.features import feature_box, flag_box
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.observing import close_menu, open_menu
from wordzoo.envs.core.records import Choices, Menu, Plan
from wordzoo.envs.crossword.board.features import PENDING, SQUARE
from wordzoo.envs.crossword.board.generator import new_workspace
from wordzoo.envs.crossword.board.observing import show_board, show_tiles
from wordzoo.envs.crossword.board.records import KINDS, RACK_SIZE, SIDE, SQUARES
from wordzoo.envs.crossword.classic import spelling
from wordzoo.envs.crossword.classic.features import COLUMNS, SCORE_SCALE, STATUS, UNSEEN_SCALE
from wordzoo.envs.crossword.classic.menu import describe_menu, fill_menu
from wordzoo.envs.crossword.classic.picking import list_words
from wordzoo.envs.crossword.classic.rules import count_unseen, most_exchanged
from wordzoo.envs.crossword.classic.state import Arrays, Index
from wordzoo.envs.crossword.classic.stepping import SLICE, ClassicRules

_write_status = STATUS.writer()


class _Shown(NamedTuple):
    """The position's arrays, each with one row a seat."""

    board: Array
    rack: Array
    unseen: Array
    status: Array


class ClassicObserver(Observer[ClassicRules]):
    score_scale = SCORE_SCALE

    def __init__(self, rules: ClassicRules) -> None:
        super().__init__(rules)
        kinds = (*rules.alphabet.letters, "?")
        self.features = {key: columns.names for key, columns in COLUMNS.items()}
        self.features |= {
            "board": (*kinds[:-1], *SQUARE.names),
            **dict.fromkeys(("rack", "unseen", "rack_left"), kinds),
        }
        self._shapes = [(len(self.features[key]),) for key in _Shown._fields]
        self.step_names = spelling.step_names(rules.alphabet)

    def position_spaces(self) -> dict[str, Box]:
        planes, *vectors = self._shapes
        return _Shown(flag_box(SIDE, SIDE, *planes), *(feature_box(*shape) for shape in vectors))._asdict()  # type: ignore[arg-type]

    def spelling_spaces(self) -> dict[str, Box]:
        return {"pending": flag_box(SIDE, SIDE, len(PENDING)), "rack_left": feature_box(len(self.features["rack"]))}

    def observe_menu(self, arrays: Arrays, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        shown, given = self._new_position(len(games)), (self.rules.settings, self.rules.index, arrays, games, seats)
        run_sliced(_observe_menu, len(games), *given, shown, menu, smallest=SLICE)
        return shown._asdict()

    def describe_menu(self, arrays: Arrays, seat: int, moves: Array) -> dict[str, Array]:
        rows = np.zeros((len(moves), len(self.features["menu"])), np.float32)
        describe_menu(self.rules.settings, arrays, seat, moves, rows)
        return {"menu": rows}

    def observe_spelling(self, arrays: Arrays, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        shown, ways = self._observe_position(arrays, games, seats), np.zeros(choices.mask.shape, np.int16)
        count_ways(self.rules, arrays, games, seats, ways)
        choices.mask[:] = ways > 0
        pending, racks = np.zeros((len(games), SQUARES, len(PENDING)), np.int8), np.zeros_like(shown.rack)
        spelling.describe_choices(self.rules.settings["board"], arrays, games, seats, choices, pending, racks)
        return {**shown._asdict(), "pending": pending.reshape(-1, SIDE, SIDE, len(PENDING)), "rack_left": racks}

    def finish_spelling(self, arrays: Arrays, plan: Plan) -> None:
        spelling.finish_spelling(self.rules.settings, self.rules.index, arrays, plan)

    def steps_of(self, arrays: Arrays, game: int, seat: int, move: Record, text: str) -> list[int]:
        return spelling.steps_of(move, self.rules.alphabet)

    def full_state(self, arrays: Arrays, game: int) -> Array:
        players = arrays.players[game]
        shown = self._observe_position(arrays, indices(game).repeat(len(players)), np.arange(len(players)))
        own = np.column_stack([shown.rack, players["score"] / SCORE_SCALE, players["to_act"]])
        parts = shown.board[0], shown.unseen[0], shown.status[0], own
        return np.concatenate([part.reshape(-1) for part in parts]).astype(np.float32)

    def _new_position(self, rows: int) -> _Shown:
        planes, *vectors = self._shapes
        board = np.empty((rows, SIDE, SIDE, *planes), np.int8)
        return _Shown(board, *(np.empty((rows, *shape), np.float32) for shape in vectors))

    def _observe_position(self, arrays: Arrays, games: Array, seats: Array) -> _Shown:
        shown, given = self._new_position(len(games)), (self.rules.settings, arrays, games, seats)
        run_sliced(_observe_positions, len(games), *given, shown, smallest=LIGHT_SLICE)
        return shown


def count_ways(rules: ClassicRules, arrays: Arrays, games: Array, seats: Array, ways: Array) -> None:
    run_sliced(spelling.count_ways, len(games), rules.settings, rules.index, arrays, games, seats, ways, smallest=SLICE)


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
    work, keys = new_workspace(int64(0)), new_array(0, np.int64)
    for row in range(start, stop):
        game, seat, state, players = games[row], seats[row], arrays.states[games[row]], arrays.players[games[row]]
        _show_position(settings, state, players, seat, shown, row)
        if open_menu(menu, row, players, seat, SCORE_SCALE):
            player, slots = players[seat], menu.moves[game, seat]
            work, count = list_words(work, settings.board, index, state.board, player.rack, int64(player.vocabulary))
            if len(keys) < 2 * count:
                keys = new_array(2 * len(work.moves), np.int64)
            length, total = fill_menu(settings, state, player, work.moves[:count], keys, slots, menu.features[row])
            close_menu(menu, row, players, game, seat, length, total)


@kernel
def _observe_positions(
    start: int, stop: int, settings: Record, arrays: Arrays, games: Array, seats: Array, shown: _Shown
) -> None:
    for row in range(start, stop):
        _show_position(settings, arrays.states[games[row]], arrays.players[games[row]], seats[row], shown, row)


@helper
def _show_position(settings: Record, state: Record, players: Array, seat: int, shown: _Shown, row: int) -> None:
    unseen, status = stack_array(KINDS, np.int16), shown.status[row]
    count_unseen(state, players, seat, unseen)
    show_board(settings.board, state.board, shown.board[row])
    show_tiles(players[seat].rack, 1.0, shown.rack[row])
    show_tiles(unseen, UNSEEN_SCALE, shown.unseen[row])
    tiles = value = vowels = 0
    for kind in range(KINDS):
        tiles, value = tiles + unseen[kind], value + unseen[kind] * settings.board.values[kind]
        vowels += unseen[kind] * ((settings.board.vowels >> kind) & 1)
    _write_status(status, "bag_size", state.bag_size)
    _write_status(status, "last_draws", min(state.bag_size, 2 * RACK_SIZE))
    _write_status(status, "may_exchange", most_exchanged(settings, state) > 0)
    _write_status(status, "idle_turns", state.idle_turns / settings.max_idle_turns)
    _write_status(status, "next_rack_size", players[(seat + 1) % len(players)].rack_size)
    _write_status(status, "unseen_value", value / max(tiles, 1))
    _write_status(status, "unseen_vowels", vowels / max(tiles, 1))
