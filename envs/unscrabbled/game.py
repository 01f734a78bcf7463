"""Unscrabbled and its duel behind the game interface."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.game import Game, Visibility, feature_box, flag_box
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.positions import FORFEIT
from wordzoo.envs.core.records import PLAYS, WAITS, Choices, GreedySeats, Menu
from wordzoo.envs.core.views import by_seat, checked_seat
from wordzoo.envs.errors import InputError
from wordzoo.envs.letters import ALPHABET
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled import drawing, greedy, menu, notation, observation, picking, records, rules, spelling
from wordzoo.envs.unscrabbled.letter_statistics import letter_statistics
from wordzoo.envs.unscrabbled.options import DuelOptions, UnscrabbledOptions, rules_record
from wordzoo.envs.unscrabbled.position import DuelView, UnscrabbledView
from wordzoo.envs.unscrabbled.solver import moves_on


class Unscrabbled(Game[UnscrabbledOptions, UnscrabbledView]):
    """Trace words through touching tiles. They clear, the rest fall, and new letters drop in.

    Observation: `grid` (size, size, 26) one-hot letters, `status` (6,) and `standing` (3,);
        with `menu` (menu_size, 14), or with `choices` (size * size + 2, 8) and `path` (size, size).
    Action: a menu slot; or a tile, submit or wait; or text such as `CAT a1 b2 b3`.
    Reward: the word's score, once all seats have chosen.
    End: when every seat is out of turns, has played `max_words`, or has no word on its grid.
    """

    name = "unscrabbled"
    options_model = UnscrabbledOptions
    view_model = UnscrabbledView
    state_record, player_record, move_record = records.STATE, records.PLAYER, records.MOVE
    simultaneous = True
    others_moves_seen: ClassVar[Visibility] = "never"
    score_scale = 10_000.0
    features: ClassVar = {
        "grid": tuple(ALPHABET),
        "status": observation.STATUS_FEATURES,
        "menu": menu.MENU_FEATURES,
        "choices": spelling.CHOICE_FEATURES,
    }

    def __init__(self, options: UnscrabbledOptions, size: int) -> None:
        super().__init__(options, size)
        self._rules = rules_record(options)
        self._letters = letter_statistics(self.lexicon, options.letter_chances())

    @property
    def _setup(self) -> tuple[Record, WordGraph, Array]:
        return self._rules, self.lexicon.graph, self.lexicon.vocabulary_needed

    def deal(self, games: Array) -> None:
        rules.deal(self._rules, self.states, self.players, games)
        rules.resume(*self._setup, self.states, self.players, games)

    def play(self, games: Array, seats: Array, moves: Array, outcomes: Array) -> None:
        rules.play(*self._setup, self.states, self.players, games, seats, moves, outcomes)

    def resample(self, games: Array, seats: Array) -> None:
        rules.redraw_unseen(*self._setup, self.states, self.players, games, seats)
        rules.resume(*self._setup, self.states, self.players, games)

    def legal_moves(self, game: int, seat: int) -> MoveList:
        player = self.players[game, seat]
        return moves_on(player["grid"].copy(), self.lexicon, self._rules["values"], int(player["vocabulary"]))

    def are_legal(self, games: Array, seats: Array, moves: Array) -> Array:
        words = self.lexicon.spellings, self.lexicon.vocabulary_needed
        legal, rows = np.zeros(len(games), bool), (self.players, games, seats, moves)
        run_sliced(picking.are_legal, len(games), self._rules, *words, *rows, legal, smallest=LIGHT_SLICE)
        return legal

    def pick_moves(self, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool) -> Array:
        picked = np.zeros(len(games), records.MOVE)
        rows = self.players, games, seats
        run_sliced(picking.pick_moves, len(games), *self._setup, *rows, vocabulary, draws, best, picked)
        return picked

    def play_greedily(self, seats: GreedySeats) -> bool:
        run_sliced(greedy.play_on, len(seats.games), *self._setup, self.states, self.players, seats)
        return True

    def read_move(self, game: int, seat: int, text: str) -> Record:
        player = self.players[game, seat]
        return notation.read_move(player["grid"], self.lexicon, self._rules["values"], player["vocabulary"], text)

    def write_move(self, game: int, seat: int, move: Record) -> str:
        return notation.write_move(self.players["grid"][game, seat], self.lexicon, move)

    def boxes(self) -> dict[str, Box]:
        size = self.options.size
        return {"grid": flag_box(size, size, 26), "status": feature_box(len(observation.STATUS_FEATURES))}

    def observe(self, games: Array, seats: Array) -> dict[str, Array]:
        size = self.options.size
        grids = np.zeros((len(games), size, size, 26), np.int8)
        statuses = np.zeros((len(games), len(observation.STATUS_FEATURES)), np.float32)
        observation.observe(self._rules, self.players, games, seats, grids, statuses)
        return {"grid": grids, "status": statuses}

    def fill_menu(self, games: Array, seats: Array, offer: Menu) -> None:
        run_sliced(menu.fill_menu, len(games), *self._setup, self._letters, self.players, games, seats, offer)

    def step_names(self) -> list[str]:
        sides = range(self.options.size)
        return [*(notation.CELL_NAMES[row * records.SIDE + column] for row in sides for column in sides), "submit"]

    def spell_boxes(self) -> dict[str, Box]:
        return {"path": Box(0, 1, (self.options.size, self.options.size), np.float32)}

    def fill_choices(self, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        path = np.zeros((len(games), self.options.size, self.options.size), np.float32)
        run_sliced(spelling.fill_choices, len(games), *self._setup, self.players, games, seats, choices, path)
        return {"path": path}

    def finish_spelling(self, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
        spelling.finish_spelling(self._rules, self.lexicon.graph, self.players, games, seats, actions, moves, outcomes)

    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        self.read_move(game, seat, text)
        size, path = self.options.size, notation.read_path(self.players["grid"][game, seat], text)
        return [*(cell // records.SIDE * size + cell % records.SIDE for cell in path), size * size]

    def view(self, game: int, seat: int) -> dict[str, Any]:
        table, player = self.players[game], self.players[game, seat]
        view = {key: table[key].tolist() for key in ("turns", "words", "finished")}
        view["grid"] = notation.write_grid(player["grid"], self.options.size)
        if not self.simultaneous:
            return {**view, "mover": int(self.states["mover"][game])}
        if player["outcome"] == WAITS:
            return {**view, "chosen": []}
        return {
            **view,
            "chosen": [self.write_move(game, seat, player["chosen"]) if player["outcome"] == PLAYS else FORFEIT],
        }

    def restore(self, view: UnscrabbledView) -> None:
        table, count = self.players[0], self.options.players
        if len(view.grid) != self.options.size:
            raise InputError(f"The view: the grid has {len(view.grid)} rows, but the size is {self.options.size}.")
        table["grid"][view.seat] = notation.read_grid(view.grid)
        table["turns"] = by_seat("turns", view.turns, self.options.turns, count)
        table["words"] = by_seat("words", view.words, 0, count)
        table["finished"] = by_seat("finished", view.finished, False, count)
        self.states["over"] = view.over
        if isinstance(view, DuelView):
            self.states["mover"] = checked_seat("mover", view.seat if view.mover is None else view.mover, count)
        self.resample(indices(0), indices(view.seat))

    def describe(self, view: dict[str, Any]) -> str:
        return drawing.describe(view, self.options)

    def draw(self, view: dict[str, Any]) -> Image:
        return drawing.draw(view, self.options)

    @classmethod
    def read_position(cls, text: str) -> dict[str, Any]:
        return {
            "grid": notation.checked_rows(
                text if "\n" in text.strip() or "/" in text else text.replace(",", " ").split()
            )
        }


class UnscrabbledDuel(Unscrabbled):
    """Unscrabbled in turns on one grid, so that every clear shapes it for the next player. A word is paid at once."""

    name = "unscrabbled_duel"
    options_model = DuelOptions
    view_model = DuelView
    simultaneous = False
    others_moves_seen = "at once"
