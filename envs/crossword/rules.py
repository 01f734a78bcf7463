"""How a shared-rack game starts, and how its turns are played and settled."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.core.records import FORFEITS, PLAYS
from wordzoo.envs.crossword.layout import tile_of
from wordzoo.envs.crossword.records import BLANK, BLANK_FLAG, NO_TILE, RACK_SIZE, SIDE, SQUARES
from wordzoo.envs.crossword.shares import draw_top_move, pay_groups, pay_top
from wordzoo.envs.crossword.turn_moves import Pool, moves_of

_TIE_BREAK = RACK_SIZE  # each turn's stream gives its first draws to the rack


@helper
def count_tiles(counts: Array) -> int:
    tiles = 0
    for kind in range(BLANK + 1):
        tiles += counts[kind]
    return tiles


@helper
def _draw_rack(state: Record) -> None:
    for place in range(count_tiles(state.rack), RACK_SIZE):
        in_bag = count_tiles(state.bag)
        if in_bag:
            draw, kind = random_below(in_bag, mix(state.seed, state.turn), place), 0
            while draw >= state.bag[kind]:
                draw, kind = draw - state.bag[kind], kind + 1
            state.bag[kind] -= 1
            state.rack[kind] += 1


@helper
def _place(state: Record, move: Record) -> None:
    square, stride = move.square, SIDE if move.down else 1
    for place in range(move.count):
        while state.board[square] >= 0:
            square += stride
        state.board[square] = tile = tile_of(move, place)
        state.rack[BLANK if tile >= BLANK_FLAG else tile] -= 1


@helper
def _open_turn(state: Record, table: Array) -> None:
    state.waiting = 0 if state.over else len(table)
    for seat in range(len(table)):
        table[seat].to_act, table[seat].listed, table[seat].forfeited = not state.over, 0, False


@helper
def _tally_face_values(table: Array, lists: Array) -> None:
    for seat in range(len(table)):
        best = 0
        for place in range(table[seat].listed):
            best = max(best, lists[seat, place].score)
        table[seat].face_total += best


@helper
def _settle(rules: Record, state: Record, table: Array, lists: Array) -> None:
    _tally_face_values(table, lists)
    seat, place = draw_top_move(table, lists, mix(mix(state.seed, state.turn), _TIE_BREAK))
    if seat >= 0:
        if rules.top_takes_all:
            pay_top(table, lists, lists[seat, place].score)
        else:
            pay_groups(table, lists)
        _place(state, lists[seat, place])
    if seat < 0 or rules.fresh_rack:
        for kind in range(BLANK + 1):
            state.bag[kind], state.rack[kind] = state.bag[kind] + state.rack[kind], 0
    state.turn += 1
    state.idle_turns = 0 if seat >= 0 else state.idle_turns + 1
    state.over = count_tiles(state.bag) < RACK_SIZE if seat >= 0 else state.idle_turns >= rules.max_idle_turns
    if not state.over:
        _draw_rack(state)
    _open_turn(state, table)


@kernel
def deal(rules: Record, states: Array, players: Array, games: Array) -> None:
    for game in games:
        state = states[game]
        for square in range(SQUARES):
            state.board[square] = NO_TILE
        for kind in range(BLANK + 1):
            state.bag[kind] = rules.tiles[kind]
        _draw_rack(state)
        _open_turn(state, players[game])


@kernel
def play(
    rules: Record,
    pool: Pool,
    states: Array,
    players: Array,
    lists: Array,
    games: Array,
    seats: Array,
    moves: Array,
    outcomes: Array,
) -> None:
    for row in range(len(games)):
        if outcomes[row] == PLAYS or outcomes[row] == FORFEITS:
            choose(rules, pool, states, players, lists, games[row], seats[row], moves[row], int64(outcomes[row]))


@helper
def choose(
    rules: Record,
    pool: Pool,
    states: Array,
    players: Array,
    lists: Array,
    game: int,
    seat: int,
    move: Record,
    outcome: int,
) -> None:
    state, player = states[game], players[game, seat]
    lists_word = outcome == PLAYS and move.count > 0
    if lists_word:
        lists[game, seat, player.listed] = move
        player.listed += 1
    if not lists_word or player.listed == rules.words_per_turn:
        player.to_act, player.forfeited = False, outcome == FORFEITS
        state.waiting -= 1
    if not state.waiting:
        first, end = moves_of(pool, game)
        state.top_total += pool.moves[end - 1].score if end > first else 0
        _settle(rules, state, players[game], lists[game])


@kernel
def clear_others(states: Array, players: Array, games: Array, seats: Array) -> None:
    """Forget what the other seats have chosen this turn. The bag has no order to forget."""
    for row in range(len(games)):
        state, table = states[games[row]], players[games[row]]
        if not (state.over or state.truncated):
            state.waiting = len(table) - 1 + table[seats[row]].to_act
            for seat in range(len(table)):
                if seat != seats[row]:
                    table[seat].to_act, table[seat].listed, table[seat].forfeited = True, 0, False
