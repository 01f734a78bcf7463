"""One learning seat in each game of a batch, against opponents. The Gymnasium and SB3 envs are built on it."""

import copy
import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from gymnasium import Space

from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.spaces import mended
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import for_each_seat
from wordzoo.envs.core.seeds import EpisodeSeeds
from wordzoo.envs.errors import InputError, UnknownPolicyError, quoted, require_one_action_each
from wordzoo.envs.seats import NOBODY, Actor, play_policies
from wordzoo.envs.translation import actions_to_move

PolicyFinder = Callable[[Any, GameBatch], Actor]
Found = TypeVar("Found")

_NO_OPPONENT = ("", "none")
_NO_STEP_LIMIT = -1  # as `gymnasium.make` has it


class Stepped(NamedTuple):
    rewards: Array
    terminated: Array
    """Whether no reward is left to come. A game whose truncation paid the "win" reward is terminated as well."""
    truncated: Array


def seat_opponents(lineup: Array, own_seats: Array, own: int) -> Array:
    """Return owners `(games, seats)`. The lineup sits in its order, starting on the seat after our own."""
    places = np.concatenate([[own], lineup]).astype(np.int64)
    owners: Array = places[(np.arange(len(places)) - own_seats[:, None]) % len(places)]
    return owners


def find_lineup(opponents: Any, batch: GameBatch, find: Callable[[Any, GameBatch], Found]) -> tuple[list[Found], Array]:
    """Return the different policies among the opponents, and which of them has each other seat."""
    others, given = batch.players - 1, for_each_seat(opponents)
    if not others:
        for unseated in given:  # nobody plays, but a mistaken name is still worth knowing of
            if isinstance(unseated, str | os.PathLike) and str(unseated).lower() not in _NO_OPPONENT:
                try:
                    find(unseated, batch)
                except InputError as error:  # it need not fit a game that it does not play
                    if isinstance(error, UnknownPolicyError):
                        raise
        return [], indices([])
    if len(given) not in (1, others):
        raise InputError(f"opponents lists {len(given)} policies, but there are {others} other seats.")
    keys = [opponent if isinstance(opponent, str) else id(opponent) for opponent in given]
    distinct = dict(zip(keys, given, strict=True))
    places = {key: place for place, key in enumerate(distinct)}
    lineup = np.broadcast_to([places[key] for key in keys], others)
    return [find(opponent, batch) for opponent in distinct.values()], lineup


class SingleAgentBatch:
    """Its methods take `games` as an int64 vector of distinct games of the batch."""

    def __init__(
        self, game: str, size: int, find: PolicyFinder, options: dict[str, Any], max_episode_steps: int | None = None
    ) -> None:
        """`options` are the game's, with `opponents` and `seat`."""
        shared.check_keywords(game, options, "opponents", "seat", "max_episode_steps")
        options = options.copy()
        opponents, seat = options.pop("opponents", "greedy"), options.pop("seat", 0)
        self.batch = GameBatch(game, size, **options)
        players = self.batch.players
        if seat != "rotate" and not (_is_whole(seat) and 0 <= seat < players):
            raise InputError(f'seat must be from 0 to {players - 1}, or "rotate", not {quoted(seat)}.')
        self.mode = self.batch.options.actions[0] if seat == "rotate" else self.batch.options.mode_of(int(seat))
        self.all_games = np.arange(size)
        self.seats = np.zeros(size, np.int64)
        self.masks = np.ones((size, self.batch.observed_mode(self.mode).mask_size), bool)
        self._seat, self._find = seat, find
        self._seeds = EpisodeSeeds(size)
        self._illegal = np.zeros(size, bool)
        self._policies: list[Actor] = []
        self._owners = np.full((size, players), NOBODY)
        self._started = False
        self._step_limit, self._steps = _checked_step_limit(max_episode_steps), np.zeros(size, np.int64)
        self._cut_short: set[int] = set()
        """The games whose last step reported that `max_cycles` had stopped them."""
        self.opponents = opponents

    @property
    def opponents(self) -> Any:
        return self._opponents

    @opponents.setter
    def opponents(self, opponents: Any) -> None:
        """Each game keeps its present opponents until its episode ends."""
        policies, lineup = find_lineup(opponents, self.batch, self._find)
        seated = self._owners != NOBODY
        in_play, self._owners[seated] = np.unique(self._owners[seated], return_inverse=True)
        self._policies = [self._policies[owner] for owner in in_play] + policies
        self._opponents, self._lineup = opponents, lineup + len(in_play)

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        """Return the spaces of one seat's observation and action."""
        return mended(self.batch.observation_space(self.mode)), mended(self.batch.action_space(self.mode))

    def reset(self, seed: Any = None, options: dict[str, Any] | None = None, games: Array | None = None) -> None:
        games = self.all_games if games is None else indices(games)
        episodes = copy.deepcopy(self._seeds) if options else self._seeds  # options may be refused
        if seed is not None:
            episodes.restart(seed, games)
        seeds = episodes.take(games)
        viewer = shared.start_games(self.batch, games, seeds, options)
        chosen = seeds % self.batch.players if self._seat == "rotate" else self._seat
        self.seats[games] = chosen if viewer is None else viewer
        self._seeds, self._started, self._illegal[games] = episodes, True, False
        if self._step_limit:
            self._steps[games] = 0
        if self._cut_short:
            self._cut_short.difference_update(games.tolist())
        self._owners[games] = seat_opponents(self._lineup, self.seats[games], NOBODY)
        self._let_opponents_act()

    def step(self, games: Array, actions: Any, mode: str | None = None) -> Stepped:
        """Act in these games, and play on until each seat has its next decision or its game ends."""
        self.require_started()
        require_one_action_each(actions, len(games))
        self._illegal[games] = self.batch.step_checked(games, self.seats[games], actions, mode or self.mode)
        self._let_opponents_act()
        rewards = self.batch.collect_rewards(games)[np.arange(len(games)), self.seats[games]]
        states = self.batch.arrays.states
        terminated, truncated = states["over"][games], states["truncated"][games]
        if np.count_nonzero(truncated):
            self._cut_short.update(games[truncated].tolist())
            terminated = self.batch.paid_in_full[games]
        if self._step_limit:
            self._steps[games] += 1
            truncated |= self._steps[games] >= self._step_limit
        return Stepped(rewards, terminated, truncated)

    def observe(self, games: Array) -> Observed:
        seats = self.seats[games]
        observed = self.batch.observed_mode(self.mode).observe(games, seats)
        observation, mask, info = self._as_if_continued(observed, games) if self._cut_short else observed
        self.masks[games] = mask
        scores = self.batch.arrays.players["score"][games, seats]
        return Observed(observation, mask, {"illegal_action": self._illegal[games], "score": scores, **info})

    def action_to_move(self, game: Any, action: Any) -> str:
        self.require_started()
        if not (_is_whole(game) and 0 <= game < len(self.batch)):
            raise InputError(f"The game must be a whole number from 0 to {len(self.batch) - 1}, not {quoted(game)}.")
        return actions_to_move(self.batch, int(game), int(self.seats[game]), action, self.mode)

    def render(self, game: int, mode: str | None) -> Any:
        self.require_started()
        return shared.render(self.batch, game, int(self.seats[game]), mode)

    def require_started(self) -> None:
        if not self._started:
            raise InputError("Call reset() first.")

    def _as_if_continued(self, observed: Observed, games: Array) -> Observed:
        """Give each truncated game the row of a seat that is to act there, since learners bootstrap from it."""
        rows = np.flatnonzero(np.isin(games, list(self._cut_short)))
        if not len(rows):
            return observed
        seats = self.seats[games[rows]]
        ordinary = self.batch.continued(games[rows], seats).observe(np.arange(len(rows)), seats, self.mode)
        observed.action_mask[rows] = ordinary.action_mask
        if isinstance(observed.observation, tuple):
            texts = dict(enumerate(observed.observation)) | dict(zip(rows.tolist(), ordinary.observation, strict=True))
            return observed._replace(observation=tuple(texts.values()))
        for arrays, replacements in ((observed.observation, ordinary.observation), (observed.info, ordinary.info)):
            for key, values in replacements.items():
                arrays[key][rows] = values
        return observed

    def _let_opponents_act(self) -> None:
        if self._policies:
            play_policies(self.batch, self._policies, self._owners)


def _is_whole(number: Any) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool)


def _checked_step_limit(steps: Any) -> int | None:
    if steps is None or (_is_whole(steps) and steps == _NO_STEP_LIMIT):
        return None
    if not (_is_whole(steps) and steps >= 1):
        raise InputError(f"max_episode_steps must be a whole number from 1 up, or None, not {quoted(steps)}.")
    return int(steps)


class SingleAgentAttributes:
    """The attributes that all single-agent envs offer."""

    _games: SingleAgentBatch

    @property
    def opponents(self) -> Any:
        """Set it to change the opponents from each game's next episode on."""
        return self._games.opponents

    @opponents.setter
    def opponents(self, opponents: Any) -> None:
        self._games.opponents = opponents

    @property
    def options(self) -> Any:
        """The game's options, with the defaults filled in."""
        return self._games.batch.options

    @property
    def features(self) -> dict[str, tuple[str, ...]]:
        """The column names of each observation array."""
        return self._games.batch.features
