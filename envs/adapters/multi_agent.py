"""What the AEC and Parallel envs share: one game with all its seats as agents."""

import copy
import functools
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from wordzoo.envs.adapters import shared
from wordzoo.envs.adapters.journal import Event, Journal
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.features import feature_box, flag_box
from wordzoo.envs.core.modes import WAIT
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.seeds import EpisodeSeeds
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, unknown
from wordzoo.envs.limits import require_memory
from wordzoo.envs.translation import actions_to_move
from wordzoo.envs.validation import checked

ONLY_GAME = indices(0)
_LEAST_BYTES_AN_AGENT = 300  # its name, and its places in the dicts by agent


class MultiAgentEnv:
    agents: list[str]

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = shared.checked_render_mode(render_mode)
        shared.check_keywords(game, options)
        self._batch = GameBatch(game, **options)
        declared = self._batch.game
        require_memory(self._batch.players * _LEAST_BYTES_AN_AGENT, f"{self._batch.players:,} agents")
        self.options, self.features = self._batch.options, self._batch.features
        self.metadata = shared.metadata(name=f"{declared.name}_v{declared.version}", is_parallelizable=False)
        self.possible_agents = [f"player_{seat}" for seat in range(self._batch.players)]
        self.agents = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._observation_spaces: dict[str, spaces.Space[Any]] = {}
        self._action_spaces: dict[str, spaces.Space[Any]] = {}
        self._seeds = EpisodeSeeds(1)
        self._journal: Journal | None = None
        self._shown_seat = 0

    @property
    def max_cycles(self) -> int | None:
        """The number of turns after which a game is truncated."""
        return self._batch.max_cycles

    @max_cycles.setter
    def max_cycles(self, turns: int | None) -> None:
        given = {"lexicon": self.options.lexicon, "max_cycles": turns}
        self._batch.max_cycles = checked(Options, given, self._batch.game.name, kind="option").max_cycles
        if self._journal is not None:
            self._journal.note_limit(self._batch.max_cycles)

    @functools.cached_property
    def state_space(self) -> spaces.Box:
        """The space of what `state` returns."""
        return feature_box(len(self._batch.parts.observer.full_state(self._batch.arrays, 0)))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of a dict with `observation`, and an int8 `action_mask` `(actions,)`."""
        name = self.options.mode_of(self._seat_of(agent))
        if name not in self._observation_spaces:
            mode = self._batch.observed_mode(name)
            parts = {"observation": mode.observation_space(), "action_mask": flag_box(mode.mask_size)}
            self._observation_spaces[name] = spaces.Dict(parts)
        return self._observation_spaces[name]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions: `Discrete`, or `Text` in `text` mode."""
        if agent not in self._action_spaces:
            self._action_spaces[agent] = self._batch.action_space(self.options.mode_of(self._seat_of(agent)))
        return self._action_spaces[agent]

    def state(self) -> Array:
        """Return every seat's private position as one float32 vector, for a centralised critic."""
        self._started()
        shown = self._batch.continued() if self._batch.arrays.states["truncated"].item() else self._batch
        return shown.parts.observer.full_state(shown.arrays, 0)

    def render(self) -> Any:
        """Return the selected seat's view as text, or as uint8 `(height, width, 3)`, by `render_mode`."""
        self._started()
        return shared.render(self._batch, 0, self._shown_seat, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def legal_moves(self, agent: str) -> list[str]:
        """Return every legal move in notation, best points first. A seat with no decision to make has none."""
        return list(self._batch.legal_moves(0, self._playing_seat(agent)).best_first())

    def action_to_move(self, agent: str, action: Any) -> str:
        """Return the notation for an action, or for a list of `spell` actions. An unfinished move ends in "..."."""
        seat = self._playing_seat(agent)
        return actions_to_move(self._batch, 0, seat, action, self.options.mode_of(seat))

    def move_to_actions(self, agent: str, move: str) -> list[Any]:
        """Return the actions that make a move from here, in the seat's action mode."""
        seat = self._playing_seat(agent)
        mode = self._batch.observed_mode(self.options.mode_of(seat))
        if not isinstance(move, str):
            raise InputError(f"A move is a string in the game's notation, not {quoted(move)}.")
        if self._batch.arrays.players["to_act"][0, seat]:
            return mode.actions_for(0, seat, move)
        if move != WAIT:
            raise IllegalMoveError(f"{agent} has no decision to make, so its one move is wait.")
        return [mode.wait]

    def history(self, agent: str) -> list[Event]:
        """Return every event that the seat has seen, as JSON-ready data."""
        return self._started().events(self._seat_of(agent))

    def view(self, agent: str) -> dict[str, Any]:
        """Return all that the seat can see now, as JSON-ready data."""
        return self._batch.view(0, self._playing_seat(agent))

    def clone(self) -> Self:
        """Return an exact copy, which plays on independently."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | Journal):
                setattr(twin, name, copy.copy(value))
        twin._batch, twin._seeds = self._batch.clone(), copy.deepcopy(self._seeds)
        return twin

    def resample(self, agent: str, seed: int) -> Self:
        """Return a copy in which all that the seat cannot see is drawn again. The other seats' histories start anew."""
        seat = self._playing_seat(agent)
        twin = self.clone()
        twin._batch = self._batch.resample(0, seat, [seed])
        twin._journal = Journal(twin._batch, {seat: self.history(agent)})
        twin._seeds.restart(seed)
        twin._seeds.take(ONLY_GAME)
        twin._shown_seat = seat
        return twin

    def _start(self, seed: int | None, options: dict[str, Any] | None) -> None:
        seeds = copy.deepcopy(self._seeds) if options else self._seeds  # options may be refused
        if seed is not None:
            seeds.restart(seed)
        self._shown_seat = shared.start_games(self._batch, ONLY_GAME, seeds.take(ONLY_GAME), options) or 0
        self._seeds, self._journal = seeds, Journal(self._batch)
        self.agents = self.possible_agents.copy()

    def _step(self, seats: list[int], actions: list[Any]) -> tuple[Array, list[float]]:
        """Return which actions were illegal, and every seat's reward."""
        journal = self._started()
        if not self.agents:
            raise InputError("The game is over. Call reset() to start another.")
        mode = self.options.mode_of(seats[0]) if len(seats) == 1 else None
        rewards = np.zeros((1, self._batch.players))
        illegal = self._batch.step_checked(np.zeros(len(seats), np.int64), indices(seats), actions, mode, rewards)
        journal.note(seats, actions)
        return illegal, rewards[0].tolist()

    def _ending(self) -> tuple[bool, bool]:
        """Return `terminated` and `truncated`. Both hold if a truncation has paid all that there was to win."""
        states = self._batch.arrays.states
        if states["truncated"].item():
            return self._batch.paid_in_full.item(), True
        return states["over"].item(), False

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _started(self) -> Journal:
        if self._journal is None:
            raise InputError("Call reset() first.")
        return self._journal

    def _playing_seat(self, agent: str) -> int:
        self._started()
        return self._seat_of(agent)

    def _seat_of(self, agent: str) -> int:
        if agent not in self._seats:
            raise unknown("agent", agent, self.possible_agents[:10])
        return self._seats[agent]
