"""The games, options and policies that a request may choose from.

Only the command line adds to the catalogue, so no request can name a file or a module.
"""

import contextlib
import functools
from collections.abc import Sequence
from typing import Any

from wordzoo.app.web.advice import Adviser
from wordzoo.app.web.families import can_draw
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.lexicon.lexicon import SHIPPED
from wordzoo.envs.registry import GAMES
from wordzoo.policies.catalogue import registered_names
from wordzoo.policies.levels import LEVELS
from wordzoo.policies.loading import find, load_under
from wordzoo.policies.manners import Polite
from wordzoo.policies.networks.shipped import shipped_folder
from wordzoo.policies.policy import Policy

MOST_SEATS = 8
BUILT_IN = (*LEVELS, "random", "greedy", *registered_names(), "search", "trained")


class Catalogue:
    """`settings` apply to `first_game`, or without one to every game. An extra policy joins each game it can play."""

    def __init__(
        self,
        first_game: str | None = None,
        settings: dict[str, Any] | None = None,
        lexicon: str | None = None,
        extra_policies: Sequence[str] = (),
        allow_slurs: bool = False,
    ) -> None:
        self.first_game, settings = first_game, settings or {}
        self._allow_slurs = allow_slurs
        words = {} if lexicon is None else {"lexicon": Lexicon.load(lexicon, alphabet=alphabet_in(settings))}
        self.games = [game.label for game in GAMES.values() if can_draw(game)]
        if first_game not in (None, *self.games):
            raise InputError(f"The page cannot draw {first_game}. It plays {', '.join(self.games)}.")
        self._options = {game: {**(settings if first_game in (game, None) else {}), **words} for game in self.games}
        self._samples = {game: self._sample(game) for game in self.games}
        self._policies = {game: _built_in(batch) for game, batch in self._samples.items()}
        for name in extra_policies:
            self._add(name)

    def options(self, game: str) -> dict[str, Any]:
        if game not in self._options:
            raise unknown("game", game, self._options)
        return dict(self._options[game])

    def sample(self, game: str) -> GameBatch:
        """Return a batch that has the game's offered options and is never dealt."""
        return self._samples[game]

    def seat_counts(self, game: str) -> list[int]:
        options, counts = self.options(game), []
        for count in [self.sample(game).players] if "players" in options else range(1, MOST_SEATS + 1):
            with contextlib.suppress(InputError):
                counts.append(checked_options(game, {**options, "players": count}).players)
        return counts

    def opponents(self, game: str) -> list[str]:
        return list(self._policies[game])

    def policy(self, name: str, game: str, options: dict[str, Any], seed: int = 0) -> Policy:
        offered = self._policies[game]
        if name not in offered:
            raise InputError(f"{quoted(name)} is not on offer. To add an opponent, start wordzoo play with --policy.")
        if isinstance(offered[name], str):
            offered[name] = find(name, self.sample(game))
        bot = load_under(options, offered[name], game, seed)
        return bot if self._allow_slurs else Polite(bot)

    def adviser(self, batch: GameBatch) -> Adviser:
        """Return the policy that gives hints in this game and its options."""
        game, options = batch.game.label, dict(batch.options)
        return Adviser("search", functools.cache(lambda: self.policy("search", game, options)))

    def lexicon_with(self, digest: str) -> Lexicon | None:
        """Return the shipped or offered lexicon that has this digest, if there is one."""
        known = [*(batch.options.lexicon for batch in self._samples.values()), *map(Lexicon.load, SHIPPED)]
        return next((lexicon for lexicon in known if lexicon.digest == digest), None)

    def _sample(self, game: str) -> GameBatch:
        options = self._options[game]
        checked = checked_options(game, options)
        if checked.players > MOST_SEATS:
            raise InputError(f"The page seats at most {MOST_SEATS} players, not {checked.players:,}.")
        options["lexicon"] = checked.lexicon  # a file is read once, whatever happens to it later
        return GameBatch(game, **options)

    def _add(self, name: str) -> None:
        refusals = {}
        for game, batch in self._samples.items():
            try:
                self._policies[game][name] = find(name, batch)
            except InputError as error:
                refusals[game] = error
        if self.first_game in refusals or len(refusals) == len(self.games):
            raise refusals[self.first_game or next(iter(refusals))]


def _built_in(batch: GameBatch) -> dict[str, Policy | str]:
    """Return the built-in policies that can play the game.

    `trained` stays a name until it is chosen, so that only then does it warn of rules that it was not trained on.
    """
    found: dict[str, Policy | str] = {}
    for name in BUILT_IN:
        with contextlib.suppress(InputError):
            if name == "trained":
                shipped_folder(batch)
            found[name] = name if name == "trained" else find(name, batch)
    return found
