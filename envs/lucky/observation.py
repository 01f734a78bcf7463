"""What a seat of LUCKY observes in every numbered action mode."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.letters import LONGEST_WORD
from wordzoo.envs.lucky.picking import Table
from wordzoo.envs.lucky.records import MOST_PLAYERS
from wordzoo.envs.lucky.rules import count_unseen
from wordzoo.envs.lucky.supply import is_wild

# The rows of `cards`. The last is followed by one for each later seat.
HAND, PILE, PILE_TOP, UNSEEN, FIRST_KNOWN = range(5)
CARD_ROWS = FIRST_KNOWN + MOST_PLAYERS - 1
# A letter of a word is 1 to 26 on a natural card and 27 to 52 on a wild. The U of a Q used as QU is 53.
U_OF_QU = 53
WORD_COLUMNS = LONGEST_WORD + 1
STATUS_FEATURES = (
    "drawn",
    "frozen",
    "pile_size",
    "stock_size",
    "last_turn",
    "stock_is_low",
    "rounds_left",
    "hand_size",
    "wilds_held",
    "has_long_word",
    "next_hand_size",
    "second_hand_size",
    "third_hand_size",
    "others_have_long_word",
)


@helper
def write_word(letters: Array, first_code: int, word: Record, row: Array) -> None:
    """`letters` count up from `first_code` for A."""
    for place in range(word.length):
        code = letters[place] - first_code + (27 if (word.wilds >> place) & 1 else 1)
        row[place] = U_OF_QU if (word.qus << 1 >> place) & 1 else code


@kernel
def observe(
    start: int,
    stop: int,
    rules: Record,
    spellings: Array,
    table: Table,
    games: Array,
    seats: Array,
    cards: Array,
    words: Array,
    statuses: Array,
) -> None:
    unseen, count = stack_array(26, np.int64), table.players.shape[1]
    for row in range(start, stop):
        game, state, listed = games[row], table.states[games[row]], 0
        count_unseen(rules, state, table.players[game], seats[row], unseen)
        for card in state.pile[: state.pile_size]:
            cards[row, PILE, card] += 1
        if state.pile_size:
            cards[row, PILE_TOP, state.pile[state.pile_size - 1]] = 1
        for place in range(count):
            seat = (seats[row] + place) % count
            player = table.players[game, seat]
            for card in range(26):
                cards[row, FIRST_KNOWN + place - 1 if place else HAND, card] = (
                    player.known[card] if place else player.hand[card]
                )
                cards[row, UNSEEN, card] = unseen[card]
            for word in table.words[game, seat, : player.word_count]:
                write_word(spellings[word.word], 65, word, words[row, listed])
                words[row, listed, LONGEST_WORD], listed = place + 1, listed + 1
        _write_status(rules, state, table.players[game], seats[row], statuses[row])


@helper
def _write_status(rules: Record, state: Record, seats: Array, seat: int, status: Array) -> None:
    player, stock_after_drawing = seats[seat], state.stock_size - (not state.drawn)
    status[0], status[1], status[2], status[3] = state.drawn, state.frozen, state.pile_size / 10, state.stock_size / 100
    status[4], status[5] = stock_after_drawing < len(seats), state.stock_size <= rules.out_stock
    status[6], status[7], status[9] = (rules.rounds - 1 - state.round) / 10, player.hand_size / 10, player.has_long_word
    for card in range(26):
        status[8] += player.hand[card] * is_wild(rules, card)
    for place in range(1, len(seats)):
        other = seats[(seat + place) % len(seats)]
        status[9 + place], status[13] = other.hand_size / 10, max(status[13], other.has_long_word * 1.0)
