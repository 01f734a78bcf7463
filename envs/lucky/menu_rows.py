"""What a row of LUCKY's menu says: what the move scores, spends and leaves."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import clear, count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS, letter_at
from wordzoo.envs.lucky.features import MENU
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.legality import new_card_places
from wordzoo.envs.lucky.rules import freezes
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, LAY, TAKE, Arrays
from wordzoo.envs.lucky.supply import is_wild

_write = MENU.writer()
_BALANCED_VOWEL_SHARE = 0.42
_LOG_GROWTH = np.log2(np.arange(1, 1025))
_HAND = record_type(
    ("naturals", "i2", MOST_LETTERS),
    ("cards", "i2"),
    ("wilds", "i2"),
    ("bonus_cards", "i2"),
    ("vowels", "i2"),
    ("kinds", "i2"),
    ("commonness", "f8"),
)
_HELD, _WITH_PILE, _LEFT, _HANDS = range(4)


@helper
def describe_moves(
    settings: Record, index: Index, arrays: Arrays, game: int, seat: int, moves: Array, rows: Array
) -> None:
    state, player, hands = arrays.states[game], arrays.players[game, seat], stack_array(_HANDS, _HAND)
    held, left = hands[_HELD], hands[_LEFT]
    clear(hands)
    for card in range(MOST_LETTERS):
        _add(settings, index, card, int64(player.hand[card]), held)
    hands[_WITH_PILE] = held
    for card in state.pile[: 0 if state.drawn else state.pile_size]:
        _add(settings, index, int64(card), int64(1), hands[_WITH_PILE])
    for slot in range(len(moves)):
        move, before = moves[slot], hands[_WITH_PILE if moves[slot].kind == TAKE else _HELD]
        hands[_LEFT] = before
        if move.kind == DISCARD:
            _add(settings, index, int64(move.card), int64(-1), left)
        elif move.kind != DRAW:
            _take_out_word(settings, index, arrays.words[game, seat], move, left)
        _describe(settings, index, state, player, move, before, left, rows[slot])


@inlined
def _describe(
    settings: Record,
    index: Index,
    state: Record,
    player: Record,
    move: Record,
    before: Record,
    left: Record,
    row: Array,
) -> None:
    naturals, draws = left.cards - left.wilds, move.kind == DRAW
    takes, discards = move.kind == TAKE, move.kind == DISCARD
    growth = min(int64(index.growth[move.word]), len(_LOG_GROWTH) - 1) if move.length else 0
    _write(row, "draws", draws)
    _write(row, "takes", takes)
    _write(row, "lays", move.kind == LAY)
    _write(row, "extends", move.kind == EXTEND)
    _write(row, "discards", discards)
    _write(row, "points", move.score)
    _write(row, "length", move.length)
    _write(row, "growth", _LOG_GROWTH[growth])
    _write(row, "cards_spent", before.cards - left.cards)
    _write(row, "wilds_spent", before.wilds - left.wilds)
    _write(row, "bonus_cards_spent", before.bonus_cards - left.bonus_cards)
    _write(row, "commonness_spent", before.commonness - left.commonness)
    _write(row, "cards_gained", state.pile_size * takes + draws)
    _write(row, "cards_left", left.cards + draws)
    _write(row, "wilds_left", left.wilds)
    _write(row, "vowel_imbalance", abs(left.vowels - _BALANCED_VOWEL_SHARE * naturals))
    _write(row, "repeats_left", naturals - left.kinds)
    _write(row, "long_word", player.has_long_word | (move.length >= settings.out_letters))
    _write(row, "goes_out", (not draws) & (left.cards + discards == 1))
    _write(row, "freezes", discards & freezes(settings, int64(move.card)))


@inlined
def _add(settings: Record, index: Index, card: int, copies: int, hand: Record) -> None:
    hand.cards += copies
    if is_wild(settings, card):
        hand.wilds += copies
        return
    hand.kinds += (hand.naturals[card] + copies > 0) - int64(hand.naturals[card] > 0)
    hand.naturals[card] += copies
    hand.bonus_cards += copies * ((settings.bonus_letters >> card) & 1)
    hand.vowels += copies * ((settings.vowels >> card) & 1)
    hand.commonness += copies * index.commonness[card]


@inlined
def _take_out_word(settings: Record, index: Index, words: Array, move: Record, hand: Record) -> None:
    places = new_card_places(words, move)
    hand.cards -= count_bits(places & move.wilds)
    hand.wilds -= count_bits(places & move.wilds)
    places &= ~move.wilds
    while places:
        place, places = lowest_bit(places), without_lowest_bit(places)
        _add(settings, index, letter_at(index.spellings[move.word], place), int64(-1), hand)
