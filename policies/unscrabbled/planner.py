"""Unscrabbled: a beam search for the words that dig out a prospect. It plans afresh at every move.

The network that `trained` plays judges every line, or the formula where no network fits.
"""

from collections.abc import Mapping
from typing import cast

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.records import NO_LIMIT
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import (
    AFTER,
    PROSPECTS,
    SEAT,
    Goals,
    UnscrabbledOptions,
    kernel_setup,
    knowledge_of,
    positions,
)
from wordzoo.policies.explaining import FINAL_SCORE, Candidate, by_points, known_moves, places_of
from wordzoo.policies.search.base import Search
from wordzoo.policies.search.guides import guide_preferences
from wordzoo.policies.unscrabbled.formula import Builder, formula_values
from wordzoo.policies.unscrabbled.pace import DIALS, pace_of
from wordzoo.policies.unscrabbled.plans import Plan
from wordzoo.policies.unscrabbled.retuning import Judge, RetunedProspector, judge_of_network, retuned

_PROSPECTS, _WIDTH, _DEEPEST = 32, 100, 7
_MENU_SIZE = 96
_TRACING = 4
"""How many times harder than an observation it looks for each prospect's paths."""
_FIRST_WORDS, _LATER_WORDS = (6, 4), (3, 2)
"""How many long words and short words are tried after a line."""
_SHARE_OF_A_PROSPECT = 0.25
_OF_THE_GRID = [
    AFTER.names.index(name)
    for name in ("unseen", "vowel_share", "commonness", "long_words", "short_words", "next_log_points")
]
"""Beyond the first move these say little, since refills will have come. They are held at their usual values.

Under a flat table the last is not, since the word that a line leaves is most of what it gains.
"""
_MOST_ARRIVING = 0.25
"""A line's refills add up to more than the network has ever seen after one move."""
_IMPATIENCE = 0.03
"""The share of the points to come that each further move costs a line. Without it, a finish is put off for ever."""
_FLAT_IMPATIENCE = 0.1
"""The same under a flat table, as a share of one ordinary word."""
_POSITIONS_AT_ONCE = 16
_GUIDE_WEIGHT, _LEAST_PREFERENCE = 0.02, -10.0


class Planner(Search):
    game_name, learns_from, adapts_to = "unscrabbled", "unscrabbled", ("turns", "max_words", *DIALS)
    settings = (*Search.settings, "guide")

    def act(self, seats: Seats) -> Array:
        chosen, judge = seats.best_moves(self.vocabulary), self._judge(seats)
        for start in range(0, len(seats), _POSITIONS_AT_ONCE):
            rows = np.arange(start, min(start + _POSITIONS_AT_ONCE, len(seats)))
            part = seats.part(rows, self)
            plan = self._plan(part, judge)
            lines, values = self._completed(part, judge, plan)
            seats.notes[self] = plan, lines, values
            best = _best_of_each(lines["position"], values, 1)
            chosen[rows[lines["position"][best]]] = lines["first"][best]
        return chosen

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        """A move is worth its best line. To be compared fairly, each asked move also gets a whole beam of its own."""
        plan, lines, values = seats.notes[self]
        if not len(lines):
            return by_points(seats, known_moves(seats, self.vocabulary), asked, top)
        judge, best = self._judge(seats), dict[str, tuple[float, Record, Plan]]()
        for move, place in places_of(seats, lines["first"], values, asked, top).items():
            best[move] = values[place], lines[place], plan
        for move in asked if len(asked) > 1 else []:
            own = self._lengthened(plan, plan.goals.opened_with(plan.starts, seats.read_move(0, move)), judge, seats)
            lines, values = self._completed(seats.offering(asked), judge, own)
            for place in places_of(seats, lines["first"], values, [move], top=0).values():
                if move not in best or values[place] > best[move][0]:
                    best[move] = values[place], lines[place], own
        return [
            {"move": move, "value": np.expm1(value), "unit": FINAL_SCORE, **own.describe(line, judge, seats)}
            for move, (value, line, own) in best.items()
        ]

    def _judge(self, seats: Seats) -> Judge:
        options, judge = cast("UnscrabbledOptions", seats.options), judge_of_network(self.guide)
        if judge is not None and not isinstance(self.guide, RetunedProspector):
            return judge  # any guide but the shipped one is taken to know these rules
        shipped = None if isinstance(self.guide, Builder) else judge or judge_of_network(self.network_for(options))
        return retuned(shipped or formula_values, options)

    def _completed(self, seats: Seats, judge: Judge, plan: Plan) -> tuple[Array, Array]:
        """Return every line that was tried, with the log of the final score that it promises."""
        lines = np.concatenate([plan.starts[:0], *plan.lines], dtype=plan.starts.dtype)
        values = np.concatenate([np.zeros(0), *plan.values])
        if not cast("UnscrabbledOptions", seats.options).steep:
            lines, values = self._with_the_menu(seats, judge, lines, values)
        if not (self.guide is None or judge_of_network(self.guide) or isinstance(self.guide, Builder)):
            values = values + _GUIDE_WEIGHT * self._liking(seats, lines)  # a guide that cannot judge breaks ties
        return lines, values

    def _plan(self, seats: Seats, judge: Judge) -> Plan:
        worlds = seats.worlds()
        options = cast("UnscrabbledOptions", worlds.options)
        known = knowledge_of(kernel_setup(worlds), options, _TRACING * self.effort)
        goals, starts = Goals.find(known, *_starts(worlds, seats.numbers, self.vocabulary), self._prospects())
        return self._lengthened(Plan(goals, starts, None, [], []), goals.lengthen(starts, *_FIRST_WORDS), judge, seats)

    def _lengthened(self, plan: Plan, lines: Array, judge: Judge, seats: Seats) -> Plan:
        """Return a plan for the same goals, from these lines of one move."""
        options, goals, usual = cast("UnscrabbledOptions", seats.options), plan.goals, plan.usual
        held, tried, worths = _OF_THE_GRID if options.steep else _OF_THE_GRID[:-1], [], []
        for depth in range(_DEEPEST):
            lines = goals.lengthen(lines, *_LATER_WORDS) if depth else lines
            if not len(lines):
                break
            seen = goals.observe(lines)
            if usual is None:
                usual = _means(lines["position"], seen["menu_after"][:, 0, held], len(seats))
            if depth:
                seen["menu_after"][:, 0, held] = usual[lines["position"]]
                arriving = PROSPECTS.read(seen["menu_prospects"])["arriving"]
                np.minimum(arriving, _MOST_ARRIVING / PROSPECTS.columns["arriving"].scale, out=arriving)
            values = _log_totals(lines, judge(seen)[:, 0], depth, options)
            tried.append(lines)
            worths.append(values)
            lines = _beam(lines, values, seen, self._scaled(_WIDTH))
        return Plan(goals, plan.starts, usual, tried, worths)

    def _with_the_menu(self, seats: Seats, judge: Judge, lines: Array, values: Array) -> tuple[Array, Array]:
        """Add each move of a menu as a line. Under a flat table the best move may do nothing for any prospect."""
        window = seats.part(slice(None), Builder(), self.vocabulary)
        window.sight = window.sight._replace(menu_size=_MENU_SIZE)
        observation, mask, _ = window.observed
        totals, offered = judge(observation) + AFTER.unscaled(observation["menu_after"])["log_score"], mask != 0
        more = np.zeros(offered.sum(), lines.dtype)
        more["position"], more["first"] = np.nonzero(offered)[0], window.menu_moves()[offered]
        return np.concatenate([lines, more], dtype=lines.dtype), np.concatenate([values, totals[offered]])

    def _prospects(self) -> int:
        return min(max(round(_PROSPECTS * self.effort**0.5), 3), 2 * _PROSPECTS)

    def _liking(self, seats: Seats, lines: Array) -> Array:
        """Return the guide's preference for each line's first move."""
        assert self.guide is not None
        moves, observed = seats.shortlist(self.vocabulary)
        liking = guide_preferences(self.guide, seats, moves, observed.action_mask, self.vocabulary)
        same = moves[lines["position"]] == lines["first"][:, None]
        found: Array = np.where(same, liking[lines["position"]], -np.inf).max(axis=1, initial=_LEAST_PREFERENCE)
        return found


def _starts(worlds: GameBatch, numbers: Array, vocabulary: int | None) -> tuple[Array, Array, Array]:
    """Return the grid, the marks and the `SEAT` record of one seat in each world."""
    now, own, seats = positions(worlds), (np.arange(len(worlds)), numbers), np.zeros(len(worlds), SEAT)
    max_words = cast("UnscrabbledOptions", worlds.options).max_words or NO_LIMIT
    seats["score"], seats["turns"] = np.maximum(worlds.scores[own], 0), now.turns_left[own]
    seats["words_left"] = np.minimum(max_words - now.words_played[own], worlds.turn_limit - worlds.turns)
    seats["vocabulary"] = np.minimum(now.vocabularies[own], vocabulary or RAREST_TIER)
    return now.grids[own], now.marks[own], seats


def _means(groups: Array, rows: Array, count: int) -> Array:
    members = groups == np.arange(count)[:, None]
    means: Array = members @ rows.astype(float) / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return means


def _log_totals(lines: Array, gains: Array, depth: int, options: UnscrabbledOptions) -> Array:
    """`gains` are the judge's."""
    before = 1 + lines["seat"]["score"]
    after = before + lines["move"]["score"]
    to_come = np.maximum(before * np.exp(gains) - after, 0)
    if options.steep:
        to_come *= (1 - _IMPATIENCE) ** depth
    else:
        to_come = np.maximum(to_come - _FLAT_IMPATIENCE * pace_of(options).word * depth, 0)
    totals: Array = np.log(after + to_come)
    return totals


def _beam(lines: Array, values: Array, seen: Mapping[str, Array], width: int) -> Array:
    """Return each position's best lines among those that have something left to dig, and words to dig it with."""
    after, parts = AFTER.read(seen["menu_after"][:, 0]), PROSPECTS.read(seen["menu_prospects"][:, 0, 0])
    kept = np.flatnonzero((parts["buried"] > 0) & (after["turns"] > 0) & (after["words_left"] > 0))
    goals = lines["position"] * (lines["prospect"].max() + 1) + lines["prospect"]
    kept = kept[_best_of_each(goals[kept], values[kept], int(np.ceil(_SHARE_OF_A_PROSPECT * width)))]
    beam: Array = lines[kept[_best_of_each(lines["position"][kept], values[kept], width)]]
    return beam


def _best_of_each(groups: Array, values: Array, count: int) -> Array:
    """Return the places of each group's highest values."""
    order = np.lexsort((-values, groups))
    best: Array = order[np.arange(len(order)) - groups[order].searchsorted(groups[order]) < count]
    return best
