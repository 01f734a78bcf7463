"""`GameBatch`: many games with all their seats. Every env is a thin adapter over one."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, cast

import numpy as np
from gymnasium import spaces
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.core import judging, positions, stepping
from wordzoo.envs.core.modes import MODES, MenuMode, Mode, NumberedMode, Observed, ObservedMode
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.options import ACTION_MODES, Options, Sight, alphabet_in, fitting_defaults
from wordzoo.envs.core.parts import NO_REWARDS, Parts
from wordzoo.envs.core.records import FORFEITS, NO_LIMIT, SPELLS, Plan, StepTerms
from wordzoo.envs.core.rewards import REWARD_MODES, collect
from wordzoo.envs.core.rules import StateArrays
from wordzoo.envs.core.seeds import seed_array
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, require_one_action_each, unknown
from wordzoo.envs.registry import find_game
from wordzoo.envs.validation import checked


class Counts(NamedTuple):
    """What each seat has done so far, as `(games, seats)`."""

    moves: Array
    illegal: Array
    decisions: Array
    """The actions that made those moves. The steps of an unfinished move are left out."""


def checked_options(game: str, options: dict[str, Any]) -> Options:
    declared = find_game(game)
    return checked(declared.options_model, options, declared.name, kind="option")


class GameBatch:
    """A batch of games of one kind, stepped together on all cores.

    Most methods take `games` and `seats`, two index vectors `(rows,)`: each row names one seat of one game.
    `mode` is an action mode, and defaults to what the `actions` option gives those seats. `sight` is what a policy
    declares that it observes, and defaults to what the options give.
    """

    def __init__(self, game: str, num_games: int = 1, **options: Any) -> None:
        if isinstance(num_games, bool) or not isinstance(num_games, int | np.integer) or num_games < 1:
            raise InputError(f"The number of games must be a whole number from 1 up, not {quoted(num_games)}.")
        self.game, self.options = find_game(game), checked_options(game, options)
        self.players, self.max_cycles = self.options.players, self.options.max_cycles
        self.parts = Parts(self.game, self.options)
        self.arrays: StateArrays = self.parts.rules.new_arrays(int(num_games))
        self.arrays.states["over"] = True
        self._modes: dict[tuple[str, Sight | None], Mode] = {}
        self._warned = False

    @classmethod
    def from_view(cls, game: str, view: dict[str, Any], seed: int = 0, **options: Any) -> Self:
        """Return a batch of one that holds a position. What the view's shape shows, such as `players`, is implied."""
        return cls.from_view_over({}, game, view, seed, options)

    @classmethod
    def from_view_over(
        cls, defaults: dict[str, Any], game: str, view: dict[str, Any], seed: int, options: dict[str, Any]
    ) -> Self:
        """`from_view` with other defaults for the options. The view's shape overrides them, and `options` both."""
        defaults = fitting_defaults(defaults, options)
        alphabet = alphabet_in(defaults | options)
        batch = cls(game, **positions.read_view(find_game(game), alphabet, view).options_over(defaults) | options)
        batch.restore([0], view, [seed])
        return batch

    def __len__(self) -> int:
        return len(self.arrays.states)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_modes": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if not self.arrays.states.flags.writeable:  # as from Ray's object store; kernels would write there regardless
            self.arrays = self.parts.rules.take(self.arrays, np.arange(len(self)))

    @property
    def scores(self) -> Array:
        """Each seat's score, as float64 `(games, seats)`."""
        return self.arrays.players["score"].copy()

    @property
    def terminated(self) -> Array:
        """Whether each game has ended by its rules, as bools `(games,)`."""
        return self.arrays.states["over"].copy()

    @property
    def truncated(self) -> Array:
        """Whether each game was stopped by `max_cycles`, as bools `(games,)`."""
        return self.arrays.states["truncated"].copy()

    @property
    def paid_in_full(self) -> Array:
        """Whether each game has no reward left to give, as bools `(games,)`. A truncation pays the "win" reward too."""
        paid: Array = self.terminated | (self.truncated & (self.options.reward == "win"))
        return paid

    @property
    def features(self) -> dict[str, tuple[str, ...]]:
        """The column names of each observation array."""
        return self.parts.features(self.parts.sight)

    @property
    def acting(self) -> Array:
        """Whether each seat has a decision to make, as bools `(games, seats)`."""
        return self.arrays.players["to_act"].copy()

    @property
    def turns(self) -> Array:
        """How many turns each game has finished, as int64 `(games,)`."""
        return self.arrays.states["turn"].copy()

    @property
    def seeds(self) -> Array:
        """Each game's seed, as int64 `(games,)`. It gives away all that is hidden."""
        return self.arrays.states["seed"].copy()

    @property
    def counts(self) -> Counts:
        """How many moves, illegal actions and decisions each seat has made."""
        players = self.arrays.players
        return Counts(players["moves"].copy(), players["illegal"].copy(), players["decisions"] - players["spelled"])

    @property
    def turn_limit(self) -> int:
        """`max_cycles` as kernels take it."""
        return NO_LIMIT if self.max_cycles is None else int(min(self.max_cycles, NO_LIMIT))

    def observation_space(self, mode: str | None = None) -> spaces.Space[Any]:
        """Return the space of one row of `observe(...).observation`."""
        return self.observed_mode(mode).observation_space()

    def observation_shapes(self, mode: str, sight: Sight | None = None) -> dict[str, tuple[int, ...]]:
        """Return the shape of one row of each array that is observed in `menu` or `spell` mode."""
        return {key: box.shape for key, box in cast("NumberedMode", self.mode(mode, sight)).boxes().items()}

    def action_space(self, mode: str | None = None) -> spaces.Space[Any]:
        """Return the space of one seat's action."""
        return self.observed_mode(mode).action_space()

    def reset(self, seeds: Any, games: Any = None, **deal_options: Any) -> None:
        """Deal these games, or all, with one seed each."""
        games, rules = self._games(games), self.parts.rules
        seeds = self._seeds(seeds, games)
        for name in deal_options.keys() - rules.deal_options:
            raise InputError(f"{self.game.name} has no reset option {name!r}.")
        self.reset_checked(games, seeds, **rules.read_deal_options(deal_options))

    def reset_checked(self, games: Array, seeds: Array, **deal_options: Any) -> None:
        """`reset` for adapters, whose games and seeds are known to be int64 vectors that fit."""
        self.parts.rules.deal(self.arrays, games, seeds, **deal_options)
        self._forget(games)

    def restore(self, games: Any, view: dict[str, Any], seeds: Any) -> None:
        """Take up a view's position in these games, drawing what it hides from one seed each."""
        games, rules = self._games(games), self.parts.rules
        position, restored = positions.read_view(self.game, rules.alphabet, view), []
        for seed in self._seeds(seeds, games):
            draft = self.clone([0])
            draft.reset(indices(seed))
            positions.take_up(self.parts, draft.arrays, position)
            for step in position.spelled:
                draft._take_spelled_step(position.seat, step)
            if self.max_cycles is not None:
                stepping.truncate(draft.arrays.states, draft.arrays.players, indices(0), self.turn_limit)
            draft.collect_rewards()
            restored.append(draft)
        for game, draft in zip(games, restored, strict=True):
            self.overwrite(indices(game), draft)

    def to_act(self) -> tuple[Array, Array]:
        """Return the games and the seats `(rows,)` that have a decision to make."""
        games, seats = np.nonzero(self.arrays.players["to_act"])
        return indices(games), indices(seats)

    def observe(self, games: Any, seats: Any, mode: str | None = None, sight: Sight | None = None) -> Observed:
        """Return fresh arrays: `observation`, `action_mask` `(rows, actions)` and `info`, each with one row a seat.

        A seat with no decision to make has one action, `wait`.
        """
        games, seats = self._rows(games, seats)
        return self.observed_mode(mode or self._mode_of(seats), sight).observe(games, seats)

    def step(self, games: Any, seats: Any, actions: Any, mode: str | None = None, sight: Sight | None = None) -> Array:
        """Apply one action a row, and return which were illegal `(rows,)`. If it raises, no game has changed."""
        games, seats = self._rows(games, seats)
        require_one_action_each(actions, len(games))
        if not (judging.are_in_order(games, seats) or np.diff(np.sort(games * self.players + seats)).all()):
            raise InputError("A seat can take only one action in a step.")
        return self.step_checked(games, seats, actions, mode, sight=sight)

    def step_checked(
        self,
        games: Array,
        seats: Array,
        actions: Any,
        mode: str | None,
        rewards: Array = NO_REWARDS,
        sight: Sight | None = None,
    ) -> Array:
        """`step` for adapters, whose rows are known to be distinct int64 indices within the batch.

        If `rewards` `(games, seats)` is given, it is filled as `collect_rewards` would fill it after the step.
        """
        groups = self._by_mode(seats, actions, mode)
        illegal = np.zeros(len(games), bool)
        if len(groups) == 1 and groups[0][0] == "menu":
            plan = self.menu_mode(sight).unjudged_plan(games, seats, actions)
            if self.step_on_menus(plan, rewards, sight):
                return illegal
        plans = [self.mode(name, sight).plan(games[rows], seats[rows], chosen) for name, rows, chosen in groups]
        for (_, rows, _), plan in zip(groups, plans, strict=True):
            illegal[rows] = plan.outcomes >= FORFEITS
        if np.count_nonzero(illegal):
            row = int(illegal.argmax())
            self._report_illegal(int(games[row]), int(seats[row]), actions[row], mode)
        for plan in plans[:-1]:
            self.commit(plan)
        if plans:
            self.parts.commit(self.arrays, plans[-1], self.turn_limit, rewards)
        return illegal

    def step_on_menus(self, plan: Plan, rewards: Array, sight: Sight | None = None) -> bool:
        """Judge and play menu actions in one kernel. If any is not plainly legal, change nothing and return False."""
        menus, parts = self.menu_mode(sight), self.parts
        terms = StepTerms(menus.moves, menus.offers, self.turn_limit, parts.reward_mode, rewards)
        return parts.rules.step(self.arrays, plan, terms)

    def commit(self, plan: Plan) -> None:
        """Play a plan that a mode has judged."""
        self.parts.commit(self.arrays, plan, self.turn_limit)

    def collect_rewards(self, games: Any = None) -> Array:
        """Return what each seat has earned since the last call or the start, as float64 `(games, seats)`."""
        games = self._games(games)
        rewards = np.empty((len(games), self.players))
        collect(self.arrays.states, self.arrays.players, games, self.parts.reward_mode, rewards)
        return rewards

    def total_rewards(self, reward: str) -> Array:
        """Return what each seat's rewards so far would add up to in any reward mode, as float64 `(games, seats)`."""
        players, totals = self.arrays.players.copy(), np.empty((len(self), self.players))
        players["paid"] = 0
        collect(self.arrays.states, players, np.arange(len(self)), REWARD_MODES.index(reward), totals)
        return totals

    def view(self, game: int, seat: int) -> dict[str, Any]:
        """Return all that a seat can see, as JSON-ready data."""
        self._rows(game, seat)
        return positions.view_of(self.parts, self.arrays, int(game), int(seat))

    def legal_moves(self, game: int, seat: int) -> MoveList:
        """Return every legal move of a seat. It has none while it has no decision to make."""
        self._rows(game, seat)
        game, seat, rules = int(game), int(seat), self.parts.rules
        if not self.arrays.players["to_act"][game, seat]:
            return MoveList(np.zeros(0, rules.move_record), str)
        return MoveList(
            rules.legal_moves(self.arrays, game, seat), self.parts.text.move_writer(self.arrays, game, seat)
        )

    def read_move(self, game: int, seat: int, text: str) -> Record:
        """Return the record of a legal move in notation, or raise `IllegalMoveError` with the rule that it breaks."""
        return self.parts.text.read_move(self.arrays, game, seat, text)

    def write_move(self, game: int, seat: int, move: Record, viewer: int | None = None) -> str:
        """Return one of the seat's present moves in notation: in full, or as the seat `viewer` is told it."""
        if viewer is None:
            return self.parts.text.move_writer(self.arrays, game, seat)(move)
        return self.parts.text.write_move_for(viewer, self.arrays, game, seat, move)

    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        """Return all the `spell` actions of a legal move in notation."""
        return self.parts.observer.steps_of(self.arrays, game, seat, self.read_move(game, seat, text), text)

    def describe(self, view: dict[str, Any]) -> str:
        """Return a view as readable text."""
        return self.parts.text.describe(view)

    def draw(self, view: dict[str, Any]) -> Image:
        """Return a view as a picture."""
        return self.game.picture(self.parts.rules, view)

    def tallies(self, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        """Return the game's own measures of skill, each as numerators and denominators `(rows,)`."""
        return self.parts.rules.tallies(self.arrays, games, seats)

    def set_decisions(self, game: int, decisions: Sequence[int]) -> None:
        """Give a replayed game the `counts.decisions` that it had, since policies' random numbers depend on them."""
        self.arrays.players["decisions"][game] = decisions
        self._forget(indices(game))

    def clone(self, games: Any = None) -> Self:
        """Return a new batch with exact copies of these games, or of all."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, arrays=self.parts.rules.take(self.arrays, self._games(games)), _modes={})
        return twin

    def continued(self, games: Any = None, seats: Any = None) -> Self:
        """Return a new batch with copies of these games, or of all, as they would stand had none been truncated.

        A learner bootstraps from what it observes there. It never acts on a waiting seat's observation, so where seats
        take turns, `seats` can name for each game the one that is to have the turn.
        """
        twin, rows = self.clone(games), np.flatnonzero(self.truncated[self._games(games)])
        players = twin.arrays.players
        players["to_act"] |= players["cut_short"]
        players["cut_short"], twin.arrays.states["truncated"], twin.max_cycles = False, False, None
        if seats is not None and not self.game.simultaneous:
            _, seats = self._rows(self._games(games), seats)
            waiting = rows[~players["to_act"][rows, seats[rows]]]
            self.parts.rules.give_turn(twin.arrays, indices(waiting), seats[waiting])
        return twin

    def resample(self, games: Any, seats: Any, seeds: Any) -> Self:
        """Return a new batch with a copy of each row's game, in which all that its seat cannot see is drawn again."""
        games, seats = self._rows(games, seats)
        twin = self.clone(games)
        twin.arrays.states["seed"] = self._seeds(seeds, games)
        twin._warned = False  # a warning may have come from another seat's secret forfeit
        hidden = np.arange(self.players) != seats[:, None]
        for private in ("decisions", "moves", "illegal", "spelled", "steps"):
            twin.arrays.players[private][hidden] = 0
        self.parts.rules.resample(twin.arrays, np.arange(len(games)), seats)
        return twin

    def overwrite(self, games: Array, source: "GameBatch") -> None:
        """Replace these games with those of a batch that has the same options."""
        self.parts.rules.put(self.arrays, games, source.arrays)
        self._forget(games)

    def mode(self, name: str, sight: Sight | None = None) -> Mode:
        """Return the action mode of this name, which is made when it is first asked for."""
        if (name, sight) not in self._modes:
            if name not in MODES:
                raise unknown("action mode", name, MODES)
            if sight == self.parts.sight:
                return self.mode(name)
            self.parts.check_sight(sight or self.parts.sight)
            self._modes[name, sight] = MODES[name](self.parts, self.arrays, sight or self.parts.sight)
        return self._modes[name, sight]

    def menu_mode(self, sight: Sight | None = None) -> MenuMode:
        return self.mode("menu", sight)  # type: ignore[return-value]

    def observed_mode(self, name: str | None, sight: Sight | None = None) -> ObservedMode:
        name = name or self._mode_of(np.arange(len(self.options.actions)))
        if name not in ACTION_MODES:
            raise unknown("mode to observe in", name, ACTION_MODES)
        return cast("ObservedMode", self.mode(name, sight))

    def _take_spelled_step(self, seat: int, step: int) -> None:
        plan = self.mode("spell").plan(indices(0), indices(seat), [step])
        if plan.outcomes[0] != SPELLS:
            raise InputError(f"The view: spelled holds {step}, which is no step of an unfinished legal move.")
        self.commit(plan)

    def _report_illegal(self, game: int, seat: int, action: Any, mode: str | None) -> None:
        if self._warned:
            return
        reason = "it has no decision to make, so its one action is wait"
        if self.arrays.players["to_act"][game, seat]:
            reason = self.mode(mode or self.options.mode_of(seat)).refusal(game, seat, action)
        message = f"Illegal action by player_{seat}{f' in game {game}' if len(self) > 1 else ''}: {reason}."
        if self.options.illegal == "raise":
            raise IllegalMoveError(message)
        warnings.warn(
            f'{message} It forfeits, as later ones will silently. illegal="raise" stops instead.', stacklevel=3
        )
        self._warned = True

    def _by_mode(self, seats: Array, actions: Sequence[Any], mode: str | None) -> list[tuple[str, Any, Any]]:
        """Return each action mode that is in use, with its rows and their actions."""
        if not len(seats):
            return []
        if mode is not None or len(self.options.actions) == 1:
            return [(self.options.actions[0] if mode is None else mode, slice(None), actions)]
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
        if judging.all_below(numbers, limit):
            return numbers
    raise InputError(f"`{name}` must be whole numbers from 0 to {limit - 1}, not {quoted(values)}.")
