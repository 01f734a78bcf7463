"""What a seat of Unscrabbled observes: the position here, the menu in `menu.py` and the steps in `spelling.py`."""

import functools

import numpy as np
from gymnasium.spaces import Box
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, clear, new_array
from wordzoo.envs.compiled.jit import FALSE, helper, kernel, step_kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.features import feature_box, flag_box
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.observing import close_menu, open_menu, stack_seats
from wordzoo.envs.core.records import NO_LIMIT, Choices, Menu, Plan
from wordzoo.envs.unscrabbled import notation, spelling
from wordzoo.envs.unscrabbled.features import COLUMNS, MENU, SCORE_SCALE, STATUS
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
from wordzoo.envs.unscrabbled.letter_statistics import statistics_of_letters
from wordzoo.envs.unscrabbled.marks import KINDS
from wordzoo.envs.unscrabbled.menu import describe_menu, fill_menu, scratch_size
from wordzoo.envs.unscrabbled.state import SIDE, Arrays, Setup
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules

_MENU_SLICE = 8
_write_status = STATUS.writer()


class UnscrabbledObserver(Observer[UnscrabbledRules]):
    score_scale = SCORE_SCALE

    def __init__(self, rules: UnscrabbledRules) -> None:
        super().__init__(rules)
        self._size = size = rules.options.size
        self._grid_shape = size, size, len(rules.alphabet)
        self.features = {"grid": tuple(rules.alphabet.letters), **{key: each.names for key, each in COLUMNS.items()}}
        self._has_marks = bool(rules.options.special_tiles)
        if self._has_marks:
            self.features["marks"] = tuple(KINDS)
        self.step_names = [
            *(notation.CELL_NAMES[cell // size * SIDE + cell % size] for cell in range(size**2)),
            "submit",
        ]

    @functools.cached_property
    def _statistics(self) -> Record:
        return statistics_of_letters(self.rules.lexicon, self.rules.options.letter_chances())

    def position_spaces(self) -> dict[str, Box]:
        marks = {"marks": flag_box(self._size, self._size, len(KINDS))} if self._has_marks else {}
        return {"grid": flag_box(*self._grid_shape), "status": feature_box(len(STATUS)), **marks}

    def spelling_spaces(self) -> dict[str, Box]:
        return {"path": Box(0, 1, (self._size, self._size), np.float32)}

    def observe_menu(self, arrays: Arrays, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        grids, statuses = self._new_position(len(games))
        run_sliced(
            _observe_menu,
            len(games),
            self.rules.setup,
            self._statistics,
            arrays.players,
            games,
            seats,
            grids,
            statuses,
            menu,
            smallest=_MENU_SLICE,
        )
        return self._with_marks({"grid": grids, "status": statuses}, arrays, games, seats)

    def describe_menu(self, arrays: Arrays, seat: int, moves: Array) -> dict[str, Array]:
        rows = np.zeros((len(moves), len(MENU)), np.float32)
        _describe_menu(self.rules.settings, self._statistics, arrays.players[0], seat, moves, rows)
        return {"menu": rows}

    def observe_spelling(self, arrays: Arrays, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        paths = np.zeros((len(games), self._size, self._size), np.float32)
        run_sliced(spelling.fill_choices, len(games), self.rules.setup, arrays.players, games, seats, choices, paths)
        return {**self._observe_position(arrays, games, seats), "path": paths}

    def finish_spelling(self, arrays: Arrays, plan: Plan) -> None:
        spelling.finish_spelling(self.rules.setup, arrays.players, plan)

    def steps_of(self, arrays: Arrays, game: int, seat: int, move: Record, text: str) -> list[int]:
        path = notation.read_path(arrays.players["grid"][game, seat], self.rules.alphabet, text)
        return [*(cell // SIDE * self._size + cell % SIDE for cell in path), self._size**2]

    def full_state(self, arrays: Arrays, game: int) -> Array:
        seats = np.arange(self.rules.options.players)
        return stack_seats(
            self._observe_position(arrays, np.full_like(seats, game), seats), arrays.players[game], SCORE_SCALE
        )

    def _with_marks(self, shown: dict[str, Array], arrays: Arrays, games: Array, seats: Array) -> dict[str, Array]:
        if self._has_marks:
            flags = notation.as_flags(arrays.players["marks"][games, seats], self._size)
            shown["marks"] = np.ascontiguousarray(np.moveaxis(flags, 1, -1))
        return shown

    def _new_position(self, rows: int) -> tuple[Array, Array]:
        return np.empty((rows, *self._grid_shape), np.int8), np.empty((rows, len(STATUS.names)), np.float32)

    def _observe_position(self, arrays: Arrays, games: Array, seats: Array) -> dict[str, Array]:
        grids, statuses = self._new_position(len(games))
        _observe_positions(self.rules.settings, arrays.players, games, seats, grids, statuses)
        return self._with_marks({"grid": grids, "status": statuses}, arrays, games, seats)


@step_kernel
def _observe_menu(
    start: int,
    stop: int,
    setup: Setup,
    statistics: Record,
    players: Array,
    games: Array,
    seats: Array,
    grids: Array,
    statuses: Array,
    menu: Menu,
) -> None:
    setup, players, menu = borrowed((setup, players, menu))
    work, scratch = new_workspace(int64(0)), new_array(0, np.int64)
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        _show_position(setup.settings[0], players[game], seat, grids[row], statuses[row])
        if open_menu(menu, row, players[game], seat, SCORE_SCALE):
            player = players[game, seat]
            work, total = generate(work, setup, player.grid, player.marks, int64(player.vocabulary), FALSE)
            if len(scratch) < scratch_size(total, menu.mask.shape[1]):
                scratch = new_array(2 * scratch_size(total, menu.mask.shape[1]), np.int64)
            length = fill_menu(
                setup.settings[0],
                statistics,
                player,
                work.moves[:total],
                scratch,
                menu.moves[game, seat],
                menu.features[row],
            )
            close_menu(menu, row, players[game], game, seat, length, total)


@kernel
def _describe_menu(settings: Record, statistics: Record, players: Array, seat: int, moves: Array, rows: Array) -> None:
    describe_menu(settings, statistics, players[seat], moves, rows)


@kernel
def _observe_positions(
    settings: Record, players: Array, games: Array, seats: Array, grids: Array, statuses: Array
) -> None:
    for row in range(len(games)):
        _show_position(settings, players[games[row]], seats[row], grids[row], statuses[row])


@helper
def _show_position(settings: Record, players: Array, seat: int, grid: Array, status: Array) -> None:
    clear(grid)
    clear(status)
    player, others_playing = players[seat], 0
    for row in range(settings.size):
        for column in range(settings.size):
            grid[row, column, player.grid[row * SIDE + column]] = 1
    _write_status(status, "turns", player.turns)
    _write_status(status, "words_left", _words_left(settings, player))
    _write_status(status, "finished", player.finished)
    for place in range(len(players) - 1 if settings.shared_grid else 0, 0, -1):  # so the nearest seat is written last
        other = players[(seat + place) % len(players)]
        if not other.finished:
            others_playing += 1
            _write_status(status, "next_seat_turns", other.turns)
            _write_status(status, "next_seat_words_left", _words_left(settings, other))
            _write_status(status, "others_playing", others_playing / (len(players) - 1))


@helper
def _words_left(settings: Record, player: Record) -> float:
    return 1.0 if settings.max_words == NO_LIMIT else 1 - player.words / settings.max_words
