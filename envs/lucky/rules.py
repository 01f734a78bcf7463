"""The rules of LUCKY: how a round is dealt, what each move does, and what a seat cannot know.

`supply.py` has the limits on a word's cards, and `scoring.py` its value. Here `players` is one game's seats.
"""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS, letter_at
from wordzoo.envs.lucky.legality import new_card_places
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, MOST_CARDS, TAKE, Arrays
from wordzoo.envs.lucky.supply import is_wild

NO_CARD = -1


@helper
def start_game(settings: Record, state: Record, players: Array, deck: Array) -> None:
    """`deck` is the first round's order, top first, or is empty to shuffle."""
    _shuffle_into_stock(state, settings.deck)
    for place in range(len(deck)):
        state.stock[len(deck) - 1 - place] = deck[place]
    _deal_round(settings, state, players)


@helper
def _deal_round(settings: Record, state: Record, players: Array) -> None:
    """Deal the hands and turn up the pile's first card, from a full stock."""
    for seat in range(len(players)):
        player = players[seat]
        player.hand_size, player.word_count, player.has_long_word = 0, 0, False
        for card in range(MOST_LETTERS):
            player.hand[card] = player.known[card] = state.laid_cards[card] = 0
        for _ in range(settings.hand_size):
            _draw(state, player)
    state.pile[0], state.pile_size, state.frozen = _top_of_stock(state), 1, False
    _call_on(state, players, state.round % len(players))


@helper
def make_move(settings: Record, spellings: Array, arrays: Arrays, game: int, seat: int, move: Record) -> None:
    state, player = arrays.states[game], arrays.players[game, seat]
    if move.kind == DISCARD:
        _discard(settings, state, arrays.players[game], int64(move.card))
        return
    if move.kind == DRAW:
        _draw(state, player)
    else:
        _lay(settings, spellings[move.word], state, player, arrays.words[game, seat], move)
    if move.kind == TAKE:
        _pick_up_pile(state, player)
    state.drawn = True


@helper
def forfeit(settings: Record, state: Record, players: Array) -> None:
    """The mover draws if it has not, and discards its alphabetically first card."""
    if not state.drawn:
        _draw(state, players[state.mover])
    _discard(settings, state, players, _first_card(players[state.mover].hand, int64(-1)))


@helper
def _lay(settings: Record, spelling: Array, state: Record, player: Record, words: Array, move: Record) -> None:
    """Put a word's new cards on the table. A take uses the pile's top card before any from the hand."""
    top = taken_card(state, move)
    places = new_card_places(words, move)
    for place in range(move.length):
        if not (places >> place) & 1:
            continue
        card = card_to_lay(settings, spelling, move, place, top, player.hand)
        state.laid_cards[card] += 1
        if card == top:
            top = NO_CARD
        else:
            _give_up(player, card)
    slot = move.target if move.kind == EXTEND else player.word_count
    before = words[slot].score if move.kind == EXTEND else 0
    words[slot] = move
    words[slot].score += before
    player.word_count += move.kind != EXTEND
    player.has_long_word |= move.length >= settings.out_letters
    player.score += move.score


@inlined
def taken_card(state: Record, move: Record) -> int:
    """Return the pile's top card if the move takes it, or else `NO_CARD`."""
    return int64(state.pile[state.pile_size - 1] if move.kind == TAKE else NO_CARD)  # type: ignore[no-any-return]


@inlined
def card_to_lay(settings: Record, spelling: Array, move: Record, place: int, top: int, hand: Array) -> int:
    """Return the card for one letter of a word. A wild is the pile's `top` if that is one, or the hand's first."""
    if not (move.wilds >> place) & 1:
        return letter_at(spelling, place)
    return top if top != NO_CARD and is_wild(settings, top) else _first_card(hand, settings.wilds)


@helper
def _pick_up_pile(state: Record, player: Record) -> None:
    for card in state.pile[: state.pile_size - 1]:
        player.hand[card] += 1
        player.known[card] += 1
    player.hand_size += state.pile_size - 1
    state.pile_size, state.frozen = 0, False


@helper
def _discard(settings: Record, state: Record, players: Array, card: int) -> None:
    _give_up(players[state.mover], card)
    state.pile[state.pile_size] = card
    state.pile_size += 1
    state.frozen = freezes(settings, card) or (state.frozen and settings.freeze_lasts)
    state.turn += 1
    if players[state.mover].hand_size and state.stock_size:
        _call_on(state, players, (state.mover + 1) % len(players))
    else:
        _end_round(settings, state, players)


@helper
def freezes(settings: Record, card: int) -> bool:
    return bool(((settings.vowels | settings.wilds) >> card) & 1)


@helper
def _end_round(settings: Record, state: Record, players: Array) -> None:
    for seat in range(len(players)):
        left = players[seat].hand_size
        players[seat].score += -settings.card_penalty * left if left else settings.out_bonus
    if state.round + 1 >= settings.rounds:
        state.over = True
        _call_on(state, players, state.mover)
    else:
        state.round += 1
        _shuffle_into_stock(state, settings.deck)
        _deal_round(settings, state, players)


@helper
def _call_on(state: Record, players: Array, mover: int) -> None:
    state.mover, state.drawn = mover, False
    for seat in range(len(players)):
        players[seat].to_act = seat == mover and not state.over


@helper
def _draw(state: Record, player: Record) -> None:
    player.hand[_top_of_stock(state)] += 1
    player.hand_size += 1


@helper
def _top_of_stock(state: Record) -> int:
    state.stock_size -= 1
    return state.stock[state.stock_size]  # type: ignore[no-any-return]


@helper
def _give_up(player: Record, card: int) -> None:
    player.hand[card] -= 1
    player.hand_size -= 1
    player.known[card] = max(player.known[card] - 1, int64(0))


@helper
def _first_card(hand: Array, among: int) -> int:
    while not hand[lowest_bit(among)]:
        among = without_lowest_bit(among)
    return lowest_bit(among)


@helper
def _shuffle_into_stock(state: Record, cards: Array) -> None:
    size, seed = int64(0), mix(state.seed, state.round)
    for card in range(MOST_LETTERS):
        for _ in range(cards[card]):
            place = random_below(size + 1, seed, size)
            state.stock[size] = state.stock[place]
            state.stock[place], size = card, size + 1
    state.stock_size = size


@helper
def count_unseen(settings: Record, state: Record, players: Array, viewer: int, unseen: Array) -> None:
    """Count in `unseen` the cards that the viewer cannot place, from what it sees alone."""
    for card in range(MOST_LETTERS):
        unseen[card] = settings.deck[card] - state.laid_cards[card] - players[viewer].hand[card]
    for seat in range(len(players)):
        if seat != viewer:
            for card in range(MOST_LETTERS):
                unseen[card] -= players[seat].known[card]
    for place in range(state.pile_size):
        unseen[uint64(state.pile[place])] -= 1


@helper
def deal_unseen(settings: Record, state: Record, players: Array, viewer: int) -> None:
    """Each other seat keeps its known cards, and is dealt back up to its hand size."""
    unseen = stack_array(MOST_LETTERS, np.int64)
    count_unseen(settings, state, players, viewer, unseen)
    for place in range(MOST_CARDS):
        state.stock[place] = 0
    _shuffle_into_stock(state, unseen)
    for seat in range(len(players)):
        if seat != viewer:
            player, size = players[seat], players[seat].hand_size
            player.hand_size = 0
            for card in range(MOST_LETTERS):
                player.hand[card] = player.known[card]
                player.hand_size += player.known[card]
            while player.hand_size < size:
                _draw(state, player)
