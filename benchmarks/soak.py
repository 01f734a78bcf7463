"""Random play over all games, action modes and option corners, with illegal actions, checking invariants throughout.

    python benchmarks/soak.py [--steps 10000000] [--seed 0]

A step is one seat's action. A failure names its game, options and seed, and ends with a traceback.
"""

import argparse
import contextlib
import functools
import gc
import itertools
import json
import random
import string
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch, IllegalMoveError, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.registry import game_labels
from wordzoo.envs.seats import Seats
from wordzoo.policies.scripted import RandomPolicy

ILLEGAL_SHARE = 0.03
MOST_GROWTH = {"Python objects": 5000, "resident MB": 100}

_MODE_SHARES = {"menu": 25, "spell": 55, "record": 19, "text": 12}
_STEPS_A_VISIT, _SEATS_A_BATCH = 16_000, 128
MOST_ACTIONS_A_TURN = 20_000
_AUDIT_SHARE = 0.1
_ROW_OF_E = "E" * 15
_NONSENSE = ("", "wait!", "8H", "lay", "A a1", "\0", "é" * 2000)
Corners = dict[str, list[Any]]
"""For each option, the values besides its default."""


class BrokenInvariantError(Exception):
    pass


def require(holds: Any, invariant: str) -> None:
    if not holds:
        raise BrokenInvariantError(invariant)


@functools.cache
def corners(game: str) -> Corners:
    dense = ["".join(word) for length in (2, 3) for word in itertools.product("AEIQSTU", repeat=length)]
    odd_lists = [Lexicon.from_words(words) for words in (dense, ["QI"], ["ES" * 16, _ROW_OF_E, "EEE", "QUEUE"])]
    letters, values = string.ascii_uppercase, [[0] * 26, [1000] * 26]
    every: Corners = {
        "lexicon": ["everyday", "standard", "everyday", "standard", *odd_lists],
        "vocabulary": [10, 35],
        "reward": ["margin", "win"],
        "max_cycles": [1, 9],
        "illegal": ["raise"],
        "menu_size": [2, 3, 300],
    }
    grid: Corners = {
        "size": [4, 5, 7],
        "turns": [1, 40],
        "turn_bonus": ["scaled"],
        "max_words": [1, None],
        "letter_values": values,
        "letter_weights": [[1] * 26, [int(letter in "AEST") for letter in letters], {"E": 100}],
        "vowel_share": [0, 1],
        "length_scores": [[0], [10**6] * 31, [500, 3, 0, 7, 1]],
        "same_ends": [1, 100],
        "min_letters": [3, 16],
        "long_word": [2, 1000],
        "special_tiles": [{"blast": 1}, {"double_letter": 0.3, "double_word": 0.3, "extra_turn": 0.2, "blast": 0.2}],
    }
    board: Corners = {
        "bonus": [0, 10**6],
        "max_idle_turns": [1, 12],
        "letter_values": values,
        "tiles": [{"?": 0}, {"?": 3}, [0, 0, 0, 0, 7] + [0] * 22, [12] * 26 + [0]],
        "premiums": [["T" * 15] * 15, ["." * 15] * 15],
    }
    shared_rack: Corners = {**board, "rack": ["refill", "fresh"]}
    own_racks: Corners = {
        **board,
        "players": [3, 4],
        "menu_size": [4, 300],
        "tiles": [{"?": 0}, {"?": 3}, [0, 0, 0, 0, 28] + [0] * 22, [12] * 26 + [0]],
        "going_out": ["transfer"],
        "exchange_limit": [1, 1000],
    }
    lists: Corners = {"words_per_turn": [1, 25, None], "min_letters": [0, 16], "min_points": [0, 10**6]}
    cards: Corners = {
        "players": [3, 4],
        "menu_size": [32, 300],
        "cards": [[8] * 25 + [10], "QU" * 41, "E" * 82],
        "wilds": ["", "Q", "AEIOU"],
        "hand_size": [1, 2, 20],
        "freeze": ["top_card"],
        "wild_bonus": [True],
        "rounds": [3],
        "out_stock": [0, 5, None],
        "word_points": [[0], [10**6, 0] * 15, [90, 60, 30]],
        "bonus_letters": ["", letters, "U"],
        "letter_bonus": [0, 10**6],
        "card_penalty": [0, 10**6],
        "out_bonus": [0, 10**6],
        "out_letters": [1, 4, 32],
    }
    own: dict[str, Corners] = {
        "unscrabbled": {**grid, "players": [2, 9]},
        "unscrabbled_duel": {**grid, "players": [3, 4]},
        "dream_original": {**shared_rack, **lists, "players": [1, 2, 3]},
        "one_percent": {**shared_rack, "players": [1, 2, 50]},
        "lucky": cards,
        "lucky_long": cards,
        "classic": own_racks,
    }
    return every | own.get(game, {})


def draw_options(game: str, rng: random.Random) -> dict[str, Any]:
    options = {name: rng.choice(values) for name, values in corners(game).items() if rng.random() < 0.35}
    if isinstance(lexicon := options.get("lexicon"), Lexicon) and _ROW_OF_E in lexicon:
        # On a grid that is mostly E it has too many paths, which is refused by design.
        return {name: value for name, value in options.items() if name not in ("letter_weights", "vowel_share")}
    return options


class Soak:
    """One batch, played on and on. Each game that ends is checked and dealt again."""

    def __init__(self, game: str, options: dict[str, Any], seed: int, seats: int = _SEATS_A_BATCH) -> None:
        self.game, self.options, self.seed = game, options, seed
        one = GameBatch(game, **options)
        self.batch = GameBatch(game, max(2, seats // (one.players if one.game.simultaneous else 1)), **options)
        self.counts: Counter[str] = Counter()
        self._rng = np.random.default_rng(seed)
        self._earned = np.zeros_like(self.batch.scores)
        self._turns, self._actions_this_turn = np.zeros((2, len(self.batch)), np.int64)
        self._deal(np.arange(len(self.batch)))

    def play(self, steps: int, modes: dict[str, int] = _MODE_SHARES) -> Counter[str]:
        self.counts, shares = Counter(), np.array(list(modes.values()))
        try:
            # With a tiny lexicon, nearly every grid is dealt with no word on it.
            while self.counts["steps"] < steps and self.counts["games"] < steps:
                mode = str(self._rng.choice(list(modes), p=shares / shares.sum()))
                for _ in range(1 if mode == "text" else 8):  # long enough to finish spelling a move
                    if self.counts["steps"] < steps:
                        self._step(mode)
        except Exception as error:
            error.add_note(f"In {self.game} with seed {self.seed} and the options {self.options}")
            raise
        return self.counts

    def _step(self, mode: str) -> None:
        batch, rng = self.batch, self._rng
        games, seats = batch.to_act()
        playing = ~(batch.terminated | batch.truncated)
        require(np.array_equal(np.unique(games), np.flatnonzero(playing)), "a game has a seat to act until it ends")
        if len(games):
            if rng.random() < _AUDIT_SHARE:
                row = rng.integers(len(games))
                audit(batch, int(games[row]), int(seats[row]), rng)
            actions, wrong = self._choose(games, seats, mode)
            if batch.options.illegal == "raise" and wrong.any():
                self._expect_refusal(games, seats, actions, mode)
                games, seats, actions, wrong = games[~wrong], seats[~wrong], actions[~wrong], wrong[~wrong]
            illegal = batch.step(games, seats, actions, mode)
            require(np.array_equal(illegal, wrong), "exactly the illegal actions are called illegal")
            self.counts.update({"steps": len(games), mode: len(games), "illegal": int(wrong.sum())})
        self._earned += batch.collect_rewards()
        turns = batch.turns
        self._actions_this_turn = np.where(turns == self._turns, self._actions_this_turn + 1, 0)
        require(self._actions_this_turn.max() < MOST_ACTIONS_A_TURN, "every turn ends")
        self._turns = turns
        self._finish(np.flatnonzero(batch.terminated | batch.truncated))

    def _choose(self, games: Array, seats: Array, mode: str) -> tuple[Array, Array]:
        """An action for each row, and which of them are illegal."""
        batch, rng = self.batch, self._rng
        wrong = rng.random(len(games)) < ILLEGAL_SHARE
        if mode in ("menu", "spell"):
            observation, mask, _ = batch.observe(games, seats, mode)
            require(mask.any(axis=1).all(), "a mask is never empty")
            sample = rng.integers(len(games), size=4)
            require(all(np.isfinite(rows[sample]).all() for rows in observation.values()), "observations are finite")
            described = observation["menu" if mode == "menu" else "choices"][sample].any(axis=2)
            require(np.array_equal(described, mask[sample]), "exactly the allowed actions have features")
            wrong &= ~mask.all(axis=1)
            lots = rng.random(mask.shape, np.float32)
            lots[:, 0] += mode == "menu" and rng.random() < 0.5  # the best move, for long words and full boards
            return np.where((mask != 0) != wrong[:, None], lots, -1).argmax(axis=1), wrong
        window = Seats(batch, games, seats, RandomPolicy())
        moves = window.best_moves() if rng.random() < 0.5 else window.random_moves()
        if mode == "record":
            moves["score"][wrong] += 1
            return moves, wrong
        require(all(batch.observe(games[:4], seats[:4], "text").observation), "a text observation is never empty")
        texts = np.array([batch.write_move(*row) for row in zip(games, seats, moves, strict=True)], object)
        texts[wrong] = [_NONSENSE[place] for place in rng.integers(len(_NONSENSE), size=wrong.sum())]
        return texts, wrong

    def _expect_refusal(self, games: Array, seats: Array, actions: Array, mode: str) -> None:
        def snapshot() -> tuple[Any, ...]:
            arrays, views = self.batch.arrays, map(self.batch.view, games, seats)
            return arrays.states.tobytes(), arrays.players.tobytes(), *views

        before, refused = snapshot(), False
        try:
            self.batch.step(games, seats, actions, mode)
        except IllegalMoveError:
            refused = True
        require(refused and snapshot() == before, "a refused step raises and changes nothing")
        self.counts["refused"] += 1

    def _finish(self, games: Array) -> None:
        if not len(games):
            return
        batch, scores = self.batch, self.batch.scores[games]
        winners = scores == scores.max(axis=1, keepdims=True)
        due = {
            "points": scores,
            "margin": scores - (scores.sum(axis=1, keepdims=True) - scores) / max(batch.players - 1, 1),
            "win": winners / winners.sum(axis=1, keepdims=True) - 1 / batch.players,
        }[batch.options.reward]
        slack = 1e-9 * max(1, np.abs(scores).max())
        require(np.abs(self._earned[games] - due).max() <= slack, "an episode's rewards add up")
        require(not batch.acting[games].any(), "a game has a seat to act until it ends")
        require(pieces_add_up(batch, int(games[0])), "no tile or card is made or lost")
        self.counts["games"] += len(games)
        self._deal(games)

    def _deal(self, games: Array) -> None:
        self.batch.reset(self._rng.integers(2**63, size=len(games)), games)
        self._earned[games] = self._actions_this_turn[games] = 0


def pieces_add_up(batch: GameBatch, game: int) -> bool:
    view, options = batch.view(game, 0), batch.options.model_dump()
    if "board" in view:
        placed = ["?" if tile.islower() else tile for tile in "".join(view["board"]) if tile != "."]
        if "bag" in view:
            return Counter([*placed, *view["rack"], *view["bag"]]) == Counter(options["tiles"])
        racks, bag = [batch.view(game, seat)["rack"] for seat in range(batch.players)], batch.arrays.states["bag"][game]
        in_bag = batch.options.lexicon.alphabet.from_counts(bag) + "?" * bag[-1]
        sizes_agree = (list(map(len, racks)), len(in_bag)) == (view["rack_sizes"], view["bag_size"])
        return sizes_agree and Counter([*placed, *"".join(racks), *in_bag]) == Counter(options["tiles"])
    if "hand" in view:
        state, hands = batch.arrays.states[game], [batch.view(game, seat)["hand"] for seat in range(batch.players)]
        laid = "".join(word for words in view["words"] for word in words).replace("(QU)", "Q")
        stock = [string.ascii_uppercase[card] for card in state["stock"][: state["stock_size"]]]
        cards = [*"".join(hands), *view["pile"], *filter(str.isupper, laid), *view["laid_wilds"], *stock]
        return Counter(cards) == Counter(options["cards"])
    return all(options["letter_weights"][letter] > 0 for row in view.get("grid", []) for letter in row)


def audit(batch: GameBatch, game: int, seat: int, rng: np.random.Generator) -> None:
    """The slow checks, on one seat that is to act: every way to look at its position must agree."""
    view, moves = batch.view(game, seat), batch.legal_moves(game, seat)
    require(pieces_add_up(batch, game), "no tile or card is made or lost")
    require(len(moves), "a seat that is to act has a legal move")
    counted = batch.observe([game], [seat], "menu").info["legal_moves"][0]
    require(counted == len(moves), "the menu counts the legal moves")
    place = int(rng.integers(len(moves)))
    read = batch.read_move(game, seat, moves.notation(place))
    require(read["score"] == moves.scores[place], "a move's notation reads back with its score")
    world = batch.resample([game], [seat], [int(rng.integers(2**63))])
    require(world.view(0, seat) == view, "resampling keeps the seat's view")
    world.restore([0], json.loads(json.dumps(view)), [0])
    require(world.view(0, seat) == view, "a view restores its position")


def memory() -> dict[str, float]:
    gc.collect()
    used = {"Python objects": float(sys.getallocatedblocks())}
    with contextlib.suppress(OSError):  # Linux only
        used["resident MB"] = int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
    return used


def growth(readings: list[dict[str, float]]) -> dict[str, float]:
    """The last quarter's least less the second's. A leak raises the least, and a passing peak does not."""
    quarter = len(readings) // 4
    early, late = readings[quarter : 2 * quarter], readings[-quarter:]
    return {key: min(used[key] for used in late) - min(used[key] for used in early) for key in readings[0]}


def check_memory(readings: list[dict[str, float]]) -> None:
    for key, grown in growth(readings).items():
        require(grown <= MOST_GROWTH[key], f"memory does not grow, but {key} rose by {grown:,.0f}")


def visits(seed: int) -> Iterator[Soak]:
    """Each game in turn. Every fourth visit is to one batch that lasts, so that a leak inside it would show."""
    rng = random.Random(seed)
    lasting = {game: Soak(game, {}, rng.getrandbits(32)) for game in game_labels()}
    for lap in itertools.count():
        for game in game_labels():
            yield Soak(game, draw_options(game, rng), rng.getrandbits(32)) if lap % 4 else lasting[game]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "Illegal action")
    totals, readings = {game: Counter[str]() for game in game_labels()}, []
    steps_a_visit = max(1, min(_STEPS_A_VISIT, arguments.steps // (40 * len(game_labels()))))
    for number, soak in enumerate(visits(arguments.seed), 1):
        totals[soak.game] += soak.play(steps_a_visit) + Counter(visits=1)
        if number % len(game_labels()) == 0:
            readings.append(memory())
            done = sum(counts["steps"] for counts in totals.values())
            print(f"\r{done:,} steps", end="", file=sys.stderr)
            if done >= arguments.steps and len(readings) >= 4:
                break
    columns = ("visits", "games", "steps", *_MODE_SHARES, "illegal", "refused")
    print(f"\n{'':18}" + "".join(f"{column:>11}" for column in columns))
    for name, counts in {**totals, "all": sum(totals.values(), Counter[str]())}.items():
        print(f"{name:18}" + "".join(f"{counts[column]:>11,}" for column in columns))
    print(f"{time.process_time():.0f} CPU seconds. Growth in memory: {growth(readings)}")
    check_memory(readings)


if __name__ == "__main__":
    main()
