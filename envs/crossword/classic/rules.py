"""The rules of the classic game: the deal, a turn, the two endings, and what a seat cannot know.

`board/` has which placements are legal and what they score. Here `players` is one game's seats.
"""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.records import BLANK, KINDS, NO_TILE, RACK_SIZE, SQUARES
from wordzoo.envs.crossword.board.words import place_tiles

_DEALS = -100  # each turn has its own stream of random numbers, and each seat's deal has one below this


@helper
def start_game(settings: Record, state: Record, players: Array) -> None:
    for square in range(SQUARES):
        state.board[square] = NO_TILE
    for kind in range(KINDS):
        state.bag[kind] = settings.tiles[kind]
        state.bag_size += settings.tiles[kind]
    for seat in range(len(players)):
        _draw(state, players[seat], int64(RACK_SIZE), mix(state.seed, _DEALS - seat))
    players[0].to_act = True


@inlined
def most_exchanged(settings: Record, state: Record) -> int:
    """Return how many tiles may be exchanged. The new ones are drawn first, so the bag must hold that many."""
    return state.bag_size if state.bag_size >= settings.exchange_limit else 0


@helper
def make_move(settings: Record, state: Record, players: Array, move: Record) -> None:
    """Play a legal word, exchange or pass for the seat whose turn it is."""
    player, stream = players[state.mover], mix(state.seed, state.turn)
    player.rack_size -= move.count
    if move.length:
        place_tiles(state.board, player.rack, move)
        player.score += move.score
    _draw(state, player, RACK_SIZE - player.rack_size if move.length else int64(move.count), stream)
    for place in range(0 if move.length else move.count):
        player.rack[tile_of(move, place)] -= 1
        state.bag[tile_of(move, place)] += 1
        state.bag_size += 1
    state.idle_turns = 0 if move.length else state.idle_turns + 1
    state.over = player.rack_size == 0 or state.idle_turns >= settings.max_idle_turns
    if state.over:
        _count_tiles_left(settings, players, player)
    state.turn, state.mover = state.turn + 1, (state.mover + 1) % len(players)
    player.to_act, players[state.mover].to_act = False, not state.over


@helper
def _count_tiles_left(settings: Record, players: Array, last_mover: Record) -> None:
    went_out = last_mover.rack_size == 0
    for seat in range(len(players)):
        left = rack_value(settings, players[seat].rack)
        if went_out:
            last_mover.score += left if settings.transfers else 2 * left
        if settings.transfers or not went_out:
            players[seat].score -= left


@helper
def rack_value(settings: Record, rack: Array) -> int:
    value = 0
    for letter in range(BLANK):
        value += rack[letter] * settings.board.values[letter]
    return value


@helper
def _draw(state: Record, player: Record, count: int, stream: int) -> None:
    """Move this many tiles from the bag to a rack, or all that there are."""
    for place in range(min(count, state.bag_size)):
        draw, kind = random_below(state.bag_size, stream, place), 0
        while draw >= state.bag[kind]:
            draw, kind = draw - state.bag[kind], kind + 1
        state.bag[kind], player.rack[kind] = state.bag[kind] - 1, player.rack[kind] + 1
        state.bag_size, player.rack_size = state.bag_size - 1, player.rack_size + 1


@helper
def count_unseen(state: Record, players: Array, viewer: int, unseen: Array) -> None:
    """Fill in `unseen` `(33,)` with the tiles of the bag and the other racks together, which a seat can work out."""
    for kind in range(KINDS):
        unseen[kind] = state.bag[kind] - players[viewer].rack[kind]
        for seat in range(len(players)):
            unseen[kind] += players[seat].rack[kind]


@helper
def deal_unseen(state: Record, players: Array, viewer: int) -> None:
    """Put the other racks back in the bag, and draw them again at the same sizes."""
    for seat in range(len(players)):
        for kind in range(KINDS if seat != viewer else 0):
            state.bag_size += players[seat].rack[kind]
            state.bag[kind], players[seat].rack[kind] = state.bag[kind] + players[seat].rack[kind], 0
    for seat in range(len(players)):
        if seat != viewer:
            size, players[seat].rack_size = players[seat].rack_size, 0
            _draw(state, players[seat], size, mix(state.seed, _DEALS - seat))
