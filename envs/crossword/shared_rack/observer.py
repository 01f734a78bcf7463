"""What a seat of a shared-rack game observes: the position here, the menu in `menu.py`, the steps in `spelling.py`."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.intrinsics import new_array
from wordzoo.envs.compiled.jit import helper, kernel, step_kernel
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.features import feature_box, flag_box
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.observing import close_menu, open_menu
from wordzoo.envs.core.records import NO_LIMIT, Choices, Menu, Plan
from wordzoo.envs.crossword.board.features import PENDING, SQUARE
from wordzoo.envs.crossword.board.observing import show_board, show_tiles
from wordzoo.envs.crossword.board.records import SIDE, SQUARES
from wordzoo.envs.crossword.board.spelling import step_names, steps_of
from wordzoo.envs.crossword.shared_rack import spelling
from wordzoo.envs.crossword.shared_rack.features import BAG_SCALE, COLUMNS, MENU, SCORE_SCALE, STATUS
from wordzoo.envs.crossword.shared_rack.menu import describe_menu, fill_menu
from wordzoo.envs.crossword.shared_rack.picking import TurnArrays
from wordzoo.envs.crossword.shared_rack.rules import best_listed, count_tiles
from wordzoo.envs.crossword.shared_rack.stepping import Arrays, SharedRackRules

_write_status = STATUS.writer()


class _Shown(NamedTuple):
    """The position's arrays, each with one row a seat."""

    board: Array
    rack: Array
    bag: Array
    status: Array


class SharedRackObserver(Observer[SharedRackRules]):
    score_scale = SCORE_SCALE

    def __init__(self, rules: SharedRackRules) -> None:
        super().__init__(rules)
        letters, kinds = rules.alphabet.letters, (*rules.alphabet.letters, "?")
        self._board_shape, self._kinds = (SIDE, SIDE, len(letters) + len(SQUARE)), len(kinds)
        self.features = {key: columns.names for key, columns in COLUMNS.items()}
        self.features |= {"board": (*letters, *SQUARE.names), "rack": kinds, "bag": kinds, "rack_left": kinds}
        if rules.settings["top_takes_all"]:
            self.features["menu"] = MENU.names
        self.step_names = step_names(rules.alphabet)

    def position_spaces(self) -> dict[str, Box]:
        vectors = {key: feature_box(len(self.features[key])) for key in ("rack", "bag", "status")}
        return {"board": flag_box(*self._board_shape), **vectors}

    def spelling_spaces(self) -> dict[str, Box]:
        return {"pending": flag_box(SIDE, SIDE, len(PENDING)), "rack_left": feature_box(self._kinds)}

    def observe_menu(self, arrays: Arrays, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        shown, turn = self._new_position(len(games)), self.rules.turn(arrays, games)
        run_sliced(_observe_menu, len(games), self.rules.settings, turn, games, seats, shown, menu)
        return shown._asdict()

    def describe_menu(self, arrays: Arrays, seat: int, moves: Array) -> dict[str, Array]:
        rows = np.zeros((len(moves), len(self.features["menu"])), np.float32)
        describe_menu(self.rules.settings, self.rules.turn(arrays, indices(0)), moves, rows)
        return {"menu": rows}

    def observe_spelling(self, arrays: Arrays, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        rows, given = len(games), (self.rules.board_settings, self.rules.turn(arrays, games), games, seats)
        pending, racks = np.zeros((rows, SQUARES, len(PENDING)), np.int8), np.zeros((rows, self._kinds), np.float32)
        run_sliced(spelling.fill_choices, rows, *given, choices, pending, racks)
        spelled = {"pending": pending.reshape(rows, SIDE, SIDE, len(PENDING)), "rack_left": racks}
        return {**self._observe_position(arrays, games, seats)._asdict(), **spelled}

    def finish_spelling(self, arrays: Arrays, plan: Plan) -> None:
        spelling.finish_spelling(self.rules.board_settings, self.rules.turn(arrays, plan.games), plan)

    def steps_of(self, arrays: Arrays, game: int, seat: int, move: Record, text: str) -> list[int]:
        return steps_of(move, self.rules.alphabet)

    def full_state(self, arrays: Arrays, game: int) -> Array:
        shown, players = self._observe_position(arrays, indices(game), indices(0)), arrays.players[game]
        on_list = np.arange(arrays.lists.shape[2]) < players["listed"][:, None]
        listed_points, status = (arrays.lists["score"][game] * on_list).sum(axis=1), STATUS.read(shown.status)
        own = players["score"] / SCORE_SCALE, players["to_act"], players["listed"] / 10, listed_points / SCORE_SCALE
        parts = shown.board, shown.rack, shown.bag, status["bag_size"], status["idle_turns"], np.column_stack(own)
        return np.concatenate([part.reshape(-1) for part in parts]).astype(np.float32)

    def _new_position(self, rows: int) -> _Shown:
        return _Shown(
            np.empty((rows, *self._board_shape), np.int8),
            np.empty((rows, self._kinds), np.float32),
            np.empty((rows, self._kinds), np.float32),
            np.empty((rows, len(STATUS.names)), np.float32),
        )

    def _observe_position(self, arrays: Arrays, games: Array, seats: Array) -> _Shown:
        shown, given = self._new_position(len(games)), (arrays.states, arrays.players, arrays.lists, games, seats)
        run_sliced(_observe_positions, len(games), self.rules.settings, *given, shown, smallest=LIGHT_SLICE)
        return shown


@step_kernel
def _observe_menu(
    start: int, stop: int, settings: Record, turn: TurnArrays, games: Array, seats: Array, shown: _Shown, menu: Menu
) -> None:
    longest = 0
    for row in range(start, stop):
        longest = max(longest, turn.pool.entries[games[row]].count)
    scratch = new_array(2 * longest, np.int64)
    for row in range(start, stop):
        game, seat, players = games[row], seats[row], turn.players[games[row]]
        _show_position(settings, turn.states[game], players, turn.lists[game], seat, shown, row)
        if open_menu(menu, row, players, seat, SCORE_SCALE):
            length, total = fill_menu(settings, turn, game, seat, scratch, menu.moves[game, seat], menu.features[row])
            close_menu(menu, row, players, game, seat, length, total)


@kernel
def _observe_positions(
    start: int,
    stop: int,
    settings: Record,
    states: Array,
    players: Array,
    lists: Array,
    games: Array,
    seats: Array,
    shown: _Shown,
) -> None:
    for row in range(start, stop):
        _show_position(settings, states[games[row]], players[games[row]], lists[games[row]], seats[row], shown, row)


@helper
def _show_position(
    settings: Record, state: Record, players: Array, lists: Array, seat: int, shown: _Shown, row: int
) -> None:
    show_board(settings.board, state.board, shown.board[row])
    show_tiles(state.rack, 1.0, shown.rack[row])
    show_tiles(state.bag, BAG_SCALE, shown.bag[row])
    player, status, limit = players[seat], shown.status[row], settings.words_per_turn
    _write_status(status, "bag_size", count_tiles(state.bag))
    _write_status(status, "idle_turns", state.idle_turns / settings.max_idle_turns)
    _write_status(status, "listed", player.listed)
    _write_status(status, "list_full", 0.0 if limit == NO_LIMIT else player.listed / limit)
    _write_status(status, "best_listed", best_listed(player, lists[seat]))
    _write_status(status, "log_players", np.log2(len(players)))
