"""Unscrabbled on the page. A tile's index is its `spell` action, so that mode's mask says which can come next."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from wordzoo.app.web.family import Family, MoveDraft, MoveInfo
from wordzoo.envs import GameBatch, unscrabbled

_MOST_PATHS = 64


class UnscrabbledFamily(Family):
    name = "unscrabbled"
    shows_plans = True

    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        """Return the `paths` that spell a draft's `letters`, or else the tiles that can come `next` on its path.

        A draft's `move` is a bare word that could not be played. The answer says whether it is `known`.
        """
        if draft.move:
            return {"known": _is_known(batch, seat, draft.move)}
        if draft.letters:
            paths = _paths_spelling(batch.clone(), seat, [[]], draft.letters)
            return {"paths": list(itertools.islice(paths, _MOST_PATHS))}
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
        path, effects = batch.steps_of(0, seat, move)[:-1], unscrabbled.effects_of(batch, 0, seat, move)
        return {"word": word, "long": len(word) >= long_word, "path": path, **effects._asdict()}


def _letters(batch: GameBatch, seat: int) -> str:
    return "".join(batch.view(0, seat)["grid"])


def _open_steps(batch: GameBatch, seat: int) -> list[int]:
    steps: list[int] = np.flatnonzero(batch.observe([0], [seat], "spell").action_mask[0]).tolist()
    return steps


def _is_known(batch: GameBatch, seat: int, word: str) -> bool:
    lexicon, vocabulary = batch.options.lexicon, unscrabbled.positions(batch).vocabularies[0, seat]
    word_id = lexicon.find(word)
    return word_id is not None and bool(lexicon.min_vocabulary[word_id] <= vocabulary)


def _paths_spelling(trials: GameBatch, seat: int, paths: list[list[int]], rest: str) -> Iterator[list[int]]:
    """Yield the ways in which `paths` go on through the `rest` of some letters, and can still become a word.

    `trials` has a game for each path. The paths grow a few at a time, since a grid of few letters has a great many.
    """
    if not rest:
        yield from paths
        return
    shows_letter = np.array(list(_letters(trials, seat))) == rest[0]
    mask = trials.observe(np.arange(len(paths)), [seat] * len(paths), "spell").action_mask
    steps = np.argwhere(mask[:, : len(shows_letter)] * shows_letter)
    for start in range(0, len(steps), _MOST_PATHS):
        rows, tiles = steps[start : start + _MOST_PATHS].T
        longer = trials.clone(rows)
        longer.step(np.arange(len(rows)), [seat] * len(rows), tiles, "spell")
        grown = [[*paths[row], int(tile)] for row, tile in zip(rows, tiles, strict=True)]
        yield from _paths_spelling(longer, seat, grown, rest[1:])
