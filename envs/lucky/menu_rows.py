"""What a row of LUCKY's menu says: what the move scores, spends and leaves."""

import numpy as np

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.letters import VOWEL_MASK
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.picking import Table
from wordzoo.envs.lucky.records import DISCARD, DRAW, LONG_WORD, TAKE
from wordzoo.envs.lucky.referee import new_card_places
from wordzoo.envs.lucky.rules import freezes
from wordzoo.envs.lucky.scoring import BONUS_LETTERS
from wordzoo.envs.lucky.supply import is_wild

MENU_FEATURES = (
    "draws",
    "takes",
    "lays",
    "extends",
    "discards",
    "points",
    "length",
    "growth",
    "cards_spent",
    "wilds_spent",
    "bonus_cards_spent",
    "commonness_spent",
    "cards_gained",
    "cards_left",
    "wilds_left",
    "vowel_imbalance",
    "repeats_left",
    "long_word",
    "goes_out",
    "freezes",
)
_BALANCED_VOWEL_SHARE = 0.42
_LOG_GROWTH = np.log2(np.arange(1, 1025)) / 5
_HAND = record_type(
    ("naturals", "i2", 26),
    ("cards", "i2"),
    ("wilds", "i2"),
    ("bonus_cards", "i2"),
    ("vowels", "i2"),
    ("kinds", "i2"),
    ("commonness", "f8"),
)
_HELD, _WITH_PILE, _LEFT, _HANDS = range(4)


@helper
def describe_moves(rules: Record, index: Index, table: Table, game: int, seat: int, moves: Array, rows: Array) -> None:
    state, player, hands = table.states[game], table.players[game, seat], stack_array(_HANDS, _HAND)
    held, left = hands[_HELD], hands[_LEFT]
    held.cards = held.wilds = held.bonus_cards = held.vowels = held.kinds = held.commonness = 0
    for card in range(26):
        held.naturals[card] = 0
        _add(rules, index, card, player.hand[card], held)
    hands[_WITH_PILE] = held
    for card in state.pile[: 0 if state.drawn else state.pile_size]:
        _add(rules, index, card, 1, hands[_WITH_PILE])
    for slot in range(len(moves)):
        move, before = moves[slot], hands[_WITH_PILE if moves[slot].kind == TAKE else _HELD]
        hands[_LEFT] = before
        if move.kind == DISCARD:
            _add(rules, index, move.card, -1, left)
        elif move.kind != DRAW:
            _take_out_word(rules, index, table.words[game, seat], move, left)
        _describe(rules, index, state, player, move, before, left, rows[slot])


@inlined
def _describe(
    rules: Record, index: Index, state: Record, player: Record, move: Record, before: Record, left: Record, row: Array
) -> None:
    naturals, draws = left.cards - left.wilds, move.kind == DRAW
    features = (
        move.score * 0.01,
        move.length * 0.1,
        _LOG_GROWTH[min(index.growth[move.word], len(_LOG_GROWTH) - 1)] if move.length else 0.0,
        (before.cards - left.cards) * 0.1,
        float(before.wilds - left.wilds),
        float(before.bonus_cards - left.bonus_cards),
        (before.commonness - left.commonness) * 0.5,
        state.pile_size * 0.1 if move.kind == TAKE else draws * 0.1,
        (left.cards + draws) * 0.1,
        float(left.wilds),
        abs(left.vowels - _BALANCED_VOWEL_SHARE * naturals) * 0.5,
        (naturals - left.kinds) * 0.2,
        1.0 if player.has_long_word or move.length >= LONG_WORD else 0.0,
        1.0 if not draws and left.cards == (0 if move.kind == DISCARD else 1) else 0.0,
        1.0 if move.kind == DISCARD and freezes(rules, move.card) else 0.0,
    )
    row[move.kind] = 1
    for column in range(len(features)):
        row[DISCARD + 1 + column] = features[column]


@inlined
def _add(rules: Record, index: Index, card: int, copies: int, hand: Record) -> None:
    hand.cards += copies
    if is_wild(rules, card):
        hand.wilds += copies
        return
    hand.kinds += min(hand.naturals[card] + copies, 1) - min(hand.naturals[card], 1)
    hand.naturals[card] += copies
    hand.bonus_cards += copies * ((BONUS_LETTERS >> card) & 1)
    hand.vowels += copies * ((VOWEL_MASK >> card) & 1)
    hand.commonness += copies * index.commonness[card]


@inlined
def _take_out_word(rules: Record, index: Index, words: Array, move: Record, hand: Record) -> None:
    places = new_card_places(words, move)
    hand.cards -= count_bits(places & move.wilds)
    hand.wilds -= count_bits(places & move.wilds)
    places &= ~move.wilds
    while places:
        place, places = lowest_bit(places), without_lowest_bit(places)
        _add(rules, index, index.spellings[move.word, place] - 65, -1, hand)
