"""Crossword moves one step at a time: the square of the first new tile with a direction, each new tile, then submit."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices
from wordzoo.envs.crossword.boards import square_name
from wordzoo.envs.crossword.layout import CELL, CELLS, LINE_CELLS, cell_at, lay_out, square_at, tile_of
from wordzoo.envs.crossword.notation import PASS, new_tiles
from wordzoo.envs.crossword.picking import Turn, is_open
from wordzoo.envs.crossword.records import BLANK, BLANK_FLAG, RACK_SIZE, SQUARES, TILE_WIDTH
from wordzoo.envs.crossword.turn_moves import moves_of
from wordzoo.envs.letters import ALPHABET, VOWEL_MASK
from wordzoo.envs.lexicon.tiers import RAREST_TIER

FIRST_LETTER = 2 * SQUARES
FIRST_BLANK = FIRST_LETTER + 26
SUBMIT = FIRST_BLANK + 26
PASS_ACTION = SUBMIT + 1
STEP_NAMES = [
    *(f"{square_name(square)} {way}" for way in ("across", "down") for square in range(SQUARES)),
    *ALPHABET,
    *ALPHABET.lower(),
    "submit",
    PASS,
]
CHOICE_FEATURES = (
    "starts",
    "submits",
    "passes",
    "tiles",
    "value",
    "blank",
    "vowel",
    "letter_premium",
    "word_premium",
    "cross_tiles",
    "cross_value",
    "line_value",
    "next_word_premium",
    "distance_to_premium",
    "distance_to_tiles",
    "room",
)
PENDING_FEATURES = ("placed", "next")


def steps_of(move: Record) -> list[int]:
    if not move["count"]:
        return [PASS_ACTION]
    tiles = [tile - BLANK_FLAG + FIRST_BLANK if tile >= BLANK_FLAG else tile + FIRST_LETTER for tile in new_tiles(move)]
    return [int(move["square"]) + SQUARES * int(move["down"]), *tiles, SUBMIT]


@helper
def _tile_of_action(action: int) -> int:
    return action - FIRST_BLANK + BLANK_FLAG if action >= FIRST_BLANK else action - FIRST_LETTER


@helper
def _spelled_tiles(player: Record) -> int:
    tiles = 0
    for place in range(player.spelled - 1):
        tiles |= _tile_of_action(player.steps[place + 1]) << (TILE_WIDTH * place)
    return tiles


@helper
def _next_action(player: Record, tiles: int, move: Record) -> int:
    """The step after the player's so far on the way to this move, or -1 if they do not lead there."""
    start, placed = move.square + SQUARES * move.down, player.spelled - 1
    if not player.spelled:
        return start  # type: ignore[no-any-return]
    if start != player.steps[0] or move.count < placed or move.tiles & ((1 << (TILE_WIDTH * placed)) - 1) != tiles:
        return -1
    if move.count == placed:
        return SUBMIT
    tile = tile_of(move, placed)
    return tile - BLANK_FLAG + FIRST_BLANK if tile >= BLANK_FLAG else tile + FIRST_LETTER


@kernel
def fill_choices(
    start: int,
    stop: int,
    rules: Record,
    turn: Turn,
    games: Array,
    seats: Array,
    choices: Choices,
    pending: Array,
    racks_left: Array,
) -> None:
    cells, laid_out = np.empty(CELLS, CELL), -1
    for row in range(start, stop):
        game, player, mask = games[row], turn.players[games[row], seats[row]], choices.mask[row]
        if not player.to_act:
            continue
        tiles, (first, end) = _spelled_tiles(player), moves_of(turn.pool, game)
        for place in range(first, end):
            action = _next_action(player, tiles, turn.pool.moves[place])
            if action >= 0 and not mask[action]:
                mask[action] = is_open(turn, game, seats[row], int64(RAREST_TIER), place)
        mask[PASS_ACTION] = choices.features[row, PASS_ACTION, 2] = not player.spelled
        if game != laid_out:
            lay_out(rules, turn.states[game].board, cells)
            laid_out = game
        cursor = _show_progress(turn.states[game], player, cells, pending[row], racks_left[row])
        for action in range(PASS_ACTION):
            if mask[action]:
                _describe(rules, cells, cursor, player.spelled, action, choices.features[row, action])


@helper
def _show_progress(state: Record, player: Record, cells: Array, pending: Array, rack_left: Array) -> int:
    """Mark the tiles laid so far and take them off the rack. Returns the cell for the next."""
    for kind in range(BLANK + 1):
        rack_left[kind] = state.rack[kind]
    if not player.spelled:
        return 0
    cursor = cell_at(player.steps[0] % SQUARES, player.steps[0] // SQUARES)
    for step in range(1, player.spelled):
        rack_left[min(player.steps[step] - FIRST_LETTER, BLANK)] -= 1
        pending[square_at(cursor), 0] = 1
        cursor += 1 + cells[cursor].run_after
    if cursor % LINE_CELLS:
        pending[square_at(cursor), 1] = 1
    return cursor


@helper
def _describe(rules: Record, cells: Array, cursor: int, spelled: int, action: int, row: Array) -> None:
    """What a person sees of a choice: the tile, its square, and what lies further along the line."""
    if action == SUBMIT:
        row[1], row[3] = 1, (spelled - 1) / RACK_SIZE
        return
    if action < FIRST_LETTER:
        row[0], cursor = 1, cell_at(action % SQUARES, action // SQUARES)
    else:
        tile = _tile_of_action(action)
        row[3], row[4], row[5] = spelled / RACK_SIZE, rules.values[tile] / 10, tile >= BLANK_FLAG
        row[6] = (VOWEL_MASK >> (tile % BLANK_FLAG)) & 1
    square = square_at(cursor)
    twin = cells[cell_at(square, cursor <= CELLS // 2)]
    row[7], row[8] = rules.letter_premiums[square] - 1, rules.word_premiums[square] - 1
    row[9], row[10], row[11] = cells[cursor].crossing / 5, twin.run_value / 10, cells[cursor].run_value / 10
    _look_ahead(rules, cells, cursor, RACK_SIZE - max(spelled - 1, 0), row)


@helper
def _look_ahead(rules: Record, cells: Array, cursor: int, tiles_left: int, row: Array) -> None:
    premium, to_premium, to_tiles, room = 1, 0, 0, 0
    while room < tiles_left and cursor % LINE_CELLS:
        cell, room = cells[cursor], room + 1
        if room > 1 and rules.word_premiums[square_at(cursor)] > premium:
            premium, to_premium = rules.word_premiums[square_at(cursor)], room - 1
        if not to_tiles and cell.crossing + cell.run_before + cell.run_after:
            to_tiles = room
        cursor += 1 + cell.run_after
    row[12], row[13], row[14], row[15] = premium - 1, to_premium / RACK_SIZE, to_tiles / RACK_SIZE, room / RACK_SIZE


@kernel
def finish_spelling(turn: Turn, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
    for row in range(len(games)):
        if outcomes[row] == SPELLS and actions[row] >= SUBMIT:
            player, outcomes[row] = turn.players[games[row], seats[row]], PLAYS
            tiles, (first, end) = _spelled_tiles(player), moves_of(turn.pool, games[row])
            for place in range(first, end):
                if _next_action(player, tiles, turn.pool.moves[place]) == actions[row]:
                    moves[row] = turn.pool.moves[place]
