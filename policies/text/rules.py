"""The rules in words, under the options in force."""

import inspect
from collections.abc import Mapping

from wordzoo.envs.core.options import Options
from wordzoo.envs.crossword.options import CrosswordOptions, DreamOptions
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.registry import find_game
from wordzoo.envs.unscrabbled.options import DuelOptions, UnscrabbledOptions

_LEXICONS = {
    "standard": "Words come from a large English word list, with no names or abbreviations.",
    "everyday": "Words come from a list of everyday English, with no names or abbreviations.",
}


def rules_of(game: str, options: Options) -> str:
    if isinstance(options, UnscrabbledOptions):
        lines = _unscrabbled(options)
    elif isinstance(options, CrosswordOptions):
        lines = _crossword(options)
    elif isinstance(options, LuckyOptions):
        lines = _lucky(options)
    else:
        lines = [inspect.getdoc(find_game(game)) or game]
    lines.append(_LEXICONS.get(options.lexicon.name, "Words come from the host's own word list."))
    if min(options.vocabulary) < options.lexicon.vocabulary_needed.max():
        lines.append("Some seats may play only the commoner words of the list.")
    if options.max_cycles:
        lines.append(f"The game stops after {options.max_cycles} turns at the latest.")
    aim = "The highest total wins." if options.players > 1 else "Score as much as you can."
    return "\n".join([*lines, aim])


def _values(values: Mapping[str, int]) -> str:
    groups = ["".join(letter for letter in values if values[letter] == v) + f" {v}" for v in sorted({*values.values()})]
    return f"Letter values: {', '.join(groups)}."


def _unscrabbled(options: UnscrabbledOptions) -> list[str]:
    table = "Each player has their own copy of the grid." if options.players > 1 else "You play alone."
    gain = "costs none" if options.turn_bonus == "one" else "earns its length minus 4 turns"
    return [
        "You are playing Unscrabbled. "
        + ("The players take turns on one shared grid." if isinstance(options, DuelOptions) else table),
        "A move is a word of 2 letters or more, traced through different tiles. Each tile must touch the one before, "
        "across, down or diagonally. The tiles vanish, those above fall, and random letters fill the columns.",
        "A word scores the mean value of its letters times a base: 4 for 2 letters, 8 for 3, 32 for 4, and twice as "
        "much for each further letter. That is rounded, then doubled if its first and last letters are the same.",
        _values(options.letter_values),
        f"You start with {options.turns} turns. A word of up to 4 letters costs a turn, and a longer one {gain}.",
        "You are finished when you have no turn left"
        + (f", after {options.max_words} words," if options.max_words else "")
        + " or when the grid holds no word. There is no pass. An illegal move costs a turn.",
    ]


def _crossword(options: CrosswordOptions) -> list[str]:
    if isinstance(options, DreamOptions):
        limit = f"up to {options.words_per_turn}" if options.words_per_turn else "any number of"
        payment = [
            f"You are playing DreamOriginal. Each turn, you list {limit} moves in private, one in each reply and no "
            "word twice. A pass closes your list.",
            f"Each needs a word of {options.min_letters} letters or more, or {options.min_points} points or more.",
            "All lists are then revealed. Every listed move is paid, but players who list the same word for the same "
            "score divide that score. The top move is placed on the board.",
        ]
    else:
        payment = [
            "You are playing 1% Scrabble. Each turn, every player names one move in private, or passes.",
            "Those whose move scores the most divide that score, and the others get nothing. A top move is placed.",
        ]
    rack = "refilled" if options.rack == "refill" else "drawn afresh"
    return [
        *payment,
        "All players share one board and one rack. A move puts rack tiles in one line, with no gap once the board's "
        "tiles are counted. The first covers H8, and each later one touches a tile. Every word formed must be valid.",
        "A move scores all the words that it forms. Premium squares count only under new tiles, a blank is worth 0, "
        f"and using all 7 tiles adds {options.bonus}.",
        _values(options.letter_values),
        "A move names its word's first square: the row first for across, and the column first for down.",
        f"After a word is placed, the rack is {rack}. The game ends when the bag has fewer than 7 tiles, or after "
        f"{options.max_idle_turns} turns in a row with no word. An illegal move counts as a pass.",
    ]


def _lucky(options: LuckyOptions) -> list[str]:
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
