"""What every move does to a prospect's price, and the menu of the moves that do best.

Hundreds of moves make only a few different clears in each column. So each of those is priced once, and a move's price
is the sum over its columns.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, new_array, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.unscrabbled.marks import cleared_by
from wordzoo.envs.unscrabbled.prospects.columns import column_price, index_column
from wordzoo.envs.unscrabbled.prospects.finding import HORIZONS, doubt
from wordzoo.envs.unscrabbled.prospects.records import CODES, DEAREST, PATHS, TILE_PRICE, Knowledge
from wordzoo.envs.unscrabbled.state import EMPTY, FIRST_COLUMN, SIDE

_COLUMN_CLEARS = SIDE << SIDE
_GATHER_COLUMN = np.uint64(0x0102040810204080)  # times the first column's tiles, this has them in its top byte
_COLUMN = record_type(("prices", "i2", PATHS), ("column", "i2"), ("heights", "u1", CODES))
_MOVE = record_type(("columns", "u2", SIDE), ("junk", "f4"))
_QUEUE = record_type(("move", "i8"), ("handicap", "f8"))

_JUNK_PRICE = 0.4 * TILE_PRICE
_HANDICAP_A_PICK, _HANDICAP_OF_SHORT = 0.15, 0.2
"""These are in log points. The first spreads the menu over the prospects."""


class Effects(NamedTuple):
    columns: Array
    """Each different column that some move leaves."""
    moves: Array
    """For each move, its eight places in `columns`, and how much rarer in long words its letters are than refills."""


@allocating
def list_effects(known: Knowledge, board: Record, moves: Array) -> Effects:
    size, commonness, count = known.setup.settings[0].size, known.statistics.commonness, 0
    columns, effects = new_array(min(_COLUMN_CLEARS, SIDE * len(moves)), _COLUMN), new_array(len(moves), _MOVE)
    places = stack_array(_COLUMN_CLEARS, np.int16)
    clear(places)
    for move in range(len(moves)):
        tiles, junk = cleared_by(known.setup.settings[0], board.marks, moves[move].tiles), 0.0
        for column in range(SIDE):
            key = uint64(column << SIDE) + (uint64((tiles >> column) & FIRST_COLUMN) * _GATHER_COLUMN >> uint64(56))
            if not places[key]:
                index_column(size, board.grid, column, tiles, columns[count].heights)
                columns[count].column, places[key], count = column, count + 1, count + 1
            effects[move].columns[column] = places[key] - 1
        while tiles:
            junk += commonness[EMPTY] - commonness[uint64(board.grid[lowest_bit(tiles)])]
            tiles = without_lowest_bit(tiles)
        effects[move].junk = junk
    return Effects(columns[:count], effects)


@helper
def price_moves(known: Knowledge, effects: Effects, prospect: Record, prices: Array) -> None:
    """Fill `prices` with the prospect's price after each move, less a little for the poor letters that it clears."""
    size, sums = known.setup.settings[0].size, stack_array(PATHS, np.int16)
    for left in effects.columns:
        before, price = 0, 0
        for path in range(PATHS):
            wanted = prospect.columns[min(path, prospect.paths - 1), left.column]
            if wanted != before:  # neighbouring paths mostly agree
                before, price = wanted, column_price(known.letters, size, left.heights, wanted)
            left.prices[path] = price
    for move in range(len(effects.moves)):
        clear(sums)
        for column in range(SIDE):
            left = effects.columns[effects.moves[move].columns[column]]
            for path in range(PATHS):
                sums[path] += left.prices[path]
        least = DEAREST
        for path in range(prospect.paths):
            least = min(least, with_walls(int64(sums[path]), prospect, path))
        prices[move] = least - _JUNK_PRICE * effects.moves[move].junk if least else -TILE_PRICE


@inlined
def with_walls(price: int, prospect: Record, path: int) -> int:
    return price + prospect.walls[path] * (price > 0)  # type: ignore[no-any-return]


@helper
def cheapest_untaken(prices: Array, taken: Array, first: int, end: int) -> int:
    """Return the cheapest move in this range that is not taken, or -1."""
    best, least = -1, np.inf
    for move in range(first, end):
        if prices[move] < least and not taken[move]:
            best, least = move, prices[move]
    return best


@allocating
def choose_menu(known: Knowledge, board: Record, seat: Record, moves: Array, prospects: Array, menu: Array) -> int:
    """Fill the menu with some of the best moves by points and those that advance a prospect, and return how many."""
    settings, count, length = known.setup.settings[0], len(moves), min(len(menu), len(moves))
    effects, taken, losses = list_effects(known, board, moves), new_array(count, np.bool_), new_array(count, np.float64)
    prices, queues = new_array(len(prospects) * count, np.float64), new_array(2 * len(prospects), _QUEUE)
    clear(taken)
    for place in range(len(prospects)):
        price_moves(known, effects, prospects[place], prices[place * count : (place + 1) * count])
    short = 0
    for move in range(count):
        losses[move], short = -moves[move].score, short + (moves[move].length < settings.long_word)
    by_points = min(max(len(menu) // (10 if settings.builds_giants else 2), 1), length)
    for pick in range(by_points):
        # Under a flat table the top scorers may all cost a turn, so two picks in three go to long words.
        long = cheapest_untaken(losses, taken, short, count) if pick % 3 and not settings.steep else -1
        taken[long if long >= 0 else cheapest_untaken(losses, taken, int64(0), count)] = True
    advancing = _take_advancing(settings, seat, short, prospects, prices, queues, taken, length - by_points)
    for _ in range(length - by_points - advancing):
        taken[cheapest_untaken(losses, taken, int64(0), count)] = True
    _list_by_points(moves, taken, menu)
    return length


@helper
def _take_advancing(
    settings: Record,
    seat: Record,
    short: int,
    prospects: Array,
    prices: Array,
    queues: Array,
    taken: Array,
    most: int,
) -> int:
    """Each prospect has a queue of long words and one of short. The horizons take turns to pick from their heads."""
    count = len(taken)
    for queue in range(len(queues)):
        queues[queue].move, queues[queue].handicap = 0, queue % 2 * _HANDICAP_OF_SHORT
    for pick in range(most):
        best, most_promise = -1, -np.inf
        for queue in range(0, len(queues), 1 if seat.turns > 1 else 2):
            head, own = queues[queue], prices[queue // 2 * count :]
            if not pick or (head.move >= 0 and taken[head.move]):
                head.move = cheapest_untaken(own, taken, 0 if queue % 2 else short, short if queue % 2 else count)
            if head.move >= 0:
                written_off = doubt(settings, pick % HORIZONS, seat.words_left - 1, max(int64(own[head.move]), 0))
                if prospects[queue // 2].log_points - written_off - head.handicap > most_promise:
                    best, most_promise = queue, prospects[queue // 2].log_points - written_off - head.handicap
        if best < 0:
            return pick
        taken[queues[best].move] = True
        queues[best].handicap += _HANDICAP_A_PICK
    return most


@helper
def _list_by_points(moves: Array, taken: Array, menu: Array) -> None:
    length = 0
    for move in range(len(moves)):
        if taken[move]:
            slot, length = length, length + 1
            while slot and menu[slot - 1].score <= moves[move].score:
                menu[slot], slot = menu[slot - 1], slot - 1
            menu[slot] = moves[move]
