"""Finding a policy by its name, path or reference."""

import os
import re
from typing import Any

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.seeds import checked_seed
from wordzoo.envs.errors import quoted, suggestion
from wordzoo.envs.files import existing_path
from wordzoo.policies.extras import require_train_extra
from wordzoo.policies.function import FunctionPolicy, import_object
from wordzoo.policies.patient import PatientPolicy
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import GreedyPolicy, RandomPolicy, ScriptedPolicy

SCRIPTED: dict[str, type[ScriptedPolicy]] = {"random": RandomPolicy, "greedy": GreedyPolicy, "patient": PatientPolicy}

_REFERENCE = re.compile(r"\w[\w.]*:\w+")


def load(policy: Any, game: str, *, seed: int = 0, vocabulary: int | None = None, **options: Any) -> Policy:
    """A policy for a game, from a name, a checkpoint's path, `"module:callable"`, a function or a `Policy`.

    `options` are the game's, such as `lexicon`, and are the rules under which `move` plays. `vocabulary` limits a
    scripted policy to a tier, as does a name such as `"greedy@35"`.
    """
    if isinstance(modes := options.get("actions"), list | tuple) and modes:
        options["actions"] = modes[0]  # a policy has one mode, whichever seat it gets
    batch = GameBatch(game, **options)
    options["lexicon"] = batch.options.lexicon  # read once, not at every move
    found = find(policy, batch).for_game(batch.rules.name, checked_seed(seed), options)
    if vocabulary is not None:
        if not isinstance(found, ScriptedPolicy):
            raise InputError(f"Only {', '.join(SCRIPTED)} take a vocabulary. To limit a seat, give the env one.")
        ScriptedPolicy.__init__(found, vocabulary)
    return found


def find(policy: Any, batch: GameBatch) -> Policy:
    """The policy, checked against the game of this batch."""
    if isinstance(policy, str | os.PathLike):
        policy = _named(str(policy))
    if isinstance(policy, type) and issubclass(policy, Policy):
        policy = policy()
    if not isinstance(policy, Policy):
        if not callable(policy):
            raise InputError(f"A policy is a name, a path, a function or a Policy, not {quoted(policy)}.")
        policy = FunctionPolicy(policy, batch.options.actions[0])
    batch.mode(policy.actions)
    policy.check(batch)
    found: Policy = policy
    return found


def _named(text: str) -> Any:
    name, _, tier = text.partition("@")
    if name in SCRIPTED:
        return SCRIPTED[name](int(tier) if tier.isdecimal() else tier or None)  # type: ignore[arg-type]
    if path := existing_path(text):
        require_train_extra("Loading a checkpoint", "torch", "safetensors")
        from wordzoo.policies.checkpoint import load_checkpoint

        return load_checkpoint(path)
    if _REFERENCE.fullmatch(text):
        return import_object(text)
    hint = suggestion(text, SCRIPTED)
    raise InputError(f"The policy {quoted(text)} is not a name, a checkpoint's folder or module:callable. {hint}")
