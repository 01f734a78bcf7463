"""LUCKY's moves as text: `draw`, `take WORD`, `lay (QU)IlT`, `extend cAR cART` and `discard X`."""

import re

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.wording import WORD_LETTERS
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet, composed
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.lucky import steps
from wordzoo.envs.lucky.scoring import value_of_word
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, FEWEST_LETTERS, KIND_NAMES, MOVE

QU = "(QU)"

_CARD = r"\(QU\)|[^\W\d_]"
_WORD = re.compile(f"(?:{_CARD})+")
_FORMS = "draw, take WORD, lay WORD, extend OLD NEW or discard X"
_ARGUMENTS = (0, 1, 1, 2, 1)


def split_cards(text: str) -> list[str]:
    if not _WORD.fullmatch(whole := composed(text)):
        raise IllegalMoveError(f"{quoted(text)} is not a word: write letters, a wild's in lower case, and (QU).")
    return re.findall(_CARD, whole)


def write_word(lexicon: Lexicon, word: Record) -> str:
    wilds, qus = int(word["wilds"]), int(word["qus"])
    cards = (
        QU if (qus >> place) & 1 else letter.lower() if (wilds >> place) & 1 else letter
        for place, letter in enumerate(lexicon[word["word"]])
        if not (qus << 1 >> place) & 1
    )
    return "".join(cards)


def read_word(settings: Record, lexicon: Lexicon, vocabulary: int, text: str) -> Record:
    """Return a word with its cards and its whole value."""
    word, letters, wilds, qus = np.zeros(1, MOVE)[0], "", 0, 0
    for card in split_cards(text):
        if not lexicon.alphabet.holds(card.strip("()")):
            raise IllegalMoveError(f"{quoted(text)} is not a word: {card} is not among {lexicon.alphabet.span}.")
        wilds, qus = wilds | card.islower() << len(letters), qus | (card == QU) << len(letters)
        letters += card.strip("()").upper()
        if not card.islower() and (settings["wilds"] >> lexicon.alphabet.letters.index(card.strip("(")[0])) & 1:
            raise IllegalMoveError(
                f"{card} cannot be a natural card in {text}: its cards are wild, so write it in lower case."
            )
    if len(letters) < FEWEST_LETTERS:
        raise IllegalMoveError(f"A word needs {FEWEST_LETTERS} letters or more, and {letters} has {len(letters)}.")
    word["word"] = lexicon.playable_id(letters, vocabulary)
    word["length"], word["wilds"], word["qus"] = len(letters), wilds, qus
    word["score"] = value_of_word(settings, lexicon.spellings[word["word"]], word)
    return word


def write_move(lexicon: Lexicon, laid: Array, move: Record) -> str:
    kind = int(move["kind"])
    if kind in (DRAW, DISCARD):
        return "draw" if kind == DRAW else f"discard {lexicon.alphabet.letters[move['card']]}"
    old = f" {write_word(lexicon, laid[move['target']])}" if kind == EXTEND else ""
    return f"{KIND_NAMES[kind]}{old} {write_word(lexicon, move)}"


def read_move(settings: Record, lexicon: Lexicon, vocabulary: int, laid: Array, text: str) -> Record:
    """Return what the text names. Whether the seat may play it now is for `legality.py` to say."""
    verb, *arguments = composed(text).split() or [""]
    kind = KIND_NAMES.index(verb.lower()) if verb.lower() in KIND_NAMES else None
    if (
        kind is None
        or len(arguments) != _ARGUMENTS[kind]
        or (kind == DISCARD and not (len(arguments[0]) == 1 and lexicon.alphabet.holds(arguments[0])))
    ):
        raise IllegalMoveError(f"{quoted(text)} is not a move. The forms are {_FORMS}.")
    move = np.zeros(1, MOVE)[0] if kind in (DRAW, DISCARD) else read_word(settings, lexicon, vocabulary, arguments[-1])
    move["kind"] = kind
    if kind == DISCARD:
        move["card"] = lexicon.alphabet.letters.index(arguments[0].upper())
    if kind == EXTEND:
        move["target"], move["offset"] = _find_old_word([write_word(lexicon, word) for word in laid], *arguments)
        move["score"] -= laid[move["target"]]["score"]
    return move


def steps_of(lexicon: Lexicon, laid: Array, move: Record) -> list[int]:
    kind = int(move["kind"])
    if kind in (DRAW, DISCARD):
        return [DRAW if kind == DRAW else steps.FIRST_DISCARD + int(move["card"])]
    names = steps.step_names(lexicon.alphabet, 0)
    old_word, submit, first_extend = range(len(names) - 2, len(names) + 1)
    cards = [names.index(card) for card in split_cards(write_word(lexicon, move))]
    if kind != EXTEND:
        return [kind, *cards, submit]
    before = int(move["offset"]) - (int(move["qus"]) & ((1 << int(move["offset"])) - 1)).bit_count()
    after = before + len(split_cards(write_word(lexicon, laid[move["target"]])))
    return [first_extend + int(move["target"]), *cards[:before], old_word, *cards[after:], submit]


def find_moves(reply: str, alphabet: Alphabet) -> list[str]:
    """Return each move that some free text states, in notation."""
    letter = f"[{alphabet.lower_case}{WORD_LETTERS}]"
    cards = rf"(?:\(qu\)|{letter})+"
    pattern = (
        rf"\b(?:draw\b|discard (?:the |an? |my )?(?P<card>{letter})\b"
        rf"|(?P<verb>take|lay) (?:the pile with |down )?(?:the word )?(?P<word>{cards})"
        rf"|extend (?P<old>{cards}) (?:to |into |-> |\u2192 )?(?P<new>{cards}))"
    )

    def written(found: re.Match[str]) -> str:
        if found["card"]:
            return f"discard {found['card'].upper()}"
        if found["verb"]:
            return f"{found['verb'].lower()} {found['word']}"
        return f"extend {found['old']} {found['new']}" if found["old"] else "draw"

    return [written(found) for found in re.finditer(pattern, reply, re.IGNORECASE)]


def _find_old_word(laid: list[str], old: str, new: str) -> tuple[int, int]:
    """Return which laid word is extended, and the letters ahead of it in the new one."""
    if old not in laid:
        raise IllegalMoveError(
            f"{quoted(old)} is not one of the seat's own words, which are: {', '.join(laid) or 'none'}."
        )
    inner, outer = split_cards(old), split_cards(new)
    for start in range(len(outer) if len(outer) > len(inner) else 0):
        if outer[start : start + len(inner)] == inner:
            return laid.index(old), start + outer[:start].count(QU)
    raise IllegalMoveError(f"{new} must be {old} with cards added at its ends: a laid card keeps its meaning.")
