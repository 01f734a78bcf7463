"""The columns of LUCKY's observations."""

from wordzoo.envs.core.features import SEAT, Column, Columns

SCORE_SCALE = 100.0

STATUS = Columns(
    drawn=Column("Whether the mover has drawn, or taken the pile, this turn."),
    frozen=Column("Whether the pile is frozen."),
    pile_size=Column("The cards in the pile.", 10),
    stock_size=Column("The cards in the stock.", 100),
    last_turn=Column("Whether drawing would empty the stock before the mover's next turn."),
    stock_is_low=Column("Whether the stock is low enough, by `out_stock`, for a seat to go out."),
    rounds_left=Column("The rounds after this one.", 10),
    hand_size=Column("The cards in the seat's hand.", 10),
    wilds_held=Column("The wilds among them."),
    has_long_word=Column("Whether the seat has laid a word of `out_letters` letters or more."),
    next_hand_size=Column("The cards in the next seat's hand.", 10),
    second_hand_size=Column("Those of the seat after that, or 0 if there is none.", 10),
    third_hand_size=Column("Those of the seat after that, or 0 if there is none.", 10),
    others_have_long_word=Column("Whether another seat has laid a long word."),
)
_KINDS = {
    "draws": Column("Whether it draws from the stock."),
    "takes": Column("Whether it takes the pile."),
    "lays": Column("Whether it lays a new word."),
    "extends": Column("Whether it extends a laid word."),
    "discards": Column("Whether it discards."),
}
MENU = Columns(
    **_KINDS,
    points=Column("What the move scores.", 100),
    length=Column("The word's letters.", 10),
    growth=Column("log2(1 + the ways to extend the word by up to three letters), up to 10.", 5),
    cards_spent=Column("The cards that it lays or discards. A take counts the pile's top card.", 10),
    wilds_spent=Column("The wilds among them."),
    bonus_cards_spent=Column("The natural cards of `bonus_letters` among them."),
    commonness_spent=Column("The sum of the natural ones' log frequencies in words.", 2),
    cards_gained=Column("The pile's cards if it takes them, or 1 for a draw.", 10),
    cards_left=Column("The cards in the hand after the move.", 10),
    wilds_left=Column("The wilds among them, not counting a drawn card."),
    vowel_imbalance=Column("How many vowels the natural cards left are away from a share of 42%.", 2),
    repeats_left=Column("The natural cards left that repeat another.", 5),
    long_word=Column("Whether the seat then has a word of `out_letters` letters or more."),
    goes_out=Column("Whether it discards the last card, or leaves only that."),
    freezes=Column("Whether it discards a card that freezes the pile."),
)
CHOICES = Columns(
    **_KINDS,
    adds_card=Column("Whether it adds a card to the word."),
    adds_laid_word=Column("Whether it adds the laid word that is being extended."),
    submits=Column("Whether it is submit."),
    length=Column("The word's letters after the action.", 10),
    wild=Column("Whether the card is wild."),
    bonus_card=Column("Whether it is a natural card of `bonus_letters`."),
    vowel=Column("Whether its letter is a vowel."),
    commonness=Column("The log of that letter's frequency in words, over the mean.", 2),
    copies=Column("How many such cards the seat has to use.", 2),
    freezes=Column("Whether discarding it freezes the pile."),
    cards_gained=Column("The pile's cards, if the action begins to take them.", 10),
)
SEATS = Columns(
    **SEAT.columns,
    hand_size=Column("The cards in its hand.", 10),
    has_long_word=Column("Whether it has laid a word of `out_letters` letters or more."),
    moves_now=Column("Whether it is the mover."),
)
COLUMNS = {"status": STATUS, "menu": MENU, "choices": CHOICES, "seats": SEATS}
