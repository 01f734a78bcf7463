"""LUCKY and its long form behind the game interface."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.compiled.threads import LIGHT_SLICE, run_sliced
from wordzoo.envs.core.game import Game, feature_box
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.records import Choices, GreedySeats, Menu
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.letters import ALPHABET, LONGEST_WORD
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky import (
    drawing,
    greedy,
    menu,
    notation,
    observation,
    picking,
    position,
    records,
    referee,
    refusals,
    rules,
    spelling,
    steps,
)
from wordzoo.envs.lucky.index import Index, index_of
from wordzoo.envs.lucky.menu_rows import MENU_FEATURES
from wordzoo.envs.lucky.options import LongOptions, LuckyOptions, rules_record
from wordzoo.envs.lucky.step_rows import CHOICE_FEATURES

_SHUFFLE = np.zeros(0, np.int8)


class Lucky(Game[LuckyOptions, position.LuckyView]):
    """Draw or take the pile, lay and extend words, and discard. The first to go out with a long word ends the round.

    Observation: `cards` (7, 26), `words` (deck // 3, 33), `status` (14,) and `standing` (3,);
        with `menu` (menu_size, 20), or with `choices` (85 + deck // 3, 16) and `spelled` (1, 32).
    Action: a menu slot; or a kind of move, a card, submit or wait; or text such as `lay (QU)IlT`.
    Reward: a word's points as it is laid, and at the end of a round the cards left or the bonus for going out.
    End: after `rounds` rounds, each ended by going out or by an empty stock.
    """

    name = "lucky"
    options_model = LuckyOptions
    view_model = position.LuckyView
    state_record, player_record, move_record = records.STATE, records.PLAYER, records.MOVE
    state_arrays = ("states", "players", "words")
    deal_options = ("deck",)
    simultaneous = False
    others_moves_seen = "at once"
    score_scale = 100.0
    features: ClassVar = {
        "cards": tuple(ALPHABET),
        "status": observation.STATUS_FEATURES,
        "menu": MENU_FEATURES,
        "choices": CHOICE_FEATURES,
    }

    def __init__(self, options: LuckyOptions, size: int) -> None:
        super().__init__(options, size)
        self._rules = rules_record(options)
        self._most_words = options.deck_size() // records.FEWEST_CARDS
        self.words = np.zeros((size, options.players, self._most_words), records.MOVE)

    @property
    def _table(self) -> picking.Table:
        return picking.Table(self.states, self.players, self.words)

    @property
    def _setup(self) -> tuple[Record, Index]:
        return self._rules, index_of(self.lexicon)

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        return {name: self.options.read_deck(deck) for name, deck in given.items()}

    def deal(self, games: Array, deck: Array = _SHUFFLE) -> None:
        rules.deal(self._rules, self._table, games, deck)

    def play(self, games: Array, seats: Array, moves: Array, outcomes: Array) -> None:
        rules.play(self._rules, self.lexicon.spellings, self._table, games, seats, moves, outcomes)

    def resample(self, games: Array, seats: Array) -> None:
        rules.deal_unseen(self._rules, self._table, games, seats)

    def legal_moves(self, game: int, seat: int) -> MoveList:
        moves, laid = (
            picking.list_moves(*self._setup, self._table, game, seat, RAREST_TIER),
            self._laid(game, seat).copy(),
        )
        return MoveList(moves, lambda move: notation.write_move(self.lexicon, laid, move))

    def are_legal(self, games: Array, seats: Array, moves: Array) -> Array:
        return np.equal(referee.judge(*self._setup, self._table, games, seats, moves), referee.LEGAL)

    def pick_moves(self, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool) -> Array:
        picked = np.zeros(len(games), records.MOVE)
        run_sliced(
            picking.pick_moves, len(games), *self._setup, self._table, games, seats, vocabulary, draws, best, picked
        )
        return picked

    def play_greedily(self, seats: GreedySeats) -> bool:
        run_sliced(greedy.play_on, len(seats.games), *self._setup, self._table, seats)
        return True

    def read_move(self, game: int, seat: int, text: str) -> Record:
        vocabulary = self.players["vocabulary"][game, seat]
        move = notation.read_move(self._rules, self.lexicon, vocabulary, self._laid(game, seat), text)
        verdict = referee.judge(*self._setup, self._table, indices(game), indices(seat), np.array([move]))[0]
        if verdict != referee.LEGAL:
            written = self.write_move(game, seat, move)
            raise IllegalMoveError(refusals.explain(verdict, written, self.view(game, seat), self.options))
        return move

    def write_move(self, game: int, seat: int, move: Record) -> str:
        return notation.write_move(self.lexicon, self.words[game, seat], move)

    def boxes(self) -> dict[str, Box]:
        return {
            "cards": feature_box(observation.CARD_ROWS, 26),
            "words": Box(0, observation.U_OF_QU, (self._most_words, observation.WORD_COLUMNS), np.int8),
            "status": feature_box(len(observation.STATUS_FEATURES)),
        }

    def observe(self, games: Array, seats: Array) -> dict[str, Array]:
        cards = np.zeros((len(games), observation.CARD_ROWS, 26), np.float32)
        words = np.zeros((len(games), self._most_words, observation.WORD_COLUMNS), np.int8)
        statuses = np.zeros((len(games), len(observation.STATUS_FEATURES)), np.float32)
        given = self._rules, self.lexicon.spellings, self._table, games, seats
        run_sliced(observation.observe, len(games), *given, cards, words, statuses, smallest=LIGHT_SLICE)
        return {"cards": cards, "words": words, "status": statuses}

    def full_state(self, game: int) -> Array:
        table = self.players[game]
        parts = *self.observe(indices(game), indices(0)).values(), table["hand"], table["known"], table["to_act"]
        return np.concatenate([*(part.reshape(-1) for part in parts), table["score"] / self.score_scale]).astype(
            np.float32
        )

    def fill_menu(self, games: Array, seats: Array, offer: Menu) -> None:
        run_sliced(menu.fill_menu, len(games), *self._setup, self._table, games, seats, offer)

    def step_names(self) -> list[str]:
        return steps.step_names(self._most_words)

    def spell_boxes(self) -> dict[str, Box]:
        return {"spelled": Box(0, observation.U_OF_QU, (1, LONGEST_WORD), np.int8)}

    def fill_choices(self, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        spelled, graph = np.zeros((len(games), 1, LONGEST_WORD), np.int8), self.lexicon.graph
        run_sliced(spelling.fill_choices, len(games), *self._setup, graph, self._table, games, seats, choices, spelled)
        return {"spelled": spelled}

    def finish_spelling(self, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
        spelling.finish_spelling(*self._setup, self.lexicon.graph, self._table, games, seats, actions, moves, outcomes)

    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        return notation.steps_of(self.lexicon, self.words[game, seat], self.read_move(game, seat, text))

    def view(self, game: int, seat: int) -> dict[str, Any]:
        return position.view_keys(self.options, self._table, game, seat)

    def restore(self, view: position.LuckyView) -> None:
        position.restore(self.options, self._rules, self._table, view)
        self.resample(indices(0), indices(view.seat))

    def describe(self, view: dict[str, Any]) -> str:
        return drawing.describe(view, self.options)

    def draw(self, view: dict[str, Any]) -> Image:
        return drawing.draw(view, self.options)

    @classmethod
    def read_position(cls, text: str) -> dict[str, Any]:
        return position.read_position(text)

    def _laid(self, game: int, seat: int) -> Array:
        return self.words[game, seat, : self.players["word_count"][game, seat]]


class LuckyLong(Lucky):
    """Nobody may go out until the stock is empty, so holding cards and timing the pile decide the game."""

    name = "lucky_long"
    options_model = LongOptions
