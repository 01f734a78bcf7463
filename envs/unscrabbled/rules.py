"""How a game of Unscrabbled starts, and what a move does."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.core.records import FORFEITS, PLAYS, WAITS
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.paths import ALL_TILES, has_word
from wordzoo.envs.unscrabbled.records import CELLS, EMPTY, SIDE
from wordzoo.envs.unscrabbled.scoring import turns_gained

_MOST_REDRAWS = 10_000


@helper
def let_fall(grid: Array, size: int, column: int, cleared: int) -> int:
    """Drop a column's tiles into its cleared cells, and return how many cells that opens at the top."""
    floor = size - 1
    for row in range(size - 1, -1, -1):
        grid[uint64(floor * SIDE + column)] = grid[uint64(row * SIDE + column)]
        floor -= not (cleared >> (row * SIDE + column)) & 1
    return floor + 1


@helper
def _clear(rules: Record, seed: int, player: Record, cleared: int) -> None:
    for column in range(rules.size):
        for row in range(let_fall(player.grid, rules.size, column, cleared) - 1, -1, -1):
            draw, letter = random_below(rules.thresholds[25], mix(seed, column), player.drawn[column]), 0
            while draw >= rules.thresholds[letter]:
                letter += 1
            player.grid[row * SIDE + column] = letter
            player.drawn[column] += 1


@helper
def _open_grid(rules: Record, seed: int, player: Record) -> None:
    for cell in range(CELLS):
        player.grid[cell] = EMPTY
    for column in range(SIDE):
        player.drawn[column] = 0
    _clear(rules, seed, player, int64(ALL_TILES))


@helper
def _copy_grid(source: Record, target: Record) -> None:
    for cell in range(CELLS):
        target.grid[cell] = source.grid[cell]
    for column in range(SIDE):
        target.drawn[column] = source.drawn[column]


@helper
def _is_spent(rules: Record, player: Record) -> bool:
    return bool(player.turns <= 0 or player.words >= rules.max_words)


@helper
def _call_on_seats(rules: Record, graph: WordGraph, needed: Array, state: Record, table: Array) -> None:
    """Give the turn to all who can move and have not chosen, or in the duel to the first such from the mover on."""
    state.waiting = 0
    first = state.mover
    for place in range(len(table)):
        seat = (first + place) % len(table)
        player = table[seat]
        player.finished |= _is_spent(rules, player)
        player.to_act = not (player.finished or player.outcome != WAITS or (rules.shared_grid and state.waiting))
        if player.to_act and not has_word(graph, needed, player):
            player.finished, player.to_act = True, False
        if player.to_act and rules.shared_grid:
            state.mover = seat
        state.waiting += player.to_act


@helper
def _settle(rules: Record, graph: WordGraph, needed: Array, state: Record, table: Array) -> None:
    for seat in range(len(table)):
        player = table[seat]
        if player.outcome == FORFEITS:
            player.turns -= 1
        elif player.outcome == PLAYS:
            player.score += player.chosen.score
            player.turns += turns_gained(rules, player.chosen.length)
            player.words += 1
            _clear(rules, state.seed, player, player.chosen.tiles)
        player.outcome = WAITS
    if rules.shared_grid:
        for seat in range(len(table)):
            _copy_grid(table[state.mover], table[seat])
        state.mover = (state.mover + 1) % len(table)
    state.turn += 1
    _call_on_seats(rules, graph, needed, state, table)
    state.over = not state.waiting


@helper
def choose(
    rules: Record, graph: WordGraph, needed: Array, state: Record, table: Array, seat: int, move: Record, outcome: int
) -> None:
    player = table[seat]
    player.outcome, player.chosen, player.to_act = outcome, move, False
    state.waiting -= 1
    if not state.waiting:
        _settle(rules, graph, needed, state, table)


@kernel
def deal(rules: Record, states: Array, players: Array, games: Array) -> None:
    for game in games:
        _open_grid(rules, states[game].seed, players[game, 0])
        for seat in range(players.shape[1]):
            _copy_grid(players[game, 0], players[game, seat])
            players[game, seat].turns = rules.turns


@kernel
def resume(rules: Record, graph: WordGraph, needed: Array, states: Array, players: Array, games: Array) -> None:
    """Work out who is to act in games whose positions have just been set."""
    for game in games:
        state, table = states[game], players[game]
        if state.over or state.truncated:
            continue
        _call_on_seats(rules, graph, needed, state, table)
        state.over = not state.waiting
        for seat in range(len(table)):
            if not state.waiting and table[seat].outcome != WAITS:
                _settle(rules, graph, needed, state, table)


@kernel
def play(
    rules: Record,
    graph: WordGraph,
    needed: Array,
    states: Array,
    players: Array,
    games: Array,
    seats: Array,
    moves: Array,
    outcomes: Array,
) -> None:
    for row in range(len(games)):
        if outcomes[row] == PLAYS or outcomes[row] == FORFEITS:
            state, table = states[games[row]], players[games[row]]
            choose(rules, graph, needed, state, table, seats[row], moves[row], int64(outcomes[row]))


@kernel
def redraw_unseen(
    rules: Record, graph: WordGraph, needed: Array, states: Array, players: Array, games: Array, seats: Array
) -> None:
    """Clear the others' choices, and give them a new grid once their own copies may differ from the seat's."""
    for row in range(len(games)):
        state, viewer = states[games[row]], players[games[row], seats[row]]
        for column in range(rules.size):
            viewer.drawn[column] = rules.size
        for seat in range(players.shape[1]):
            other = players[games[row], seat]
            if seat != seats[row]:
                other.outcome = WAITS
                if rules.shared_grid or not state.turn:
                    _copy_grid(viewer, other)
                else:
                    _open_grid(rules, state.seed, other)
                    for _ in range(_MOST_REDRAWS):  # a seat that is still playing is known to have a word
                        if other.finished or has_word(graph, needed, other):
                            break
                        _clear(rules, state.seed, other, int64(ALL_TILES))
