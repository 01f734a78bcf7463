"""Where a run starts from: the settings that its config leaves open, the weights of `init`, or an earlier save."""

import warnings
from pathlib import Path
from typing import Any

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.files import existing_path
from wordzoo.policies.networks.card import RowSettings
from wordzoo.policies.networks.checkpoint import Checkpoint, read_checkpoint
from wordzoo.policies.networks.shipped import shipped_folder
from wordzoo.policies.networks.trained import check_letters
from wordzoo.training.config import RELEASED_CONFIGS, AfterstateSettings, Config, load_config
from wordzoo.training.networks import OWN_PACKAGE, READER
from wordzoo.training.run_file import SavedRun

_MAY_CHANGE = ("device", "threads", "init", "options.lexicon")
"""The paths among these may change so that a run can move to another folder. The lexicon's digest must not."""
_SPELL = ("spell", ["spell"])
"""As a config and a card write it."""


def read_init(config: Config) -> Checkpoint | None:
    if config.init is None:
        return None
    batch = GameBatch(config.game, **config.game_options())
    if (path := shipped_folder(batch) if config.init == "trained" else existing_path(config.init)) is None:
        raise InputError(f'init is {quoted(config.init)}, which is neither "trained" nor a checkpoint\'s folder.')
    init = read_checkpoint(path)
    check_letters(init.card, "init", batch)
    return init


def completed(config: Config, init: Checkpoint | None, saved: SavedRun | None) -> Config:
    """Settle the config's network: that of `init` if it gives none, or the Reader for a full observation."""
    network, options, named = config.network, config.options, "network" in config.model_fields_set
    if config.init:
        earlier = saved.facts["config"] if saved else init.card.model_dump() if init else {}
        theirs = Config.model_validate({"game": config.game, "network": earlier["network"]}).network
        their_class = theirs["class"] if isinstance(theirs, dict) else None
        if (
            not named and their_class and not their_class.startswith(OWN_PACKAGE)
        ):  # a file must not choose the code to run
            raise InputError(f"init holds the network {their_class}. Name it in the config, as [network] class.")
        if their_class is None and options.get("observe") == "full":
            raise InputError('init holds the default network, which reads only a basic observation, not a "full" one.')
        network = theirs if not named or network == {"class": their_class} else network
        options = {"observe": "full", **options} if earlier["options"].get("observe") == "full" else options
        options = {"actions": "spell", **options} if earlier["options"].get("actions") in _SPELL else options
        options = {"prospects": count, **options} if (count := earlier["options"].get("prospects")) else options
        if (their_config := earlier.get("config", earlier)).get("afterstates", {}).get("steps"):
            config = _going_on_with_afterstates(config, their_config["afterstates"])
            options = {
                key: earlier["options"][key] for key in ("reward", "menu_size") if key in earlier["options"]
            } | options
    if isinstance(network, RowSettings) and options.get("observe") == "full":
        network = {"class": READER, **network.model_dump(mode="json", exclude_unset=True)}
    return config.model_copy(update={"network": network, "options": options})


def _going_on_with_afterstates(config: Config, theirs: dict[str, Any]) -> Config:
    """A network that gives values in place of logits would lose them under PPO, so it goes on as it was trained."""
    if config.expert.steps:
        raise InputError("init learned afterstates, and cannot go on to imitate a teacher. Set expert.steps to 0.")
    if "ppo" in config.model_fields_set:
        warnings.warn("init learned afterstates, and so does this run. The table ppo is not used.", stacklevel=1)
    own = config.afterstates.model_dump(exclude_unset=True) | {"steps": config.total_steps}
    return config.model_copy(update={"steps": 0, "afterstates": AfterstateSettings.model_validate(theirs | own)})


def as_started(config: Config, saved: SavedRun | None) -> Config:
    """A shipped config's name once stood for other settings. A run that was begun with those goes on with them."""
    for name in RELEASED_CONFIGS if saved else ():
        if saved and config == load_config(Path(name).name) and not _changes(released := load_config(name), saved):
            return released
    return config


def check_resumable(config: Config, saved: SavedRun, folder: Path) -> None:
    """Refuse a config that differs from the run's own, other than by asking for more steps."""
    for key, old, new in _changes(config, saved):
        raise InputError(f"The run in {folder} was started with {key} = {old!r}, but the config has {new!r}.")


def _changes(config: Config, saved: SavedRun) -> list[tuple[str, Any, Any]]:
    """Return the differences from the saved run's config that stand in the way of resuming it."""
    first = Config.model_validate(saved.facts["config"])
    may_grow = ["afterstates.steps" if first.afterstates.steps else "steps"]
    may_grow += ["expert.steps"] * (not first.steps or saved.facts["steps"] < first.expert.steps)
    found = _differences(first.model_dump(mode="json"), config.model_dump(mode="json"))
    return [
        (key, old, new) for key, old, new in found if key not in _MAY_CHANGE and not (key in may_grow and new > old)
    ]


def _differences(old: dict[str, Any], new: dict[str, Any], prefix: str = "") -> list[tuple[str, Any, Any]]:
    found = []
    for key in sorted(old.keys() | new.keys()):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            found += _differences(old[key], new[key], f"{prefix}{key}.")
        elif old.get(key) != new.get(key):
            found.append((prefix + key, old.get(key), new.get(key)))
    return found
