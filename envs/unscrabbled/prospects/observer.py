"""What `prospects=N` adds to an observation, and the menu that it brings."""

import functools
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.core.features import code_box, feature_box
from wordzoo.envs.core.observing import close_menu, open_menu
from wordzoo.envs.core.records import Choices, Menu
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.envs.unscrabbled import notation
from wordzoo.envs.unscrabbled.features import AFTER, PROSPECTS, SCORE_SCALE
from wordzoo.envs.unscrabbled.generator import Workspace, new_workspace
from wordzoo.envs.unscrabbled.menu import describe_menu
from wordzoo.envs.unscrabbled.observer import UnscrabbledObserver
from wordzoo.envs.unscrabbled.prospects.advancing import choose_menu
from wordzoo.envs.unscrabbled.prospects.columns import set_board
from wordzoo.envs.unscrabbled.prospects.describing import describe_move, describe_prospect, lay_out_cheapest
from wordzoo.envs.unscrabbled.prospects.finding import find_prospects
from wordzoo.envs.unscrabbled.prospects.lines import Goals
from wordzoo.envs.unscrabbled.prospects.reach import LAYOUT, list_clears
from wordzoo.envs.unscrabbled.prospects.records import BOARD, SEAT, Knowledge, knowledge_of
from wordzoo.envs.unscrabbled.state import SIDE, Arrays
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules

KEPT_LETTER, IN_A_GAP, IN_THE_WAY = 1, 2, 3
"""The codes of `prospect_tiles`."""


class _Shown(NamedTuple):
    """Each is `(rows, prospects, ...)`."""

    prospects: Array
    prospect_words: Array
    prospect_cells: Array
    prospect_tiles: Array


class ProspectObserver(UnscrabbledObserver):
    def __init__(self, rules: UnscrabbledRules, count: int) -> None:
        super().__init__(rules)
        self._count = count
        self.features |= {"prospects": PROSPECTS.names, "menu_prospects": PROSPECTS.names, "menu_after": AFTER.names}

    @functools.cached_property
    def _known(self) -> Knowledge:
        return knowledge_of(self.rules.setup, self.rules.options)

    def position_spaces(self) -> dict[str, Box]:
        grids = self._count, self._size, self._size
        return super().position_spaces() | {
            "prospects": feature_box(self._count, len(PROSPECTS)),
            "prospect_words": Box(NO_WORD, len(self.rules.lexicon) - 1, (self._count,), np.int32),
            "prospect_letters": code_box(len(self.rules.alphabet), self._count, LONGEST_WORD),
            "prospect_cells": code_box(LONGEST_WORD, *grids),
            "prospect_tiles": code_box(IN_THE_WAY, *grids),
        }

    def menu_shapes(self) -> dict[str, tuple[int, ...]]:
        return {"menu_after": (len(AFTER),), "menu_prospects": (self._count, len(PROSPECTS))}

    def observe_menu(self, arrays: Arrays, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        shown = self._blank(len(games))
        rows = {key: np.zeros((*menu.mask.shape, *shape), np.float32) for key, shape in self.menu_shapes().items()}
        given = self._known, arrays.players, games, seats, shown, menu, *rows.values()
        run_sliced(_observe_menus, len(games), *given, smallest=HEAVY_SLICE)
        return self._observe_position(arrays, games, seats) | self._named(shown) | rows

    def describe_menu(self, arrays: Arrays, seat: int, moves: Array) -> dict[str, Array]:
        position = self._position(arrays, seat)
        goals, starts = Goals.find(self._known, *position, self._count)
        rows = {key: np.zeros((len(moves), *shape), np.float32) for key, shape in self.menu_shapes().items()}
        _describe_moves(self._known, *position, goals.prospects[0, : len(starts)], moves, *rows.values())
        return super().describe_menu(arrays, seat, moves) | rows

    def prospects_after(self, arrays: Arrays, seat: int, moves: Array, places: Array) -> list[dict[str, Any]]:
        goals, starts = Goals.find(self._known, *self._position(arrays, seat), self._count)
        return [goals.describe(self.rules.lexicon, *pair) for pair in zip(starts[places], moves, strict=True)]

    def observe_spelling(self, arrays: Arrays, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        return super().observe_spelling(arrays, games, seats, choices) | self._prospects(arrays, games, seats)

    def remarks(self, arrays: Arrays, game: int, seat: int) -> list[str]:
        shown, lines = self._prospects(arrays, np.array([game]), np.array([seat])), []
        for place in np.flatnonzero(shown["prospect_words"][0] != NO_WORD):
            word, cells = self.rules.lexicon[shown["prospect_words"][0, place]], shown["prospect_cells"][0, place]
            path = [notation.CELL_NAMES[row * SIDE + column] for row, column in _in_order(cells)]
            parts = PROSPECTS.unscaled(shown["prospects"][0, place])
            needs = f"{parts['buried']:.0f} buried and {parts['missing']:.0f} missing"
            lines.append(f"Prospect: {word} could end on {' '.join(path)}, with {needs}.")
        return lines

    def _prospects(self, arrays: Arrays, games: Array, seats: Array) -> dict[str, Array]:
        shown = self._blank(len(games))
        run_sliced(_observe_alone, len(games), self._known, arrays.players, games, seats, shown, smallest=HEAVY_SLICE)
        return self._named(shown)

    def _position(self, arrays: Arrays, seat: int) -> tuple[Array, Array, Array]:
        """Return a seat's grid, marks and `SEAT` record in game 0, each in an array of one."""
        player, own = arrays.players[:1, seat], np.zeros(1, SEAT)
        own["score"], own["turns"], own["vocabulary"] = player["score"].clip(0), player["turns"], player["vocabulary"]
        own["words_left"] = self.rules.settings["max_words"] - player["words"]
        return player["grid"].copy(), player["marks"].copy(), own

    def _blank(self, rows: int) -> _Shown:
        shape = rows, self._count
        grids = (np.zeros((*shape, self._size, self._size), np.int8) for _ in range(2))
        return _Shown(np.zeros((*shape, len(PROSPECTS)), np.float32), np.full(shape, NO_WORD, np.int32), *grids)

    def _named(self, shown: _Shown) -> dict[str, Array]:
        letters = self.rules.lexicon.spellings[shown.prospect_words] * (shown.prospect_words != NO_WORD)[:, :, None]
        return shown._asdict() | {"prospect_letters": letters.astype(np.int8)}


def _in_order(cells: Array) -> list[list[int]]:
    return sorted(np.argwhere(cells).tolist(), key=lambda place: cells[tuple(place)])


@kernel
def _observe_menus(
    start: int,
    stop: int,
    known: Knowledge,
    players: Array,
    games: Array,
    seats: Array,
    shown: _Shown,
    menu: Menu,
    afters: Array,
    parts: Array,
) -> None:
    known, players, shown, menu = borrowed((known, players, shown, menu))
    work, board, own = new_workspace(int64(0)), stack_array(1, BOARD)[0], stack_array(1, SEAT)[0]
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        if open_menu(menu, row, players[game], seat, SCORE_SCALE):
            player, offered = players[game, seat], menu.moves[game, seat]
            work, moves, prospects = _show_prospects(work, known, player, board, own, shown, row)
            length = choose_menu(known, board, own, moves, prospects, offered)
            describe_menu(known.setup.settings[0], known.statistics, player, offered[:length], menu.features[row])
            close_menu(menu, row, players[game], game, seat, length, len(moves))
            for slot in range(length):
                work = describe_move(
                    work,
                    known,
                    board.grid,
                    board.marks,
                    own,
                    offered[slot],
                    prospects,
                    afters[row, slot],
                    parts[row, slot],
                )


@kernel
def _observe_alone(
    start: int, stop: int, known: Knowledge, players: Array, games: Array, seats: Array, shown: _Shown
) -> None:
    work, board, own = new_workspace(int64(0)), stack_array(1, BOARD)[0], stack_array(1, SEAT)[0]
    for row in range(start, stop):
        if players[games[row], seats[row]].to_act:
            work = _show_prospects(work, known, players[games[row], seats[row]], board, own, shown, row)[0]


@kernel
def _describe_moves(
    known: Knowledge,
    grids: Array,
    marks: Array,
    seats: Array,
    prospects: Array,
    moves: Array,
    afters: Array,
    parts: Array,
) -> None:
    work = new_workspace(int64(0))
    for row in range(len(moves)):
        work = describe_move(work, known, grids[0], marks[0], seats[0], moves[row], prospects, afters[row], parts[row])


@allocating
def _show_prospects(
    work: Workspace, known: Knowledge, player: Record, board: Record, seat: Record, shown: _Shown, row: int
) -> tuple[Workspace, Array, Array]:
    """Fill in the board, the seat and a row of `shown`. Return the workspace, the moves in it and the prospects."""
    settings, layout = known.setup.settings[0], stack_array(1, LAYOUT)[0]
    seat.score, seat.turns, seat.vocabulary = max(player.score, 0.0), player.turns, player.vocabulary
    seat.words_left = settings.max_words - player.words
    set_board(settings, player.grid, player.marks, int64(0), board)
    work, moves, clears = list_clears(work, known.setup, board, seat.vocabulary)
    prospects = find_prospects(known, board, seat, clears, shown.prospects.shape[1])
    for place in range(len(prospects)):
        prospect = prospects[place]
        path = lay_out_cheapest(known, board, prospect, layout)
        describe_prospect(known, board, clears, prospect, layout, shown.prospects[row, place])
        shown.prospect_words[row, place] = prospect.word
        _draw(
            prospect.cells[path][: prospect.length],
            layout,
            shown.prospect_cells[row, place],
            shown.prospect_tiles[row, place],
        )
    return work, moves, prospects


@helper
def _draw(path: Array, layout: Record, cells: Array, tiles: Array) -> None:
    for place in range(len(path)):
        cells[path[place] // SIDE, path[place] % SIDE] = place + 1
    for row in range(len(tiles)):
        for column in range(len(tiles)):
            cell = row * SIDE + column
            tiles[row, column] = (
                KEPT_LETTER * ((layout.letters >> cell) & 1)
                + IN_A_GAP * ((layout.in_gaps >> cell) & 1)
                + IN_THE_WAY * ((layout.in_the_way >> cell) & 1)
            )
