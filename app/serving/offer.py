"""What the command line offers: games, their rules, and policies.

Whatever a request names is looked up here, and its text never reaches a loader. So it can name no file and no module.
"""

import contextlib
import functools
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordzoo.app.serving.limits import MOST_EFFORT, TREE_SHARE_OF_EFFORT
from wordzoo.app.serving.messages import Json
from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.options import Options
from wordzoo.envs.errors import quoted, suggestion, unknown
from wordzoo.envs.files import existing_path
from wordzoo.envs.registry import find_game, game_labels
from wordzoo.policies.loading import built_in_names, load, split_setting
from wordzoo.policies.networks.shipped import SHIPPED_CHECKPOINTS
from wordzoo.policies.policy import Policy
from wordzoo.policies.search.tree import TreeSearch

DEFAULT_POLICY = "search"
"""It plays every game, in any language and under any rules."""

_GIVEN_NAME = re.compile(r"([\w-]+)=(.+)", re.DOTALL)
_WITHOUT_PATH = re.compile(r"[\w.:@=-]+")
_SETTINGS = ("vocabulary", "effort", "strength")
"""The settings that are numbers. `guide` and `against` name policies, and so could name files."""
_BOTS_KEPT = 128


class Choice(NamedTuple):
    """A policy on offer, with a request's settings."""

    name: str
    settings: tuple[tuple[str, float], ...] = ()


class Offer:
    """An option applies to each game that has it, and an added policy to each game that it can play."""

    def __init__(
        self,
        games: Sequence[str] = (),
        options: Json | None = None,
        policies: Sequence[str] = (),
        *,
        allow_slurs: bool = False,
        most_effort: float = MOST_EFFORT,
    ) -> None:
        self.games = list(dict.fromkeys(find_game(game).label for game in games or game_labels()))
        self.allow_slurs, self.most_effort = allow_slurs, most_effort
        self.most_tree_effort = max(most_effort * TREE_SHARE_OF_EFFORT, TreeSearch.effort)
        self._public_names = {f"{SHIPPED_CHECKPOINTS}{os.sep}": ""}
        self._options = self._options_by_game(options or {})
        self._built_in = functools.cache(self._load_built_in)
        self._bound = functools.lru_cache(_BOTS_KEPT)(self._bind)
        self._added: dict[str, dict[str, Policy]] = {game: {} for game in self.games}
        self._names_as_written: dict[str, str] = {}
        self._defaults = {} if policies else dict.fromkeys(self.games, DEFAULT_POLICY)
        for number, text in enumerate(policies, 1):
            self._add(text, number)

    def game(self, name: str) -> str:
        if (label := find_game(name).label) not in self.games:
            raise InputError(f"This server offers only {', '.join(self.games)}, not {label}.")
        return label

    def options(self, game: str) -> Json:
        """Return the options that the command line has set."""
        return self._options[game]

    def rules(self, game: str) -> Options:
        return checked_options(game, self._options[game])

    def default_policy(self, game: str) -> str | None:
        return self._defaults.get(game)

    def policies(self, game: str) -> list[str]:
        return [*filter(functools.partial(self._plays, game), built_in_names()), *self._added[game]]

    def is_added(self, game: str, name: str) -> bool:
        return name in self._added[game]

    def is_tree(self, game: str, name: str) -> bool:
        return isinstance(self._plain(game, name, None), TreeSearch)

    def choose(self, game: str, text: str | None) -> Choice:
        """Return the policy that a request names, or else the default."""
        if text is None and (text := self.default_policy(game)) is None:
            raise InputError(f"No --policy of this server plays {game}, so the request must name a policy.")
        text = self._names_as_written.get(text, text)
        name, *written = [text] if self.is_added(game, text) else text.split("@")
        if not self.is_added(game, name) and name not in built_in_names():
            hint = suggestion(name, self.policies(game))
            raise InputError(f"The policy {quoted(name)} is not on offer for {game}: only --policy adds one. {hint}")
        settings = dict(map(_read_setting, written))
        if len(settings) < len(written):
            raise InputError(f"The policy {quoted(text)} gives a setting twice.")
        most = self.most_tree_effort if self.is_tree(game, name) else self.most_effort
        if (effort := settings.get("effort", 0)) > most:
            raise InputError(f"The effort {effort:g} is over this server's limit of {most:g} for {name}.")
        return Choice(name, tuple(settings.items()))

    def bot(self, game: str, choice: Choice, actions: str | None = None) -> Policy:
        """Return a bot that all requests share. Each must play a copy from `for_game`, since `move` counts its calls.

        `trained` can be another network in another action mode.
        """
        return self._bound(game, choice, actions)

    def without_paths(self, text: str) -> str:
        """Return a message with the names on offer in place of the server's own paths."""
        for private in sorted(self._public_names, key=len, reverse=True):
            text = text.replace(private, self._public_names[private])
        return text

    def _options_by_game(self, given: Json) -> dict[str, Json]:
        known = {game: find_game(game).options_model.model_fields for game in self.games}
        names = dict.fromkeys(name for fields in known.values() for name in fields)
        for name in given.keys() - names:
            raise unknown("option", name, names)
        by_game = {}
        for game, fields in known.items():
            options = by_game[game] = {name: value for name, value in given.items() if name in fields}
            lexicon = checked_options(game, options).lexicon
            if "lexicon" in options:
                options["lexicon"] = lexicon  # a file is read once, whatever happens to it later
                self._hide(lexicon.name)
        return by_game

    def _add(self, text: str, number: int) -> None:
        named = None if existing_path(text) else _GIVEN_NAME.fullmatch(text)
        source = named[2] if named else text
        name = named[1] if named else _name_for(source, number)
        refusals = []
        for game in self.games:
            try:
                if name == source and name in built_in_names():
                    self._built_in(game, name, None)
                    self._defaults.setdefault(game, name)
                    continue
                policy = load(source, game, **self._keywords(game, None))
            except InputError as error:
                refusals.append(error)
                continue
            if self.is_added(game, name) or (name in built_in_names() and self._plays(game, name)):
                raise InputError(f"Two policies of {game} are called {name}. Rename one, as in --policy other={source}")
            self._added[game][name] = policy
            if isinstance(own := policy.default_options(find_game(game).env_id).get("lexicon"), Lexicon):
                self._hide(own.name)
            self._defaults.setdefault(game, name)
        if len(refusals) == len(self.games):
            raise refusals[0]
        if not named:
            self._names_as_written[source] = name
        for part in (source, *re.split("[@=]", source)):
            self._hide(part)

    def _hide(self, text: str) -> None:
        if (path := existing_path(text)) and len(path.parts) > 1:
            self._public_names |= {text: path.name, str(path): path.name}

    def _plays(self, game: str, name: str) -> bool:
        with contextlib.suppress(InputError):
            return self._built_in(game, name, None) is not None
        return False

    def _keywords(self, game: str, actions: str | None) -> Json:
        """`load` would take the option `vocabulary` for a setting of the policy, so it is given only with each move."""
        options = {name: value for name, value in self._options[game].items() if name != "vocabulary"}
        return options | ({"actions": actions} if actions else {})

    def _load_built_in(self, game: str, name: str, actions: str | None) -> Policy:
        return load(name, game, **self._keywords(game, actions))

    def _plain(self, game: str, name: str, actions: str | None) -> Policy:
        return self._added[game][name] if self.is_added(game, name) else self._built_in(game, name, actions)

    def _bind(self, game: str, choice: Choice, actions: str | None) -> Policy:
        keywords: Json = dict(choice.settings) | self._keywords(game, actions)
        return load(self._plain(game, choice.name, actions), game, avoid_slurs=not self.allow_slurs, **keywords)


def _read_setting(text: str) -> tuple[str, float]:
    name, value = split_setting(text)
    if name not in _SETTINGS:
        raise InputError(
            f"A request may set only {', '.join(_SETTINGS)}, not {quoted(name)}. "
            "A policy with any other setting must be offered with --policy."
        )
    try:
        return name, float(value)
    except ValueError:
        raise InputError(f"The policy's {name} must be a number, not {quoted(value)}.") from None


def _name_for(source: str, number: int) -> str:
    """Return a name that shows no path, no command and no address."""
    if source.split("@")[0] not in built_in_names() and (path := existing_path(source)):
        return path.resolve().name
    return source if _WITHOUT_PATH.fullmatch(source) else f"policy{number}"
