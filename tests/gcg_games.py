"""Games for the tests of GCG: one that is written out, and ours as a careless player plays them."""

import random

from wordzoo.envs import GameBatch
from wordzoo.envs.recorded.records import record_of
from wordzoo.envs.translation import play_move

CLUB_GAME = """#player1 zoé Café Régulier
#player2 bo The Bot
#title Club night
>zoé: AEINRST 8d RETAINS +66 66
>zoé: ACEHLOT (challenge) +5 71
#note Bo challenged,
and lost.
> Never again: said Bo
#1 on the list of regrets,
he added.
>bo: OOZ E7 Z.OO +13 13
>bo: OOZ -- -13 0
>zoé: ACEHLOT d8 RACE +6 77
>bo: OOZ -3 +0 0
>zoé: ?HLOTUV J8 .HLUv +9 86 a phony
>bo: DGIIOQW -QW +0 0
>zoé: EMOPTXY - +0 86
>bo: DGO 11A DOG. +6 6
>zoé: EMOPTXY (EMOPTXY) -21 65
>bo: ABFIINU (ABFIINU) -12 -6
>bo: ABFIINU (time) -10 -16
"""


def careless_record(seed, words=99, names=None, **options):
    """One turn in four is an exchange, a pass or a forfeit, as is every turn after the given number of words."""
    batch, rng, moves = GameBatch("classic", **options), random.Random(seed), []
    batch.reset([seed])
    while len((rows := batch.to_act())[0]):
        seat = int(rows[1][0])
        view, move = batch.view(0, seat), rng.choice(["pass", "forfeit"])
        if words and rng.random() < 0.75:
            move, words = batch.legal_moves(0, seat).best_first().notation(0), words - 1
        elif view["bag_size"] >= 7 and rng.random() < 0.6:
            move = f"exchange {''.join(rng.sample(view['rack'], rng.randint(1, 7)))}"
        moves.append((seat, play_move(batch, 0, seat, move)))
    return record_of(batch, 0, names or [f"bot {seat}" for seat in range(batch.players)], moves)
