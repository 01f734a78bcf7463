"""A seat's view of LUCKY: writing it, checking that it could be real, and taking it up."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import Count, View, by_seat, checked_seat, impossible
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, unknown
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky import notation
from wordzoo.envs.lucky.options import Cards, LuckyOptions
from wordzoo.envs.lucky.state import FEWEST_CARDS, Arrays


class LuckyView(View):
    hand: Cards
    pile: Cards = ""
    frozen: bool = False
    drawn: bool | None = None
    mover: Count | None = None
    round: Count = 0
    stock_size: Count | None = None
    hand_sizes: list[Count] | None = None
    known: list[Cards] | None = None
    words: list[Annotated[list[str], Field(max_length=100)]] | None = None
    laid_wilds: Cards | None = None
    seat_lists = ("scores", "hand_sizes", "known", "words")

    def options_over(self, defaults: dict[str, Any]) -> dict[str, Any]:
        return super().options_over(defaults) | {"rounds": max(defaults.get("rounds", 1), self.round + 1)}


def view_keys(options: LuckyOptions, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
    state, players, alphabet = arrays.states[game], arrays.players[game], options.lexicon.alphabet
    laid = (words[:count] for words, count in zip(arrays.words[game], players["word_count"], strict=True))
    return {
        "hand": alphabet.from_counts(players["hand"][seat]),
        "pile": alphabet.to_letters(state["pile"][: state["pile_size"]]),
        **{key: state[key].item() for key in ("frozen", "drawn", "mover", "round", "stock_size")},
        "hand_sizes": players["hand_size"].tolist(),
        "known": [alphabet.from_counts(known) for known in players["known"]],
        "words": [[notation.write_word(options.lexicon, word) for word in words] for words in laid],
        "laid_wilds": "".join(card for card in alphabet.from_counts(state["laid_cards"]) if card in options.wilds),
    }


def restore(options: LuckyOptions, settings: Record, arrays: Arrays, view: LuckyView) -> None:
    """Set all that the view shows in game 0. The unseen cards are still to be dealt."""
    state, players, count = arrays.states[0], arrays.players[0], options.players
    alphabet, laid = options.lexicon.alphabet, by_seat("words", view.words, [], count)
    known = [alphabet.to_counts(cards) for cards in by_seat("known", view.known, "", count)]
    sizes = list(by_seat("hand_sizes", view.hand_sizes, options.hand_size, count))
    if view.hand_sizes is None:
        sizes[view.seat] = len(view.hand)
    hands = [alphabet.to_counts(view.hand) if seat == view.seat else known[seat] for seat in range(count)]
    _check_hands(view, sizes, hands, known)
    words = [[_read_laid_word(options, settings, text) for text in texts] for texts in laid]
    on_table = _laid_cards(options, view, laid, settings["deck"] - sum(hands) - alphabet.to_counts(view.pile))
    stock_size = options.deck_size() - sum(sizes) - len(view.pile) - int(on_table.sum())
    if stock_size < 0 or view.stock_size not in (None, stock_size):
        total = options.deck_size() - stock_size + (view.stock_size or 0)
        raise impossible(f"it accounts for {total} cards, and the game has {options.deck_size()}")

    state["pile"][: len(view.pile)] = alphabet.to_codes(view.pile)
    state["pile_size"], state["frozen"] = len(view.pile), view.frozen
    state["round"], state["laid_cards"], state["stock_size"] = view.round, on_table, stock_size
    state["mover"] = mover = checked_seat("mover", view.seat if view.mover is None else view.mover, count)
    state["drawn"] = not view.pile if view.drawn is None else view.drawn
    players["hand"], players["known"], players["hand_size"] = hands, known, sizes
    players["to_act"] = np.arange(count) == mover
    for seat, own in enumerate(words):
        arrays.words[0, seat, : len(own)] = own
        players["word_count"][seat] = len(own)
        players["has_long_word"][seat] = any(word["length"] >= options.out_letters for word in own)
        if view.scores is None:
            players["score"][seat] = sum(int(word["score"]) for word in own)
    if not view.over:
        _check_play_can_go_on(options, settings, state, players)


def read_position(text: str) -> dict[str, Any]:
    """Return a view from `HAND [pile=CARDS] [words=OWN,WORDS] [frozen] [drawn]`."""
    view: dict[str, Any] = {}
    for part in text.split():
        key, equals, value = part.partition("=")
        if not equals and "hand" not in view and (key.lower() not in ("frozen", "drawn") or not view):
            key, value = "hand", key
        if key.lower() not in ("hand", "pile", "words", "frozen", "drawn"):
            raise unknown("part of a position", key, ("hand", "pile", "words", "frozen", "drawn"))
        if key.lower() in view:
            raise InputError(f"The position gives the {key.lower()} twice, the second time as {quoted(part)}.")
        view[key.lower()] = [value.split(","), []] if key.lower() == "words" else value if equals or value else True
    return view


def _check_hands(view: LuckyView, sizes: list[int], hands: list[Array], known: list[Array]) -> None:
    if sizes[view.seat] != len(view.hand):
        raise impossible(f"the hand has {len(view.hand)} cards, but hand_sizes gives it {sizes[view.seat]}")
    for seat, size in enumerate(sizes):
        if known[seat].sum() > size or (known[seat] > hands[seat]).any():
            raise impossible(f"the known cards of seat {seat} do not fit in its hand")


def _read_laid_word(options: LuckyOptions, settings: Record, text: str) -> Record:
    try:
        word = notation.read_word(settings, options.lexicon, RAREST_TIER, text)
    except IllegalMoveError as error:
        raise InputError(f"The view: words: {error}") from None
    if len(notation.split_cards(text)) < FEWEST_CARDS:
        raise impossible(f"the laid word {text} has fewer than {FEWEST_CARDS} cards")
    return word


def _laid_cards(options: LuckyOptions, view: LuckyView, laid: list[list[str]], unplaced: Array) -> Array:
    """Count each card on the table. Wilds that the view does not name are the first that it leaves over."""
    alphabet = options.lexicon.alphabet
    cards = [card for texts in laid for text in texts for card in notation.split_cards(text)]
    naturals = "".join(card.strip("(")[0] for card in cards if not card.islower())
    spare_wilds = "".join(card for card in alphabet.from_counts(np.maximum(unplaced, 0)) if card in options.wilds)
    wilds = spare_wilds[: len(cards) - len(naturals)] if view.laid_wilds is None else view.laid_wilds
    if len(wilds) != len(cards) - len(naturals) or set(wilds) - set(options.wilds):
        raise impossible(
            f"its words hold {len(cards) - len(naturals)} wilds, and the cards for them are {quoted(wilds)}"
        )
    on_table = alphabet.to_counts(naturals + wilds)
    for card in np.flatnonzero(on_table > unplaced):
        letter = alphabet.letters[card]
        total = options.cards[letter] - unplaced[card] + on_table[card]
        raise impossible(f"it has {total} of {letter}, and the game's cards have {options.cards[letter]}")
    return on_table


def _check_play_can_go_on(options: LuckyOptions, settings: Record, state: Record, players: Array) -> None:
    mover = players[state["mover"]]
    if state["round"] >= options.rounds:
        raise impossible(f"round counts from 0 and is {state['round']}, but rounds is {options.rounds}")
    if not players["hand_size"].all():
        raise impossible("a hand is empty, so the round would be over")
    if not (state["drawn"] or state["stock_size"]):
        raise impossible("a turn cannot start with the stock empty")
    if (
        state["drawn"]
        and mover["hand_size"] == 1
        and not (mover["has_long_word"] and state["stock_size"] <= settings["out_stock"])
    ):
        raise impossible("the mover has one card left to discard, but may not go out")
