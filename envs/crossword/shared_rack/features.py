"""The columns of the shared-rack games' observations."""

from wordzoo.envs.core.features import Column, Columns
from wordzoo.envs.crossword.board.features import CHOICES, PENDING, SQUARE
from wordzoo.envs.crossword.board.records import RACK_SIZE, SIDE
from wordzoo.envs.lexicon.tiers import RAREST_TIER

SCORE_SCALE = 100.0
BAG_SCALE = 10.0

STATUS = Columns(
    bag_size=Column("The tiles in the bag.", 100),
    idle_turns=Column("The turns in a row with no word, as a share of `max_idle_turns`."),
    listed=Column("The moves on the seat's list.", 10),
    list_full=Column("Those as a share of `words_per_turn`, or 0 if there is no limit."),
    best_listed=Column("The best score on its list.", 100),
    log_players=Column("log2 of the number of seats.", 10),
)
MENU = Columns(
    passes=Column("Whether the move is the pass, whose other columns are 0."),
    points=Column("The move's score, before any split.", 100),
    share_of_best=Column("The score over that of the top move of the rack."),
    log_rank=Column("log2 of the move's rank by score, counting from 1 and up to 1,024.", 10),
    length=Column("The word's letters.", 10),
    tiles=Column("The tiles placed.", RACK_SIZE),
    blanks=Column("The blanks among them."),
    value_left=Column("The value of the tiles left on the rack.", 10),
    vowels_left=Column("The vowels left on the rack.", RACK_SIZE),
    row=Column("The row of the first new tile, from 0.", SIDE - 1),
    column=Column("Its column, from 0.", SIDE - 1),
    down=Column("Whether the word runs down."),
)
DREAM_MENU = Columns(
    **MENU.columns,
    lower_placement=Column("In DreamOriginal only: whether the word scores more somewhere else."),
    tier=Column("In DreamOriginal only: the least vocabulary that knows the word.", RAREST_TIER),
)
COLUMNS = {"board": SQUARE, "status": STATUS, "menu": DREAM_MENU, "choices": CHOICES, "pending": PENDING}
