"""The parts of a `ListedGame`. An instance of the game's class serves them as the batch's arrays."""

import copy
import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.core import observing, stepping
from wordzoo.envs.core.features import code_box
from wordzoo.envs.core.full import FullObserver, Shown
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.listed import ListedGame
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Menu, Plan, StepTerms
from wordzoo.envs.core.rules import Rules
from wordzoo.envs.core.text import Text
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.graph import NO_WORD

Listed = ListedGame[Any, Any]

_ATTRIBUTES = (
    *("name", "options_model", "view_model", "state_record", "player_record", "move_record"),
    *("simultaneous", "others_moves_seen", "score_scale"),
)


def compose(kind: type[Listed]) -> Game:
    if missing := [*(name for name in _ATTRIBUTES if not hasattr(kind, name)), *sorted(kind.__abstractmethods__)]:
        raise InputError(f"The game {kind.__name__} must define {', '.join(missing)}.")
    return Game(
        name=kind.name,
        version=kind.version,
        options_model=kind.options_model,
        view_model=kind.view_model,
        rules=functools.partial(ListedRules, kind),
        observer=ListedObserver,
        full_observer=ListedFullObserver,
        text=ListedText,
        picture=draw,
        simultaneous=kind.simultaneous,
        others_moves_seen=kind.others_moves_seen,
    )


class ListedRules(Rules[Options, Listed]):
    def __init__(self, kind: type[Listed], options: Options) -> None:
        super().__init__(options)
        self.kind, self.move_record, self.deal_options = kind, kind.move_record, kind.deal_options

    @functools.cached_property
    def undealt(self) -> Listed:
        """An instance for the methods that depend on the options alone."""
        return self.new_arrays(1)

    def new_arrays(self, size: int) -> Listed:
        return self.kind(self.options, size)

    def take(self, arrays: Listed, games: Array) -> Listed:
        taken = copy.copy(arrays)
        for name in arrays.state_arrays:
            setattr(taken, name, getattr(arrays, name).take(games, axis=0))
        return taken

    def put(self, arrays: Listed, games: Array, source: Listed) -> None:
        for name in arrays.state_arrays:
            getattr(arrays, name)[games] = getattr(source, name)

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        return self.undealt.read_deal_options(given)

    def deal(self, arrays: Listed, games: Array, seeds: Array, **deal_options: Any) -> None:
        for name in arrays.state_arrays:
            getattr(arrays, name).reshape(len(arrays.states), -1).view(np.uint8)[games] = 0
        arrays.states["seed"][games], arrays.players["vocabulary"][games] = seeds, self.vocabularies
        arrays.deal(games, **deal_options)

    def step(self, arrays: Listed, plan: Plan, terms: StepTerms) -> bool:
        if not stepping.begin_step(arrays.players, plan, terms):
            return False
        arrays.play(plan.games, plan.seats, plan.moves, plan.outcomes)
        stepping.end_step(arrays.states, arrays.players, plan, terms)
        return True

    def legal_moves(self, arrays: Listed, game: int, seat: int) -> Array:
        return self._known(arrays.list_moves(game, seat), arrays.players["vocabulary"][game, seat])

    def are_legal(self, arrays: Listed, games: Array, seats: Array, moves: Array) -> Array:
        rows = zip(games, seats, moves, strict=True)
        return np.array([(self.legal_moves(arrays, game, seat) == move).any() for game, seat, move in rows], bool)

    def pick_moves(
        self, arrays: Listed, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        picked = np.zeros(len(games), self.move_record)
        for row, game, seat in _acting(arrays, games, seats):
            moves = self._known(self.legal_moves(arrays, game, seat), vocabulary)
            moves = moves[moves["score"] == moves["score"].max()] if best else moves
            picked[row] = moves[draws[row] % len(moves)]
        return picked

    def resample(self, arrays: Listed, games: Array, seats: Array) -> None:
        arrays.resample(games, seats)

    def tallies(self, arrays: Listed, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        return arrays.tallies(games, seats)

    def by_notation(self, arrays: Listed, game: int, seat: int) -> dict[str, Record]:
        return {arrays.write_move(game, seat, move): move for move in self.legal_moves(arrays, game, seat)}

    def _known(self, moves: Array, vocabulary: int) -> Array:
        """A seat that knows none of the moves must still make one, so then all are kept."""
        known = (moves["word"] == NO_WORD) | (self.lexicon.min_vocabulary[moves["word"]] <= vocabulary)
        return moves[known] if known.any() else moves


class ListedObserver(Observer[ListedRules]):
    """The menu holds the best moves and a spread of others, and `spell` writes the notation a character at a time."""

    def __init__(self, rules: ListedRules) -> None:
        super().__init__(rules)
        self.features, self.score_scale = rules.kind.features, float(rules.kind.score_scale)
        self._symbols = rules.undealt.symbols
        self.step_names = [*self._symbols, "submit"]

    def position_spaces(self) -> dict[str, Box]:
        return self.rules.undealt.boxes()

    def observe_menu(self, arrays: Listed, games: Array, seats: Array, menu: Menu) -> dict[str, Array]:
        acting, lengths = _acting(arrays, games, seats), np.zeros(len(games), np.int64)
        legal = {row: self.rules.legal_moves(arrays, game, seat) for row, game, seat in acting}
        lengths[list(legal)] = [min(len(moves), menu.mask.shape[1]) for moves in legal.values()]
        observing.frame_menus(menu, arrays.players, games, seats, self.score_scale, lengths)
        for row, game, seat in acting:
            moves = legal[row]
            kept = moves[np.argsort(-moves["score"], kind="stable")[_best_and_spread(len(moves), menu.mask.shape[1])]]
            menu.totals[row], menu.moves[game, seat, : len(kept)] = len(moves), kept
            menu.features[row, : len(kept)] = arrays.menu_rows(game, seat, kept)
        return dict(arrays.observe(games, seats))

    def describe_menu(self, arrays: Listed, seat: int, moves: Array) -> dict[str, Array]:
        return {"menu": np.asarray(arrays.menu_rows(0, seat, moves))}

    def observe_spelling(self, arrays: Listed, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        submit = len(self._symbols)
        for row, game, seat in _acting(arrays, games, seats):
            start, texts = self._spelled(arrays, game, seat), self.rules.by_notation(arrays, game, seat)
            rests = [text.removeprefix(start) for text in texts if text.startswith(start)]
            steps, counts = np.unique([self._steps(rest[:1])[0] for rest in rests], return_counts=True)
            choices.mask[row, steps] = 1
            choices.features[row, steps] = np.column_stack([np.ones(len(steps)), steps == submit, np.log(counts)])
        return arrays.observe(games, seats)

    def finish_spelling(self, arrays: Listed, plan: Plan) -> None:
        for row in np.flatnonzero((plan.outcomes == SPELLS) & (plan.actions == len(self._symbols))):
            game, seat = plan.games[row], plan.seats[row]
            plan.moves[row] = self.rules.by_notation(arrays, game, seat)[self._spelled(arrays, game, seat)]
            plan.outcomes[row] = PLAYS

    def steps_of(self, arrays: Listed, game: int, seat: int, move: Record, text: str) -> list[int]:
        return self._steps(arrays.write_move(game, seat, move))

    def full_state(self, arrays: Listed, game: int) -> Array:
        return arrays.full_state(game)

    def _steps(self, text: str) -> list[int]:
        return [*map(self._symbols.index, text), len(self._symbols)]

    def _spelled(self, arrays: Listed, game: int, seat: int) -> str:
        player = arrays.players[game, seat]
        return "".join(self._symbols[step] for step in player["steps"][: player["spelled"]])


class ListedFullObserver(FullObserver[ListedRules]):
    """A move is told from the others by its notation, as the steps that would spell it."""

    def move_spaces(self, slots: int) -> dict[str, Box]:
        longest = self.rules.kind.player_record["steps"].shape[0]
        notation = code_box(len(self.rules.undealt.symbols), slots, longest)
        return self.word_spaces(slots, LONGEST_WORD) | {"menu_notation": notation}

    def describe_moves(self, arrays: Listed, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        boxes = self.move_spaces(moves.shape[2])
        shown = {key: np.zeros((len(games), *box.shape), box.dtype) for key, box in boxes.items()}
        offered = np.arange(moves.shape[2]) < lengths[:, None]
        words = shown["menu_words"]
        words[:] = np.where(offered, moves["word"][games, seats], NO_WORD)
        shown["menu_letters"][words != NO_WORD] = self.rules.lexicon.spellings[words[words != NO_WORD]]
        for row, slot in np.argwhere(offered):
            text = arrays.write_move(games[row], seats[row], moves[games[row], seats[row], slot])
            shown["menu_notation"][row, slot, : len(text)] = [arrays.symbols.index(symbol) + 1 for symbol in text]
        return shown

    def letters_of_steps(self, arrays: Listed, games: Array, seats: Array) -> Array:
        codes = {letter: code for code, letter in enumerate(self.rules.alphabet.letters, 1)}
        return np.array([[*(codes.get(symbol.upper(), 0) for symbol in arrays.symbols), 0, 0]], np.int8)


class ListedText(Text[ListedRules]):
    def read_move(self, arrays: Listed, game: int, seat: int, text: str) -> Record:
        moves, wanted = self.rules.by_notation(arrays, game, seat), " ".join(text.split())
        alike = [notation for notation in moves if notation.upper() == wanted.upper()]
        if wanted not in moves and len(alike) != 1:
            raise IllegalMoveError(f"{quoted(text)} is not one of the seat's legal moves.")
        return moves[wanted if wanted in moves else alike[0]]

    def move_writer(self, arrays: Listed, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(self.rules.take(arrays, indices(game)).write_move, 0, seat)

    def write_move_for(self, viewer: int, arrays: Listed, game: int, seat: int, move: Record) -> str:
        return arrays.write_move_for(viewer, game, seat, move)

    def view(self, arrays: Listed, game: int, seat: int) -> dict[str, Any]:
        return arrays.view(game, seat)

    def restore(self, arrays: Listed, view: Any) -> None:
        arrays.restore(view)

    def read_position(self, text: str) -> dict[str, Any]:
        return self.rules.kind.read_position(text)

    def describe(self, view: dict[str, Any]) -> str:
        return self.rules.undealt.describe(view)

    def explain_rules(self) -> list[str]:
        """The class's own docstring. One that it inherited from `ListedGame` would be about programming."""
        written = inspect.getdoc(self.rules.kind)
        return [written if written and written != inspect.getdoc(ListedGame) else self.rules.kind.name]


def draw(rules: ListedRules, view: dict[str, Any]) -> Image:
    return rules.undealt.draw(view)


def _acting(arrays: Listed, games: Array, seats: Array) -> list[tuple[int, int, int]]:
    """Return the row, game and seat of each row that has a decision to make."""
    return [(row, games[row], seats[row]) for row in np.flatnonzero(arrays.players["to_act"][games, seats]).tolist()]


def _best_and_spread(count: int, slots: int) -> Array:
    """Return ranks: the best in half of the slots, and in the rest others at even steps down to the worst."""
    if count <= slots:
        return np.arange(count)
    best = slots // 2
    return np.concatenate([np.arange(best), np.linspace(count - 1, best, slots - best).astype(int)[::-1]])
