"""Games of LUCKY with known cards, for the tests of its page."""

from wordzoo.envs.lucky.stepping import LuckyRules

RIVALS_HAND = "VVVWWWJJJ"


def deal(serve, monkeypatch, hand, pile="N", stock="RVWJVW", rivals_hand=RIVALS_HAND, **options):
    """A game with this first deal, in which the person starts against a rival who can lay nothing."""
    deck, shuffled = hand + rivals_hand[: len(hand)] + pile + stock, LuckyRules.deal
    monkeypatch.setattr(
        LuckyRules, "deal", lambda rules, *given: shuffled(rules, *given, rules.options.read_deck(deck))
    )
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("greedy", "search"))
    monkeypatch.setattr("secrets.randbits", lambda _: 2**40 + 3)  # every seed
    options = {"cards": deck, "hand_size": len(hand), **options}
    return serve("lucky", options).start("lucky", [None, "greedy"])


def own_moves(sitting):
    return [move["move"] for frame in sitting.load().frames for move in frame["moves"] if move["seat"] == 0]


def held(page, name):
    """The first card of this name in the hand that is not in the tray."""
    return page.locator(".hand").get_by_role("button", name=name, exact=True, pressed=False).first
