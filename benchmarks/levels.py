"""Whether each level is above the one before, on the game's own word list and on a user's, or on a foreign one."""

import argparse

from wordzoo.envs import Lexicon
from wordzoo.evaluation import evaluate
from wordzoo.policies.levels import LEVELS

SEED = 20_000
MEASURES = {
    "unscrabbled": ("median", 24),
    "unscrabbled_duel": ("win_rate", 40),
    "dream_original": ("mean", 32),
    "one_percent": ("share_of_top", 40),
    "lucky": ("win_rate", 300),
    "lucky_long": ("win_rate", 30),
    "classic": ("win_rate", 100),
}


def figure(game: str, level: str, below: str | None, lexicon: Lexicon | None) -> str:
    """A win rate is against the level below, own points among its own kind, and a share of the top on fixed boards."""
    measure, games = MEASURES[game]
    opponents = {"win_rate": below, "share_of_top": "greedy"}.get(measure, level)
    if opponents is None:
        return "-"
    summary, _ = evaluate(game, level, opponents, games, SEED, None, **({"lexicon": lexicon} if lexicon else {}))
    style, (low, high) = ",.0f" if measure in ("mean", "median") else ".0%", summary["intervals"][measure]
    return f"{summary[measure]:{style}} ({low:{style}} to {high:{style}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--foreign", nargs=2, metavar=("LANGUAGE", "FILE"))
    arguments = parser.parse_args()
    # The user's list has no tiers, as a file would not.
    lexicons = {"default": None, "user's": Lexicon.from_words(list(Lexicon.load("standard"))[::2])}
    if arguments.foreign:
        language, path = arguments.foreign
        lexicons = {language: Lexicon.load(path, language=language)}
    for game in arguments.games or MEASURES:
        for name, lexicon in lexicons.items():
            figures = (figure(game, *pair, lexicon) for pair in zip(LEVELS, [None, *LEVELS], strict=False))
            print(game, MEASURES[game][0], name, *figures, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
