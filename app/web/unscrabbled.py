"""Unscrabbled on the page. A tile's index is its `spell` action, so that mode's mask says which can come next."""

from typing import Any

import numpy as np

from wordzoo.app.web.family import Family, MoveDraft, MoveInfo
from wordzoo.envs import GameBatch

_MOST_PATHS = 64


class UnscrabbledFamily(Family):
    name = "unscrabbled"
    shows_plans = True

    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        """Return the `paths` that spell a draft's `letters`, or else the tiles that can come `next` on its path."""
        if draft.letters:
            return {"paths": _paths_spelling(batch, seat, draft.letters)}
        trial, names = batch.clone(), batch.parts.observer.step_names
        submit = len(names) - 1
        for tile in draft.path:
            if tile == submit or tile not in _open_steps(trial, seat):
                return {"next": [], "refusal": "No word goes that way."}
            trial.step([0], [seat], [tile], "spell")
        steps = _open_steps(trial, seat)
        if submit not in steps:
            return {"next": steps, "refusal": "That is not a word yet."}
        letters = _letters(batch, seat)
        text = " ".join(["".join(letters[tile] for tile in draft.path), *(names[tile] for tile in draft.path)])
        return {"next": steps[:-1], "move": self.describe(batch, seat, text)}

    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo:
        word, long_word = move.split()[0], dict(batch.options)["long_word"]
        return {"word": word, "long": len(word) >= long_word, "path": batch.steps_of(0, seat, move)[:-1]}


def _letters(batch: GameBatch, seat: int) -> str:
    return "".join(batch.view(0, seat)["grid"])


def _open_steps(batch: GameBatch, seat: int) -> list[int]:
    steps: list[int] = np.flatnonzero(batch.observe([0], [seat], "spell").action_mask[0]).tolist()
    return steps


def _paths_spelling(batch: GameBatch, seat: int, word: str) -> list[list[int]]:
    """Return the paths that spell these letters and can still become a word. They grow side by side in one batch."""
    letters, trials = np.array(list(_letters(batch, seat))), batch.clone()
    paths: list[list[int]] = [[]]
    for letter in word:
        mask = trials.observe(np.arange(len(paths)), [seat] * len(paths), "spell").action_mask
        rows, tiles = (found[:_MOST_PATHS] for found in np.nonzero(mask[:, : len(letters)] * (letters == letter)))
        if not len(rows):
            return []
        paths, trials = [[*paths[row], int(tile)] for row, tile in zip(rows, tiles, strict=True)], trials.clone(rows)
        trials.step(np.arange(len(paths)), [seat] * len(paths), tiles, "spell")
    return paths
