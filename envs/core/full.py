"""What `observe="full"` adds to an observation: the rest of what a seat can see, and which move each row is."""

from abc import ABC, abstractmethod
from typing import Any, Generic

import numpy as np
from gymnasium.spaces import Box

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.features import CONTEXT, SEAT, code_box, feature_box
from wordzoo.envs.core.observer import SomeRules

SEATS_SHOWN = 8
"""`seats` always has this many rows, so that a network plays any number of seats."""
MOST_WAYS = 10_000
"""`choice_ways` counts no further."""

Shown = dict[str, Array]

_write_context, _write_seat = CONTEXT.writer(), SEAT.writer()


class FullObserver(ABC, Generic[SomeRules]):
    """Like an `Observer`, it only reads, and it returns fresh arrays with one row a seat.

    Letters, squares and actions are shown as codes from 1, so that 0 can stand for none.
    """

    seat_columns = SEAT
    """The columns of `seats`. A family may add its own, whose values `seat_facts` gives."""
    counts_ways = False
    """Whether the family has `count_ways`, and so shows `choice_ways`."""

    def __init__(self, rules: SomeRules) -> None:
        self.rules, self.letters = rules, len(rules.alphabet)

    @abstractmethod
    def move_spaces(self, slots: int) -> dict[str, Box]:
        """Return the spaces of the arrays that `describe_moves` gives, by names that start with "menu_"."""

    @abstractmethod
    def describe_moves(self, arrays: Any, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        """Describe the first `lengths` `(rows,)` of each row's `moves` `(games, seats, slots)`. The rest are blank."""

    @abstractmethod
    def letters_of_steps(self, arrays: Any, games: Array, seats: Array) -> Array:
        """Return the letter that each `spell` action would add or discard, as int8 `(rows or 1, actions)`."""

    def own_spaces(self) -> dict[str, Box]:
        """Return the spaces of any more arrays that the family needs to show a position."""
        return {}

    def observe_own(self, arrays: Any, games: Array, seats: Array) -> Shown:
        return {}

    def seat_facts(self, arrays: Any, games: Array, seats: Array) -> Shown:
        """Return the family's own `seat_columns`, unscaled. `games` `(rows, 1)` and `seats` `(rows, shown)` index."""
        return {}

    def count_ways(self, arrays: Any, games: Array, seats: Array, mask: Array, ways: Array) -> None:
        """Fill zeroed `ways` `(rows, actions)` with how many ways each allowed `spell` action leaves to end a move."""
        raise NotImplementedError

    def position_spaces(self) -> dict[str, Box]:
        shared = {"context": feature_box(len(CONTEXT)), "seats": feature_box(SEATS_SHOWN, len(self.seat_columns))}
        return shared | self.own_spaces()

    def observe_position(self, arrays: Any, games: Array, seats: Array, score_scale: float) -> Shown:
        shown, context = _seats_shown(arrays.players, games, seats), np.empty((len(games), len(CONTEXT)), np.float32)
        table = np.zeros((len(games), SEATS_SHOWN, len(self.seat_columns)), np.float32)
        _show_position(arrays.states, arrays.players, games, shown, score_scale, context, table)
        for name, values in self.seat_facts(arrays, games[:, None], shown).items():
            place, scale = self.seat_columns.names.index(name), self.seat_columns.columns[name].scale
            table[:, : shown.shape[1], place] = values / scale
        return {"context": context, "seats": table, **self.observe_own(arrays, games, seats)}

    def spelling_spaces(self, actions: int, longest: int) -> dict[str, Box]:
        """`longest` is the most steps in a move."""
        return {
            "choice_letters": code_box(self.letters, actions),
            "steps": Box(0, actions, (longest,), np.int16),
            "step_letters": code_box(self.letters, longest),
        } | ({"choice_ways": code_box(MOST_WAYS, actions)} if self.counts_ways else {})

    def observe_spelling(self, arrays: Any, games: Array, seats: Array, mask: Array) -> Shown:
        letters, shape = self.letters_of_steps(arrays, games, seats), (len(games), arrays.players["steps"].shape[2])
        steps, step_letters = np.zeros(shape, np.int16), np.zeros(shape, np.int8)
        _show_steps(arrays.players, games, seats, letters, steps, step_letters)
        shown = {"choice_letters": letters * mask, "steps": steps, "step_letters": step_letters}
        if self.counts_ways:
            shown["choice_ways"] = np.zeros(mask.shape, np.int16)
            self.count_ways(arrays, games, seats, mask, shown["choice_ways"])
        return shown

    def word_spaces(self, slots: int, longest: int) -> dict[str, Box]:
        """Return the spaces of the two arrays that every game has for its moves' words."""
        words = Box(-1, len(self.rules.lexicon) - 1, (slots,), np.int32)
        return {"menu_words": words, "menu_letters": code_box(self.letters, slots, longest)}


@kernel
def _show_position(
    states: Array, players: Array, games: Array, shown: Array, score_scale: float, context: Array, table: Array
) -> None:
    for row in range(len(games)):
        game, seat = games[row], shown[row, 0]
        _write_context(context[row], "to_act", players[game, seat].to_act)
        _write_context(context[row], "turn", states[game].turn)
        _write_context(context[row], "seat", seat / players.shape[1])
        _write_context(context[row], "vocabulary", players[game, seat].vocabulary)
        for place in range(shown.shape[1]):
            _write_seat(table[row, place], "present", 1)
            _write_seat(table[row, place], "score", players[game, shown[row, place]].score / score_scale)


@kernel
def _show_steps(players: Array, games: Array, seats: Array, letters: Array, steps: Array, step_letters: Array) -> None:
    for row in range(len(games)):
        player = players[games[row], seats[row]]
        for place in range(player.spelled):
            steps[row, place] = player.steps[place] + 1
            step_letters[row, place] = letters[row % len(letters), player.steps[place]]


def _seats_shown(players: Array, games: Array, seats: Array) -> Array:
    """Return `(rows, shown)`: the seat, then the others in turn order, or the leaders among them if they are many."""
    count = players.shape[1]
    if count <= SEATS_SHOWN:
        in_order: Array = (seats[:, None] + np.arange(count)) % count
        return in_order
    distinct, places = np.unique(games, return_inverse=True)
    leaders = np.argsort(-players["score"][distinct], axis=1, kind="stable")[:, :SEATS_SHOWN][places]
    others_first = np.argsort(leaders == seats[:, None], axis=1, kind="stable")
    return np.column_stack([seats, np.take_along_axis(leaders, others_first[:, :-1], axis=1)])
