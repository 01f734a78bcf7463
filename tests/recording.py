"""Record the games that pin each env version: `python tests/recording.py`. It never rewrites an existing file."""

import json

import numpy as np
from support import GAMES, ROOT, aec, is_over, random_action

FOLDER = ROOT / "tests" / "recorded"


def fingerprint(seen):
    """Sums that any change of an observation would move, and that can be compared with a tolerance."""
    arrays = {**seen["observation"], "action_mask": seen["action_mask"]}
    return {key: float(array.ravel() @ (2 + np.cos(np.arange(array.size)))) for key, array in arrays.items()}


def replay(game, actions, seed, choose):
    """A game's record, with each action from `choose(env, step)`."""
    env = aec(game, players=2, actions=actions)
    env.reset(seed=seed)
    taken, totals = [], {}
    while not is_over(env):
        for key, value in fingerprint(env.last()[0]).items():
            totals[key] = totals.get(key, 0) + value
        taken.append(choose(env, len(taken)))
        env.step(taken[-1])
    moves = [event["move"] for event in env.history("player_0") if event["event"] == "move"]
    return {
        "mode": actions,
        "seed": seed,
        "lexicon": env.options.lexicon.digest,
        "actions": taken,
        "moves": moves,
        "view": env.view("player_0"),
        "observations": totals,
    }


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    for game in GAMES:
        path = FOLDER / f"{game}-v0.jsonl"
        if not path.exists():
            games = [(mode, seed) for mode in ("menu", "spell") for seed in (1, 20261225)]
            records = [replay(game, *setting, lambda env, _: random_action(env, rng)) for setting in games]
            path.write_text("".join(json.dumps(record) + "\n" for record in records))
