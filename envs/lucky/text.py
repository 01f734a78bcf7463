"""LUCKY in words."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.core import wording
from wordzoo.envs.core.text import Text
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lucky import legality, notation, refusals, views
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.lucky.state import FEWEST_CARDS, FEWEST_LETTERS, Arrays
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
        qu = ", and a Q used as QU as (QU)" if _has_qu(options) else ""
        laid = (f"Words of player_{seat}: {' '.join(words) or 'none'}" for seat, words in enumerate(view["words"]))
        return "\n".join(
            [
                f"LUCKY. {stage(view, options)}.",
                f"Your hand: {view['hand']}. Wild cards: {options.wilds or 'none'}.",
                f"Pile, top card last: {view['pile'] or 'empty'}{' (frozen)' if view['frozen'] else ''}.",
                f"Stock: {wording.counted(view['stock_size'], 'card')}.",
                *laid,
                *wording.score_lines(view, functools.partial(holding, view, with_known=True)),
                wording.prompt(view, f"{how} Write a wild's letter in lower case{qu}."),
            ]
        )

    def explain_rules(self) -> list[str]:
        return _rules_in_words(self.rules.options)

    def find_moves(self, reply: str) -> list[str]:
        return notation.find_moves(reply, self.rules.alphabet)

    def words_in(self, move: str) -> list[str]:
        laying = (found for found in self.find_moves(move) if not found.startswith(("draw", "discard")))
        return [found.split()[-1].replace("(", "").replace(")", "") for found in laying]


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
    wilds = f"The cards {', '.join(options.wilds)} are wild: each stands for any letter, and is written in lower case."
    alphabet = options.lexicon.alphabet
    vowel = "A vowel" if alphabet == ENGLISH else f"A vowel ({', '.join(alphabet.vowels) or 'there is none'})"
    return [
        f"You are playing LUCKY, a game with {options.deck_size()} letter cards and hidden hands."
        + (f" {wilds}" if options.wilds else "")
        + (" A Q stands for Q, or for QU if written (QU)." if _has_qu(options) else ""),
        "A turn has three parts, and each reply is one move.",
        "1. `draw` from the stock, or `take WORD`: lay a new word from the pile's top card and your own cards, and "
        "pick up the rest of the pile. That word needs 3 letters, or 4 if the pile is frozen.",
        "2. As often as you like, `lay WORD` of 3 cards or more, or `extend OLD NEW`: add cards to the ends of one of "
        "your own words, so that it is again a word.",
        f"3. `discard X`. {vowel} or a wild freezes the pile {thaw}.",
        "You go out by discarding your last card, and may do so only if one of your words has "
        f"{max(options.out_letters, FEWEST_LETTERS)} letters or more{stock}. "
        "Until you may, a word must leave you 2 cards, and then 1.",
        "A round ends when a player goes out or the stock is empty. "
        + (f"The game has {options.rounds} rounds. " if options.rounds > 1 else "")
        + f"Each card left in hand costs {options.card_penalty}, and going out earns {options.out_bonus}.",
        _prices_in_words(options) + _bonus_in_words(options),
        "An illegal move ends your turn: you draw if you have not, and discard your alphabetically first card.",
    ]


def _has_qu(options: LuckyOptions) -> bool:
    """Return whether to speak of a Q as QU. English prompts always do, since their wording is fixed."""
    alphabet = options.lexicon.alphabet
    return alphabet == ENGLISH or ("U" in alphabet.letters and bool(options.cards.get("Q")))


def _prices_in_words(options: LuckyOptions) -> str:
    *shorter, last = prices = options.word_points
    if not shorter:
        return f"A word scores {last}, whatever its length."
    listed = "".join(f"{price} for {cards}, " for cards, price in enumerate(shorter, FEWEST_CARDS))
    falls = "" if list(prices) == sorted(prices) else " An extension to a word with a lower price loses the difference."
    return f"A word scores by its cards: {listed}and {last} for more.{falls}"


def _bonus_in_words(options: LuckyOptions) -> str:
    if not (options.bonus_letters and options.letter_bonus):
        return ""
    *others, last = dict.fromkeys(options.bonus_letters)
    letters = f"{', '.join(others)} or {last}" if others else last
    unless = "" if options.wild_bonus else ", unless a wild stands for it"
    return f" One with {letters} earns {options.letter_bonus} more{unless}."
