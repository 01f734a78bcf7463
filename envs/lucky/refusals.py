"""The verdicts of `legality.py` in words."""

from collections import Counter
from typing import Any

from wordzoo.envs.lucky import legality
from wordzoo.envs.lucky.notation import split_cards
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.lucky.state import FEWEST_CARDS, FEWEST_LETTERS_IF_FROZEN

_PLAIN = {
    legality.NOT_DRAWN: "A turn starts by drawing, or by taking the pile.",
    legality.ALREADY_DRAWN: "The seat has already drawn or taken the pile this turn.",
    legality.EMPTY_PILE: "The pile is empty.",
    legality.TOO_FEW_LETTERS: f"Taking a frozen pile needs {FEWEST_LETTERS_IF_FROZEN} letters or more.",
    legality.TOO_FEW_CARDS: f"A word needs {FEWEST_CARDS} cards or more, and (QU) is one card.",
    legality.NO_CARD_LEFT: "A move must leave a card to discard.",
}


def explain(verdict: int, move: str, view: dict[str, Any], options: LuckyOptions) -> str:
    if verdict == legality.CARD_MISSING:
        return _missing_card(move, view, options.wilds)
    if verdict == legality.TOP_CARD_UNUSED:
        return f"To take the pile, the word must use its top card, {view['pile'][-1]}."
    if verdict == legality.CANNOT_GO_OUT:
        rule = f"without a word of {options.out_letters} letters of its own"
        if options.out_stock is not None and view["stock_size"] > options.out_stock:
            rule = f"while the stock holds more than {options.out_stock} cards"
        return f"That would leave one card, and a seat may not go out {rule}."
    return _PLAIN[verdict]


def _missing_card(move: str, view: dict[str, Any], wilds: str) -> str:
    verb, *words = move.split()
    held = view["hand"] + (view["pile"][-1] if verb == "take" else "")
    if verb == "discard":
        return f"The hand {held} has no {words[0]}."
    new, *old = (
        Counter("wild" if card.islower() else card.strip("(")[0] for card in split_cards(word)) for word in words[::-1]
    )
    have = Counter("wild" if card in wilds else card for card in held)
    card, count = (new - sum(old, have)).most_common(1)[0]
    return f"The cards {held} are short of {count} {card} for {words[-1]}. A wild's letter is in lower case."
