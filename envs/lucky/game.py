"""LUCKY: draw or take the pile, lay and extend words, and discard. The first to go out with a long word ends the round.

In `lucky_long` nobody may go out until the stock is empty, so holding cards and timing the pile decide the game.

State: the stock and the pile in order, and each seat's hand and laid words. `state.py` has the layout.
Observation: `cards` (7, letters), `words` (deck // 3, 33), `status` (14,) and `standing` (3,); then `menu`
    (menu_size, 20), or `choices` (7 + 3 * letters + deck // 3, 16) and `spelled` (1, 32). `features.py` declares them,
    and `full.py` has what `observe="full"` adds.
Action: a menu slot; or a kind of move, a card, submit or wait; or text such as `lay (QU)IlT`.
Reward: a word's points as it is laid, and at the end of a round the cards left or the bonus for going out.
End: after `rounds` rounds, each ended by going out or by an empty stock.
"""

import dataclasses

from wordzoo.envs.core.game import Game
from wordzoo.envs.lucky.full import LuckyFullObserver
from wordzoo.envs.lucky.observer import LuckyObserver
from wordzoo.envs.lucky.options import LongOptions, LuckyOptions
from wordzoo.envs.lucky.picture import draw
from wordzoo.envs.lucky.stepping import LuckyRules
from wordzoo.envs.lucky.text import LuckyText
from wordzoo.envs.lucky.views import LuckyView

LUCKY = Game(
    name="lucky",
    options_model=LuckyOptions,
    view_model=LuckyView,
    rules=LuckyRules,
    observer=LuckyObserver,
    full_observer=LuckyFullObserver,
    text=LuckyText,
    picture=draw,
    simultaneous=False,
    others_moves_seen="at once",
)
LUCKY_LONG = dataclasses.replace(LUCKY, name="lucky_long", options_model=LongOptions)
GAMES = (LUCKY, LUCKY_LONG)
