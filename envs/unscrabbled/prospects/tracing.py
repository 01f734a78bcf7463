"""The cheapest paths for one word.

A Viterbi pass prices each letter on each cell alone. It is quick but hopeful, since it may use a tile twice. A beam
search then builds real paths, priced by whole columns, with that pass as its guess at what the rest will cost.
"""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.byte_grids import UNREACHABLE, extend_paths
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.unscrabbled.marks import DOUBLE_WORD
from wordzoo.envs.unscrabbled.prospects.columns import SINKING_PRICE, column_price
from wordzoo.envs.unscrabbled.prospects.reach import LAYOUT, Clears, lay_out, log_points_of, price_of_walls
from wordzoo.envs.unscrabbled.prospects.records import CODES, DEAREST, PATHS, TILE_PRICE, WIDEST_BEAM, Knowledge
from wordzoo.envs.unscrabbled.state import CELLS, CELLS_BY_SIZE, EMPTY, NEIGHBOURS, SIDE

GUESS_UNIT = 2
"""A guess is one byte, so it counts in this many units of price."""
_SLOT_BITS = 9
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)
GUESSES = record_type(
    ("alone", "u1", (CODES, CELLS)),  # for a letter on a cell
    ("doubles", "u1", (CODES, CELLS)),  # whether the tile that would fall there is a `double_word`
    ("onward", "u1", (LONGEST_WORD + 1, CELLS)),  # for the letters of one word from this one on, with it on this cell
    ("priced", "i8", (SIDE, 1 << _SLOT_BITS)),  # by column, a hash table of what paths have lately wanted there
    ("prices", "i2", (SIDE, 1 << _SLOT_BITS)),
)

_BURIED_GUESS = 3
"""It is less than a tile's price, because the letters of one column share the tiles that are buried beneath them."""
_WORTH_OF_DOUBLING = 3 * TILE_PRICE
"""How much dearer a path may be, if it keeps one more `double_word` tile."""
_MOST_STEPS = 8 * WIDEST_BEAM
_SPREAD = 128
"""A step that looks this much dearer than the best is dropped."""
_PATH = record_type(
    ("columns", "i8", SIDE),
    ("tiles", "i8"),
    ("price", "i4"),
    ("relief", "i4"),  # the worth of its doublings
    ("prices", "i2", SIDE),
    ("cells", "i1", LONGEST_WORD),
)
_STEP = record_type(("guess", "i2"), ("price", "i2"), ("path", "i2"), ("cell", "i2"))


@helper
def guess_letters(letters: Record, size: int, board: Record, guesses: Record) -> None:
    """Start on a new board."""
    for column in range(SIDE):
        clear(guesses.priced[column])
    for letter in range(EMPTY):
        for cell in range(CELLS):
            height, guess = size - 1 - cell // SIDE, UNREACHABLE
            if height >= 0 and cell % SIDE < size:
                matches = int64(board.heights[cell % SIDE, letter]) >> height
                waiting = (letters.price[letter] + SINKING_PRICE * (size - height)) // GUESS_UNIT
                guess = _BURIED_GUESS * lowest_bit(matches) if matches else min(waiting, UNREACHABLE - 1)
            guesses.alone[letter, cell], guesses.doubles[letter, cell] = guess, 0
    doubling = board.marks[DOUBLE_WORD]
    while doubling:
        tile, doubling = lowest_bit(doubling), without_lowest_bit(doubling)
        letter, cell = board.grid[tile], tile
        while cell // SIDE < size and (cell == tile or board.grid[cell] != letter):
            guesses.doubles[letter, cell] = 1
            guesses.alone[letter, cell] = max(guesses.alone[letter, cell] - _WORTH_OF_DOUBLING // GUESS_UNIT, 0)
            cell += SIDE


@inlined
def guess_word(guesses: Record, spelling: Array, length: int, limit: int) -> int:
    """Fill in `onward`, and return the guess for the whole word. It gives up once that is sure to be over the limit."""
    clear(guesses.onward[uint64(length)])
    guess, place = 0, length
    while place and guess <= limit:
        place -= 1
        alone = guesses.alone[uint64(spelling[uint64(place)])]
        guess = extend_paths(guesses.onward[uint64(place)], guesses.onward[uint64(place + 1)], alone)
    return guess


@helper
def trace_paths(
    known: Knowledge, board: Record, clears: Clears, guesses: Record, spelling: Array, prospect: Record
) -> None:
    """Give a prospect its cheapest paths and its price. It gets none if every path of the beam runs into itself."""
    letters, size, layout = known.letters, known.setup.settings[0].size, stack_array(1, LAYOUT)[0]
    guess_word(guesses, spelling, prospect.length, int64(UNREACHABLE))
    paths, longer, steps = (
        stack_array(WIDEST_BEAM, _PATH),
        stack_array(WIDEST_BEAM, _PATH),
        stack_array(_MOST_STEPS, _STEP),
    )
    clear(paths[:1])
    count, marked = 1, board.marks[DOUBLE_WORD] != 0
    for place in range(prospect.length):
        letter = int64(spelling[place])
        tried = _list_steps(letters, size, board, guesses, place, letter, paths[:count], steps)
        if marked:
            _relieve(guesses, letter, paths, steps[:tried])
        count = _keep_cheapest(steps[:tried], known.beam)
        for kept in range(count):
            step, path = steps[kept], longer[kept]
            longer[kept], cell = paths[step.path], int64(step.cell)
            column = cell % SIDE
            path.columns[column] |= _as_wanted(size, cell, letter)
            path.price += step.price - path.prices[column]
            path.relief += _WORTH_OF_DOUBLING * guesses.doubles[letter, cell]
            path.tiles, path.prices[column], path.cells[place] = path.tiles | 1 << cell, step.price, cell
        paths, longer = longer, paths
    count = _add_walls(letters, size, board, clears, paths[:count], steps)
    prospect.paths, prospect.price = _keep_cheapest(steps[:count], int64(PATHS)), DEAREST
    for kept in range(prospect.paths):
        path, prospect.walls[kept] = paths[steps[kept].path], steps[kept].price
        if known.setup.settings[0].has_marks and steps[kept].guess < prospect.price:
            lay_out(letters, size, board, path.columns, layout)
            prospect.log_points = log_points_of(known.setup.settings[0], board, prospect, layout.letters)
        prospect.price = min(prospect.price, steps[kept].guess)
        for column in range(SIDE):
            prospect.columns[kept, column] = path.columns[column]
        for place in range(prospect.length):
            prospect.cells[kept, place] = path.cells[place]


@helper
def _relieve(guesses: Record, letter: int, paths: Array, steps: Array) -> None:
    for step in steps:
        step.guess -= paths[step.path].relief + _WORTH_OF_DOUBLING * guesses.doubles[letter, step.cell]


@helper
def _add_walls(letters: Record, size: int, board: Record, clears: Clears, paths: Array, steps: Array) -> int:
    """List the paths that could be among the cheapest, each as one step whose price is that of its walls.

    The doublings that a path goes without count among its walls.
    """
    cheapest, count, most_relief = stack_array(PATHS, np.int64), 0, 0
    for number in range(len(paths)):
        most_relief = max(most_relief, paths[number].relief)
    for rank in range(PATHS):
        cheapest[rank] = 2**30
    for number in range(len(paths)):
        if paths[number].price >= cheapest[PATHS - 1]:
            continue
        walls = price_of_walls(letters, size, board, clears, paths[number].columns) + most_relief - paths[number].relief
        price = paths[number].price + walls
        steps[count].guess, steps[count].price, steps[count].path = price, walls, number
        count += 1
        for rank in range(PATHS):
            cheapest[rank], price = min(cheapest[rank], price), max(cheapest[rank], price)
    return count


@inlined
def _as_wanted(size: int, cell: int, letter: int) -> int:
    return (letter + 1) << 8 * (size - 1 - (cell >> 3))


@inlined
def _remembered_price(letters: Record, size: int, board: Record, guesses: Record, column: int, wanted: int) -> int:
    """The paths of a beam mostly agree, so the same few columns are asked for again and again."""
    slot = uint64(wanted) * _SCRAMBLER >> uint64(64 - _SLOT_BITS)
    if guesses.priced[column, slot] != wanted:
        guesses.priced[column, slot] = wanted
        guesses.prices[column, slot] = column_price(letters, size, board.heights[column], wanted)
    return int64(guesses.prices[column, slot])  # type: ignore[no-any-return]


@helper
def _list_steps(
    letters: Record, size: int, board: Record, guesses: Record, place: int, letter: int, paths: Array, steps: Array
) -> int:
    """List each path's ways on by one letter, and return how many there are."""
    count, alone, onward = 0, guesses.alone[letter], guesses.onward[place]
    for number in range(len(paths)):
        path = paths[number]
        cells = NEIGHBOURS[uint64(path.cells[uint64(place - 1)])] & ~path.tiles if place else -1
        cells &= CELLS_BY_SIZE[uint64(size)]
        while cells:
            cell, cells = lowest_bit(cells), without_lowest_bit(cells)
            column, step = cell & (SIDE - 1), steps[uint64(count)]
            wanted = path.columns[column] | _as_wanted(size, cell, letter)
            price = _remembered_price(letters, size, board, guesses, uint64(column), wanted)
            step.guess = path.price - path.prices[column] + price + GUESS_UNIT * (int64(onward[cell]) - alone[cell])
            step.price, step.path, step.cell = price, number, cell
            count += 1
    return count


@helper
def _keep_cheapest(steps: Array, most: int) -> int:
    """Move the cheapest steps to the front, and return how many. Counting them by price is quicker than sorting."""
    counts, least = stack_array(_SPREAD, np.int16), 2**30
    clear(counts)
    for place in range(len(steps)):
        least = min(least, steps[place].guess)
    for place in range(len(steps)):
        counts[uint64(min(steps[place].guess - least, _SPREAD - 1))] += 1
    bar, room, kept = 0, most, 0
    while bar < _SPREAD - 2 and counts[bar] < room:
        bar, room = bar + 1, room - counts[bar]
    for place in range(len(steps)):
        over = steps[place].guess - least - bar
        steps[uint64(kept)] = steps[place]
        kept, room = kept + ((over < 0) | ((over == 0) & (room > 0))), room - (over == 0)
    return kept
