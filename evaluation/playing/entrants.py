"""An entrant is a policy in a run, with the name that it has in reports."""

import functools
import os
from typing import Any

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import indices
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT
from wordzoo.envs.seats import Seats
from wordzoo.policies.function import FunctionPolicy, name_of
from wordzoo.policies.imitation import Imitation
from wordzoo.policies.levels import network_behind
from wordzoo.policies.loading import built_in_names, find, module_of
from wordzoo.policies.networks.maskable import MaskableModel
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import Policy
from wordzoo.policies.program import ProgramPolicy, Request
from wordzoo.policies.scripted import ScriptedPolicy
from wordzoo.policies.search.tree import TreeSearch
from wordzoo.policies.text.agent import TextAgent
from wordzoo.policies.text.prompts import PROMPT_VERSION

_WARM_UP_GAMES, _WARM_UP_STEPS = 4, 3


class Entrant:
    def __init__(self, given: Any, one: GameBatch, name: str | None = None, timed: bool = True) -> None:
        """`one` is a batch of one game under the run's rules. `timed` says whether the time limit applies."""
        self.name, self.timed, self._one = name or label_of(given), timed, one
        self.module = module_of(given)
        self._reference = given if self.module else None
        self.policy: Policy = find(given, one)
        self.sight = self.policy.sight_in(one.options)
        self._weights = _fingerprint(given, self.policy)
        self._nested = _nested_identities(self.policy) | _unnamed_settings(self.policy, one)
        self.failures_in_a_row = 0
        self._warmed_up = False

    def __getstate__(self) -> dict[str, Any]:
        """Leave out a policy from a user's module, which may hold clients or locks. The receiver imports it anew."""
        return {name: value for name, value in vars(self).items() if name != "policy" or not self._reference}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._reference:
            self.policy = find(self._reference, self._one)

    @property
    def is_users_code(self) -> bool:
        return _is_users_code(self.policy)

    @property
    def text_agent(self) -> TextAgent | None:
        return self.policy if isinstance(self.policy, TextAgent) else None

    @functools.cached_property
    def practice(self) -> Request:
        """What a program is asked when it has just started. No evaluation counts up to this deal's seed."""
        assert isinstance(self.policy, ProgramPolicy)
        trial = self._one.clone([0])
        trial.reset([EVALUATION_SEED_LIMIT])
        return self.policy.arguments(Seats(trial, indices(0), indices(trial.acting[0].argmax()), self.policy), 0)[0]

    def close(self) -> None:
        """End the processes of a program, and of any that is nested in this policy."""
        for policy in (self.policy, *_nested_policies(self.policy).values()):
            if isinstance(policy, ProgramPolicy):
                policy.program.close()

    def warm_up(self, on_clock: bool) -> None:
        """Load the kernels that the policy needs, so that loading is not timed. A user's code is not called."""
        if self._warmed_up:
            return
        policy, trial = self.policy, self._one.clone([0] * (_WARM_UP_GAMES if on_clock else 1))
        trial.reset(range(len(trial)))
        for _ in range(_WARM_UP_STEPS if on_clock else 1):
            games, seats = (rows[: len(trial)] for rows in trial.to_act())
            if not len(games):
                break
            window = Seats(trial, games, seats, policy)
            if not self.is_users_code:
                trial.step(games, seats, policy.act(window), window.mode, window.sight)
                continue
            _ = window.best_moves() if policy.actions == "record" else window.observed
            if on_clock and not isinstance(policy, FunctionPolicy):
                _ = window.legal_moves(0), window.random_moves(), window.shortlist(), window.worlds(), window.uniform()
        self._warmed_up = True

    def mode(self) -> dict[str, Any]:
        """Return for reports how the policy acts and what it observes. A key that does not apply to it is None."""
        observes = self.policy.actions != "record" and not isinstance(self.policy, TextAgent | ProgramPolicy)
        menu_size = int(self.sight.menu_size) if self.policy.actions == "menu" else None
        sight = {"observe": self.sight.observe if observes else None, "menu_size": menu_size}
        return _actions(self.policy) | ({"second_try": self.text_agent.second_try} if self.text_agent else {}) | sight

    def identity(self) -> dict[str, Any]:
        """Return what must be unchanged for a run to resume. A module's code may change, so a bug can be fixed."""
        identity = {"name": self.name, **_actions(self.policy), "seed": self.policy.seed}
        identity |= {"nested": self._nested, "weights": self._weights}
        if self.is_users_code:  # any other policy's sight follows from its name or its weights
            usual = {"observe": "basic", "menu_size": self._one.options.menu_size}
            identity |= {
                key: seen for key, seen in self.mode().items() if key in usual and seen not in (None, usual[key])
            }
            identity |= {"prospects": int(self.sight.prospects)} if self.sight.prospects else {}
        return identity


def _actions(policy: Policy) -> dict[str, Any]:
    if isinstance(policy, TextAgent):
        second_try = {"second_try": True} if policy.second_try else {}
        return {"actions": "text", "prompt_version": PROMPT_VERSION, "list_moves": policy.list_moves, **second_try}
    return {"actions": "program" if isinstance(policy, ProgramPolicy) else policy.actions}


def _is_users_code(policy: Policy) -> bool:
    if isinstance(policy, FunctionPolicy) or not type(policy).__module__.startswith("wordzoo.policies"):
        return True
    return any(map(_is_users_code, _nested_policies(policy).values()))


def _nested_policies(policy: Policy) -> dict[str, Policy]:
    """Return the policies among a policy's settings, whether they were given to it or are its class's defaults."""
    names = ("guide", "against", *(policy.settings if isinstance(policy, ScriptedPolicy) else ()))
    return {name: value for name in names if isinstance(value := getattr(policy, name, None), Policy)}


def _nested_identities(policy: Policy, within: tuple[Policy, ...] = ()) -> dict[str, Any]:
    """Return what tells apart the policies nested in this one, at any depth. A key reads like "guide's seed"."""
    identities: dict[str, Any] = {}
    for name, nested in _nested_policies(policy).items():
        if not any(nested is outer for outer in (*within, policy)):  # a user's policy may be its own guide
            facts = {"name": label_of(nested), **_actions(nested), "seed": nested.seed}
            facts |= {**_nested_identities(nested, (*within, policy)), "weights": _fingerprint(nested, nested)}
            identities |= {f"{name}'s {key}": value for key, value in facts.items()}
    return identities


def _unnamed_settings(policy: Policy, one: GameBatch) -> dict[str, Any]:
    """Return what a network's weights leave out, or the weights of the shipped network that a search leans on."""
    if isinstance(policy, TrainedPolicy):
        given = {"strength": policy.strength if policy.strength < 1 else None, "vocabulary": policy.vocabulary}
        given["effort"] = effort if (effort := getattr(policy, "effort", 1)) != 1 else None
        return {name: value for name, value in given.items() if value is not None}
    network = network_behind(policy, one)
    return {"network's weights": network.card.weights_sha256} if network else {}


def label_of(given: Any) -> str:
    if isinstance(given, str | os.PathLike):
        return str(given)
    name = name_of(given.function if isinstance(given, FunctionPolicy) else given)
    return f"{name}()" if name in built_in_names() else name


def distinct_names(names: list[str]) -> list[str]:
    """Make names distinct by adding #2, #3 and so on to the repeats."""
    taken: list[str] = []
    for name in names:
        forms = (name, *(f"{name}#{number}" for number in range(2, len(names) + 2)))
        taken.append(next(form for form in forms if form not in taken))
    return taken


def _fingerprint(given: Any, policy: Policy) -> str | None:
    """Return what tells two policies of one name apart: a digest of the weights, or an object's settings."""
    if digest := getattr(getattr(policy, "card", None), "weights_sha256", None):
        return str(digest)
    if isinstance(policy, MaskableModel | Imitation):
        return policy.digest()
    if isinstance(policy, TreeSearch) or (isinstance(policy, ScriptedPolicy) and not isinstance(given, str)):
        values = {name: getattr(policy, name, None) for name in policy.settings}
        return str(
            {name: _fingerprint(value, value) if isinstance(value, Policy) else value for name, value in values.items()}
        )
    return None
