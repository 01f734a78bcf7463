"""Whether an analysis makes sense: what a policy's own moves lose by it, and where a planted blunder is ranked."""

import itertools

import numpy as np

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.recorded.records import GameRecord, record_of
from wordzoo.envs.registry import game_labels
from wordzoo.envs.translation import play_move
from wordzoo.evaluation.analysis import analyse

GAMES = 4
MOST_TURNS = {"unscrabbled": 12, "unscrabbled_duel": 12, "lucky_long": 12, "dream_original": 2, "one_percent": 6}
FEWEST_WORDS = 10


def with_a_blunder(game: str, name: str, seed: int) -> tuple[GameRecord, int]:
    """Return a game of the policy against itself, and the number of its blunder, or 0 if there was no room for one.

    The blunder is the word with the fewest points, among many.
    """
    turns = MOST_TURNS.get(game)
    batch, bot = GameBatch(game, max_cycles=turns), policies.load(name, game, seed=1, max_cycles=turns)
    batch.reset([seed])
    moves, blunder = list[tuple[int, str]](), 0
    while len(seats := batch.to_act()[1]):
        seat = int(seats[0])
        move, legal = bot.move(batch.view(0, seat)), batch.legal_moves(0, seat).best_first()
        if not blunder and len(moves) >= seed % GAMES and (words := int((legal.scores > 0).sum())) >= FEWEST_WORDS:
            move, blunder = legal.notation(words - 1), len(moves) + 1
        moves.append((seat, play_move(batch, 0, seat, move)))
    return record_of(batch, 0, [name] * batch.players, moves), blunder


def main() -> None:
    print("| game | policy | unit | own move's mean loss | blunder's mean loss | blunder first |")
    for game in game_labels():
        for name in ("trained", "search"):
            every = (with_a_blunder(game, name, seed) for seed in itertools.count())
            games = list(itertools.islice((each for each in every if each[1]), GAMES))
            reports = [(analyse(record, name), blunder) for record, blunder in games]
            rows = [(row["loss"], row["number"] == blunder) for report, blunder in reports for row in report["moves"]]
            own, planted = (np.mean([loss for loss, is_it in rows if is_it == wanted]) for wanted in (False, True))
            first = sum(report["worst"][:1] == [blunder] for report, blunder in reports)
            figures = f"{own:,.3f} | {planted:,.3f} | {first} of {GAMES}"
            print(f"| `{game}` | `{name}` | `{reports[0][0]['unit']}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
