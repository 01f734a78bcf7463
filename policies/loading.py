"""Finding a policy by its name, path or reference."""

import contextlib
import functools
import inspect
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.options import fitting_defaults
from wordzoo.envs.core.seeds import checked_seed
from wordzoo.envs.errors import UnknownPolicyError, quoted, suggestion
from wordzoo.envs.files import existing_path
from wordzoo.envs.lexicon.lexicon import checked_tier
from wordzoo.envs.recorded.transcripts import gcg_files
from wordzoo.envs.validation import Model, Real, Whole, checked
from wordzoo.policies.catalogue import named_policy, policies_of, registered_names, shipped_policy
from wordzoo.policies.function import REFERENCE, FunctionPolicy, import_object, takes
from wordzoo.policies.imitation import Imitation
from wordzoo.policies.levels import LEVELS, Level
from wordzoo.policies.manners import Polite
from wordzoo.policies.networks.checkpoint import CHECKPOINT_FILES, load_checkpoint
from wordzoo.policies.networks.maskable import MaskableModel, is_sb3_model, load_model
from wordzoo.policies.networks.shipped import shipped_folder
from wordzoo.policies.networks.trained import check_letters
from wordzoo.policies.policy import AdjustablePolicy, Policy
from wordzoo.policies.program import PROGRAM_PREFIX, ProgramPolicy
from wordzoo.policies.scripted import GreedyPolicy, RandomPolicy
from wordzoo.policies.search.tree import TreeSearch
from wordzoo.policies.text.agent import named_agent
from wordzoo.policies.text.model import model_agent
from wordzoo.policies.text.model_names import MODEL_PREFIX

_FOR_ANY_GAME: dict[str, Callable[[GameBatch], Policy]] = {
    "random": lambda _: RandomPolicy(),
    "greedy": lambda _: GreedyPolicy(),
    "search": lambda batch: policies_of(batch.game.name).search(),
    "trained": lambda batch: shipped_policy(load_checkpoint(shipped_folder(batch)), batch.game.name),
    "tree": lambda _: TreeSearch(),
    "level": lambda _: Level(),
    **{name: functools.partial(lambda strength, _: Level(strength), strength) for name, strength in LEVELS.items()},
}
_RECORDS_SUFFIXES = (".jsonl", ".ndjson", ".json", ".txt")
_MOST_SETTINGS = 100  # `against` nests, and each level is a recursion
_TEXT_AGENT = re.compile(rf"text:({REFERENCE.pattern})(?:@(.*))?")


class _Settings(Model):
    vocabulary: Annotated[Whole, AfterValidator(lambda tier: checked_tier(tier, "it"))] | None = None
    effort: Annotated[Real, Field(gt=0, le=100)] | None = None
    strength: Annotated[Real, Field(ge=0, le=1)] | None = None
    against: Any = None
    guide: Any = None


def built_in_names() -> list[str]:
    random, greedy, *others = _FOR_ANY_GAME
    return [random, greedy, *registered_names(), *others]


def load(policy: Any, game: str, *, seed: int = 0, avoid_slurs: bool = False, **keywords: Any) -> Policy:
    """Return a policy for a game, from a name, a checkpoint's path, `"module:callable"`, a function or a `Policy`.

    A name can also be `"exec:COMMAND"` for a program, or `"openai:MODEL"` for a language model.

    The keywords `vocabulary`, `effort`, `strength`, `against` and `guide` are the policy's settings, which a name such
    as `"search@effort=2"` can also give. The rest are the game's options, the rules under which `move` plays.
    With `avoid_slurs`, the policy keeps slurs out of its moves and explanations, as a best effort.
    """
    settings = {name: keywords.pop(name) for name in _Settings.model_fields if name in keywords}
    bot = load_under(keywords, policy, game, seed, settings)
    return Polite(bot) if avoid_slurs else bot


def load_under(
    options: dict[str, Any], policy: Any, game: str, seed: int = 0, settings: dict[str, Any] | None = None
) -> Policy:
    """As `load`, with the game's options apart from the policy's settings, since both have a `vocabulary`."""
    options = dict(options)
    if isinstance(modes := options.get("actions"), list | tuple) and modes:
        options["actions"] = modes[0]  # a policy has one mode, whichever seat it gets
    batch = GameBatch(game, **options)
    if "lexicon" in options:
        options["lexicon"] = batch.options.lexicon  # read once, not at every move
    found = _resolved(policy, batch, settings)
    if defaults := fitting_defaults(found.default_options(batch.game.env_id), options):
        batch = GameBatch(game, **defaults | options)
    return _checked(found, batch).for_game(batch.game.label, checked_seed(seed), options)


def find(policy: Any, batch: GameBatch, settings: dict[str, Any] | None = None) -> Policy:
    """Return the policy, checked against the game of this batch."""
    return _checked(_resolved(policy, batch, settings), batch)


def _checked(policy: Policy, batch: GameBatch) -> Policy:
    policy.check(batch)
    batch.mode(policy.actions, policy.sight_in(batch.options))
    return policy


def _resolved(policy: Any, batch: GameBatch, settings: dict[str, Any] | None = None) -> Policy:
    settings = {name: value for name, value in (settings or {}).items() if value is not None}
    if isinstance(policy, str) and policy.split("@")[0] in built_in_names():
        name, *written = policy.split("@")
        if (Path(name) / "card.json").is_file():
            warnings.warn(f"{name} is the built-in policy. For the folder of that name, write ./{name}.", stacklevel=1)
        policy = _FOR_ANY_GAME[name](batch) if name in _FOR_ANY_GAME else named_policy(name, batch.game.name)
        settings = _read_settings(written) | settings
        if name == "tree" and "guide" not in settings:
            # With no shipped network for the game and its letters, greedy guides it.
            with contextlib.suppress(InputError):
                shipped = load_checkpoint(shipped_folder(batch))
                check_letters(shipped.card, name, batch)
                settings["guide"] = shipped
    elif isinstance(policy, str | os.PathLike):
        name, *written = _split_from_checkpoint(str(policy))
        policy, settings = _located(name, batch), _read_settings(written) | settings
    if isinstance(policy, type) and issubclass(policy, Policy):
        if not takes(policy, 0):
            needs = f"The policy class {policy.__name__} needs arguments: {inspect.signature(policy)}."
            raise InputError(f"{needs} Give them defaults, or name an instance of it.")
        if inspect.isabstract(policy):
            raise InputError(
                f"The policy class {policy.__name__} lacks {', '.join(sorted(policy.__abstractmethods__))}."
            )
        policy = policy()
    if is_sb3_model(policy):
        policy = MaskableModel(policy, batch)
    if not isinstance(policy, Policy):
        if not callable(policy):
            raise InputError(f"A policy is a name, a path, a function, a model or a Policy, not {quoted(policy)}.")
        policy = FunctionPolicy(policy, batch.options.actions[0])
    return _with_settings(policy, settings, batch) if settings else policy


def _split_from_checkpoint(text: str) -> list[str]:
    """Return a checkpoint's folder and the settings written after it. The folder's own name may hold an @."""
    parts = text.split("@", _MOST_SETTINGS)
    for count in range(len(parts), 0, -1):
        if (path := existing_path(name := "@".join(parts[:count]))) and (name == text or (path / "card.json").exists()):
            return [name, *parts[count:]]
    return [text]


def split_setting(text: str) -> tuple[str, str]:
    """Return the name and the value of one setting in a policy's name. A bare value is the vocabulary."""
    name, equals, value = text.partition("=")
    return (name.strip(), value.strip()) if equals else ("vocabulary", text)


def _read_settings(written: list[str]) -> dict[str, str]:
    """All that follows `against=` is that policy's."""
    if len(written) > _MOST_SETTINGS:
        raise InputError(f"The policy's name has {len(written):,} settings, over the limit of {_MOST_SETTINGS}.")
    settings: dict[str, str] = {}
    for place, text in enumerate(written):
        name, value = split_setting(text)
        if name in settings:
            raise InputError(f"The policy's {name} is given twice.")
        if name == "against":
            return settings | {name: "@".join([value, *written[place + 1 :]])}
        settings[name] = value
    return settings


def _with_settings(policy: Policy, given: dict[str, Any], batch: GameBatch) -> Policy:
    if not isinstance(policy, AdjustablePolicy):
        raise InputError(f"Only the built-in policies and checkpoints take settings such as {next(iter(given))}.")
    valid = checked(_Settings, given, "The policy", kind="setting")
    settings = {name: getattr(valid, name) for name in given}
    for name in settings.keys() & {"against", "guide"} & set(policy.settings):
        # A tree takes its rules from its guide, so that is checked with it, once they are known.
        lends_rules = name == "guide" and isinstance(policy, TreeSearch)
        settings[name] = (_resolved if lends_rules else find)(settings[name], batch)
    return policy.with_settings(**settings)


def _located(text: str, batch: GameBatch) -> Any:
    if path := existing_path(text):
        if is_records_file(path):
            return Imitation(path, batch)
        return load_model(path) if path.suffix.lower() == ".zip" and path.is_file() else load_checkpoint(path)
    if text.startswith(PROGRAM_PREFIX):
        return ProgramPolicy(text.removeprefix(PROGRAM_PREFIX))
    if text.startswith(MODEL_PREFIX):
        return model_agent(text.removeprefix(MODEL_PREFIX))
    if named := _TEXT_AGENT.fullmatch(text):
        return named_agent(import_object(named[1]), named[2])
    if REFERENCE.fullmatch(text):
        return import_object(text)
    hint = suggestion(text.split("@")[0], built_in_names())
    forms = (
        "a name, a checkpoint's folder, a model's .zip, game records, exec:COMMAND, openai:MODEL, module:callable or "
        "text:module:callable"
    )
    raise UnknownPolicyError(f"The policy {quoted(text)} is not {forms}. {hint}")


def is_records_file(path: Path) -> bool:
    """Return whether a path holds games to learn from. A checkpoint's folder does not, whatever else lies in it."""
    if gcg_files(path):
        return not (path / "card.json").exists()
    return path.is_file() and path.suffix.lower() in _RECORDS_SUFFIXES and path.name not in CHECKPOINT_FILES


def module_of(policy: Any) -> str | None:
    """Return the module from which a policy's name has it imported, if it does."""
    if not isinstance(policy, str) or existing_path(policy) or policy.startswith((PROGRAM_PREFIX, MODEL_PREFIX)):
        return None
    named = _TEXT_AGENT.fullmatch(policy)
    reference = named[1] if named else policy
    return reference.partition(":")[0].removesuffix(".py") if REFERENCE.fullmatch(reference) else None
