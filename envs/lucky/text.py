"""LUCKY in words."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.core import wording
from wordzoo.envs.core.text import Text
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.lucky import legality, notation, refusals, views
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.lucky.state import Arrays
from wordzoo.envs.lucky.stepping import LuckyRules


class LuckyText(Text[LuckyRules]):
    def read_move(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        rules, vocabulary = self.rules, arrays.players["vocabulary"][game, seat]
        move = notation.read_move(rules.settings, rules.lexicon, vocabulary, _laid(arrays, game, seat), text)
        (verdict,) = legality.judge(rules.settings, rules.index, arrays, indices(game), indices(seat), np.array([move]))
        if verdict != legality.LEGAL:
            written = self.move_writer(arrays, game, seat)(move)
            raise IllegalMoveError(refusals.explain(verdict, written, self.view(arrays, game, seat), rules.options))
        return move

    def move_writer(self, arrays: Arrays, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(notation.write_move, self.rules.lexicon, _laid(arrays, game, seat).copy())

    def view(self, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
        return views.view_keys(self.rules.options, arrays, game, seat)

    def restore(self, arrays: Arrays, view: views.LuckyView) -> None:
        views.restore(self.rules.options, self.rules.settings, arrays, view)
        self.rules.resample(arrays, indices(0), indices(view.seat))

    def read_position(self, text: str) -> dict[str, Any]:
        return views.read_position(text)

    def describe(self, view: dict[str, Any]) -> str:
        options = self.rules.options
        how = (
            "Your move: lay WORD, extend OLD NEW, or discard X to end the turn."
            if view["drawn"]
            else "Your move: draw, or take WORD to take the pile with its top card."
        )
        laid = (f"Words of player_{seat}: {' '.join(words) or 'none'}" for seat, words in enumerate(view["words"]))
        return "\n".join(
            [
                f"LUCKY. {stage(view, options)}.",
                f"Your hand: {view['hand']}. Wild cards: {options.wilds or 'none'}.",
                f"Pile, top card last: {view['pile'] or 'empty'}{' (frozen)' if view['frozen'] else ''}.",
                f"Stock: {wording.counted(view['stock_size'], 'card')}.",
                *laid,
                *wording.score_lines(view, functools.partial(holding, view, with_known=True)),
                wording.prompt(view, f"{how} Write a wild's letter in lower case, and a Q used as QU as (QU)."),
            ]
        )

    def explain_rules(self) -> list[str]:
        return _rules_in_words(self.rules.options)

    def find_moves(self, reply: str) -> list[str]:
        return notation.find_moves(reply, self.rules.alphabet)


def stage(view: dict[str, Any], options: LuckyOptions) -> str:
    return wording.stage(view) + (f", round {view['round'] + 1} of {options.rounds}" if options.rounds > 1 else "")


def holding(view: dict[str, Any], seat: int, with_known: bool) -> str:
    known = view["known"][seat]
    detail = f" (known: {known})" if with_known else f", {len(known)} known"
    return wording.counted(view["hand_sizes"][seat], "card") + (detail if known else "")


def _laid(arrays: Arrays, game: int, seat: int) -> Array:
    return arrays.words[game, seat, : arrays.players["word_count"][game, seat]]


def _rules_in_words(options: LuckyOptions) -> list[str]:
    thaw = "until it is taken" if options.freeze == "until_taken" else "while that card is on top"
    stock = "" if options.out_stock is None else f" and the stock holds at most {options.out_stock} cards"
    wilds = f"The cards {', '.join(options.wilds)} are wild: each stands for any letter, and is written in lower case. "
    return [
        f"You are playing LUCKY, a game with {options.deck_size()} letter cards and hidden hands. "
        + (wilds if options.wilds else "")
        + "A Q stands for Q, or for QU if written (QU).",
        "A turn has three parts, and each reply is one move.",
        "1. `draw` from the stock, or `take WORD`: lay a new word from the pile's top card and your own cards, and "
        "pick up the rest of the pile. That word needs 3 letters, or 4 if the pile is frozen.",
        "2. As often as you like, `lay WORD` of 3 cards or more, or `extend OLD NEW`: add cards to the ends of one of "
        "your own words, so that it is again a word.",
        f"3. `discard X`. A vowel or a wild freezes the pile {thaw}.",
        "You go out by discarding your last card, and may do so only if one of your words has 7 letters or more"
        f"{stock}. Until you may, a word must leave you 2 cards, and then 1.",
        "A round ends when a player goes out or the stock is empty. "
        + (f"The game has {options.rounds} rounds. " if options.rounds > 1 else "")
        + "Each card left in hand costs 5, and going out earns 50.",
        "A word scores by its cards: 30 for 3, 40 for 4, 50 for 5, 60 for 6, 100 for 7, 150 for 8, and 200 for more. "
        f"One with V, J, X, Q or Z earns 50 more{'' if options.wild_bonus else ', unless a wild stands for it'}.",
        "An illegal move ends your turn: you draw if you have not, and discard your alphabetically first card.",
    ]
