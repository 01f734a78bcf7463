"""A plain referee for LUCKY, over views and notation."""

import functools
import itertools
import re
from collections import Counter


@functools.cache
def cards_of(word):
    return re.findall(r"\(QU\)|.", word)


@functools.cache
def letters_of(word):
    return re.sub("[()]", "", word).upper()


def value(word, options):
    cards = cards_of(word)
    counted = [card for card in cards if options.wild_bonus or not card.islower()]
    price = dict(enumerate(options.word_points, 3)).get(len(cards), options.word_points[-1])
    return price + options.letter_bonus * any(letters_of(card)[0] in options.bonus_letters for card in counted)


def round_scores(view, options):
    """What each seat has from a round that has ended."""
    return [
        sum(value(word, options) for word in words) + (-options.card_penalty * left if left else options.out_bonus)
        for words, left in zip(view["words"], view["hand_sizes"], strict=True)
    ]


@functools.cache
def spellings(letters):
    """Every way to write some letters with cards."""
    if not letters:
        return [""]
    ways = [first + rest for first in (letters[0], letters[0].lower()) for rest in spellings(letters[1:])]
    return ways + ["(QU)" + rest for rest in spellings(letters[2:]) if letters.startswith("QU")]


@functools.cache
def spent(cards):
    return Counter("wild" if card.islower() else letters_of(card)[0] for card in cards_of(cards))


def moves(view, words, options):
    """The score of every legal move with every choice of cards."""
    hand, pile, own = view["hand"], view["pile"], view["words"][view["seat"]]
    found = {f"discard {card}": 0 for card in hand} if view["drawn"] else {"draw": 0}
    if not view["drawn"] and not pile:
        return found
    top = "" if view["drawn"] else pile[-1]
    held = Counter("wild" if card in options.wilds else card for card in hand + top)
    stock_is_low = options.out_stock is None or view["stock_size"] <= options.out_stock

    def allowed(word, added):
        if not spent(added) <= held:
            return False
        left = len(hand) + (0 if view["drawn"] else len(pile)) - len(cards_of(added))
        may_go_out = stock_is_low and any(len(letters_of(laid)) >= options.out_letters for laid in [*own, word])
        return left >= 2 or (left == 1 and may_go_out)

    for letters in words:
        for word in spellings(letters) if len(letters) >= (4 if top and view["frozen"] else 3) else []:
            uses_top = not top or spent(word)["wild" if top in options.wilds else top]
            if len(cards_of(word)) >= 3 and uses_top and allowed(word, word):
                found[f"{'take' if top else 'lay'} {word}"] = value(word, options)
        for old, start in itertools.product(own if view["drawn"] else [], range(len(letters))):
            inner = letters_of(old)
            if letters != inner and letters.startswith(inner, start):
                for before, after in itertools.product(
                    spellings(letters[:start]), spellings(letters[start + len(inner) :])
                ):
                    if allowed(before + old + after, before + after):
                        found[f"extend {old} {before}{old}{after}"] = value(before + old + after, options) - value(
                            old, options
                        )
    return found


def identity(move):
    """The kind, the old word and the new word's letters."""
    *rest, last = move.split()
    return *rest, letters_of(last)


def after(view, move, options):
    """The keys of the mover's view that a word or a discard changes within a round."""
    verb, *words = move.split()
    seat, hand, pile = view["seat"], list(view["hand"]), view["pile"]
    known, own = Counter(view["known"][seat]), list(view["words"][seat])
    order = options.lexicon.alphabet.letters.index
    needs = spent(words[-1]) - spent(words[0] if verb == "extend" else "") if verb != "discard" else Counter(words)
    if verb == "take":
        needs["wild" if pile[-1] in options.wilds else pile[-1]] -= 1
    for need in needs.elements():
        card = min(set(hand) & set(options.wilds), key=order) if need == "wild" else need
        hand.remove(card)
        known -= Counter(card)
    frozen = view["frozen"]
    if verb == "take":
        hand, known, pile, frozen = hand + list(pile[:-1]), known + Counter(pile[:-1]), "", False
    if verb == "discard":
        pile, frozen = (
            pile + words[0],
            words[0] in options.lexicon.alphabet.vowels + options.wilds or (frozen and options.freeze == "until_taken"),
        )
    elif verb == "extend":
        own[own.index(words[0])] = words[1]
    else:
        own.append(words[0])
    return {
        "hand": "".join(sorted(hand, key=order)),
        "pile": pile,
        "frozen": frozen,
        "known": "".join(sorted(known.elements(), key=order)),
        "words": own,
    }
