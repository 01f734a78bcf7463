"""Bots that face people: they keep slurs out of their moves and their explanations, though the rules allow them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options
from wordzoo.envs.lexicon.slurs import is_slur
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import Candidate, tidied
from wordzoo.policies.policy import Policy

_WORD = re.compile(r"[^\W\d_]+")
_RUNNERS_UP = 10
_NOT_PROSE = ("move", "leave")
"""A move is judged apart, and a leave is only tiles in order. Callers count on both keys."""


class _Wish(NamedTuple):
    """The move that the policy chose, and the seat on which it noted down its reasons."""

    seat: Seats
    move: str


class Polite(Policy):
    """It plays as its policy does, until that would spell a slur. Then it plays the policy's next choice."""

    actions = "record"

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.game, self.seed, self._options, self._calls = policy.game, policy.seed, policy._options, policy._calls

    def act(self, seats: Seats) -> Array:
        moves = []
        for row in range(len(seats)):
            seat = seats.part(slice(row, row + 1), self.policy)
            move = seat.moves_of(self.policy, seat.notes)
            wish = seats.notes[self] = _Wish(seat, seat.write_move(0, move[0]))
            if spells_slur(seat, wish.move):
                # A seat must move, so if every move spells a slur, the wish stands.
                clean = (other for other in self._alternatives(wish) if not spells_slur(seat, other))
                move[0] = seat.read_move(0, next(clean, wish.move))
            moves.append(move)
        return np.concatenate(moves)

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        wanted = top
        while True:
            found = self._candidates(seats.notes[self], asked, wanted)
            clean = [each for each in found if each["move"] in asked or not spells_slur(seats, each["move"])]
            if len(clean) >= top or len(found) < wanted:
                break
            wanted += top - len(clean)
        return [
            {key: fact for key, fact in candidate.items() if key in _NOT_PROSE or not _mentions_slur(seats, fact)}
            for candidate in clean
        ]

    def as_judge(self, options: Options) -> Policy:
        return Polite(self.policy.as_judge(options))

    def default_options(self, env_id: str) -> dict[str, Any]:
        return self.policy.default_options(env_id)

    def check(self, batch: GameBatch) -> None:
        self.policy.check(batch)

    def _candidates(self, wish: _Wish, asked: list[str], top: int) -> list[Candidate]:
        asked = list(dict.fromkeys([wish.move, *asked]))
        return tidied(wish.seat, self.policy.weigh(wish.seat, asked, top), asked, top)

    def _alternatives(self, wish: _Wish) -> Iterator[str]:
        """Yield the policy's candidates, and then every move, nearest in points first so that a weak bot stays weak."""
        yield from (candidate["move"] for candidate in self._candidates(wish, [], _RUNNERS_UP))
        legal, points = wish.seat.legal_moves(0), wish.seat.read_move(0, wish.move)["score"]
        yield from map(legal.notation, np.argsort(np.abs(legal.scores - points), kind="stable"))


def spells_slur(seat: Seats, move: str) -> bool:
    """Return whether a move of the one row of `seat` spells a slur, across its word too."""
    return _has_slur(seat, [*_WORD.findall(re.sub("[()]", "", move)), *seat.cross_words(0, move)])


def _mentions_slur(seat: Seats, fact: Any) -> bool:
    return _has_slur(seat, _WORD.findall(json.dumps(fact, ensure_ascii=False)))


def _has_slur(seat: Seats, words: Iterable[str]) -> bool:
    return any(is_slur(word, seat.options.lexicon.alphabet) for word in words)
