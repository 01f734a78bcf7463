"""The rules of the shared-rack games: how one starts, how a turn is played and settled, and what a seat cannot know.

`shares.py` has who is paid what. Here `players` is one game's seats, and `lists` their moves `(seats, places)`.
"""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.core.records import FORFEITS, PLAYS
from wordzoo.envs.crossword.board.records import KINDS, NO_TILE, RACK_SIZE, SQUARES
from wordzoo.envs.crossword.board.words import place_tiles
from wordzoo.envs.crossword.shared_rack.shares import draw_top_move, pay_groups, pay_top

_TIE_BREAK = RACK_SIZE  # each turn's stream of random numbers gives its first draws to the rack


@helper
def start_game(settings: Record, state: Record, players: Array) -> None:
    for square in range(SQUARES):
        state.board[square] = NO_TILE
    for kind in range(KINDS):
        state.bag[kind] = settings.tiles[kind]
    _open_turn(state, players)


@helper
def is_listable(settings: Record, move: Record) -> bool:
    """In DreamOriginal a word must be long enough, or score enough. In 1% Scrabble both limits are 0."""
    return bool((move.length >= settings.min_letters) | (move.score >= settings.min_points))


@helper
def choose(
    settings: Record, state: Record, players: Array, lists: Array, seat: int, move: Record, outcome: int
) -> bool:
    """Put a move on a seat's list, or close the list. Return whether all lists are closed, so that `settle` is due."""
    player = players[seat]
    lists_word = outcome == PLAYS and move.count > 0
    if lists_word:
        lists[seat, player.listed] = move
        player.listed += 1
    if not lists_word or player.listed == settings.words_per_turn:
        player.to_act, player.forfeited = False, outcome == FORFEITS
        state.waiting -= 1
    return not state.waiting


@helper
def settle(settings: Record, state: Record, players: Array, lists: Array, top_legal_score: int) -> None:
    """Reveal the lists, pay them, place a top move, and start the next turn."""
    state.top_total += top_legal_score
    for seat in range(len(players)):
        players[seat].face_total += best_listed(players[seat], lists[seat])
    seat, place = draw_top_move(players, lists, mix(mix(state.seed, state.turn), int64(_TIE_BREAK)))
    if seat >= 0:
        if settings.top_takes_all:
            pay_top(players, lists, lists[seat, place].score)
        else:
            pay_groups(players, lists)
        place_tiles(state.board, state.rack, lists[seat, place])
    if seat < 0 or settings.fresh_rack:
        for kind in range(KINDS):
            state.bag[kind], state.rack[kind] = state.bag[kind] + state.rack[kind], 0
    state.turn += 1
    state.idle_turns = 0 if seat >= 0 else state.idle_turns + 1
    state.over = count_tiles(state.bag) < RACK_SIZE if seat >= 0 else state.idle_turns >= settings.max_idle_turns
    _open_turn(state, players)


@helper
def _open_turn(state: Record, players: Array) -> None:
    """Fill the rack and call on every seat, unless the game is over."""
    for place in range(count_tiles(state.rack), 0 if state.over else RACK_SIZE):
        in_bag = count_tiles(state.bag)
        if in_bag:
            draw, kind = random_below(in_bag, mix(state.seed, state.turn), place), 0
            while draw >= state.bag[kind]:
                draw, kind = draw - state.bag[kind], kind + 1
            state.bag[kind] -= 1
            state.rack[kind] += 1
    state.waiting = 0 if state.over else len(players)
    for seat in range(len(players)):
        players[seat].to_act, players[seat].listed, players[seat].forfeited = not state.over, 0, False


@helper
def count_tiles(counts: Array) -> int:
    tiles = 0
    for kind in range(KINDS):
        tiles += counts[kind]
    return tiles


@helper
def best_listed(player: Record, listed: Array) -> int:
    best = 0
    for place in range(player.listed):
        best = max(best, int64(listed[place].score))
    return best


@helper
def forget_others(state: Record, players: Array, lists: Array, viewer: int) -> None:
    """Forget what the other seats have chosen this turn. The bag has no order to forget."""
    for seat in range(len(players)):
        if seat != viewer:
            clear(lists[seat])
    if not (state.over or state.truncated):
        state.waiting = len(players) - 1 + players[viewer].to_act
        for seat in range(len(players)):
            if seat != viewer:
                players[seat].to_act, players[seat].listed, players[seat].forfeited = True, 0, False
