"""The rows that show a prospect's parts, and what a move leaves. The observer and the search share them."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, count_bits, stack_array
from wordzoo.envs.compiled.jit import TRUE, allocating, helper
from wordzoo.envs.unscrabbled.features import AFTER, PROSPECTS
from wordzoo.envs.unscrabbled.generator import Workspace, generate
from wordzoo.envs.unscrabbled.picking import last_best
from wordzoo.envs.unscrabbled.prospects.advancing import with_walls
from wordzoo.envs.unscrabbled.prospects.columns import column_price, set_board
from wordzoo.envs.unscrabbled.prospects.reach import (
    LAYOUT,
    PLAN,
    REACH,
    Clears,
    lay_out,
    list_clears,
    log_points_of,
    measure_reach,
    plan_digs,
)
from wordzoo.envs.unscrabbled.prospects.records import BOARD, DEAREST, MOST_WORDS_LEFT, Knowledge
from wordzoo.envs.unscrabbled.scoring import turns_gained
from wordzoo.envs.unscrabbled.state import EMPTY, FIRST_COLUMN, SIDE

MOST_MISSING = 4
"""After a move, the row of a prospect that misses more letters than this is blank."""

_write, _write_after = PROSPECTS.writer(), AFTER.writer()


@helper
def lay_out_cheapest(known: Knowledge, board: Record, prospect: Record, layout: Record) -> int:
    """Lay out the prospect's cheapest path on this board, and return which it is."""
    size, best, least = known.setup.settings[0].size, 0, 2**30
    prices, total = stack_array(SIDE, np.int64), 0
    clear(prices)
    for path in range(prospect.paths):
        for column in range(size):
            wanted = prospect.columns[path, column]
            if not path or wanted != prospect.columns[path - 1, column]:  # neighbouring paths mostly agree
                price = column_price(known.letters, size, board.heights[column], wanted)
                prices[column], total = price, total + price - prices[column]
        price = with_walls(min(total, DEAREST), prospect, path)
        # Complete paths tie, but their walls still tell which of them goes without a doubling.
        doubles_more = known.setup.settings[0].has_marks and not price and prospect.walls[path] < prospect.walls[best]
        if price < least or doubles_more:
            best, least = path, price
    lay_out(known.letters, size, board, prospect.columns[best], layout)
    return best


@helper
def describe_prospect(
    known: Knowledge, board: Record, clears: Clears, prospect: Record, layout: Record, row: Array
) -> None:
    settings, size, reach = known.setup.settings[0], known.setup.settings[0].size, stack_array(1, REACH)[0]
    measure_reach(size, layout, clears, reach)
    long, short, blocked = stack_array(1, PLAN)[0], stack_array(1, PLAN)[0], 0
    plan_digs(layout, clears.short, plan_digs(layout, clears.long, int64(0), long), short)
    for column in range(size):
        in_the_way = layout.in_the_way & FIRST_COLUMN << column
        blocked += in_the_way != 0 and not in_the_way & reach.tiles
    _write(row, "present", 1)
    _write(
        row,
        "log_points",
        log_points_of(settings, board, prospect, layout.letters) if settings.has_marks else prospect.log_points,
    )
    _write(row, "length", prospect.length)
    _write(row, "kept", count_bits(layout.kept))
    _write(row, "flowing", count_bits(layout.flowing))
    _write(row, "buried", layout.buried)
    _write(row, "gaps", layout.gaps)
    _write(row, "depth", layout.depth / max(layout.buried, 1))
    _write(row, "missing", layout.missing)
    _write(row, "draws", layout.draws)
    _write(row, "waiting_columns", layout.waiting_columns)
    _write(row, "to_sink", layout.to_sink)
    _write(row, "arriving", layout.arriving)
    _write(row, "blocked_columns", blocked)
    _write(row, "by_short_only", reach.by_short)
    _write(row, "untouched", reach.untouched)
    _write(row, "enclosed", reach.enclosed)
    _write(row, "shut_in", reach.shut_in)
    _write(row, "openings", reach.openings)
    _write(row, "long_words", np.log1p(reach.long_words))
    _write(row, "long_dig", long.best_dig)
    _write(row, "short_dig", short.best_dig)
    _write(row, "long_refill", long.best_refill)
    _write(row, "long_digs", long.dug)
    _write(row, "short_diggers", short.words)
    _write(row, "left_over", layout.buried - long.dug - short.dug)


@allocating
def describe_move(
    work: Workspace,
    known: Knowledge,
    grid: Array,
    marks: Array,
    seat: Record,
    move: Record,
    prospects: Array,
    after: Array,
    rows: Array,
) -> Workspace:
    """Write a move's row of `menu_after`, and its rows of `menu_prospects`. The move must not lie in the workspace."""
    settings, board, layout = known.setup.settings[0], stack_array(1, BOARD)[0], stack_array(1, LAYOUT)[0]
    set_board(settings, grid, marks, move.tiles, board)
    work, moves, clears = list_clears(work, known.setup, board, seat.vocabulary)
    for place in range(len(prospects)):
        lay_out_cheapest(known, board, prospects[place], layout)
        if layout.missing <= MOST_MISSING:
            describe_prospect(known, board, clears, prospects[place], layout, rows[place])
    _describe_leave(known, board, seat, move, after)
    _write_after(after, "turns", seat.turns + turns_gained(settings, marks, move))
    _write_after(after, "long_words", np.log1p(len(clears.long)))
    _write_after(after, "short_words", np.log1p(len(clears.short)))
    if len(moves):
        best = moves[last_best(moves, len(moves))]
        _write_after(after, "next_log_points", np.log1p(best.score))
        if settings.shared_grid:
            later = stack_array(1, BOARD)[0]
            set_board(settings, board.grid, board.marks, best.tiles, later)
            work, count = generate(work, known.setup, later.grid, later.marks, seat.vocabulary, TRUE)
            if count:
                _write_after(after, "later_log_points", np.log1p(work.moves[last_best(work.moves, count)].score))
    return work


@helper
def _describe_leave(known: Knowledge, board: Record, seat: Record, move: Record, after: Array) -> None:
    size, vowels, commonness, unseen = known.setup.settings[0].size, 0.0, 0.0, 0
    for row in range(size):
        for column in range(size):
            letter = board.grid[row * SIDE + column]
            vowels, commonness = (
                vowels + known.statistics.vowel[letter],
                commonness + known.statistics.commonness[letter],
            )
            unseen += letter == EMPTY
    _write_after(after, "log_score", np.log1p(seat.score))
    _write_after(after, "log_points", np.log1p(move.score))
    _write_after(after, "words_left", min(seat.words_left - 1, MOST_WORDS_LEFT))
    _write_after(after, "unseen", unseen)
    _write_after(after, "vowel_share", vowels / (size * size))
    _write_after(after, "commonness", commonness / (size * size))
