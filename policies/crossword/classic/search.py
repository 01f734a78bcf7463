"""The classic game's search: it simulates its best candidates, and solves the endgame of two seats."""

import math
from typing import NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.crossword.classic import MOVE, RACK_SIZE, Worlds
from wordzoo.envs.seats import Seats
from wordzoo.policies.crossword.classic.endgame import EFFORT, UNBOUNDED, first_moves, value_moves
from wordzoo.policies.crossword.classic.network import Network, network_of
from wordzoo.policies.crossword.classic.simulation import LAST_DRAWS, ROLLOUT, WORK_A_TURN, roll_out
from wordzoo.policies.crossword.classic.trained import AppraisingPolicy, shortlist, worlds_within
from wordzoo.policies.search.base import Search

_WORK, _ENDGAME_WORK = 2_000_000, 2_400_000
"""For one move, in the units of `EFFORT`."""
_WEIGHED, _WEIGHED_MARGIN = 32, 30.0
_ROLLOUTS_AT_ONCE, _FIRST_MOVES_AT_ONCE = 48, 16
_FIRST_MOVES_A_WIDTH = 48
_SPREAD_OF_A_TILE = 8.0
"""A game's final lead differs from its forecast by about this times the root of the tiles still to be played."""
_WINS_A_POINT = 2e-4
"""So that it still plays well once the game is decided."""


class _Trust(NamedTuple):
    """How far the network's values are trusted."""

    candidates: int
    margin: float
    """A move that it values this many points below its best is no candidate."""
    rollouts: int
    """Its value of a move counts as this many rollouts."""


_EARLY, _LATE = _Trust(8, 8.0, 80), _Trust(12, 20.0, 10)


class ClassicSearch(Search):
    game_name = "classic"
    learns_from: str | None = "classic"
    adapts_to = ("tiles", "premiums", "going_out", "exchange_limit", "max_idle_turns")
    settings = ("vocabulary", "effort", "guide")

    def act(self, seats: Seats) -> Array:
        guide = self.guide or self.network_for(seats.options)
        network = network_of(guide.weights if isinstance(guide, AppraisingPolicy) else None, seats.options.lexicon)
        worlds, moves = worlds_within(seats, self.vocabulary), np.zeros(len(seats), MOVE)
        best = shortlist(worlds, network, _WEIGHED, _WEIGHED_MARGIN)
        for game, state in enumerate(worlds.games):
            if seats.options.players == 2 and not state["bag_size"]:
                moves[game] = solve_endgame(worlds, game, self._scaled(_ENDGAME_WORK))[0]
            else:
                moves[game] = _simulate(worlds, network, game, best.moves[game], best.values[game], self._scaled(_WORK))
        return moves

    def check(self, batch: GameBatch) -> None:
        if self.guide is not None and not isinstance(self.guide, AppraisingPolicy):
            raise InputError("In classic, the guide of search must be an Appraiser's checkpoint. Try tree for others.")
        super().check(batch)


def _simulate(worlds: Worlds, network: Network, game: int, moves: Array, values: Array, work: int) -> Record:
    """Return the candidate that is likeliest to win. After each round of rollouts, the worse half is dropped."""
    state, players = worlds.games[game], worlds.players[game]
    trust = _LATE if state["bag_size"] <= LAST_DRAWS + RACK_SIZE else _EARLY
    count = int(np.count_nonzero(values[: trust.candidates] >= values[0] - trust.margin))
    scores, tiles_left = players["score"], state["bag_size"] + players["rack_size"].sum()
    moves, values = moves[:count], values[:count]
    if state["idle_turns"] + 1 >= worlds.settings["max_idle_turns"] and moves[0]["count"]:
        # A pass would end the game. The network cannot value that, so the rollouts alone decide on it.
        moves, values = np.append(moves, np.zeros(1, MOVE)), np.append(values, values[0])
    leads = scores[state["mover"]] - np.delete(scores, state["mover"]).max() + values
    totals, tried = trust.rollouts * _chance(leads, tiles_left - moves["count"] * (moves["length"] > 0)), 0
    for rounds_left in range(math.ceil(math.log2(len(moves))), 0, -1):
        work_left = work - work // rounds_left
        while work > work_left:
            rollouts = np.zeros((max(_ROLLOUTS_AT_ONCE // len(moves), 1), len(moves)), ROLLOUT)
            run_sliced(roll_out, rollouts.size, worlds, network, game, moves, tried, rollouts.ravel(), smallest=2)
            totals += _chance(rollouts["lead"], rollouts["tiles_left"]).sum(axis=0)
            tried, work = tried + len(rollouts), work - int(rollouts["work"].clip(min=WORK_A_TURN).sum())
        kept = np.argsort(-totals, kind="stable")[: -(-len(moves) // 2)]
        moves, totals = moves[kept], totals[kept]
    return moves[0]


def _chance(leads: Array, tiles_left: Array) -> Array:
    """Return the chance of winning, with a little more for each point of the lead."""
    spread = _SPREAD_OF_A_TILE * np.sqrt(np.maximum(tiles_left, 0.01))
    chances: Array = 0.5 + 0.5 * np.tanh(0.85 * leads / spread) + _WINS_A_POINT * leads
    return chances


def solve_endgame(worlds: Worlds, game: int, work: int) -> tuple[Record, int | None]:
    """Search ever more widely until the work is spent. Return the best move, and its value if that is exact."""
    moves, width = first_moves(worlds, game), 1
    while True:
        tried = min(len(moves), _FIRST_MOVES_A_WIDTH * width)
        values, waiting, left_out = np.full(tried, -UNBOUNDED // 2), np.arange(tried), tried < len(moves)
        while len(waiting):
            # The best move so far goes first and alone, since its value lets the others be refuted quickly.
            part, waiting = np.split(waiting, [_FIRST_MOVES_AT_ONCE if waiting[0] else 1])
            efforts, found = np.zeros(len(part), EFFORT), np.zeros(len(part), np.int64)
            efforts["limit"] = work // len(part)
            given = worlds, game, moves[part], int(values.max()), width, efforts, found
            run_sliced(value_moves, len(part), *given, smallest=HEAVY_SLICE)
            finished = efforts["work"] <= efforts["limit"]
            values[part[finished]], waiting = found[finished], np.append(part[~finished], waiting)
            work, left_out = work - int(efforts["work"].sum()), left_out or bool(efforts["left_out"].any())
            if work <= 0:
                return moves[values.argmax()], None
        moves[:tried], width = moves[np.argsort(-values, kind="stable")], 3 * width
        if not left_out:
            return moves[0], int(values.max())
