"""A placement one step at a time: the square of its first new tile with a direction, each new tile, then submit.

With `n` letters, the actions are: 225 starts across, 225 starts down, `n` natural tiles, `n` blanks, submit and pass.
"""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.features import CHOICES, PENDING
from wordzoo.envs.crossword.board.layout import LINE_CELLS, cell_at, is_down, square_at, tile_of
from wordzoo.envs.crossword.board.notation import PASS, new_tiles
from wordzoo.envs.crossword.board.observing import show_tiles
from wordzoo.envs.crossword.board.reading import square_name
from wordzoo.envs.crossword.board.records import BLANK_FLAG, LETTER_BITS, RACK_SIZE, SQUARES, TILE_WIDTH
from wordzoo.envs.lexicon.alphabet import Alphabet

FIRST_LETTER = 2 * SQUARES

_STARTS = [f"{square_name(square)} {way}" for way in ("across", "down") for square in range(SQUARES)]
_write, _write_pending = CHOICES.writer(), PENDING.writer()


def step_names(alphabet: Alphabet) -> list[str]:
    return [*_STARTS, *alphabet.either_case, "submit", PASS]


def steps_of(move: Record, alphabet: Alphabet) -> list[int]:
    submit = FIRST_LETTER + 2 * len(alphabet)
    if not move["count"]:
        return [submit + 1]
    tiles = [FIRST_LETTER + (tile & LETTER_BITS) + len(alphabet) * (tile >= BLANK_FLAG) for tile in new_tiles(move)]
    return [int(move["square"]) + SQUARES * int(move["down"]), *tiles, submit]


@inlined
def submit_action(settings: Record) -> int:
    """The pass is the action after it."""
    return FIRST_LETTER + 2 * settings.letters  # type: ignore[no-any-return]


@helper
def _tile_of_action(settings: Record, action: int) -> int:
    letter = action - FIRST_LETTER
    return letter - settings.letters + BLANK_FLAG if letter >= settings.letters else letter


@helper
def spelled_tiles(settings: Record, player: Record) -> int:
    """Return the tiles that a player has placed so far, packed as in a move."""
    tiles = 0
    for place in range(player.spelled - 1):
        tiles |= _tile_of_action(settings, int64(player.steps[place + 1])) << (TILE_WIDTH * place)
    return tiles


@helper
def next_action(settings: Record, player: Record, tiles: int, move: Record) -> int:
    """Return the step after the player's so far on the way to this move, or -1 if they do not lead there."""
    start, placed = move.square + SQUARES * move.down, player.spelled - 1
    if not player.spelled:
        return start  # type: ignore[no-any-return]
    if start != player.steps[0] or move.count < placed or move.tiles & ((1 << (TILE_WIDTH * placed)) - 1) != tiles:
        return -1
    if move.count == placed:
        return submit_action(settings)
    tile = tile_of(move, placed)
    return FIRST_LETTER + (tile & LETTER_BITS) + settings.letters * (tile >= BLANK_FLAG)  # type: ignore[no-any-return]


@helper
def show_progress(settings: Record, player: Record, rack: Array, cells: Array, pending: Array, rack_left: Array) -> int:
    """Mark the tiles laid so far in `pending` `(225, 2)`, take them off the rack, and return the cell for the next."""
    show_tiles(rack, 1.0, rack_left)
    if not player.spelled:
        return 0
    cursor = cell_at(player.steps[0] % SQUARES, player.steps[0] // SQUARES)
    for step in range(1, player.spelled):
        rack_left[min(player.steps[step] - FIRST_LETTER, settings.letters)] -= 1
        _write_pending(pending[square_at(cursor)], "placed", 1)
        cursor += 1 + cells[cursor].run_after
    if cursor % LINE_CELLS:
        _write_pending(pending[square_at(cursor)], "next", 1)
    return cursor


@helper
def describe_step(settings: Record, cells: Array, cursor: int, spelled: int, action: int, row: Array) -> None:
    """Write what a person sees of a choice: the tile, its square, and what lies further along the line."""
    if action > submit_action(settings):
        _write(row, "passes", 1)
        return
    if action == submit_action(settings):
        _write(row, "submits", 1)
        _write(row, "tiles", spelled - 1)
        return
    if action < FIRST_LETTER:
        _write(row, "starts", 1)
        cursor = cell_at(action % SQUARES, action // SQUARES)
    else:
        tile = _tile_of_action(settings, action)
        _write(row, "tiles", spelled)
        _write(row, "value", settings.values[tile])
        _write(row, "blank", tile >= BLANK_FLAG)
        _write(row, "vowel", (settings.vowels >> (tile & LETTER_BITS)) & 1)
    square = square_at(cursor)
    _write(row, "letter_premium", settings.letter_premiums[square] - 1)
    _write(row, "word_premium", settings.word_premiums[square] - 1)
    _write(row, "cross_tiles", cells[cursor].crossing)
    _write(row, "cross_value", cells[cell_at(square, int64(not is_down(cursor)))].run_value)
    _write(row, "line_value", cells[cursor].run_value)
    _look_ahead(settings, cells, cursor, RACK_SIZE - max(spelled - 1, int64(0)), row)


@helper
def _look_ahead(settings: Record, cells: Array, cursor: int, tiles_left: int, row: Array) -> None:
    premium, to_premium, to_tiles, room = 1, 0, 0, 0
    while room < tiles_left and cursor % LINE_CELLS:
        cell, room = cells[cursor], room + 1
        if room > 1 and settings.word_premiums[square_at(cursor)] > premium:
            premium, to_premium = settings.word_premiums[square_at(cursor)], room - 1
        if not to_tiles and cell.crossing + cell.run_before + cell.run_after:
            to_tiles = room
        cursor += 1 + cell.run_after
    _write(row, "next_word_premium", premium - 1)
    _write(row, "distance_to_premium", to_premium)
    _write(row, "distance_to_tiles", to_tiles)
    _write(row, "room", room)
