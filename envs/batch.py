"""`GameBatch`: many games with all their seats. Every env is a thin adapter over one."""

import copy
import warnings
from collections.abc import Sequence
from typing import Any, Self, cast

import numpy as np
from gymnasium import spaces

from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core import bookkeeping, positions, rewards
from wordzoo.envs.core.game import AnyGame
from wordzoo.envs.core.modes import MODES, Mode, Observed, ObservedMode, Plan
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.options import ACTION_MODES, Options
from wordzoo.envs.core.records import FORFEITS, SPELLS
from wordzoo.envs.core.seeds import seed_array
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, unknown
from wordzoo.envs.registry import find_game
from wordzoo.envs.validation import checked

_NO_TURN_LIMIT = 2**62


def checked_options(game: str, options: dict[str, Any]) -> Options:
    kind = find_game(game)
    settings: Options = checked(kind.options_model, options, kind.name, kind="option")
    return settings


class GameBatch:
    """A batch of games of one kind, stepped together on all cores.

    Most methods take `games` and `seats`, two index vectors of one length: each place in them names one seat.
    `mode` is an action mode, and defaults to what the `actions` option gives those seats.
    """

    def __init__(self, game: str, num_games: int = 1, **options: Any) -> None:
        if isinstance(num_games, bool) or not isinstance(num_games, int | np.integer) or num_games < 1:
            raise InputError(f"The number of games must be a whole number from 1 up, not {quoted(num_games)}.")
        self.options = checked_options(game, options)
        self.players = self.options.players
        self.max_cycles = self.options.max_cycles
        self.rules: AnyGame = find_game(game)(self.options, int(num_games))
        self.rules.states["over"] = True
        self._modes: dict[str, Mode] = {}
        self._warned = False

    @classmethod
    def from_view(cls, game: str, view: dict[str, Any], seed: int = 0, **options: Any) -> Self:
        """A batch of one that holds the position. What the view's shape shows, such as `players`, need not be given."""
        batch = cls(game, **{**positions.read_view(find_game(game), view).implied_options(), **options})
        batch.restore([0], view, [seed])
        return batch

    def __len__(self) -> int:
        return len(self.rules.states)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_modes": {}}

    @property
    def scores(self) -> Array:
        """By game and seat."""
        return self.rules.players["score"].copy()

    @property
    def terminated(self) -> Array:
        return self.rules.states["over"].copy()

    @property
    def truncated(self) -> Array:
        return self.rules.states["truncated"].copy()

    @property
    def turn_limit(self) -> int:
        """`max_cycles` as kernels take it."""
        return _NO_TURN_LIMIT if self.max_cycles is None else int(min(self.max_cycles, _NO_TURN_LIMIT))

    @property
    def features(self) -> dict[str, tuple[str, ...]]:
        """The column names of each observation array."""
        return {**self.rules.features, "standing": bookkeeping.STANDING_FEATURES}

    def observation_space(self, mode: str | None = None) -> spaces.Space[Any]:
        return self.observed_mode(mode).observation_space()

    def action_space(self, mode: str | None = None) -> spaces.Space[Any]:
        return self.observed_mode(mode).action_space()

    def reset(self, seeds: Any, games: Any = None, **deal_options: Any) -> None:
        """Deal these games, or all, one seed each."""
        games, rules = self._games(games), self.rules
        seeds = self._seeds(seeds, games)
        for name in deal_options.keys() - rules.deal_options:
            raise InputError(f"{rules.name} has no reset option {name!r}.")
        arrangement = rules.read_deal_options(deal_options)
        for name in rules.state_arrays:
            getattr(rules, name).reshape(len(self), -1).view(np.uint8)[games] = 0
        rules.states["seed"][games] = seeds
        rules.players["vocabulary"][games] = self.options.vocabulary
        rules.deal(games, **arrangement)
        self._forget(games)

    def restore(self, games: Any, view: dict[str, Any], seeds: Any) -> None:
        """Take up a view's position in these games, drawing what it hides from one seed each."""
        games = self._games(games)
        position, restored = positions.read_view(type(self.rules), view), []
        for seed in self._seeds(seeds, games):
            draft = self.clone([0])
            draft.reset(indices(seed))
            positions.take_up(draft.rules, position)
            for step in position.spelled:
                draft._take_spelled_step(position.seat, step)
            draft._truncate(indices(0))
            draft.collect_rewards()
            restored.append(draft.rules)
        for game, rules in zip(games, restored, strict=True):
            self.rules.put(indices(game), rules)
        self._forget(games)

    def to_act(self) -> tuple[Array, Array]:
        """The games and seats that have a decision to make."""
        games, seats = np.nonzero(self.rules.players["to_act"])
        return indices(games), indices(seats)

    def observe(self, games: Any, seats: Any, mode: str | None = None) -> Observed:
        """Fresh arrays, one row a seat. A seat with no decision to make has one action, `wait`."""
        games, seats = self._rows(games, seats)
        return self.observed_mode(mode or self._mode_of(seats)).observe(games, seats)

    def step(self, games: Any, seats: Any, actions: Any, mode: str | None = None) -> Array:
        """Apply one action for each row, and return which were illegal. If it raises, no game has changed."""
        games, seats = self._rows(games, seats)
        if isinstance(actions, str) or not hasattr(actions, "__len__") or len(actions) != len(games):
            raise InputError(f"There must be one action for each of the {len(games)} seats, not {quoted(actions)}.")
        if not (bookkeeping.are_in_order(games, seats) or np.diff(np.sort(games * self.players + seats)).all()):
            raise InputError("A seat can take only one action in a step.")
        return self.step_checked(games, seats, actions, mode)

    def step_checked(self, games: Array, seats: Array, actions: Any, mode: str | None) -> Array:
        """`step` for adapters, whose rows are known to be distinct int64 indices within the batch."""
        if mode is not None and len(games):
            plans = [self.mode(mode).plan(games, seats, actions)]
            illegal: Array = plans[0].outcomes >= FORFEITS
        else:
            illegal, plans = np.zeros(len(games), bool), []
            for name, rows, chosen in self._by_mode(seats, actions):
                plans.append(self.mode(name).plan(games[rows], seats[rows], chosen))
                illegal[rows] = plans[-1].outcomes >= FORFEITS
        if np.count_nonzero(illegal):
            row = int(illegal.argmax())
            self._report_illegal(int(games[row]), int(seats[row]), actions[row], mode)
        for plan in plans:
            self.commit(plan)
        return illegal

    def collect_rewards(self, games: Any = None) -> Array:
        """By game and seat, what has been earned since the last call or the start."""
        mode = rewards.REWARD_MODES.index(self.options.reward)
        return rewards.collect(self.rules.states, self.rules.players, self._games(games), mode)

    def view(self, game: int, seat: int) -> dict[str, Any]:
        self._rows(game, seat)
        return positions.view_of(self.rules, int(game), int(seat))

    def legal_moves(self, game: int, seat: int) -> MoveList:
        self._rows(game, seat)
        if not self.rules.players["to_act"][game, seat]:
            return MoveList(np.zeros(0, self.rules.move_record), str)
        return self.rules.legal_moves(int(game), int(seat))

    def clone(self, games: Any = None) -> Self:
        """A new batch with exact copies of these games, or of all."""
        twin = copy.copy(self)
        twin.rules = self.rules.take(self._games(games))
        return twin

    def resample(self, games: Any, seats: Any, seeds: Any) -> Self:
        """A new batch with a copy of each row's game, in which all that its seat cannot see is drawn again."""
        games, seats = self._rows(games, seats)
        twin = self.clone(games)
        rows, players = np.arange(len(games)), twin.rules.players
        twin.rules.states["seed"] = self._seeds(seeds, games)
        hidden = np.arange(self.players) != seats[:, None]
        for private in ("decisions", "moves", "illegal", "spelled", "steps"):
            players[private][hidden] = 0
        twin.rules.resample(rows, seats)
        return twin

    def mode(self, name: str) -> Mode:
        if name not in self._modes:
            if name not in MODES:
                raise unknown("action mode", name, MODES)
            self._modes[name] = MODES[name](self.rules)
        return self._modes[name]

    def observed_mode(self, name: str | None) -> ObservedMode:
        name = name or self._mode_of(np.arange(len(self.options.actions)))
        if name not in ACTION_MODES:
            raise unknown("mode to observe in", name, ACTION_MODES)
        return cast("ObservedMode", self.mode(name))

    def commit(self, plan: Plan) -> None:
        bookkeeping.count_steps(self.rules.players, plan.games, plan.seats, plan.actions, plan.outcomes)
        self.rules.play(plan.games, plan.seats, plan.moves, plan.outcomes)
        self._truncate(plan.games)

    def _truncate(self, games: Array) -> None:
        if self.max_cycles is not None:
            bookkeeping.truncate(self.rules.states, self.rules.players, games, self.turn_limit)

    def _take_spelled_step(self, seat: int, step: int) -> None:
        plan = self.mode("spell").plan(indices(0), indices(seat), [step])
        if plan.outcomes[0] != SPELLS:
            raise InputError(f"The view: spelled holds {step}, which is no step of an unfinished legal move.")
        self.commit(plan)

    def _report_illegal(self, game: int, seat: int, action: Any, mode: str | None) -> None:
        if self._warned:
            return
        reason = "it has no decision to make, so its one action is wait"
        if self.rules.players["to_act"][game, seat]:
            reason = self.mode(mode or self.options.mode_of(seat)).refusal(game, seat, action)
        message = f"Illegal action by player_{seat}{f' in game {game}' if len(self) > 1 else ''}: {reason}."
        if self.options.illegal == "raise":
            raise IllegalMoveError(message)
        warnings.warn(
            f'{message} It forfeits, as later ones will silently. illegal="raise" stops instead.', stacklevel=3
        )
        self._warned = True

    def _by_mode(self, seats: Array, actions: Sequence[Any]) -> list[tuple[str, Any, Any]]:
        if not len(seats):
            return []
        if len(self.options.actions) == 1:
            return [(self.options.actions[0], slice(None), actions)]
        names = np.array(self.options.actions)[seats]
        groups = [(str(name), np.flatnonzero(names == name)) for name in np.unique(names)]
        return [(name, rows, [actions[row] for row in rows.tolist()]) for name, rows in groups]

    def _mode_of(self, seats: Array) -> str:
        modes = self.options.actions
        if len(modes) > 1 and len(modes := tuple({modes[seat] for seat in seats})) != 1:
            raise InputError(f"These seats have different action modes, {sorted(modes)}. Name one with `mode`.")
        return modes[0]

    def _forget(self, games: Array) -> None:
        for mode in self._modes.values():
            mode.forget(games)

    def _games(self, games: Any) -> Array:
        return np.arange(len(self)) if games is None else _checked_indices(games, len(self), "games")

    def _rows(self, games: Any, seats: Any) -> tuple[Array, Array]:
        games, seats = _checked_indices(games, len(self), "games"), _checked_indices(seats, self.players, "seats")
        if len(games) != len(seats):
            raise InputError(f"`games` and `seats` must be of one length, not {len(games)} and {len(seats)}.")
        return games, seats

    def _seeds(self, seeds: Any, games: Array) -> Array:
        if not hasattr(seeds, "__len__") or len(seeds) != len(games):
            raise InputError(f"There must be one seed for each of the {len(games)} games, not {quoted(seeds)}.")
        return seed_array(seeds)


def _checked_indices(values: Any, limit: int, name: str) -> Array:
    """Kernels check no bounds, so nothing reaches them unchecked."""
    given = np.asarray(values)
    if given.ndim <= 1 and (given.dtype.kind in "iu" or not given.size):
        numbers = indices(given)
        if bookkeeping.all_below(numbers, limit):
            return numbers
    raise InputError(f"`{name}` must be whole numbers from 0 to {limit - 1}, not {quoted(values)}.")
