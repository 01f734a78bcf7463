"""The state of a training run, and the one file from which `--resume` restores it. The file holds no pickle."""

import copy
import hashlib
import json
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from stable_baselines3.common.running_mean_std import RunningMeanStd
from torch import Tensor

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.files import read_bytes, write_whole
from wordzoo.policies.networks.card import CARD_FORMAT, Card
from wordzoo.policies.networks.network import inputs_of, new_network
from wordzoo.training.config import Config
from wordzoo.training.curve import ScoreLog
from wordzoo.training.league import League

RUN_FORMAT = 1
_MOST_BYTES = 2**32
_MAY_CHANGE = ("device", "threads")


class Learner:
    def __init__(self, config: Config, game: GameBatch, log: ScoreLog) -> None:
        self.card, self.log = _first_card(config, game), log
        self.network = new_network(self.card.inputs, config.network).to(config.device)
        self.optimizer = torch.optim.Adam(self.network.parameters(), eps=1e-5)
        self.returns = RunningMeanStd(shape=())
        self.league = League(config, game, self.card)
        self.steps = 0
        self.results: dict[str, Any] = {}
        """The summaries of the final evaluation. It is empty until the run has finished."""

    def current_card(self) -> Card:
        return self.card.model_copy(update={"steps": self.steps, "results": self.results})

    def save(self, path: Path) -> None:
        groups = {
            "network": self.network.state_dict(),
            "log": {"games": torch.from_numpy(self.log.as_array())},
            **{f"optimizer{number}": state for number, state in self.optimizer.state_dict()["state"].items()},
            **{f"snapshot{number}": net.state_dict() for number, net in enumerate(self.league.snapshots)},
        }
        tensors = {f"{group}/{name}": values.cpu() for group, named in groups.items() for name, values in named.items()}
        facts = {
            "format": RUN_FORMAT,
            "config": self.card.config,
            "lexicon_digest": self.card.lexicon_digest,
            "steps": self.steps,
            "results": self.results,
            "returns": [float(self.returns.mean), float(self.returns.var), float(self.returns.count)],
        }
        tensors["run/facts"] = torch.frombuffer(bytearray(json.dumps(facts).encode()), dtype=torch.uint8)
        write_whole(path, safetensors.torch.save({**tensors, "run/sha256": _digest(tensors)}))

    def load(self, path: Path) -> None:
        groups = _read_groups(path)
        facts = json.loads(groups["run"]["facts"].numpy().tobytes())
        if facts["format"] > RUN_FORMAT:
            raise InputError(f"The run {path} has format {facts['format']}, which needs a newer WordZoo.")
        started_with = Config.model_validate(facts["config"]).model_dump(mode="json")
        for key, old, new in _differences(started_with, self.card.config):
            raise InputError(f"The run in {path.parent} was started with {key} = {old!r}, but the config has {new!r}.")
        if facts["lexicon_digest"] != self.card.lexicon_digest:
            raise InputError(f"The word list {self.card.lexicon} has changed since the run in {path.parent} started.")
        self.steps, self.results = facts["steps"], facts["results"]
        self.returns.mean, self.returns.var, self.returns.count = facts["returns"]
        self.log.restore(groups["log"]["games"].numpy())
        self.network.load_state_dict(groups["network"])
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": _numbered(groups, "optimizer")})
        for weights in _numbered(groups, "snapshot").values():
            snapshot = copy.deepcopy(self.network)
            snapshot.load_state_dict(weights)
            self.league.add(snapshot)


def _digest(tensors: dict[str, Tensor]) -> Tensor:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(f"{name} {tensors[name].dtype} {list(tensors[name].shape)}".encode())
        digest.update(tensors[name].numpy().tobytes())
    return torch.tensor(list(digest.digest()), dtype=torch.uint8)


def _read_groups(path: Path) -> dict[str, dict[str, Tensor]]:
    try:
        tensors = safetensors.torch.load(read_bytes(path, "run", _MOST_BYTES))
        whole = torch.equal(tensors.pop("run/sha256"), _digest(tensors))
    except (safetensors.SafetensorError, KeyError, TypeError):
        whole = False
    if not whole:
        raise InputError(f"The run {path} is damaged, so it cannot be resumed.")
    groups: dict[str, dict[str, Tensor]] = {}
    for key, values in tensors.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = values.clone()
    return groups


def _numbered(groups: dict[str, dict[str, Tensor]], prefix: str) -> dict[int, dict[str, Tensor]]:
    return dict(sorted((int(key.removeprefix(prefix)), groups[key]) for key in groups if key.startswith(prefix)))


def _differences(old: dict[str, Any], new: dict[str, Any], prefix: str = "") -> list[tuple[str, Any, Any]]:
    """List the settings that differ. The lexicon's path is ignored, so that a run can move to another folder."""
    found = []
    for key in sorted(old.keys() | new.keys()):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            found += _differences(old[key], new[key], f"{prefix}{key}.")
        elif old.get(key) != new.get(key) and prefix + key not in (*_MAY_CHANGE, "options.lexicon"):
            found.append((prefix + key, old.get(key), new.get(key)))
    return found


def _first_card(config: Config, game: GameBatch) -> Card:
    mode: Any = game.options.actions[0]
    if len(game.options.actions) > 1:
        raise InputError("In a config, `actions` is one mode, the learner's. Opponents bring their own.")
    if mode == "text":
        raise InputError('A network cannot learn from text. Use actions = "menu" or "spell".')
    return Card(
        format=CARD_FORMAT,
        env=game.game.env_id,
        actions=mode,
        inputs=inputs_of(game, mode, config.network),
        network=config.network,
        sample=config.sample,
        lexicon=game.options.lexicon.name,
        lexicon_digest=game.options.lexicon.digest,
        weights_sha256="",
        options=game.options.model_dump(mode="json"),
        config=config.model_dump(mode="json"),
        seed=config.seed,
        steps=0,
        results={},
    )
