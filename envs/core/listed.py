"""The short way to write a game: list a seat's moves, and the menu, spelling, notation and baselines follow."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.game import Game, SomeOptions, SomeView
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Menu
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.letters import ALPHABET
from wordzoo.envs.lexicon.graph import NO_WORD

LISTED_FEATURES = {"menu": ("allowed", "points"), "choices": ("allowed", "submit", "moves")}


class ListedGame(Game[SomeOptions, SomeView]):
    """A game in plain Python. Its `move_record` has a `score` and a `word`, which is a word id or `NO_WORD`.

    Every step lists all moves again. To be fast, override a method with a kernel.
    """

    features: ClassVar[dict[str, tuple[str, ...]]] = LISTED_FEATURES
    symbols: ClassVar[str] = ALPHABET
    """The characters of the notation. In `spell` mode each is a step."""

    @abstractmethod
    def list_moves(self, game: int, seat: int) -> Array:
        """The records of the seat's moves, whatever its vocabulary. If it knows none of them, all are legal."""

    def menu_rows(self, game: int, seat: int, moves: Array) -> Array:
        """For each move, the columns that `features["menu"]` names. No row may be all zero."""
        return np.column_stack([np.ones(len(moves)), moves["score"] / self.score_scale])

    def random_numbers(self, game: int) -> np.random.Generator:
        """A generator that the game's seed and turn fix, so that copies draw alike. Ask for it once a turn."""
        return np.random.default_rng([int(self.states["seed"][game]) % 2**64, int(self.states["turn"][game])])

    def legal_moves(self, game: int, seat: int) -> MoveList:
        moves, now = self._legal(game, seat), self.take(np.array([game]))  # the list may be read after play goes on
        return MoveList(moves, lambda move: now.write_move(0, seat, move))

    def are_legal(self, games: Array, seats: Array, moves: Array) -> Array:
        rows = zip(games, seats, moves, strict=True)
        return np.array([(self._legal(game, seat) == move).any() for game, seat, move in rows], bool)

    def pick_moves(self, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool) -> Array:
        picked = np.zeros(len(games), self.move_record)
        for row, game, seat in self._acting(games, seats):
            moves = self._known(self._legal(game, seat), vocabulary)
            moves = moves[moves["score"] == moves["score"].max()] if best else moves
            picked[row] = moves[draws[row] % len(moves)]
        return picked

    def read_move(self, game: int, seat: int, text: str) -> Record:
        moves, wanted = self._by_notation(game, seat), " ".join(text.split())
        alike = [notation for notation in moves if notation.upper() == wanted.upper()]
        if wanted not in moves and len(alike) != 1:
            raise IllegalMoveError(f"{quoted(text)} is not one of the seat's legal moves.")
        return moves[wanted if wanted in moves else alike[0]]

    def fill_menu(self, games: Array, seats: Array, offer: Menu) -> None:
        for row, game, seat in self._acting(games, seats):
            moves = self._legal(game, seat)
            kept = moves[np.argsort(-moves["score"], kind="stable")[_best_and_spread(len(moves), offer.mask.shape[1])]]
            offer.totals[row], offer.mask[row, : len(kept)] = len(moves), 1
            offer.moves[game, seat, : len(kept)] = kept
            offer.features[row, : len(kept)] = self.menu_rows(game, seat, kept)

    def step_names(self) -> list[str]:
        return [*self.symbols, "submit"]

    def fill_choices(self, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        submit = len(self.symbols)
        for row, game, seat in self._acting(games, seats):
            start = self._spelled(game, seat)
            rests = [text.removeprefix(start) for text in self._by_notation(game, seat) if text.startswith(start)]
            steps, counts = np.unique([self._steps(rest[:1])[0] for rest in rests], return_counts=True)
            choices.mask[row, steps] = 1
            choices.features[row, steps] = np.column_stack([np.ones(len(steps)), steps == submit, np.log(counts)])
        return {}

    def finish_spelling(self, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
        for row in np.flatnonzero((outcomes == SPELLS) & (actions == len(self.symbols))):
            moves[row] = self.read_move(games[row], seats[row], self._spelled(games[row], seats[row]))
            outcomes[row] = PLAYS

    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        return self._steps(self.write_move(game, seat, self.read_move(game, seat, text)))

    def _steps(self, text: str) -> list[int]:
        return [*map(self.symbols.index, text), len(self.symbols)]

    def _spelled(self, game: int, seat: int) -> str:
        player = self.players[game, seat]
        return "".join(self.symbols[step] for step in player["steps"][: player["spelled"]])

    def _legal(self, game: int, seat: int) -> Array:
        return self._known(self.list_moves(game, seat), self.players["vocabulary"][game, seat])

    def _known(self, moves: Array, vocabulary: int) -> Array:
        """A seat that knows none of the moves must still make one, so then all are kept."""
        known = (moves["word"] == NO_WORD) | (self.lexicon.vocabulary_needed[moves["word"]] <= vocabulary)
        return moves[known] if known.any() else moves

    def _by_notation(self, game: int, seat: int) -> dict[str, Record]:
        return {self.write_move(game, seat, move): move for move in self._legal(game, seat)}

    def _acting(self, games: Array, seats: Array) -> list[tuple[int, int, int]]:
        return [(row, games[row], seats[row]) for row in np.flatnonzero(self.players["to_act"][games, seats]).tolist()]


def _best_and_spread(count: int, slots: int) -> Array:
    """Ranks: the best in half of the slots, and in the rest others at even steps down to the worst."""
    if count <= slots:
        return np.arange(count)
    best = slots // 2
    return np.concatenate([np.arange(best), np.linspace(count - 1, best, slots - best).astype(int)[::-1]])
