"""The action modes. Each turns a seat's position into an observation, and its action into a move."""

import json
import math
import string
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core import judging, observing
from wordzoo.envs.core.features import STANDING, feature_box
from wordzoo.envs.core.options import Sight
from wordzoo.envs.core.parts import Parts
from wordzoo.envs.core.positions import view_of
from wordzoo.envs.core.records import FAILS_TO_WAIT, FORFEITS, OFFER, PLAYS, WAITS, Choices, Menu, Plan
from wordzoo.envs.core.rules import StateArrays
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.limits import require_memory

WAIT = "wait"
LONGEST_TEXT_ACTION = 1000
_LONGEST_TEXT_OBSERVATION = 1_000_000
_NEVER_SHOWN = -1
_FLOAT, _INT8, _INT64 = map(np.dtype, (np.float32, np.int8, np.int64))


class Observed(NamedTuple):
    """What some seats observe. Every array has one row a seat."""

    observation: Any
    """A dict of arrays, or in `text` mode a tuple of strings."""
    action_mask: Array
    """int8 `(rows, actions)`"""
    info: dict[str, Array]

    def row(self, row: int) -> Any:
        """Return one seat's observation."""
        if isinstance(self.observation, tuple):
            return self.observation[row]
        return {key: rows[row] for key, rows in self.observation.items()}


class Mode(ABC):
    """One way to act in one batch."""

    def __init__(self, parts: Parts, arrays: StateArrays, sight: Sight) -> None:
        self.parts, self.arrays, self.sight = parts, arrays, sight
        self.observer = parts.observer_for(sight)

    @abstractmethod
    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        """Judge one action for each row, and change no game."""

    @abstractmethod
    def refusal(self, game: int, seat: int, action: Any) -> str:
        """Return why the action of a seat that is to act is illegal."""

    def forget(self, games: Array) -> None:  # noqa: B027 (most modes keep nothing)
        """Drop what is kept about games that have started again."""

    def _unjudged(self, games: Array, seats: Array, actions: Array) -> Plan:
        rows = len(games)
        return Plan(games, seats, actions, np.zeros(rows, self.parts.rules.move_record), np.empty(rows, _INT8))


class ObservedMode(Mode):
    """A mode that envs offer."""

    wait: Any
    """The one action of a seat that has no decision to make."""
    mask_size: int

    @abstractmethod
    def observation_space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def action_space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def observe(self, games: Array, seats: Array) -> Observed: ...

    @abstractmethod
    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        """Return the actions that make a move given in notation."""


class NumberedMode(ObservedMode):
    """Actions are numbers under a mask, and the observation has a row of features for each."""

    rows_key: str

    def __init__(self, parts: Parts, arrays: StateArrays, sight: Sight, size: int, kept_bytes: int) -> None:
        """`kept_bytes` is what the mode keeps for each action of each seat."""
        super().__init__(parts, arrays, sight)
        self.mask_size, self._columns = size, len(parts.observer.features[self.rows_key])
        each = arrays.players.size * kept_bytes + len(arrays.players) * self._columns * _FLOAT.itemsize
        require_memory(size * each, f"{size:,} actions for each of {arrays.players.size:,} seats")

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict({**self.boxes()})

    def boxes(self) -> dict[str, spaces.Box]:
        shared = {"standing": feature_box(len(STANDING)), self.rows_key: feature_box(self.mask_size, self._columns)}
        full = self.parts.full_observer.position_spaces() if self.sight.observe == "full" else {}
        return self.observer.position_spaces() | shared | self._own_spaces() | full

    def observe(self, games: Array, seats: Array) -> Observed:
        if self.sight.vocabulary >= RAREST_TIER:
            return self._observe(games, seats)
        observed = self._observe_within(games, seats, self.sight.vocabulary)
        stuck = self.arrays.players["to_act"][games, seats] & (self._offered(observed) == 0)
        if stuck.any():  # a game with no pass may hold no word that the seat knows
            return self._observe_within(games, seats, np.where(stuck, RAREST_TIER, self.sight.vocabulary))
        return observed

    @abstractmethod
    def _own_spaces(self) -> dict[str, spaces.Box]: ...

    @abstractmethod
    def _observe(self, games: Array, seats: Array) -> Observed: ...

    @abstractmethod
    def _offered(self, observed: Observed) -> Array:
        """Return how many actions each row was offered, were it to act."""

    def _observe_within(self, games: Array, seats: Array, vocabulary: Any) -> Observed:
        known = self.arrays.players["vocabulary"]
        own = known[games, seats]
        known[games, seats] = np.minimum(own, vocabulary)
        try:
            return self._observe(games, seats)
        finally:
            known[games, seats] = own

    def _full_position(self, games: Array, seats: Array) -> dict[str, Array]:
        return self.parts.full_observer.observe_position(self.arrays, games, seats, self.observer.score_scale)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.mask_size)

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return f"the action mask does not allow action {action}"

    def unjudged_plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        """Return a plan whose actions are whole numbers, though they may not be in the action space."""
        try:
            numbers = np.asarray(actions)
        except ValueError:
            raise self._not_an_action(actions) from None
        if numbers.dtype.kind not in "iu" or numbers.size != len(actions):
            raise self._not_an_action(actions)
        return self._unjudged(games, seats, numbers.astype(_INT64).reshape(-1))

    def _plan_within_space(self, games: Array, seats: Array, actions: Any) -> Plan:
        plan = self.unjudged_plan(games, seats, actions)
        if not judging.all_below(plan.actions, self.mask_size):
            raise self._not_an_action(actions)
        return plan

    def _not_an_action(self, actions: Any) -> InputError:
        wrong = next((action for action in actions if not self._is_action(action)), actions)
        return InputError(f"An action must be a whole number from 0 to {self.mask_size - 1}, not {quoted(wrong)}.")

    def _is_action(self, action: Any) -> bool:
        if isinstance(action, int):  # gymnasium 1.2 overflows on a large one
            return not isinstance(action, bool) and 0 <= action < self.mask_size
        return action in self.action_space()


class MenuMode(NumberedMode):
    """An action is a slot of the menu, which holds a whole move."""

    rows_key, wait = "menu", 0

    def __init__(self, parts: Parts, arrays: StateArrays, sight: Sight) -> None:
        rules = parts.rules
        shown_bytes = _FLOAT.itemsize * sum(map(math.prod, parts.observer_for(sight).menu_shapes().values()))
        super().__init__(parts, arrays, sight, sight.menu_size, rules.move_record.itemsize + shown_bytes)
        self.moves = np.zeros((*arrays.players.shape, self.mask_size), rules.move_record)
        """The move in each slot of the menu that each seat was last shown."""
        self.offers = np.zeros(arrays.players.shape, OFFER)
        self.offers["decisions"] = _NEVER_SHOWN

    def _own_spaces(self) -> dict[str, spaces.Box]:
        boxes = {key: feature_box(self.mask_size, *shape) for key, shape in self.observer.menu_shapes().items()}
        return boxes | self.parts.full_observer.move_spaces(self.mask_size) if self.sight.observe == "full" else boxes

    def _offered(self, observed: Observed) -> Array:
        return observed.info["menu_moves"]

    def _observe(self, games: Array, seats: Array) -> Observed:
        # The kernel clears these arrays itself, so that each thread does its share.
        rows, observer, players = len(games), self.observer, self.arrays.players
        features, mask = (
            np.empty((rows, self.mask_size, self._columns), _FLOAT),
            np.empty((rows, self.mask_size), _INT8),
        )
        totals, lengths, standing = np.empty(rows, _INT64), np.empty(rows, _INT64), np.empty((rows, 3), _FLOAT)
        menu = Menu(self.moves, self.offers, features, mask, totals, lengths, standing)
        observation = observer.observe_menu(self.arrays, games, seats, menu)
        if players.shape[1] > observing.FEW_SEATS:
            standing = observing.standings(players, games, seats, observer.score_scale)
        observation["standing"], observation["menu"] = standing, features
        if self.sight.observe == "full":
            observation |= self._full_position(games, seats)
            observation |= self.parts.full_observer.describe_moves(self.arrays, games, seats, self.moves, lengths)
        return Observed(observation, mask, {"legal_moves": totals, "menu_moves": lengths})

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        plan = self._plan_within_space(games, seats, actions)
        while not judging.judge_slots(self.arrays.players, self.moves, self.offers, plan):
            self.observe(games, seats)
        return plan

    def forget(self, games: Array) -> None:
        self.offers["decisions"][games] = _NEVER_SHOWN

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        write = self.parts.text.move_writer(self.arrays, game, seat)
        wanted = write(self.parts.text.read_move(self.arrays, game, seat, text))
        for slot in range(self.observe(indices(game), indices(seat)).info["menu_moves"][0]):
            if write(self.moves[game, seat, slot]) == wanted:
                return [slot]
        raise InputError(f"{wanted} is legal but not on the menu. Raise menu_size, or use the spell or text mode.")


class SpellMode(NumberedMode):
    """An action is one step of a move, such as a tile."""

    rows_key = "choices"

    def __init__(self, parts: Parts, arrays: StateArrays, sight: Sight) -> None:
        self.names = [*parts.observer.step_names, WAIT]
        super().__init__(parts, arrays, sight, len(self.names), kept_bytes=1)
        self.wait, self._spelling_keys = len(self.names) - 1, list(parts.observer.spelling_spaces())
        self._masks = np.zeros((*arrays.players.shape, self.mask_size), _INT8)
        self._stamps = np.full(arrays.players.shape, _NEVER_SHOWN, np.int32)

    def _own_spaces(self) -> dict[str, spaces.Box]:
        boxes, longest = self.observer.spelling_spaces(), self.arrays.players["steps"].shape[2]
        full = self.sight.observe == "full"
        return boxes | self.parts.full_observer.spelling_spaces(self.mask_size, longest) if full else boxes

    def _offered(self, observed: Observed) -> Array:
        counts: Array = observed.action_mask.sum(axis=1)
        return counts

    def _observe(self, games: Array, seats: Array) -> Observed:
        shape, observer, players = (len(games), self.mask_size), self.observer, self.arrays.players
        choices = Choices(np.zeros((*shape, self._columns), _FLOAT), np.zeros(shape, _INT8))
        observation = dict(observer.observe_spelling(self.arrays, games, seats, choices))
        judging.keep_masks(players, games, seats, choices.mask, self._masks, self._stamps)
        standing = observing.standings(players, games, seats, observer.score_scale)
        # Programs flatten the dict in its order, which has `standing` between the position and the spelling.
        spelling = {key: observation.pop(key) for key in self._spelling_keys}
        observation |= {"standing": standing, **spelling, "choices": choices.features}
        if self.sight.observe == "full":
            observation |= self._full_position(games, seats)
            observation |= self.parts.full_observer.observe_spelling(self.arrays, games, seats, choices.mask)
        return Observed(observation, choices.mask, {})

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        plan = self._plan_within_space(games, seats, actions)
        while not judging.judge_steps(self.arrays.players, self._masks, self._stamps, plan):
            self.observe(games, seats)
        self.observer.finish_spelling(self.arrays, plan)
        return plan

    def forget(self, games: Array) -> None:
        self._stamps[games] = _NEVER_SHOWN

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return f"{super().refusal(game, seat, action)} ({self.names[int(action)]}), which leads to no legal move"

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        move, player = self.parts.text.read_move(self.arrays, game, seat, text), self.arrays.players[game, seat]
        steps = self.observer.steps_of(self.arrays, game, seat, move, text)
        taken = player["steps"][: player["spelled"]].tolist()
        if steps[: len(taken)] != taken:
            raise IllegalMoveError(f"{text} does not start with {' '.join(self.names[step] for step in taken)}.")
        return steps[len(taken) :]


class TextMode(ObservedMode):
    """An observation is the view as text, and an action is a whole move in notation."""

    wait = WAIT
    mask_size = 1

    def observation_space(self) -> spaces.Text:
        return spaces.Text(_LONGEST_TEXT_OBSERVATION, charset=self._characters())

    def action_space(self) -> spaces.Text:
        return spaces.Text(LONGEST_TEXT_ACTION, min_length=0, charset=self._characters())

    def observe(self, games: Array, seats: Array) -> Observed:
        rows = zip(games.tolist(), seats.tolist(), strict=True)
        texts = tuple(self._describe(game, seat) for game, seat in rows)
        return Observed(texts, np.ones((len(games), 1), _INT8), {})

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        plan = self._unjudged(games, seats, np.zeros(len(games), _INT64))
        for row, (game, seat, text) in enumerate(zip(games.tolist(), seats.tolist(), actions, strict=True)):
            if not isinstance(text, str):
                raise InputError(f"In text mode an action is a move in notation, not {quoted(text)}.")
            if not self.arrays.players["to_act"][game, seat]:
                plan.outcomes[row] = WAITS if text.strip().lower() == WAIT else FAILS_TO_WAIT
                continue
            try:
                plan.moves[row], plan.outcomes[row] = self._read(game, seat, text), PLAYS
            except IllegalMoveError:
                plan.outcomes[row] = FORFEITS
        return plan

    def refusal(self, game: int, seat: int, action: Any) -> str:
        try:
            self._read(game, seat, action)
        except IllegalMoveError as error:
            return str(error).rstrip(".")
        raise AssertionError("the move is legal")

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        self._read(game, seat, text)
        return [text]

    def _describe(self, game: int, seat: int) -> str:
        view = view_of(self.parts, self.arrays, game, seat)
        text = "\n".join([self.parts.text.describe(view), *self.observer.remarks(self.arrays, game, seat)])
        return f"{text}\nView: {json.dumps(view)}" if self.sight.observe == "full" else text

    def _read(self, game: int, seat: int, text: str) -> Any:
        if len(text) > LONGEST_TEXT_ACTION:
            raise IllegalMoveError(f"{quoted(text)} is longer than any move.")
        return self.parts.text.read_move(self.arrays, game, seat, text)

    def _characters(self) -> str:
        return "".join(dict.fromkeys(string.printable + self.parts.rules.alphabet.either_case))


class RecordMode(Mode):
    """For scripted policies, which answer with records from the list of all legal moves."""

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        moves, rules = np.asarray(actions), self.parts.rules
        if moves.dtype != rules.move_record or moves.shape != games.shape:
            name = self.parts.game.name
            raise InputError(f"In record mode the actions are move records of {name}, not {quoted(actions)}.")
        if not moves.flags.carray:  # any other kind of array would compile each kernel again
            moves = moves.copy()
        plan = Plan(games, seats, np.zeros(len(games), _INT64), moves, np.empty(len(games), _INT8))
        judging.judge_records(self.arrays.players, rules.are_legal(self.arrays, games, seats, moves), plan)
        return plan

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return "the record is not one of the seat's legal moves"


MODES: dict[str, type[Mode]] = {"menu": MenuMode, "spell": SpellMode, "text": TextMode, "record": RecordMode}
