"""Judging a move that names its own cards."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS, letter_at
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.fitting import first_places
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.scoring import word_value
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, TAKE, Arrays
from wordzoo.envs.lucky.supply import NOTHING_OWED, SUPPLY, WILD, gather, most_cards, spend

(
    LEGAL,
    MALFORMED,
    NOT_DRAWN,
    ALREADY_DRAWN,
    EMPTY_PILE,
    CARD_MISSING,
    TOO_FEW_LETTERS,
    TOO_FEW_CARDS,
    TOP_CARD_UNUSED,
    NO_CARD_LEFT,
    CANNOT_GO_OUT,
    WRONG_SCORE,
) = range(12)


@kernel
def judge(settings: Record, index: Index, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
    """Return `LEGAL` or the first broken rule, for each row."""
    verdicts = np.empty(len(games), np.int64)
    for row in range(len(games)):
        state, player, move = arrays.states[games[row]], arrays.players[games[row], seats[row]], moves[row]
        if not DRAW <= move.kind <= DISCARD:
            verdicts[row] = MALFORMED
        elif state.drawn != (move.kind > TAKE):
            verdicts[row] = ALREADY_DRAWN if state.drawn else NOT_DRAWN
        elif move.kind == DISCARD and not (0 <= move.card < MOST_LETTERS and player.hand[move.card]):
            verdicts[row] = CARD_MISSING
        elif move.kind == DRAW or move.kind == DISCARD:
            verdicts[row] = WRONG_SCORE if move.score else LEGAL
        else:
            words = arrays.words[games[row], seats[row], : player.word_count]
            verdicts[row] = _judge_word(settings, index, state, player, words, move)
    return verdicts


@helper
def _judge_word(settings: Record, index: Index, state: Record, player: Record, words: Array, move: Record) -> int:
    if not (_is_word(settings, index, player, move) and (move.kind != EXTEND or _holds_target(index, words, move))):
        return MALFORMED
    if move.kind == TAKE and not state.pile_size:
        return EMPTY_PILE
    supply, spelling = stack_array(1, SUPPLY)[0], index.spellings[move.word]
    gather(settings, state, player, int64(move.kind), int64(RAREST_TIER), supply)
    if move.length < supply.fewest_letters:
        return TOO_FEW_LETTERS
    places = new_card_places(words, move)
    for place in range(move.length):
        if (places >> place) & 1 and not spend(
            supply, WILD if (move.wilds >> place) & 1 else letter_at(spelling, place)
        ):
            return CARD_MISSING
    if supply.spent < supply.fewest_cards:
        return TOO_FEW_CARDS
    if supply.owed != NOTHING_OWED:
        return TOP_CARD_UNUSED
    if supply.spent > most_cards(supply, move.length):
        return NO_CARD_LEFT if supply.spent == supply.total else CANNOT_GO_OUT
    before = words[move.target].score if move.kind == EXTEND else 0
    return LEGAL if move.score == word_value(settings, spelling, move) - before else WRONG_SCORE


@helper
def new_card_places(words: Array, move: Record) -> int:
    """Return a bit for each letter of the word at which a card that the move adds begins."""
    old = first_places(int64(words[move.target].length)) << move.offset if move.kind == EXTEND else 0
    return first_places(int64(move.length)) & ~old & ~(move.qus << 1)  # type: ignore[no-any-return]


@helper
def _is_word(settings: Record, index: Index, player: Record, move: Record) -> bool:
    if not (0 <= move.word < len(index.min_vocabulary) and 0 < move.length <= LONGEST_WORD):
        return False
    spelling, pairs = index.spellings[move.word], 0
    for place in range(move.length - 1):
        pairs |= (letter_at(spelling, place) == settings.q and letter_at(spelling, place + 1) == settings.u) * (
            1 << place
        )
    return bool(
        spelling[move.length - 1]
        and (move.length == LONGEST_WORD or not spelling[move.length])
        and index.min_vocabulary[move.word] <= player.vocabulary
        and not move.qus & ~pairs
        and not move.wilds & (~first_places(move.length) | move.qus | move.qus << 1)
    )


@helper
def _holds_target(index: Index, words: Array, move: Record) -> bool:
    """Return whether the new word has the laid one in it, card for card."""
    if not (0 <= move.target < len(words) and 0 <= move.offset <= move.length - words[move.target].length):
        return False
    old = words[move.target]
    for place in range(old.length):
        if index.spellings[move.word, move.offset + place] != index.spellings[old.word, place]:
            return False
    same_wilds = (move.wilds >> move.offset) & first_places(old.length) == old.wilds
    return bool(same_wilds and (move.qus << 1 >> move.offset) & first_places(old.length + 1) == old.qus << 1)
