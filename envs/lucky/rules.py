"""How a round of LUCKY is dealt, and what each move does."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix, random_below
from wordzoo.envs.core.records import FORFEITS, PLAYS
from wordzoo.envs.letters import VOWEL_MASK
from wordzoo.envs.lucky.picking import Table
from wordzoo.envs.lucky.records import DISCARD, DRAW, EXTEND, LONG_WORD, MOST_CARDS, TAKE
from wordzoo.envs.lucky.referee import new_card_places
from wordzoo.envs.lucky.scoring import CARD_PENALTY, OUT_BONUS
from wordzoo.envs.lucky.supply import is_wild

_NO_CARD = -1


@helper
def freezes(rules: Record, card: int) -> bool:
    return bool(((VOWEL_MASK | rules.wilds) >> card) & 1)


@helper
def _shuffle_into_stock(state: Record, cards: Array) -> None:
    size, seed = 0, mix(state.seed, state.round)
    for card in range(26):
        for _ in range(cards[card]):
            place = random_below(size + 1, seed, size)
            state.stock[size] = state.stock[place]
            state.stock[place], size = card, size + 1
    state.stock_size = size


@helper
def _top_of_stock(state: Record) -> int:
    state.stock_size -= 1
    return state.stock[state.stock_size]  # type: ignore[no-any-return]


@helper
def _draw(state: Record, player: Record) -> None:
    player.hand[_top_of_stock(state)] += 1
    player.hand_size += 1


@helper
def _call_on(state: Record, seats: Array, mover: int) -> None:
    state.mover, state.drawn = mover, False
    for seat in range(len(seats)):
        seats[seat].to_act = seat == mover and not state.over


@helper
def _deal_round(rules: Record, state: Record, seats: Array) -> None:
    """From a full stock."""
    for seat in range(len(seats)):
        player = seats[seat]
        player.hand_size, player.word_count, player.has_long_word = 0, 0, False
        for card in range(26):
            player.hand[card] = player.known[card] = state.laid_cards[card] = 0
        for _ in range(rules.hand_size):
            _draw(state, player)
    state.pile[0], state.pile_size, state.frozen = _top_of_stock(state), 1, False
    _call_on(state, seats, state.round % len(seats))


@helper
def _end_round(rules: Record, state: Record, seats: Array) -> None:
    for seat in range(len(seats)):
        seats[seat].score += -CARD_PENALTY * seats[seat].hand_size if seats[seat].hand_size else OUT_BONUS
    if state.round + 1 >= rules.rounds:
        state.over = True
        _call_on(state, seats, state.mover)
    else:
        state.round += 1
        _shuffle_into_stock(state, rules.deck)
        _deal_round(rules, state, seats)


@helper
def _give_up(player: Record, card: int) -> None:
    player.hand[card] -= 1
    player.hand_size -= 1
    player.known[card] = max(player.known[card] - 1, 0)


@helper
def _discard(rules: Record, state: Record, seats: Array, card: int) -> None:
    _give_up(seats[state.mover], card)
    state.pile[state.pile_size] = card
    state.pile_size += 1
    state.frozen = freezes(rules, card) or (state.frozen and rules.freeze_lasts)
    state.turn += 1
    if seats[state.mover].hand_size and state.stock_size:
        _call_on(state, seats, (state.mover + 1) % len(seats))
    else:
        _end_round(rules, state, seats)


@helper
def _lay(rules: Record, spelling: Array, state: Record, player: Record, words: Array, move: Record) -> None:
    top, places = state.pile[state.pile_size - 1] if move.kind == TAKE else _NO_CARD, new_card_places(words, move)
    for place in range(move.length):
        if not (places >> place) & 1:
            continue
        card = spelling[place] - 65
        if (move.wilds >> place) & 1:
            card = top if top != _NO_CARD and is_wild(rules, top) else _first_card(player, rules.wilds)
        state.laid_cards[card] += 1
        if card == top:
            top = _NO_CARD
        else:
            _give_up(player, card)
    slot = move.target if move.kind == EXTEND else player.word_count
    before = words[slot].score if move.kind == EXTEND else 0
    words[slot] = move
    words[slot].score += before
    player.word_count += move.kind != EXTEND
    player.has_long_word |= move.length >= LONG_WORD
    player.score += move.score


@helper
def _first_card(player: Record, among: int) -> int:
    card = 0
    while not (player.hand[card] and (among >> card) & 1):
        card += 1
    return card


@helper
def _pick_up_pile(state: Record, player: Record) -> None:
    for card in state.pile[: state.pile_size - 1]:
        player.hand[card] += 1
        player.known[card] += 1
    player.hand_size += state.pile_size - 1
    state.pile_size, state.frozen = 0, False


@kernel
def deal(rules: Record, table: Table, games: Array, deck: Array) -> None:
    """`deck` is the first round's order, top first, or is empty to shuffle."""
    for game in games:
        state = table.states[game]
        _shuffle_into_stock(state, rules.deck)
        for place in range(len(deck)):
            state.stock[len(deck) - 1 - place] = deck[place]
        _deal_round(rules, state, table.players[game])


@kernel
def play(
    rules: Record, spellings: Array, table: Table, games: Array, seats: Array, moves: Array, outcomes: Array
) -> None:
    for row in range(len(games)):
        state, player = table.states[games[row]], table.players[games[row], seats[row]]
        if outcomes[row] == FORFEITS:
            if not state.drawn:
                _draw(state, player)
            _discard(rules, state, table.players[games[row]], _first_card(player, int64(-1)))
        elif outcomes[row] == PLAYS:
            make_move(rules, spellings, table, games[row], seats[row], moves[row])


@helper
def make_move(rules: Record, spellings: Array, table: Table, game: int, seat: int, move: Record) -> None:
    state, player = table.states[game], table.players[game, seat]
    if move.kind == DISCARD:
        _discard(rules, state, table.players[game], int64(move.card))
        return
    if move.kind == DRAW:
        _draw(state, player)
    else:
        _lay(rules, spellings[move.word], state, player, table.words[game, seat], move)
    if move.kind == TAKE:
        _pick_up_pile(state, player)
    state.drawn = True


@helper
def count_unseen(rules: Record, state: Record, seats: Array, viewer: int, unseen: Array) -> None:
    """The cards that the viewer cannot place, worked out from what it sees."""
    for card in range(26):
        unseen[card] = rules.deck[card] - state.laid_cards[card]
        for seat in range(len(seats)):
            unseen[card] -= seats[seat].hand[card] if seat == viewer else seats[seat].known[card]
    for card in state.pile[: state.pile_size]:
        unseen[card] -= 1


@kernel
def deal_unseen(rules: Record, table: Table, games: Array, viewers: Array) -> None:
    """Each other seat keeps its known cards, and is dealt back up to its hand size."""
    unseen = stack_array(26, np.int64)
    for row in range(len(games)):
        state, seats = table.states[games[row]], table.players[games[row]]
        count_unseen(rules, state, seats, viewers[row], unseen)
        for place in range(MOST_CARDS):
            state.stock[place] = 0
        _shuffle_into_stock(state, unseen)
        for seat in range(len(seats)):
            if seat != viewers[row]:
                player, size = seats[seat], seats[seat].hand_size
                player.hand_size = 0
                for card in range(26):
                    player.hand[card] = player.known[card]
                    player.hand_size += player.known[card]
                while player.hand_size < size:
                    _draw(state, player)
