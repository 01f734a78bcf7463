"""The columns of the classic game's observations."""

from wordzoo.envs.core.features import SEAT, Column, Columns
from wordzoo.envs.crossword.board import features as board
from wordzoo.envs.crossword.board.records import RACK_SIZE, SIDE

SCORE_SCALE = 100.0
UNSEEN_SCALE = 10.0

STATUS = Columns(
    bag_size=Column("The tiles in the bag.", 100),
    last_draws=Column("The same, counting no further than 14.", 14),
    may_exchange=Column("Whether the bag holds enough tiles for an exchange."),
    idle_turns=Column("The passes and exchanges in a row, as a share of the number that ends the game."),
    next_rack_size=Column("The tiles of the seat that moves after this one.", RACK_SIZE),
    unseen_value=Column("The mean value of an unseen tile."),
    unseen_vowels=Column("The share of the unseen tiles that are vowels."),
)
MENU = Columns(
    passes=Column("Whether the move is the pass."),
    exchanges=Column("Whether it is an exchange."),
    points=Column("The move's score.", 100),
    share_of_best=Column("The score over that of the top move of the rack."),
    length=Column("The word's letters.", 10),
    tiles=Column("The tiles placed or exchanged.", RACK_SIZE),
    goes_out=Column("Whether the move lays the last tile with the bag empty."),
    bag_after=Column("The tiles in the bag after the draw, counting no further than 14.", 14),
    leave_worth=Column("What the menu's rule of thumb gives for the leave, in points.", 10),
    value_left=Column("The value of the leave's tiles.", 10),
    vowels_left=Column("Its vowels.", RACK_SIZE),
    blanks_left=Column("Its blanks."),
    row=Column("The row of the first new tile, from 0.", SIDE - 1),
    column=Column("Its column, from 0.", SIDE - 1),
    down=Column("Whether the word runs down."),
)
CHOICES = Columns(
    **board.CHOICES.columns, exchanges=Column("Whether the action starts, adds to or submits an exchange.")
)
SEATS = Columns(
    **SEAT.columns,
    rack_size=Column("Its tiles.", RACK_SIZE),
    moves_now=Column("Whether it is the seat whose turn it is."),
)
COLUMNS = {"board": board.SQUARE, "status": STATUS, "menu": MENU, "choices": CHOICES, "pending": board.PENDING}
