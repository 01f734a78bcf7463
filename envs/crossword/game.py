"""DreamOriginal and 1% Scrabble behind the game interface."""

from typing import Any, ClassVar, Self

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.game import Game, feature_box, flag_box
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.positions import FORFEIT
from wordzoo.envs.core.records import Choices, GreedySeats, Menu
from wordzoo.envs.crossword import (
    drawing,
    greedy,
    menu,
    notation,
    observation,
    picking,
    position,
    records,
    rules,
    spelling,
)
from wordzoo.envs.crossword.options import TILE_SYMBOLS, CrosswordOptions, DreamOptions, OnePercentOptions, rules_record
from wordzoo.envs.crossword.records import SIDE, SQUARES
from wordzoo.envs.crossword.turn_moves import TurnMoves
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.lexicon.tiers import RAREST_TIER

_FIRST_LIST_LENGTH = 10
_LOOK_UP_SLICE = 16 * LIGHT_SLICE  # the moves are listed already
_KINDS = len(TILE_SYMBOLS)
_FEATURES = {
    "board": observation.BOARD_FEATURES,
    "rack": tuple(TILE_SYMBOLS),
    "bag": tuple(TILE_SYMBOLS),
    "status": observation.STATUS_FEATURES,
    "choices": spelling.CHOICE_FEATURES,
    "pending": spelling.PENDING_FEATURES,
    "rack_left": tuple(TILE_SYMBOLS),
}


class Crossword(Game[CrosswordOptions, position.CrosswordView]):
    """All seats choose in private from one rack. Then all reveal, are paid, and the top move is placed.

    Observation: `board` (15, 15, 31), `rack` (27,), `bag` (27,), `status` (6,) and `standing` (3,);
        with `menu` (menu_size, 12 or 14), or with `choices` (505, 16), `pending` (15, 15, 2) and `rack_left` (27,).
    Action: a menu slot; or a start, a tile, submit, pass or wait; or text such as `8H WORD`.
    Reward: the seat's shares, at the reveal.
    End: when a word leaves fewer than seven tiles in the bag, or after `max_idle_turns` turns without one.
    """

    title: ClassVar[str]
    view_model = position.CrosswordView
    state_record, player_record, move_record = records.STATE, records.PLAYER, records.MOVE
    state_arrays = ("states", "players", "lists")
    simultaneous = True
    others_moves_seen = "at the reveal"
    score_scale = 100.0

    def __init__(self, options: CrosswordOptions, size: int) -> None:
        super().__init__(options, size)
        self._rules = rules_record(options)
        self._longest_list = int(self._rules["words_per_turn"])
        self.lists = np.zeros((size, options.players, min(self._longest_list, _FIRST_LIST_LENGTH)), records.MOVE)
        self._moves = TurnMoves(size)

    def take(self, games: Array) -> Self:
        taken = super().take(games)
        taken._moves = TurnMoves(len(games))
        return taken

    def put(self, games: Array, source: Self) -> None:
        length = max(self.lists.shape[2], source.lists.shape[2])
        self._lengthen_lists(length)
        source._lengthen_lists(length)
        super().put(games, source)
        self._moves.forget(games)

    def tallies(self, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        return {"share_of_top": (self.players["face_total"][games, seats], self.states["top_total"][games])}

    def deal(self, games: Array) -> None:
        rules.deal(self._rules, self.states, self.players, games)
        self._moves.forget(games)

    def play(self, games: Array, seats: Array, moves: Array, outcomes: Array) -> None:
        self._make_room((games, seats))
        pool = self._moves.covering(games, self._rules, self.lexicon, self.states)
        rules.play(self._rules, pool, self.states, self.players, self.lists, games, seats, moves, outcomes)

    def resample(self, games: Array, seats: Array) -> None:
        rules.clear_others(self.states, self.players, games, seats)

    def legal_moves(self, game: int, seat: int) -> MoveList:
        board, moves = (
            self.states["board"][game].copy(),
            picking.list_open(self._turn(indices(game)), game, seat, RAREST_TIER),
        )
        return MoveList(moves, lambda move: notation.write_move(board, move))

    def are_legal(self, games: Array, seats: Array, moves: Array) -> Array:
        legal, rows = np.zeros(len(games), bool), (self._turn(games), games, seats)
        run_sliced(picking.are_legal, len(games), *rows, RAREST_TIER, moves, legal, smallest=_LOOK_UP_SLICE)
        return legal

    def pick_moves(self, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool) -> Array:
        picked, rows = np.zeros(len(games), records.MOVE), (self._turn(games), games, seats)
        run_sliced(picking.pick_moves, len(games), *rows, vocabulary, draws, best, picked, smallest=_LOOK_UP_SLICE)
        return picked

    def play_greedily(self, seats: GreedySeats) -> bool:
        self._make_room(seats.games)
        run_sliced(greedy.play_on, len(seats.games), self._rules, self._turn(seats.games), seats, smallest=LIGHT_SLICE)
        return True

    def read_move(self, game: int, seat: int, text: str) -> Record:
        if text.strip().lower() == notation.PASS:
            return np.zeros(1, records.MOVE)[0]
        state, player = self.states[game], self.players[game, seat]
        move, word, _ = placement = notation.read_placement(self._rules, state["board"], text)
        notation.check_rack(state["rack"], move)
        move["word"] = self.lexicon.playable_id(word, player["vocabulary"])
        notation.check_cross_words(self.lexicon, placement)
        letters, points = self._rules["min_letters"], self._rules["min_points"]
        if len(word) < letters and move["score"] < points:
            raise IllegalMoveError(f"{word} for {move['score']} has neither {letters} letters nor {points} points.")
        if move["word"] in self.lists["word"][game, seat, : player["listed"]]:
            raise IllegalMoveError(f"{word} is already on the list.")
        return move

    def write_move(self, game: int, seat: int, move: Record) -> str:
        return notation.write_move(self.states["board"][game], move)

    def boxes(self) -> dict[str, Box]:
        vectors = {key: feature_box(len(_FEATURES[key])) for key in ("rack", "bag", "status")}
        return {"board": flag_box(SIDE, SIDE, len(observation.BOARD_FEATURES)), **vectors}

    def observe(self, games: Array, seats: Array) -> dict[str, Array]:
        rows = len(games)
        boards = np.empty((rows, SQUARES, len(observation.BOARD_FEATURES)), np.int8)
        racks, bags = np.empty((rows, _KINDS), np.float32), np.empty((rows, _KINDS), np.float32)
        statuses = np.empty((rows, len(observation.STATUS_FEATURES)), np.float32)
        given = self._rules, self.states, self.players, self.lists, games, seats
        run_sliced(observation.observe, rows, *given, boards, racks, bags, statuses, smallest=LIGHT_SLICE)
        return {
            "board": boards.reshape(rows, SIDE, SIDE, boards.shape[2]),
            "rack": racks,
            "bag": bags,
            "status": statuses,
        }

    def full_state(self, game: int) -> Array:
        shared, table = self.observe(indices(game), indices(0)), self.players[game]
        listed = (self.lists["score"][game] * (np.arange(self.lists.shape[2]) < table["listed"][:, None])).sum(axis=1)
        own = table["score"] / self.score_scale, table["to_act"], table["listed"] / 10, listed / self.score_scale
        parts = shared["board"], shared["rack"], shared["bag"], shared["status"][:, :2], np.column_stack(own)
        return np.concatenate([part.reshape(-1) for part in parts]).astype(np.float32)

    def fill_menu(self, games: Array, seats: Array, offer: Menu) -> None:
        run_sliced(menu.fill_menu, len(games), self._rules, self._turn(games), games, seats, offer)

    def step_names(self) -> list[str]:
        return spelling.STEP_NAMES

    def spell_boxes(self) -> dict[str, Box]:
        return {"pending": flag_box(SIDE, SIDE, 2), "rack_left": feature_box(_KINDS)}

    def fill_choices(self, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        pending, racks = np.zeros((len(games), SQUARES, 2), np.int8), np.zeros((len(games), _KINDS), np.float32)
        run_sliced(
            spelling.fill_choices, len(games), self._rules, self._turn(games), games, seats, choices, pending, racks
        )
        return {"pending": pending.reshape(len(games), SIDE, SIDE, 2), "rack_left": racks}

    def finish_spelling(self, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
        spelling.finish_spelling(self._turn(games), games, seats, actions, moves, outcomes)

    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        return spelling.steps_of(self.read_move(game, seat, text))

    def view(self, game: int, seat: int) -> dict[str, Any]:
        state, player = self.states[game], self.players[game, seat]
        chosen = [self.write_move(game, seat, move) for move in self.lists[game, seat, : player["listed"]]]
        if not (player["to_act"] or state["over"] or state["truncated"] or len(chosen) == self._longest_list):
            chosen.append(FORFEIT if player["forfeited"] else notation.PASS)
        return {**position.view_keys(state), "chosen": chosen}

    def restore(self, view: position.CrosswordView) -> None:
        position.restore_tiles(view, self._rules["tiles"], self.states[0])
        self.players["score_residue"][0] = position.score_residues(self.players["score"][0])

    def describe(self, view: dict[str, Any]) -> str:
        return drawing.describe(view, self.options, self.title)

    def draw(self, view: dict[str, Any]) -> Image:
        return drawing.draw(view, self.options, self.title)

    @classmethod
    def read_position(cls, text: str) -> dict[str, Any]:
        return position.read_position(text)

    def _turn(self, games: Array) -> picking.Turn:
        pool = self._moves.covering(games, self._rules, self.lexicon, self.states)
        return picking.Turn(
            pool, self.lexicon.graph, self.lexicon.vocabulary_needed, self.states, self.players, self.lists
        )

    def _make_room(self, seats: Any) -> None:
        """Let the list of each seat that this indexes take one more word."""
        length = self.lists.shape[2]
        if length < self._longest_list and (self.players["listed"][seats] == length).any():
            self._lengthen_lists(2 * length)

    def _lengthen_lists(self, length: int) -> None:
        longer = np.zeros((*self.players.shape, length), records.MOVE)
        longer[:, :, : self.lists.shape[2]] = self.lists
        self.lists = longer


class DreamOriginal(Crossword):
    """Each seat lists words, and those who list one word for one score divide it."""

    name, title = "dream_original", "DreamOriginal"
    options_model = DreamOptions
    features: ClassVar = {**_FEATURES, "menu": menu.DREAM_MENU_FEATURES}


class OnePercent(Crossword):
    """Each seat names one move, and only those with the top score are paid."""

    name, title = "one_percent", "1% Scrabble"
    options_model = OnePercentOptions
    features: ClassVar = {**_FEATURES, "menu": menu.ONE_PERCENT_MENU_FEATURES}
