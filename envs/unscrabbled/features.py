"""The columns of Unscrabbled's observations."""

from wordzoo.envs.core.features import SEAT, Column, Columns

SCORE_SCALE = 10_000.0

STATUS = Columns(
    turns=Column("The seat's turns left.", 10),
    words_left=Column("The share of `max_words` that it may still play, or 1 if there is no limit."),
    finished=Column("Whether it is finished."),
    next_seat_turns=Column("In the duel, the turns left of the next seat that is not finished.", 10),
    next_seat_words_left=Column("That seat's `words_left`."),
    others_playing=Column("In the duel, the share of the other seats that are not finished."),
)
MENU = Columns(
    points=Column("The word's score.", 1000),
    log_points=Column("log2(1 + score).", 10),
    share_of_best=Column("The score over the best move's."),
    length=Column("The word's letters.", 10),
    turns_gained=Column("The change in the seat's turns left."),
    ends_play=Column("Whether the move uses the seat's last turn or its last word."),
    value_cleared=Column("The sum of the cleared letters' values.", 10),
    depth_cleared=Column("The mean row of the cleared tiles, from 0 at the top to 1 at the bottom."),
    tiles_moved=Column("How many other tiles fall.", 10),
    vowel_change=Column("The expected change in the number of vowels on the grid.", 2),
    vowel_imbalance=Column("How far the expected share of vowels will then be from 40%.", 0.1),
    commonness_change=Column("The expected change in the sum of the letters' log frequencies in long words.", 2),
    pair_fit_change=Column("The expected change in how well touching pairs of letters fit long words.", 10),
    chain_fit_change=Column("The same for chains of three letters.", 400),
)
CHOICES = Columns(
    submits=Column("Whether the action is submit. The other actions add a tile."),
    length=Column("The path's letters after the action.", 10),
    value=Column("The value of the tile's letter.", 10),
    vowel=Column("Whether that letter is a vowel."),
    matches_first=Column("Whether it is the path's first letter again."),
    makes_word=Column("Whether the path is then a word of the lexicon."),
    next_letters=Column("How many different letters could follow in some word.", 10),
    depth=Column("The tile's row, from 0 at the top to 1 at the bottom."),
)
SEATS = Columns(
    **SEAT.columns,
    turns=Column("Its turns left.", 10),
    words=Column("The words that it has played.", 10),
    finished=Column("Whether it is finished."),
    moves_now=Column("In the duel, whether it is the mover."),
)
COLUMNS = {"status": STATUS, "menu": MENU, "choices": CHOICES, "seats": SEATS}
