"""The ways to act. Each turns a seat's position into an observation, and its action into a move."""

import string
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from wordzoo.envs.arrays import Array
from wordzoo.envs.core import bookkeeping
from wordzoo.envs.core.game import AnyGame, feature_box
from wordzoo.envs.core.positions import view_of
from wordzoo.envs.core.records import FAILS_TO_WAIT, FORFEITS, PLAYS, SPELLS, WAITS, Choices, Menu
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.limits import require_memory

WAIT = "wait"
LONGEST_TEXT_ACTION = 1000
_LONGEST_TEXT_OBSERVATION = 1_000_000


class Observed(NamedTuple):
    """What some seats observe. Every array has one row a seat."""

    observation: Any
    """A dict of arrays, or in `text` mode a tuple of strings."""
    action_mask: Array
    info: dict[str, Array]

    def row(self, row: int) -> Any:
        """One seat's observation."""
        if isinstance(self.observation, tuple):
            return self.observation[row]
        return {key: rows[row] for key, rows in self.observation.items()}


class Plan(NamedTuple):
    """What some actions would do. Making one changes nothing, so a step can still be refused whole."""

    games: Array
    seats: Array
    actions: Array
    moves: Array
    outcomes: Array


class Mode(ABC):
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @abstractmethod
    def plan(self, games: Array, seats: Array, actions: Any) -> Plan: ...

    @abstractmethod
    def refusal(self, game: int, seat: int, action: Any) -> str:
        """Why the action of a seat that is to act is illegal."""

    def forget(self, games: Array) -> None:  # noqa: B027 (most modes keep nothing)
        """Drop what is kept about games that have started again."""


class ObservedMode(Mode):
    """A mode that envs offer."""

    wait: Any
    mask_size: int

    @abstractmethod
    def observation_space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def action_space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def observe(self, games: Array, seats: Array) -> Observed: ...

    @abstractmethod
    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        """The actions that make a move given in notation."""


class NumberedMode(ObservedMode):
    """Actions are numbers under a mask, and the observation has a row of features for each."""

    rows_key: str

    def __init__(self, game: AnyGame, size: int, wait: int) -> None:
        super().__init__(game)
        kept = game.players.size * (1 + (self.rows_key == "menu") * game.move_record.itemsize)
        observed = len(game.players) * len(game.features[self.rows_key]) * np.float32().itemsize
        require_memory(size * (kept + observed), f"{size:,} actions for each of {game.players.size:,} seats")
        self.mask_size, self.wait = size, wait
        self._masks = np.zeros((*game.players.shape, size), np.int8)
        self._stamps = np.full(game.players.shape, -1, np.int32)
        self._row_shape = size, len(game.features[self.rows_key])

    def observation_space(self) -> spaces.Dict:
        standing = feature_box(len(bookkeeping.STANDING_FEATURES))
        return spaces.Dict({**self.game.boxes(), "standing": standing, self.rows_key: feature_box(*self._row_shape)})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.mask_size)

    def observe(self, games: Array, seats: Array) -> Observed:
        own, mask, info = self._offer(games, seats)
        standing = bookkeeping.standings(self.game.players, games, seats, self.game.score_scale)
        return Observed({**self.game.observe(games, seats), "standing": standing, **own}, mask, info)

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return f"the action mask does not allow action {action}"

    def forget(self, games: Array) -> None:
        self._stamps[games] = -1

    @abstractmethod
    def _fill(self, games: Array, seats: Array, features: Array, mask: Array) -> Observed: ...

    def _offer(self, games: Array, seats: Array) -> Observed:
        features = np.zeros((len(games), *self._row_shape), np.float32)
        offered = self._fill(games, seats, features, np.zeros((len(games), self.mask_size), np.int8))
        players = self.game.players
        bookkeeping.keep_masks(players, games, seats, offered.action_mask, self.wait, self._masks, self._stamps)
        return offered

    def _judge(self, games: Array, seats: Array, actions: Any, legal: int) -> tuple[Array, Array]:
        numbers, players = self._numbers(actions), self.game.players
        if not bookkeeping.masks_are_kept(players, games, seats, self._stamps):
            self._offer(games, seats)
        return numbers, bookkeeping.judge_actions(players, self._masks, games, seats, numbers, self.wait, legal)

    def _numbers(self, actions: Any) -> Array:
        try:
            numbers = np.asarray(actions)
        except ValueError:
            numbers = np.asarray(None)
        if numbers.dtype.kind in "iu" and numbers.size == len(actions):
            numbers = numbers.astype(np.int64).reshape(-1)
            if bookkeeping.all_below(numbers, self.mask_size):
                return numbers
        wrong = next((action for action in actions if not self._is_action(action)), actions)
        raise InputError(f"An action must be a whole number from 0 to {self.mask_size - 1}, not {quoted(wrong)}.")

    def _is_action(self, action: Any) -> bool:
        if isinstance(action, int):  # gymnasium 1.2 overflows on a large one
            return not isinstance(action, bool) and 0 <= action < self.mask_size
        return action in self.action_space()


class MenuMode(NumberedMode):
    rows_key = "menu"

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game, game.options.menu_size, wait=0)
        self.moves = np.zeros(self._masks.shape, game.move_record)

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        numbers, outcomes = self._judge(games, seats, actions, PLAYS)
        return Plan(games, seats, numbers, bookkeeping.look_up(self.moves, games, seats, numbers), outcomes)

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        wanted = self.game.write_move(game, seat, self.game.read_move(game, seat, text))
        offered = self._offer(np.array([game]), np.array([seat]))
        for slot in np.flatnonzero(offered.action_mask[0]).tolist():
            if self.game.write_move(game, seat, self.moves[game, seat, slot]) == wanted:
                return [slot]
        raise InputError(f"{wanted} is legal but not on the menu. Raise menu_size, or use the spell or text mode.")

    def _fill(self, games: Array, seats: Array, features: Array, mask: Array) -> Observed:
        totals = np.zeros(len(games), np.int64)
        self.game.fill_menu(games, seats, Menu(self.moves, features, mask, totals))
        return Observed(
            {"menu": features}, mask, {"legal_moves": totals, "menu_moves": bookkeeping.count_allowed(mask)}
        )


class SpellMode(NumberedMode):
    rows_key = "choices"

    def __init__(self, game: AnyGame) -> None:
        self.names = [*game.step_names(), WAIT]
        super().__init__(game, len(self.names), wait=len(self.names) - 1)

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict({**super().observation_space().spaces, **self.game.spell_boxes()})

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        numbers, outcomes = self._judge(games, seats, actions, SPELLS)
        moves = np.zeros(len(games), self.game.move_record)
        self.game.finish_spelling(games, seats, numbers, moves, outcomes)
        return Plan(games, seats, numbers, moves, outcomes)

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return f"{super().refusal(game, seat, action)} ({self.names[int(action)]}), which leads to no legal move"

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        player, steps = self.game.players[game, seat], self.game.steps_of(game, seat, text)
        taken = player["steps"][: player["spelled"]].tolist()
        if steps[: len(taken)] != taken:
            raise IllegalMoveError(f"{text} does not start with {' '.join(self.names[step] for step in taken)}.")
        return steps[len(taken) :]

    def _fill(self, games: Array, seats: Array, features: Array, mask: Array) -> Observed:
        own = self.game.fill_choices(games, seats, Choices(features, mask))
        return Observed({**own, "choices": features}, mask, {})


class TextMode(ObservedMode):
    wait = WAIT
    mask_size = 1

    def observation_space(self) -> spaces.Text:
        return spaces.Text(_LONGEST_TEXT_OBSERVATION, charset=string.printable)

    def action_space(self) -> spaces.Text:
        return spaces.Text(LONGEST_TEXT_ACTION, min_length=0, charset=string.printable)

    def observe(self, games: Array, seats: Array) -> Observed:
        rows = zip(games.tolist(), seats.tolist(), strict=True)
        texts = tuple(self.game.describe(view_of(self.game, game, seat)) for game, seat in rows)
        return Observed(texts, np.ones((len(games), 1), np.int8), {})

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        moves, outcomes = np.zeros(len(games), self.game.move_record), np.full(len(games), PLAYS, np.int8)
        for row, (game, seat, text) in enumerate(zip(games.tolist(), seats.tolist(), actions, strict=True)):
            if not isinstance(text, str):
                raise InputError(f"In text mode an action is a move in notation, not {quoted(text)}.")
            if not self.game.players["to_act"][game, seat]:
                outcomes[row] = WAITS if text.strip().lower() == WAIT else FAILS_TO_WAIT
                continue
            try:
                moves[row] = self._read(game, seat, text)
            except IllegalMoveError:
                outcomes[row] = FORFEITS
        return Plan(games, seats, np.zeros(len(games), np.int64), moves, outcomes)

    def refusal(self, game: int, seat: int, action: Any) -> str:
        try:
            self._read(game, seat, action)
        except IllegalMoveError as error:
            return str(error).rstrip(".")
        raise AssertionError("the move is legal")

    def actions_for(self, game: int, seat: int, text: str) -> list[Any]:
        self._read(game, seat, text)
        return [text]

    def _read(self, game: int, seat: int, text: str) -> Any:
        if len(text) > LONGEST_TEXT_ACTION:
            raise IllegalMoveError(f"{quoted(text)} is longer than any move.")
        return self.game.read_move(game, seat, text)


class RecordMode(Mode):
    """For scripted policies, which answer with records from the list of all legal moves."""

    def plan(self, games: Array, seats: Array, actions: Any) -> Plan:
        moves = np.asarray(actions)
        if moves.dtype != self.game.move_record or moves.shape != games.shape:
            raise InputError(f"In record mode the actions are move records of {self.game.name}, not {quoted(actions)}.")
        if not moves.flags.carray:  # any other kind of array would compile each kernel again
            moves = moves.copy()
        outcomes = bookkeeping.judge_records(self.game.players, games, seats, self.game.are_legal(games, seats, moves))
        return Plan(games, seats, np.zeros(len(games), np.int64), moves, outcomes)

    def refusal(self, game: int, seat: int, action: Any) -> str:
        return "the record is not one of the seat's legal moves"


MODES: dict[str, type[Mode]] = {"menu": MenuMode, "spell": SpellMode, "text": TextMode, "record": RecordMode}
