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
    value=Column("The value of the tile's letter, doubled by a `double_letter` mark.", 10),
    vowel=Column("Whether that letter is a vowel."),
    matches_first=Column("Whether it is the path's first letter again."),
    makes_word=Column("Whether the path is then a word of the lexicon, of `min_letters` or more."),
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
PROSPECTS = Columns(
    present=Column("Whether the row shows a prospect."),
    log_points=Column("ln(1 + the word's score, with the marks on the tiles that it keeps).", 10),
    length=Column("The word's letters.", 10),
    kept=Column("The tiles that must stay: its letters, and those that hold them at the right height.", 10),
    flowing=Column("The tiles with no kept letter above them, which play keeps renewing.", 20),
    buried=Column("The tiles that must be cleared from beneath its letters.", 5),
    gaps=Column("The gaps that they lie in. A gap is the run of tiles under a letter, down to the next one.", 5),
    depth=Column("How far down the gaps start, on average over the buried tiles.", 5),
    missing=Column("The letters that must still fall in.", 2),
    draws=Column("The sum over those of 1 / the chance of drawing the letter.", 20),
    waiting_columns=Column("The columns that they must fall in.", 2),
    to_sink=Column("The tiles that must go so that the next missing letter of each column can sink to its cell.", 5),
    arriving=Column("The expected number of those next letters among the refills of the move.", 0.2),
    blocked_columns=Column("The waiting columns from which no long word takes a tile that is in the way."),
    by_short_only=Column("The buried tiles in gaps that only short words touch.", 2),
    untouched=Column("Those in gaps that no word touches.", 2),
    enclosed=Column("Those in gaps that neither a long word nor a flowing tile touches.", 2),
    shut_in=Column("The untouched ones that have hardly any free tiles around them.", 2),
    openings=Column("The fewest flowing tiles beside a gap that no long word touches, up to 6.", 3),
    long_words=Column("ln(1 + the long words that spare the kept tiles).", 3),
    long_dig=Column("The most buried tiles that one long word clears.", 2),
    short_dig=Column("The most that one short word clears.", 2),
    long_refill=Column("The most tiles that one long word clears from where letters are awaited.", 3),
    long_digs=Column("The buried tiles that several long words could clear, if they share no tile.", 3),
    short_diggers=Column("The short words that could then clear more.", 2),
    left_over=Column("The buried tiles that are left after all of those.", 2),
)
AFTER = Columns(
    log_score=Column("ln(1 + the seat's score before the move).", 10),
    log_points=Column("ln(1 + the move's score).", 10),
    turns=Column("The seat's turns left after the move.", 10),
    words_left=Column("The words that `max_words` then leaves it, up to 50.", 50),
    unseen=Column("The tiles that are to fall in.", 10),
    vowel_share=Column("The expected share of vowels on the grid."),
    commonness=Column("The expected mean of its letters' log frequencies in long words.", 0.2),
    long_words=Column("ln(1 + the long words on the tiles that stay).", 3),
    short_words=Column("The same for short words.", 3),
    next_log_points=Column("ln(1 + the best score on the tiles that stay).", 10),
    later_log_points=Column("In the duel, the same once that best word has been played too.", 10),
)
PROSPECT_COLUMNS = {"prospects": PROSPECTS, "menu_after": AFTER}
COLUMNS = {"status": STATUS, "menu": MENU, "choices": CHOICES, "seats": SEATS}
