"""A tree search that knows no game: Gumbel search with sequential halving, over a guide's logits and values.

The tree holds the searching seat's own decisions. The other seats, and all that is hidden, are chance: every new node
comes from a freshly resampled world, so that no line of play can rest on a card or a letter that it has not yet seen.
"""

from typing import Any, Self

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.compiled.randomness import mix_table
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.core.seeds import derived_seeds
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import Candidate, places_of, records_of, tidied, unit_of_reward, without_late_winners
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.policy import Policy, softmax
from wordzoo.policies.scripted import GreedyPolicy, ScriptedPolicy
from wordzoo.policies.search.guides import action_chances, guide_preferences, preferences
from wordzoo.policies.search.nodes import Node, back_up

_SIMULATIONS, _MOST_CANDIDATES = 128, 16
_ROLLOUT_TURNS = 6
_SEATS_AT_ONCE = 16_384


class TreeSearch(ScriptedPolicy):
    """It acts and observes as its guide does, or from the menu if the guide has no numbered actions."""

    settings = ("vocabulary", "effort", "guide", "against")
    actions, effort = "menu", 1.0
    guide: Policy = GreedyPolicy()
    against: Policy | None = None
    """Who plays the other seats in the search. By default the guide does."""

    def with_settings(self, **settings: Any) -> Self:
        changed = super().with_settings(**settings)
        changed.actions = "spell" if changed.guide.actions == "spell" else "menu"
        return changed

    def sight_in(self, options: Options) -> Sight:
        return self.guide.sight_in(options).within(self.vocabulary)

    def default_options(self, env_id: str) -> dict[str, Any]:
        return self.guide.default_options(env_id)

    def check(self, batch: GameBatch) -> None:
        self.guide.check(batch)

    def act(self, seats: Seats) -> Array:
        return self._search(seats, explore=False)[0]

    def leanings(self, seats: Seats) -> Array:
        return self._search(seats, explore=True)[1]

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        """A `spell` tree ends at one step, so the guide's likeliest whole moves are tried in a tree of their own."""
        (root, behind, reward), window = seats.notes[self], seats.part(slice(None), self.guide, self.vocabulary)
        tried, found = [move for move in asked if seats.is_legal(0, move)], []
        if self.actions == "spell":
            tried = [each["move"] for each in tidied(seats, self.guide.weigh(window, tried, top), tried, top)]
        elif root.visits.any():
            slots = places_of(seats, seats.menu_moves()[0], behind, asked, top)
            lead = root.totals[slots[asked[0]]] / root.visits[slots[asked[0]]]
            found = [(move, lead + behind[slot], root.totals[slot], root.visits[slot]) for move, slot in slots.items()]
        if len(tried) > 1 or not found:
            visits = sum(visits for _, visits in self._schedule())
            totals = _Trial(self, seats, records_of(seats, tried), visits).totals()
            # The first keeps the value that the search gave it, and the others their distance from it.
            shift = found[0][1] - totals[0] / visits if found else 0
            found[:0] = [
                (move, shift + total / visits, total, visits) for move, total in zip(tried, totals, strict=True)
            ]
        unit = unit_of_reward(reward)
        candidates = [
            {"move": move, "value": value, "unit": unit, "mean": total / count, "visits": int(count)}
            for move, value, total, count in found
        ]
        candidates = without_late_winners(candidates, asked) if self.actions == "spell" else candidates
        return self.guide.with_prospects(candidates, window) if isinstance(self.guide, NeuralPolicy) else candidates

    def _schedule(self) -> list[tuple[int, int]]:
        return _halving(max(round(_SIMULATIONS * self.effort), 2))

    def _search(self, seats: Seats, explore: bool) -> tuple[Array, Array]:
        """Return each row's best action, and the improved chances of all. With `explore`, candidates are sampled."""
        schedule = self._schedule()
        nodes = 1 + sum(candidates * visits for candidates, visits in schedule)
        parts = np.array_split(
            np.arange(len(seats)), min(-(-len(seats) * nodes * seats.options.players // _SEATS_AT_ONCE), len(seats))
        )
        found = [_Forest(self, seats.part(rows, self), nodes).search(schedule, explore, seats.notes) for rows in parts]
        return np.concatenate([actions for actions, _ in found]), np.concatenate([chances for _, chances in found])


def _halving(simulations: int) -> list[tuple[int, int]]:
    """Return for each phase how many candidates are left, and how often each is tried."""
    phases = max(min(simulations // 4, _MOST_CANDIDATES).bit_length() - 1, 1)
    return [(2**left, max(simulations // (phases * 2**left), 1)) for left in range(phases, 0, -1)]


class _Forest:
    """A tree for each row. All the candidates of all the rows are tried side by side, in one batch."""

    def __init__(self, settings: TreeSearch, seats: Seats, nodes_a_row: int) -> None:
        self._settings, self._guide, self._others = settings, settings.guide, settings.against or settings.guide
        worlds, rows = seats.worlds(), np.arange(len(seats))
        self._own, self._seeds, self._horizons = seats.numbers, worlds.seeds, worlds.turns + _ROLLOUT_TURNS
        self._store, self._stored = worlds.clone(np.tile(rows, nodes_a_row)), len(rows)
        window = self._guides_window(worlds, rows, self._own)
        self._has_values = callable(self._guide.values) and self._guide.values(window) is not None
        self._reward = (self._guide.value_reward or seats.options.reward) if self._has_values else "margin"
        self._discount = self._guide.value_discount if self._has_values else 1.0
        logits, values = self._judge(worlds, rows, rows)
        self._roots = [Node(row, logits[row], values[row]) for row in rows.tolist()]

    def search(self, schedule: list[tuple[int, int]], explore: bool, notes: dict[Any, Any]) -> tuple[Array, Array]:
        """`notes` gets the first root, and how far each of its actions was behind when it was last in the running."""
        logits = np.array([root.logits for root in self._roots])
        noise = _gumbel_noise(self._seeds, logits.shape[1]) if explore else 0
        standing, first, behind = logits + noise, self._roots[0], np.full(logits.shape[1], -np.inf)
        for candidates, visits in schedule:
            alive = (np.argsort(-standing, kind="stable").argsort() < candidates) & np.isfinite(standing)
            contested = np.argwhere(alive & (alive.sum(axis=1, keepdims=True) > 1)).tolist()
            for _ in range(visits):
                self._simulate(contested)
            logits = np.array([root.improved_logits() for root in self._roots])
            standing = np.where(alive, logits + noise, -np.inf)
            behind[alive[0]] = (standing[0, alive[0]] - standing[0].max()) * first.worth_of_a_logit()
        notes[self._settings] = first, behind, self._reward
        return standing.argmax(axis=1), softmax(logits)

    def _simulate(self, candidates: list[list[int]]) -> None:
        """Try each (row, action) once more."""
        rows, paths = [], []
        for row, action in candidates:
            path, ending = self._roots[row].descend(action)
            if ending is None:
                rows.append(row)
                paths.append(path)
            else:
                back_up(path, ending, self._discount)
        for path, leaf in zip(paths, self._expand(indices(rows), paths) if paths else [], strict=True):
            parent, action = path[-1]
            parent.outcomes[action].append(leaf)
            back_up(path, leaf, self._discount)

    def _expand(self, rows: Array, paths: list[list[tuple[Node, int]]]) -> list[Node]:
        """Return a new outcome for the last action of each path."""
        games, own, ends = np.arange(len(rows)), self._own[rows], [path[-1] for path in paths]
        # The n-th outcomes of rival actions share a seed, so that luck cancels when they are compared.
        draws = [len(path) << 32 | len(node.outcomes[action]) for path, (node, action) in zip(paths, ends, strict=True)]
        worlds = self._store.resample(
            [node.place for node, _ in ends], own, derived_seeds(self._seeds[rows], indices(draws))
        )
        earned, moves = -worlds.total_rewards(self._reward)[games, own], worlds.counts.moves[games, own]
        self._step(worlds, games, own, ends)
        unfinished = worlds.counts.moves[games, own] == moves
        while (waiting := worlds.acting & ~worlds.acting[games, own][:, None]).any():
            _play(worlds, waiting, self._others)
        earned += worlds.total_rewards(self._reward)[games, own]
        places, self._stored = self._stored + games, self._stored + len(games)
        self._store.overwrite(places, worlds)
        leaves = [Node(place, None, 0.0, reward) for place, reward in zip(places.tolist(), earned, strict=True)]
        if len(live := np.flatnonzero(worlds.acting[games, own])):
            for game, logits, value in zip(live, *self._judge(worlds, live, rows[live]), strict=True):
                leaves[game] = Node(places[game], logits, value, earned[game], unfinished[game])
        return leaves

    def _step(self, worlds: GameBatch, games: Array, own: Array, ends: list[tuple[Node, int]]) -> None:
        sight = self._settings.sight_in(worlds.options)
        worlds.step(games, own, [action for _, action in ends], self._settings.actions, sight)

    def _judge(self, worlds: GameBatch, games: Array, rows: Array) -> tuple[Array, Array]:
        """Return the guide's logits and values in these games, each of which belongs to a row."""
        guide, own = self._guide, self._own[rows]
        window = self._guides_window(worlds, games, own)
        if guide.actions == self._settings.actions:
            logits = preferences(action_chances(guide, window), window.observed.action_mask)
        else:
            menu = Seats(worlds, games, own, self._settings)
            logits = guide_preferences(
                guide, menu, menu.menu_moves(), menu.observed.action_mask, self._settings.vocabulary
            )
        values = guide.values(window) if self._has_values else self._roll_out(worlds.clone(games), rows)
        return logits, np.asarray(values, float)

    def _guides_window(self, worlds: GameBatch, games: Array, own: Array) -> Seats:
        return Seats(worlds, games, own, self._settings).part(slice(None), self._guide, self._settings.vocabulary)

    def _roll_out(self, worlds: GameBatch, rows: Array) -> Array:
        """In place of a guide's values, return what it gains by playing on until a few turns after the root."""
        is_own = np.arange(worlds.players) == self._own[rows, None]
        before = worlds.total_rewards(self._reward)[is_own]
        while (acting := worlds.acting & (worlds.turns < self._horizons[rows])[:, None]).any():
            _play(worlds, acting & is_own, self._guide)
            _play(worlds, acting & ~is_own, self._others)
        gained: Array = worlds.total_rewards(self._reward)[is_own] - before
        return gained


class _Trial(_Forest):
    """One tree whose root's actions are any whole moves. All are tried equally often, with the same luck."""

    def __init__(self, settings: TreeSearch, seats: Seats, moves: Array, visits: int) -> None:
        super().__init__(settings, seats, 1 + len(moves) * visits)
        self._moves, self._visits = moves, visits
        self._roots = [Node(0, np.zeros(len(moves)), self._roots[0].value)]

    def totals(self) -> Array:
        for _ in range(self._visits):
            self._simulate([[0, action] for action in range(len(self._moves))])
        return self._roots[0].totals

    def _step(self, worlds: GameBatch, games: Array, own: Array, ends: list[tuple[Node, int]]) -> None:
        at_root, actions = np.array([node is self._roots[0] for node, _ in ends]), indices([each for _, each in ends])
        if at_root.any():
            worlds.step(games[at_root], own[at_root], self._moves[actions[at_root]], "record")
        if len(deeper := np.flatnonzero(~at_root)):
            super()._step(worlds, games[deeper], own[deeper], [ends[row] for row in deeper])


def _play(worlds: GameBatch, acting: Array, policy: Policy) -> None:
    """`acting` has a bool for each game and seat."""
    games, seats = np.nonzero(acting)
    if len(games):
        window = Seats(worlds, indices(games), indices(seats), policy)
        worlds.step(games, seats, policy.act(window), window.mode, window.sight)


def _gumbel_noise(seeds: Array, actions: int) -> Array:
    noise: Array = -np.log(-np.log(((mix_table(seeds, actions) >> 11) + 0.5) * 2.0**-52))
    return noise
