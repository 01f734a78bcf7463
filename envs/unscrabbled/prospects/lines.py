"""Lines of play that go after one prospect each, for a search to lengthen and to judge.

A line plays only tiles that are on the grid now. Refills land above those, so a line that completes its word is certain
to work.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import clear, new_array, stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.features import AFTER, PROSPECTS
from wordzoo.envs.unscrabbled.generator import new_workspace
from wordzoo.envs.unscrabbled.notation import write_move
from wordzoo.envs.unscrabbled.picking import last_best
from wordzoo.envs.unscrabbled.prospects.advancing import cheapest_untaken, list_effects, price_moves
from wordzoo.envs.unscrabbled.prospects.columns import set_board
from wordzoo.envs.unscrabbled.prospects.describing import describe_move
from wordzoo.envs.unscrabbled.prospects.explaining import prospect_after
from wordzoo.envs.unscrabbled.prospects.finding import find_prospects
from wordzoo.envs.unscrabbled.prospects.reach import list_clears
from wordzoo.envs.unscrabbled.prospects.records import BOARD, PROSPECT, SEAT, Knowledge
from wordzoo.envs.unscrabbled.scoring import turns_gained
from wordzoo.envs.unscrabbled.state import CELLS, MARK_KINDS, MOVE

LINE = record_type(
    ("seat", SEAT),  # this, the grid and the marks are as they were before the line's last move
    ("grid", "i1", CELLS),
    ("marks", "i8", MARK_KINDS),
    ("move", MOVE),
    ("first", MOVE),
    ("position", "i8"),
    ("prospect", "i8"),
    ("key", "i8"),  # lines that reach one grid in other orders share it
)
_LINES_A_SLICE = 8


class Goals(NamedTuple):
    """Some positions' prospects. A line's `position` and `prospect` index them."""

    known: Knowledge
    prospects: Array

    @classmethod
    def find(cls, known: Knowledge, grids: Array, marks: Array, seats: Array, count: int) -> tuple["Goals", Array]:
        """Return the goals of some grids with their marks and `SEAT` records, and an empty line for each prospect."""
        prospects = np.zeros((len(grids), count), PROSPECT)
        run_sliced(_find, len(grids), known, grids, marks, seats, prospects, smallest=HEAVY_SLICE)
        positions, places = np.nonzero(prospects["paths"])
        lines = np.zeros(len(positions), LINE)
        lines["seat"], lines["grid"], lines["marks"] = seats[positions], grids[positions], marks[positions]
        lines["position"], lines["prospect"] = positions, places
        return cls(known, prospects), lines

    def lengthen(self, lines: Array, long_words: int, short_words: int) -> Array:
        """Return each line with each of the moves that do most for its prospect, and with the top-scoring move."""
        longer = np.zeros((len(lines), 1 + long_words + short_words), LINE)
        run_sliced(_lengthen, len(lines), *self, lines, long_words, longer, smallest=_LINES_A_SLICE)
        made: Array = longer[longer["move"]["length"] > 0]
        return made[np.sort(np.unique(made["key"], return_index=True)[1])]

    def opened_with(self, starts: Array, move: Record) -> Array:
        """Return some empty lines, each with this as its one move."""
        lines = starts.copy()
        lines["move"] = lines["first"] = move
        return lines

    def write_last_move(self, lexicon: Lexicon, line: Record) -> str:
        """Return it in notation, on the grid as it then is."""
        return write_move(line["grid"].copy(), lexicon, line["move"])

    def describe(self, lexicon: Lexicon, start: Record, move: Record) -> dict[str, Any]:
        """Return how an empty line's prospect stands after a move, as JSON-ready data."""
        prospect = self.prospects[start["position"], [start["prospect"]]]
        return prospect_after(self.known, lexicon, start["grid"].copy(), start["marks"].copy(), move, prospect)

    def observe(self, lines: Array) -> dict[str, Array]:
        """Show each line's last move as a menu of one row, with the line's prospect as the only one."""
        afters, parts = (np.zeros((len(lines), 1, *shape), np.float32) for shape in ([len(AFTER)], [1, len(PROSPECTS)]))
        run_sliced(_observe, len(lines), *self, lines, afters, parts, smallest=_LINES_A_SLICE)
        return {"menu_after": afters, "menu_prospects": parts}


@kernel
def _find(start: int, stop: int, known: Knowledge, grids: Array, marks: Array, seats: Array, prospects: Array) -> None:
    work, board = new_workspace(int64(0)), stack_array(1, BOARD)[0]
    for row in range(start, stop):
        set_board(known.setup.settings[0], grids[row], marks[row], int64(0), board)
        work, _, clears = list_clears(work, known.setup, board, seats[row].vocabulary)
        found = find_prospects(known, board, seats[row], clears, prospects.shape[1])
        for place in range(len(found)):
            prospects[row, place] = found[place]


@kernel
def _lengthen(
    start: int, stop: int, known: Knowledge, prospects: Array, lines: Array, long_words: int, longer: Array
) -> None:
    settings, work, board = known.setup.settings[0], new_workspace(int64(0)), stack_array(1, BOARD)[0]
    for row in range(start, stop):
        line = lines[row]
        set_board(settings, line.grid, line.marks, line.move.tiles, board)
        work, moves, clears = list_clears(work, known.setup, board, line.seat.vocabulary)
        prices, taken, short = new_array(len(moves), np.float64), new_array(len(moves), np.bool_), len(clears.short)
        price_moves(known, list_effects(known, board, moves), prospects[line.position, line.prospect], prices)
        clear(taken)
        for place in range(longer.shape[1] if len(moves) else 0):
            first, end = (short, len(moves)) if place <= long_words else (int64(0), short)
            move = cheapest_untaken(prices, taken, first, end) if place else last_best(moves, len(moves))
            if move >= 0:
                taken[move] = True
                _add_move(settings, line, board, moves[move], longer[row, place : place + 1])


@helper
def _add_move(settings: Record, line: Record, board: Record, move: Record, room: Array) -> None:
    room[0] = line
    longer, after = room[0], stack_array(1, BOARD)[0]
    longer.move = move
    if line.move.length:
        longer.seat.score += line.move.score
        longer.seat.turns += turns_gained(settings, line.marks, line.move)
        longer.seat.words_left -= 1
    else:
        longer.first = move
    set_board(settings, board.grid, board.marks, move.tiles, after)
    turns = longer.seat.turns + turns_gained(settings, board.marks, move)
    longer.key = mix(mix(line.position, line.prospect), turns)
    for cell in range(CELLS):
        longer.grid[cell], longer.key = board.grid[cell], longer.key * 1_000_003 + after.grid[cell]
    for kind in range(MARK_KINDS):
        longer.marks[kind], longer.key = board.marks[kind], longer.key * 1_000_003 + after.marks[kind]
    longer.key = longer.key * 61 + int64(np.log2(1 + longer.seat.score + move.score))


@kernel
def _observe(
    start: int, stop: int, known: Knowledge, prospects: Array, lines: Array, afters: Array, parts: Array
) -> None:
    work = new_workspace(int64(0))
    for row in range(start, stop):
        line = lines[row]
        own = prospects[line.position, line.prospect : line.prospect + 1]
        work = describe_move(
            work, known, line.grid, line.marks, line.seat, line.move, own, afters[row, 0], parts[row, 0]
        )
