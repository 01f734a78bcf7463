"""The rules of Unscrabbled: how a game starts, what a move does, and what a seat cannot know.

`scoring.py` has what a word earns, and `generator.py` finds the words. Here `players` is one game's seats.
"""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.core.records import FORFEITS, PLAYS, WAITS
from wordzoo.envs.unscrabbled.marks import after_falling, cleared_by
from wordzoo.envs.unscrabbled.paths import ALL_TILES, has_word
from wordzoo.envs.unscrabbled.scoring import turns_gained
from wordzoo.envs.unscrabbled.state import CELLS, CHANCE_UNITS, EMPTY, MARK_KINDS, SIDE, Setup

_MOST_REDRAWS = 10_000


@helper
def start_game(setup: Setup, state: Record, players: Array) -> None:
    """Every seat starts with the same grid, and its columns are refilled from the same streams of letters."""
    _new_grid(setup.settings[0], state.seed, players[0])
    for seat in range(len(players)):
        _copy_grid(players[0], players[seat])
        players[seat].turns = setup.settings[0].turns
    _call_on_seats(setup, state, players)
    state.over = not state.waiting


@helper
def choose(setup: Setup, state: Record, players: Array, seat: int, move: Record, outcome: int) -> None:
    """Hold a seat's move or forfeit until the last seat has chosen."""
    player = players[seat]
    player.outcome, player.chosen, player.to_act = outcome, move, False
    state.waiting -= 1
    if not state.waiting:
        _settle(setup, state, players)


@helper
def _settle(setup: Setup, state: Record, players: Array) -> None:
    """Play all that was chosen this turn, and start the next."""
    for seat in range(len(players)):
        player = players[seat]
        if player.outcome == FORFEITS:
            player.turns -= 1
        elif player.outcome == PLAYS:
            player.score += player.chosen.score
            player.turns += turns_gained(setup.settings[0], player.marks, player.chosen)
            player.words += 1
            _clear_tiles(
                setup.settings[0], state.seed, player, cleared_by(setup.settings[0], player.marks, player.chosen.tiles)
            )
        player.outcome = WAITS
    if setup.settings[0].shared_grid:
        for seat in range(len(players)):
            _copy_grid(players[state.mover], players[seat])
        state.mover = (state.mover + 1) % len(players)
    state.turn += 1
    _call_on_seats(setup, state, players)
    state.over = not state.waiting


@helper
def _call_on_seats(setup: Setup, state: Record, players: Array) -> None:
    """Give the turn to all who can move and have not chosen, or in the duel to the first such from the mover on."""
    settings, first = setup.settings[0], state.mover
    state.waiting = 0
    for place in range(len(players)):
        seat = (first + place) % len(players)
        player = players[seat]
        player.finished |= (player.turns <= 0) | (player.words >= settings.max_words)
        player.to_act = not (player.finished or player.outcome != WAITS or (settings.shared_grid and state.waiting))
        if player.to_act and not has_word(setup, player):
            player.finished, player.to_act = True, False
        if player.to_act and settings.shared_grid:
            state.mover = seat
        state.waiting += player.to_act


@helper
def _clear_tiles(settings: Record, seed: int, player: Record, cleared: int) -> None:
    """Take these tiles away, let the rest fall, and fill each column from its streams."""
    for kind in range(MARK_KINDS if settings.has_marks else 0):
        player.marks[kind] = after_falling(player.marks[kind], cleared)
    for column in range(settings.size):
        for row in range(let_fall(player.grid, settings.size, column, cleared) - 1, -1, -1):
            draw, letter = random_below(settings.thresholds[-1], mix(seed, column), player.drawn[column]), 0
            for code in range(len(settings.thresholds)):
                letter += draw >= settings.thresholds[code]
            player.grid[row * SIDE + column] = letter
            if settings.has_marks:
                _draw_mark(settings, seed, player, row, column)
            player.drawn[column] += 1


@helper
def _draw_mark(settings: Record, seed: int, player: Record, row: int, column: int) -> None:
    """The marks' streams are numbered after the letters', so a seed has the same letters with any marks."""
    draw = random_below(int64(CHANCE_UNITS), mix(seed, SIDE + column), player.drawn[column])
    for kind in range(MARK_KINDS):
        if draw < settings.mark_thresholds[kind]:
            player.marks[kind] |= 1 << (row * SIDE + column)
            return


@helper
def let_fall(grid: Array, size: int, column: int, cleared: int) -> int:
    """Drop a column's tiles into its cleared cells, and return how many cells that opens at the top."""
    floor = size - 1
    for row in range(size - 1, -1, -1):
        grid[uint64(floor * SIDE + column)] = grid[uint64(row * SIDE + column)]
        floor -= not (cleared >> (row * SIDE + column)) & 1
    return floor + 1


@helper
def _new_grid(settings: Record, seed: int, player: Record) -> None:
    for cell in range(CELLS):
        player.grid[cell] = EMPTY
    for column in range(SIDE):
        player.drawn[column] = 0
    _clear_tiles(settings, seed, player, int64(ALL_TILES))


@helper
def _copy_grid(source: Record, target: Record) -> None:
    for cell in range(CELLS):
        target.grid[cell] = source.grid[cell]
    for column in range(SIDE):
        target.drawn[column] = source.drawn[column]
    for kind in range(MARK_KINDS):
        target.marks[kind] = source.marks[kind]


@helper
def redraw_unseen(setup: Setup, state: Record, players: Array, viewer: int) -> None:
    """Clear the others' choices, and give them a new grid once their own copies may differ from the viewer's."""
    settings = setup.settings[0]
    for column in range(settings.size):
        players[viewer].drawn[column] = settings.size
    for seat in range(len(players)):
        other = players[seat]
        if seat == viewer:
            continue
        other.outcome = WAITS
        other.chosen.tiles = other.chosen.score = other.chosen.word = other.chosen.length = 0
        if settings.shared_grid or not state.turn:
            _copy_grid(players[viewer], other)
            continue
        _new_grid(settings, state.seed, other)
        for _ in range(_MOST_REDRAWS):  # a seat that is still playing is known to have a word
            if other.finished or has_word(setup, other):
                break
            _clear_tiles(settings, state.seed, other, int64(ALL_TILES))
    if not (state.over or state.truncated):
        _resume(setup, state, players)


@helper
def _resume(setup: Setup, state: Record, players: Array) -> None:
    """Work out who is to act in a position that has just been set. If all have chosen, the turn is settled."""
    _call_on_seats(setup, state, players)
    state.over = not state.waiting
    for seat in range(len(players)):
        if not state.waiting and players[seat].outcome != WAITS:
            _settle(setup, state, players)
