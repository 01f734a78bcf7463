"""What stands between a board and one path of a prospect, and which of the board's words could clear it."""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, new_array, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import FALSE, allocating, helper, inlined
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.unscrabbled.generator import Workspace, generate
from wordzoo.envs.unscrabbled.marks import DOUBLE_LETTER, DOUBLE_WORD, cleared_by, with_neighbours
from wordzoo.envs.unscrabbled.prospects.columns import lowest_letter
from wordzoo.envs.unscrabbled.prospects.records import TILE_PRICE
from wordzoo.envs.unscrabbled.scoring import doubled, value_of_tiles, word_score
from wordzoo.envs.unscrabbled.state import CELLS_BY_SIZE, EMPTY, FIRST_COLUMN, SIDE, Setup

# A gap is the run of tiles between two letters that the path keeps in a column, or beneath the lowest.
LAYOUT = record_type(
    ("letters", "i8"),  # this and the next four are sets of tiles
    ("kept", "i8"),  # the letters, and the gaps that have no tile to spare
    ("in_gaps", "i8"),  # the other gaps
    ("flowing", "i8"),  # the tiles with no kept letter above them, which play keeps renewing
    ("in_the_way", "i8"),  # those of them in the columns that wait for a letter
    ("gaps", "i8"),
    ("gap_tiles", "i8", LONGEST_WORD),
    ("gap_buried", "i8", LONGEST_WORD),  # how many of them must go
    ("buried", "i8"),
    ("depth", "i8"),
    ("missing", "i8"),
    ("draws", "f8"),
    ("waiting_columns", "i8"),
    ("to_sink", "i8"),
    ("arriving", "f8"),
)
REACH = record_type(
    ("long_words", "i8"),  # that spare the kept tiles
    ("tiles", "i8"),  # the set that such words take
    ("by_short", "i8"),  # these four count buried tiles, in the gaps that no long word touches
    ("untouched", "i8"),
    ("enclosed", "i8"),
    ("shut_in", "i8"),
    ("openings", "i8"),  # the fewest flowing tiles beside such a gap
    ("walls", "i8"),
)
PLAN = record_type(("best_dig", "i8"), ("best_refill", "i8"), ("words", "i8"), ("dug", "i8"))

_SHORT_WALL, _UNTOUCHED_WALL, _ENCLOSED_WALL, _SHUT_WALL = (round(tiles * TILE_PRICE) for tiles in (0.8, 1.8, 1, 5))
_ROOM = 5
"""A gap with fewer free tiles than this within two steps, its own among them, is shut in."""
_MANY_OPENINGS = 6
_MOST_DIGGERS = 127
_TOP_ROWS = np.array([(1 << rows * SIDE) - 1 for rows in range(SIDE + 1)], np.uint64).view(np.int64)


class Clears(NamedTuple):
    """The sets of tiles that a board's words take. Apart from the moves, they are scanned four at a time."""

    short: Array
    long: Array


@allocating
def list_clears(work: Workspace, setup: Setup, board: Record, vocabulary: int) -> tuple[Workspace, Array, Clears]:
    """Return the workspace, the board's moves in it, and the tiles that they clear."""
    work, count = generate(work, setup, board.grid, board.marks, vocabulary, FALSE)
    tiles, short = new_array(count, np.int64), 0
    for place in range(count):
        tiles[place] = cleared_by(setup.settings[0], board.marks, work.moves[place].tiles)
        short += work.moves[place].length < setup.settings[0].long_word
    return work, work.moves[:count], Clears(tiles[:short], tiles[short:])


@inlined
def _run(size: int, column: int, low: int, high: int) -> int:
    """Return a column's tiles from one height up to, but without, another."""
    return (_TOP_ROWS[uint64(size - low)] ^ _TOP_ROWS[uint64(size - high)]) & FIRST_COLUMN << column  # type: ignore[no-any-return]


@helper
def lay_out(letters: Record, size: int, board: Record, columns: Array, layout: Record) -> None:
    """This matches tiles to letters as `column_price` does."""
    layout.letters = layout.kept = layout.in_gaps = layout.in_the_way = layout.gaps = layout.buried = layout.depth = 0
    layout.flowing = layout.missing = layout.waiting_columns = layout.to_sink = layout.draws = layout.arriving = 0
    for column in range(size):
        wanted, heights, buried, floor, waits = columns[column], board.heights[column], 0, 0, False
        while wanted:
            height, letter, wanted = lowest_letter(wanted)
            matches = 0 if waits else int64(heights[letter]) >> (height + buried)
            if matches:
                extra = lowest_bit(matches)
                buried += extra
                _add_letter(size, column, floor, height + buried, extra, layout)
                floor = height + buried + 1
                continue
            layout.missing, layout.draws = layout.missing + 1, layout.draws + letters.draws[letter]
            if not waits:
                waits, layout.waiting_columns = True, layout.waiting_columns + 1
                layout.in_the_way |= _run(size, column, floor, size)
                layout.to_sink += max(size - height - buried, 0)
                layout.arriving += count_bits(int64(heights[EMPTY]) >> (height + buried)) / letters.draws[letter]
        layout.flowing |= _run(size, column, floor, size)


@helper
def _add_letter(size: int, column: int, floor: int, height: int, extra: int, layout: Record) -> None:
    tile, gap = _run(size, column, height, height + 1), _run(size, column, floor, height)
    layout.letters, layout.kept = layout.letters | tile, layout.kept | tile | (0 if extra else gap)
    if extra:
        layout.gap_tiles[layout.gaps], layout.gap_buried[layout.gaps] = gap, extra
        layout.gaps, layout.in_gaps = layout.gaps + 1, layout.in_gaps | gap
        layout.buried, layout.depth = layout.buried + extra, layout.depth + extra * (size - height)


@inlined
def _taken(clears: Array, kept: int) -> tuple[int, int]:
    """Return the tiles of all the words that spare the kept ones, and how many such words there are."""
    tiles = count = 0
    for place in range(len(clears)):
        spares = int64(clears[place] & kept == 0)
        tiles, count = tiles | clears[place] & -spares, count + spares
    return tiles, count


@helper
def log_points_of(settings: Record, board: Record, prospect: Record, kept: int) -> float:
    """Return ln(1 + a prospect's score) if it keeps these tiles as letters. Those to come count as unmarked."""
    again = value_of_tiles(settings, board.grid, board.marks, kept & board.marks[DOUBLE_LETTER]) // 2
    doublings = count_bits(kept & board.marks[DOUBLE_WORD])
    score = doubled(word_score(settings, prospect.value + again, prospect.length, prospect.same_ends), doublings)
    return np.log1p(np.float64(score))  # type: ignore[no-any-return]


@helper
def measure_reach(size: int, layout: Record, clears: Clears, reach: Record) -> None:
    reach.tiles, reach.long_words = _taken(clears.long, layout.kept)
    by_short, free = _taken(clears.short, layout.kept)[0], CELLS_BY_SIZE[size] & ~layout.kept
    reach.by_short = reach.untouched = reach.enclosed = reach.shut_in = reach.walls = 0
    reach.openings = _MANY_OPENINGS
    for gap in range(layout.gaps):
        tiles, buried = layout.gap_tiles[gap], layout.gap_buried[gap]
        if tiles & reach.tiles:
            continue
        openings = count_bits(with_neighbours(tiles) & layout.flowing)
        reach.openings = min(reach.openings, openings)
        if not openings:
            reach.enclosed, reach.walls = reach.enclosed + buried, reach.walls + _ENCLOSED_WALL
        if tiles & by_short:
            reach.by_short, reach.walls = reach.by_short + buried, reach.walls + _SHORT_WALL
            continue
        reach.untouched, reach.walls = reach.untouched + buried, reach.walls + _UNTOUCHED_WALL
        if count_bits(with_neighbours(with_neighbours(tiles) & free) & free) < _ROOM:
            reach.shut_in, reach.walls = reach.shut_in + buried, reach.walls + _SHUT_WALL


@helper
def price_of_walls(letters: Record, size: int, board: Record, clears: Clears, columns: Array) -> int:
    """Return what a path's buried tiles cost extra, for being hard to reach."""
    layout, reach = stack_array(1, LAYOUT)[0], stack_array(1, REACH)[0]
    lay_out(letters, size, board, columns, layout)
    measure_reach(size, layout, clears, reach)
    return reach.walls  # type: ignore[no-any-return]


@inlined
def _takes_too_many(layout: Record, tiles: int) -> bool:
    """Return whether clearing these tiles would let a letter sink past its cell."""
    harms = False
    for gap in range(layout.gaps):
        harms |= count_bits(tiles & layout.gap_tiles[gap]) > layout.gap_buried[gap]
    return harms


@inlined
def _list_diggers(clears: Array, kept: int, unwanted: int, diggers: Array) -> int:
    """List the first words that spare the kept tiles and take an unwanted one, and return how many."""
    count = 0
    for first in range(0, len(clears), 64):
        block, useful = clears[first : first + 64], 0
        for place in range(len(block)):  # this only sets bits, so that the compiler can test several words at once
            useful |= int64((block[place] & kept == 0) & (block[place] & unwanted != 0)) << place
        while useful and count < len(diggers):
            diggers[uint64(count)], count = block[uint64(lowest_bit(useful))], count + 1
            useful = without_lowest_bit(useful)
    return count


@helper
def plan_digs(layout: Record, clears: Array, taken: int, plan: Record) -> int:
    """Pick words that share no tile and do no harm, the best digger first. Return their tiles with those `taken`.

    The plan is rough, since one word's clear may break up another.
    """
    diggers = stack_array(_MOST_DIGGERS, np.int64)
    count = _list_diggers(clears, layout.kept, layout.in_gaps | layout.in_the_way, diggers)
    plan.best_dig = plan.best_refill = plan.words = plan.dug = 0
    for tiles in diggers[:count]:
        dug, refills = count_bits(tiles & layout.in_gaps), count_bits(tiles & layout.in_the_way)
        if (dug > plan.best_dig or refills > plan.best_refill) and not _takes_too_many(layout, tiles):
            plan.best_dig, plan.best_refill = max(plan.best_dig, dug), max(plan.best_refill, refills)
    while True:
        best = most = 0
        for tiles in diggers[:count]:
            dug = count_bits(tiles & layout.in_gaps) * (tiles & taken == 0)
            if dug > most and not _takes_too_many(layout, tiles | taken):
                best, most = tiles, dug
        if not most:
            return taken
        taken, plan.words, plan.dug = taken | best, plan.words + 1, plan.dug + most
