"""The classic game's search: it simulates its best candidates, and solves the endgame of two seats."""

import math
from typing import NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.crossword.classic import MOVE, RACK_SIZE, Worlds
from wordzoo.envs.seats import Seats
from wordzoo.policies.crossword.classic.appraising import Shortlist
from wordzoo.policies.crossword.classic.endgame import EFFORT, UNBOUNDED, first_moves, value_moves
from wordzoo.policies.crossword.classic.explaining import appraised
from wordzoo.policies.crossword.classic.network import Network, network_of
from wordzoo.policies.crossword.classic.simulation import LAST_DRAWS, ROLLOUT, WORK_A_TURN, roll_out
from wordzoo.policies.crossword.classic.trained import AppraisingPolicy, shortlist, worlds_within
from wordzoo.policies.explaining import WINS, Candidate, places_of, records_of
from wordzoo.policies.search.base import Search

_WORK, _ENDGAME_WORK = 2_000_000, 2_400_000
"""For one move, in the units of `EFFORT`."""
_WEIGHED, _WEIGHED_MARGIN = 32, 30.0
_ROLLOUTS_AT_ONCE, _FIRST_MOVES_AT_ONCE = 48, 16
_FIRST_MOVES_A_WIDTH, _WIDENING = 48, 3
_ENDINGS = 10
"""The most first moves of an endgame that an explanation values without being asked about them."""
_SPREAD_OF_A_TILE = 8.0
"""A game's final lead differs from its forecast by about this times the root of the tiles still to be played."""
_LEAST_ROLLOUTS = 96
"""An explanation gives a win rate from this many rollouts, even if the move was too clear to need any."""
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


class _Simulated(NamedTuple):
    """Each array has an entry for each candidate, with the winner's first."""

    moves: Array
    behind: Array
    """How far its chance was behind the leader's when it was dropped."""
    totals: Array
    """The sum of its rollouts' `_chance`."""
    wins: Array
    rollouts: Array


class _Solved(NamedTuple):
    moves: Array
    """The best first, and the others in the order of the last width that was searched to its end."""
    exact_value: int | None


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
                found: _Solved | _Simulated = solve_endgame(worlds, game, self._scaled(_ENDGAME_WORK))
            else:
                found = _simulate(worlds, network, game, best.moves[game], best.values[game], self._scaled(_WORK))
            moves[game], seats.notes[self] = found.moves[0], (worlds, network, best, found)
        return moves

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        worlds, network, best, found = seats.notes[self]
        if isinstance(found, _Solved):
            results = _endgame_candidates(seats, worlds, found, asked, top, self._scaled(_ENDGAME_WORK))
        else:
            results = _simulated_candidates(seats, worlds, network, best, found, asked, top)
        entries = appraised(seats, worlds, network, list(results), judged=True)
        return [{"unit": WINS} | results[entry["move"]] | entry for entry in entries]

    def check(self, batch: GameBatch) -> None:
        if self.guide is not None and not isinstance(self.guide, AppraisingPolicy):
            raise InputError("In classic, the guide of search must be an Appraiser's checkpoint. Try tree for others.")
        super().check(batch)


def _simulate(worlds: Worlds, network: Network, game: int, moves: Array, values: Array, work: int) -> _Simulated:
    """Find the candidate that is likeliest to win. After each round of rollouts, the worse half is dropped."""
    state = worlds.games[game]
    trust = _trust_in(state)
    count = int(np.count_nonzero(values[: trust.candidates] >= values[0] - trust.margin))
    moves, values = moves[:count], values[:count]
    if _is_last_chance(worlds, game) and moves[0]["count"]:
        # A pass would end the game. The network cannot value that, so the rollouts alone decide on it.
        moves, values = np.append(moves, np.zeros(1, MOVE)), np.append(values, values[0])
    totals, tried, alive = trust.rollouts * _impressions(worlds, game, moves, values), 0, np.arange(len(moves))
    found = _Simulated(moves, *(np.zeros(len(moves), kind) for kind in (float, float, float, int)))
    for rounds_left in range(math.ceil(math.log2(len(moves))), 0, -1):
        work_left = work - work // rounds_left
        while work > work_left:
            rollouts = _roll_out(worlds, network, game, moves[alive], tried, max(_ROLLOUTS_AT_ONCE // len(alive), 1))
            chances = _chance(rollouts["lead"], rollouts["tiles_left"]).sum(axis=0)
            totals += chances
            found.totals[alive] += chances
            found.wins[alive] += chances - _WINS_A_POINT * rollouts["lead"].sum(axis=0)
            tried, work = tried + len(rollouts), work - int(rollouts["work"].clip(min=WORK_A_TURN).sum())
        found.behind[alive], found.rollouts[alive] = (totals - totals.max()) / (trust.rollouts + tried), tried
        kept = np.argsort(-totals, kind="stable")[: -(-len(alive) // 2)]
        alive, totals = alive[kept], totals[kept]
    return _Simulated(*(np.roll(column, -alive[0]) for column in found))


def _simulated_candidates(
    seats: Seats, worlds: Worlds, network: Network, best: Shortlist, found: _Simulated, asked: list[str], top: int
) -> dict[str, Candidate]:
    """Each asked move meets all the worlds that the winner met. One that was never tried keeps its first impression."""
    moves, weight = records_of(seats, asked), _trust_in(worlds.games[0]).rollouts
    count, places = int(found.rollouts[0]) or _LEAST_ROLLOUTS, places_of(seats, found.moves, found.behind, asked, top)
    values = np.array([entry["equity"] for entry in appraised(seats, worlds, network, asked, judged=True)])
    if _is_last_chance(worlds, 0):
        values[moves["count"] == 0] = best.values[0, 0]
    known = np.array([move in places and found.rollouts[places[move]] == count for move in asked])
    at = [places.get(move, 0) for move in asked]
    totals, wins = found.totals[at], found.wins[at]
    if not known.all():
        rollouts = _roll_out(worlds, network, 0, moves[~known], 0, count)
        totals[~known] = _chance(rollouts["lead"], rollouts["tiles_left"]).sum(axis=0)
        wins[~known] = totals[~known] - _WINS_A_POINT * rollouts["lead"].sum(axis=0)
    impressions = _impressions(worlds, 0, moves, values)
    standings = (weight * impressions + totals) / (weight + count)
    others = _impressions(worlds, 0, best.moves[0], best.values[0])
    gaps = np.minimum(others - max(others[0], impressions[0]), 0)
    rows = {
        move: (standings[0] + gaps[place], 0.0, 0)
        for move, place in places_of(seats, best.moves[0], best.values[0], [], top).items()
    }
    rows |= {move: (standings[0] + found.behind[at], found.wins[at], found.rollouts[at]) for move, at in places.items()}
    rows |= {move: (standing, won, count) for move, standing, won in zip(asked, standings, wins, strict=True)}
    return {
        move: {"value": value, "win_rate": np.clip(won / tried, 0, 1) if tried else None, "rollouts": tried}
        for move, (value, won, tried) in rows.items()
    }


def _trust_in(state: Record) -> _Trust:
    return _LATE if state["bag_size"] <= LAST_DRAWS + RACK_SIZE else _EARLY


def _is_last_chance(worlds: Worlds, game: int) -> bool:
    return bool(worlds.games[game]["idle_turns"] + 1 >= worlds.settings["max_idle_turns"])


def _lead(worlds: Worlds, game: int) -> np.float64:
    scores, mover = worlds.players[game]["score"], worlds.games[game]["mover"]
    return np.float64(scores[mover] - np.delete(scores, mover).max())


def _impressions(worlds: Worlds, game: int, moves: Array, values: Array) -> Array:
    """Return each move's `_chance` before any rollout, from the network's value of it."""
    tiles_left = worlds.games[game]["bag_size"] + worlds.players[game]["rack_size"].sum()
    return _chance(_lead(worlds, game) + values, tiles_left - moves["count"] * (moves["length"] > 0))


def _roll_out(worlds: Worlds, network: Network, game: int, moves: Array, first_world: int, count: int) -> Array:
    """Return `ROLLOUT` records `(count, moves)`."""
    rollouts = np.zeros((count, len(moves)), ROLLOUT)
    run_sliced(roll_out, rollouts.size, worlds, network, game, moves, first_world, rollouts.ravel(), smallest=2)
    return rollouts


def _chance(leads: Array, tiles_left: Array) -> Array:
    """Return the chance of winning, with a little more for each point of the lead."""
    spread = _SPREAD_OF_A_TILE * np.sqrt(np.maximum(tiles_left, 0.01))
    chances: Array = 0.5 + 0.5 * np.tanh(0.85 * leads / spread) + _WINS_A_POINT * leads
    return chances


def solve_endgame(worlds: Worlds, game: int, work: int) -> _Solved:
    """Search ever more widely until the work is spent."""
    moves, width = first_moves(worlds, game), 1
    while True:
        tried = min(len(moves), _FIRST_MOVES_A_WIDTH * width)
        values, waiting, left_out = np.full(tried, -UNBOUNDED // 2), np.arange(tried), tried < len(moves)
        while len(waiting):
            # The best move so far goes first and alone, since its value lets the others be refuted quickly.
            part, waiting = np.split(waiting, [_FIRST_MOVES_AT_ONCE if waiting[0] else 1])
            found, efforts = _value_endings(worlds, game, moves[part], int(values.max()), width, work // len(part))
            finished = efforts["work"] <= efforts["limit"]
            values[part[finished]], waiting = found[finished], np.append(part[~finished], waiting)
            work, left_out = work - int(efforts["work"].sum()), left_out or bool(efforts["left_out"].any())
            if work <= 0:
                return _Solved(moves[np.argsort(np.arange(len(moves)) != values.argmax(), kind="stable")], None)
        moves[:tried] = moves[np.argsort(-values, kind="stable")]
        if not left_out:
            return _Solved(moves, int(values.max()))
        width *= _WIDENING


def _value_endings(
    worlds: Worlds, game: int, moves: Array, alpha: int, width: int, limit: int | Array
) -> tuple[Array, Array]:
    """Return what `value_moves` finds with this much work for each move, and its `EFFORT` records."""
    efforts, found = np.zeros(len(moves), EFFORT), np.zeros(len(moves), np.int64)
    efforts["limit"] = limit
    run_sliced(value_moves, len(moves), worlds, game, moves, alpha, width, efforts, found, smallest=HEAVY_SLICE)
    return found, efforts


def _endgame_candidates(
    seats: Seats, worlds: Worlds, solved: _Solved, asked: list[str], top: int, work: int
) -> dict[str, Candidate]:
    """The search only shows that other moves are no better. Here each is valued, ever more widely while work lasts.

    The asked moves stay at one width, so that they can be compared.
    """
    names = list(dict.fromkeys([*asked, *(seats.write_move(0, move) for move in solved.moves[: min(top, _ENDINGS)])]))
    moves, is_asked, width = records_of(seats, names), np.arange(len(names)) < len(asked), 1
    gains, efforts = _value_endings(worlds, 0, moves, -UNBOUNDED // 2, width, UNBOUNDED)
    exact, waiting = ~efforts["left_out"], np.flatnonzero(efforts["left_out"])
    while len(waiting):
        width, limits = _WIDENING * width, np.where(is_asked[waiting], work, work // len(names))
        found, efforts = _value_endings(worlds, 0, moves[waiting], -UNBOUNDED // 2, width, limits)
        finished = efforts["work"] <= limits
        if not finished[is_asked[waiting]].all():
            break
        gains[waiting[finished]], exact[waiting[finished]] = found[finished], ~efforts["left_out"][finished]
        waiting = waiting[finished & efforts["left_out"]]
    leads = _lead(worlds, 0) + gains
    chances = _chance(leads, np.zeros(len(leads)))
    return {
        move: {"value": chances[place], "final_lead": leads[place], "exact": exact[place]}
        for place, move in enumerate(names)
        if is_asked[place] or gains[place] <= gains[0]
    }
