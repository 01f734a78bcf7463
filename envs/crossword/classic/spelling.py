"""Which steps lead on to a legal move. `board/spelling.py` numbers the steps of a word and the pass.

Two more actions follow those. An exchange is `exchange`, its letters in alphabetical order, any `?`, and then submit.
"""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, inlined, kernel
from wordzoo.envs.core.full import MOST_WAYS
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Plan
from wordzoo.envs.crossword.board import spelling as board
from wordzoo.envs.crossword.board.generator import generate_along, new_workspace
from wordzoo.envs.crossword.board.growth import Workspace
from wordzoo.envs.crossword.board.layout import CELL, CELLS, LINE_CELLS, cell_at, lay_out, tile_of
from wordzoo.envs.crossword.board.notation import new_tiles
from wordzoo.envs.crossword.board.observing import show_tiles
from wordzoo.envs.crossword.board.records import BLANK, MOVE, SQUARES
from wordzoo.envs.crossword.board.spelling import (
    FIRST_LETTER,
    describe_step,
    next_action,
    show_progress,
    spelled_tiles,
    submit_action,
)
from wordzoo.envs.crossword.classic.features import CHOICES
from wordzoo.envs.crossword.classic.leaves import LEAVES, MOST_LEAVES, number_leaves
from wordzoo.envs.crossword.classic.notation import EXCHANGE, is_exchange
from wordzoo.envs.crossword.classic.picking import keep_known, list_exchanges, list_words
from wordzoo.envs.crossword.classic.state import Arrays, Index
from wordzoo.envs.lexicon.alphabet import Alphabet

_PASS, _EXCHANGE, _BLANK = 1, 2, 3
"""How far these actions come after submit."""
_write = CHOICES.writer()


def step_names(alphabet: Alphabet) -> list[str]:
    return [*board.step_names(alphabet), EXCHANGE, "?"]


def steps_of(move: Record, alphabet: Alphabet) -> list[int]:
    if not is_exchange(move):
        return board.steps_of(move, alphabet)
    submit = FIRST_LETTER + 2 * len(alphabet)
    tiles = [submit + _BLANK if kind == BLANK else FIRST_LETTER + kind for kind in new_tiles(move)]
    return [submit + _EXCHANGE, *tiles, submit]


@kernel
def count_ways(
    start: int, stop: int, settings: Record, index: Index, arrays: Arrays, games: Array, seats: Array, ways: Array
) -> None:
    """Fill zeroed `ways` `(rows, actions)` with how many legal moves each action leads to."""
    index, arrays = borrowed((index, arrays))
    work, others = new_workspace(int64(0)), stack_array(MOST_LEAVES, MOVE)
    for row in range(start, stop):
        state, player = arrays.states[games[row]], arrays.players[games[row], seats[row]]
        if not player.to_act:
            continue
        work, words = _words_ahead(work, settings, index, state, player)
        tiles = spelled_tiles(settings.board, player) if words else 0
        for place in range(words):
            action = next_action(settings.board, player, tiles, work.moves[place])
            if action >= 0:
                ways[row, action] += ways[row, action] < MOST_WAYS
        for place in range(_others_ahead(settings, state, player, others)):
            action = _next_exchange_action(settings.board, player, others[place])
            if action >= 0:
                ways[row, action] += 1


@kernel
def describe_choices(
    settings: Record, arrays: Arrays, games: Array, seats: Array, choices: Choices, pending: Array, racks_left: Array
) -> None:
    """Write the row of each action that the mask allows. `settings` are the board's."""
    cells = stack_array(CELLS, CELL)
    for row in range(len(games)):
        player, rows = arrays.players[games[row], seats[row]], choices.features[row]
        if not player.to_act:
            continue
        exchanging, cursor = _is_exchanging(player), int64(0)
        if exchanging:
            show_tiles(player.rack, 1.0, racks_left[row])
            for step in range(1, player.spelled):
                racks_left[row, min(player.steps[step] - FIRST_LETTER, settings.letters)] -= 1
        else:
            lay_out(settings, arrays.states[games[row]].board, cells)
            cursor = show_progress(settings, player, player.rack, cells, pending[row], racks_left[row])
        for action in range(len(rows)):
            if choices.mask[row, action] and (exchanging or action == submit_action(settings) + _EXCHANGE):
                _describe_exchange_step(settings, int64(player.spelled), action, rows[action])
            elif choices.mask[row, action]:
                describe_step(settings, cells, cursor, int64(player.spelled), action, rows[action])


@kernel
def finish_spelling(settings: Record, index: Index, arrays: Arrays, plan: Plan) -> None:
    work, others, submit = new_workspace(int64(0)), stack_array(MOST_LEAVES, MOVE), submit_action(settings.board)
    for row in range(len(plan.games)):
        if plan.outcomes[row] != SPELLS or not submit <= plan.actions[row] <= submit + _PASS:
            continue
        state, player = arrays.states[plan.games[row]], arrays.players[plan.games[row], plan.seats[row]]
        plan.outcomes[row] = PLAYS
        if not player.spelled:  # the pass keeps the plan's empty move
            continue
        work, words = _words_ahead(work, settings, index, state, player)
        tiles = spelled_tiles(settings.board, player) if words else 0
        for place in range(words):
            if next_action(settings.board, player, tiles, work.moves[place]) == submit:
                plan.moves[row] = work.moves[place]
        for place in range(_others_ahead(settings, state, player, others)):
            if _next_exchange_action(settings.board, player, others[place]) == submit:
                plan.moves[row] = others[place]


@inlined
def _is_exchanging(player: Record) -> bool:
    return bool(player.spelled > 0 and player.steps[0] >= FIRST_LETTER)


@allocating
def _words_ahead(
    work: Workspace, settings: Record, index: Index, state: Record, player: Record
) -> tuple[Workspace, int]:
    """List the words that the steps so far may lead to. After the first step, they all lie along one line."""
    if not player.spelled:
        return list_words(work, settings.board, index, state.board, player.rack, int64(player.vocabulary))
    if _is_exchanging(player):
        return work, int64(0)
    line = cell_at(player.steps[0] % SQUARES, player.steps[0] // SQUARES) // LINE_CELLS
    work, count = generate_along(work, settings.board, index.gaddag, state.board, player.rack, 1 << line)
    return work, keep_known(index, state.board, int64(player.vocabulary), work.moves[:count])


@helper
def _others_ahead(settings: Record, state: Record, player: Record, others: Array) -> int:
    if player.spelled and not _is_exchanging(player):
        return 0
    leaves = stack_array(1, LEAVES)[0]
    number_leaves(settings.board, player.rack, leaves)
    return list_exchanges(settings, state, leaves, others)


@helper
def _next_exchange_action(settings: Record, player: Record, move: Record) -> int:
    """As `next_action`, for an exchange or the pass."""
    submit, given = submit_action(settings), player.spelled - 1
    if not player.spelled:
        return submit + (_EXCHANGE if move.count else _PASS)
    if move.count < max(given, 1):
        return -1
    for place in range(given):
        if player.steps[place + 1] != _action_of_kind(settings, tile_of(move, place)):
            return -1
    return submit if move.count == given else _action_of_kind(settings, tile_of(move, given))


@inlined
def _action_of_kind(settings: Record, kind: int) -> int:
    return submit_action(settings) + _BLANK if kind == BLANK else FIRST_LETTER + kind


@helper
def _describe_exchange_step(settings: Record, spelled: int, action: int, row: Array) -> None:
    submits, letter = action == submit_action(settings), action - FIRST_LETTER
    _write(row, "exchanges", 1)
    _write(row, "submits", submits)
    _write(row, "tiles", spelled - submits)
    _write(row, "blank", action == submit_action(settings) + _BLANK)
    if letter < settings.letters:
        _write(row, "value", settings.values[letter])
        _write(row, "vowel", (settings.vowels >> letter) & 1)
