"""The state of a training run: the network, its optimiser, its league and its scores so far."""

from typing import Any

import numpy as np
import torch
from stable_baselines3.common.running_mean_std import RunningMeanStd

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.adapters.single_agent import SingleAgentBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.seeds import training_seed
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.policies.loading import find
from wordzoo.policies.networks.card import CARD_FORMAT, Card, ValueTerms
from wordzoo.policies.networks.checkpoint import Checkpoint
from wordzoo.policies.networks.compiled import compiled_network
from wordzoo.training.config import Config
from wordzoo.training.curve import ScoreLog
from wordzoo.training.league import League
from wordzoo.training.networks import as_tensors, build_compiled, build_network, weights_of
from wordzoo.training.rewards import RewardFunction, Transition
from wordzoo.training.run_file import SavedRun

_TRIAL_GAMES = 5
_RETURNS_BEHIND_A_CARD = 10_000
"""How many returns the value scale of `init` counts for, against those that the run goes on to see."""


class DivergedError(Exception):
    """The network's weights or outputs are no longer finite."""


class Learner:
    def __init__(self, config: Config, game: GameBatch, log: ScoreLog) -> None:
        self.mode, self._config, self.log = _mode_of(game), config, log
        self.trial, step = _trial_step(config)
        self.reward_function = RewardFunction(config.reward_function) if config.reward_function else None
        if self.reward_function:
            self.reward_function(step)
        if compiled := compiled_network(config.network):
            built, self.trial = build_compiled(compiled, config, game)
            self.mode = "record"
        else:
            built = build_network(config.network, game, self.mode, self.trial)
        network, inputs, self.given, self._graph = built
        self.network = network.to(config.device)
        self.optimizer = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=config.device == "cpu")
        self.returns = RunningMeanStd(shape=())
        """Rewards are divided by the standard deviation of these, so values are in that unit."""
        self.league, self.steps = League(config, game), 0
        self.labels = {"asked": 0.0, "off_menu": 0.0}
        """How many moves the teacher was asked for, and how many of them were not on the menu."""
        self.results: dict[str, Any] = {}
        """The summaries of the final evaluation. It is empty until the run has finished."""
        self._card = Card(
            format=CARD_FORMAT,
            env=game.game.env_id,
            actions=self.mode,
            inputs=inputs,
            network=config.network,
            sample=config.sample,
            temperature=config.afterstates.temperature if config.afterstates.steps else None,
            lexicon=game.options.lexicon.name,
            lexicon_digest=game.options.lexicon.digest,
            weights_sha256="",
            options=game.options.model_dump(mode="json"),
            config=config.model_dump(mode="json"),
            seed=config.seed,
            steps=0,
            results={},
        )

    @property
    def value_scale(self) -> float:
        afterstates = self._config.afterstates
        return afterstates.reward_unit if afterstates.steps else float(np.sqrt(self.returns.var + 1e-8))

    @property
    def off_menu_share(self) -> float | None:
        return self.labels["off_menu"] / self.labels["asked"] if self.labels["asked"] else None

    def checkpoint(self, weights: dict[str, Array] | None = None) -> Checkpoint:
        """Return a copy of the network as it is now, or with other weights, that plays without torch."""
        weights = weights or weights_of(self.network)
        discount = self._config.afterstates.gamma if self._config.afterstates.steps else self._config.ppo.gamma
        terms = ValueTerms(reward=self._card.options["reward"], discount=discount, scale=self.value_scale)
        now = {"steps": self.steps, "results": self.results, "off_menu_share": self.off_menu_share}
        card = self._card.model_copy(update=now | {"value": None if self.reward_function else terms})
        return Checkpoint(card, weights, self._graph.with_weights(weights) if self._graph else None)

    def require_finite(self) -> None:
        finite_weights = all(weights.isfinite().all() for weights in self.network.parameters())
        if not (finite_weights and np.isfinite(self._trial_outputs()).all()):
            raise DivergedError

    def start_from(self, init: Checkpoint) -> None:
        theirs, own = init.card, self._card
        for key in ("env", "actions"):
            if getattr(theirs, key) != getattr(own, key):
                raise InputError(
                    f"init has {key} = {getattr(theirs, key)!r}, but the config has {getattr(own, key)!r}."
                )
        self._load_weights(init.weights, "init")
        terms = self.checkpoint().card.value
        if theirs.value and terms and (theirs.value.reward, theirs.value.discount) == (terms.reward, terms.discount):
            self.returns.var, self.returns.count = theirs.value.scale**2, _RETURNS_BEHIND_A_CARD  # type: ignore[assignment]

    def saved(self) -> SavedRun:
        optimizer = self.optimizer.state_dict()["state"]
        groups = {
            "network": weights_of(self.network),
            "trial": {"outputs": self._trial_outputs()},
            "log": {"games": self.log.as_array()},
            **{
                f"optimizer{number}": {name: each.cpu().numpy() for name, each in state.items()}
                for number, state in optimizer.items()
            },
            **{f"snapshot{number}": weights for number, (weights, _) in enumerate(self.league.snapshots)},
        }
        facts = {
            "config": self._card.config,
            "lexicon_digest": self._card.lexicon_digest,
            "steps": self.steps,
            "results": self.results,
            "returns": [float(self.returns.mean), float(self.returns.var), float(self.returns.count)],
            "labels": self.labels,
        }
        return SavedRun(facts, groups)

    def restore(self, saved: SavedRun) -> None:
        facts = saved.facts
        if facts["lexicon_digest"] != self._card.lexicon_digest:
            raise InputError(f"The word list {self._card.lexicon} has changed since the run started.")
        self.steps, self.labels = facts["steps"], facts.get("labels", self.labels)
        self.results = facts["results"] if self.steps >= self._config.total_steps else {}
        self.returns.mean, self.returns.var, self.returns.count = facts["returns"]
        self.log.restore(saved.groups["log"]["games"])
        self._load_weights(saved.groups["network"], "the saved run")
        if self._graph and not np.allclose(self._trial_outputs(), saved.groups["trial"]["outputs"], 1e-3, 1e-3):
            raise InputError(
                "With the saved weights, the network now gives other outputs, so its code has changed since the run "
                "was saved. Put the code back, or start a new run with this one's folder as `init`."
            )
        states = {number: as_tensors(state) for number, state in saved.numbered("optimizer").items()}
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": states})
        for weights in saved.numbered("snapshot").values():
            self.league.add(self.checkpoint(weights))

    def _trial_outputs(self) -> Array:
        """Return the values and the allowed actions' logits in the trial positions, as one vector."""
        given = {key: values.to(self._config.device) for key, values in as_tensors(self.trial.observation).items()}
        with torch.no_grad():
            logits, values = (each.detach().cpu().numpy() for each in self.network.eval()(given))
        return np.concatenate([values, logits[self.trial.action_mask != 0]])

    def _load_weights(self, weights: dict[str, Array], source: str) -> None:
        own, theirs = (
            {name: tuple(values.shape) for name, values in each.items()}
            for each in (self.network.state_dict(), weights)
        )
        for name in sorted(own.keys() | theirs.keys()):
            if own.get(name) != theirs.get(name):
                shapes = f"{name} is {theirs.get(name, 'missing')} there and {own.get(name, 'missing')} here"
                raise InputError(f"The weights of {source} do not fit the config's network: {shapes}.")
        self.network.load_state_dict(as_tensors(weights))


def _mode_of(game: GameBatch) -> Any:
    if len(game.options.actions) > 1:
        raise InputError("In a config, `actions` is one mode, the learner's. Opponents bring their own.")
    if game.options.actions[0] == "text":
        raise InputError('A network cannot learn from text. Use actions = "menu" or "spell".')
    return game.options.actions[0]


def _trial_step(config: Config) -> tuple[Observed, Transition]:
    """Play a step in a few games, to try a user's code on before any work is spent."""
    games = SingleAgentBatch(config.game, _TRIAL_GAMES, find, config.seat_options() | {"opponents": "greedy"})
    games.reset(training_seed(config.seed))
    before = games.observe(games.all_games)
    actions = before.action_mask.argmax(axis=1)
    rewards, terminated, truncated = games.step(games.all_games, actions)
    after = games.observe(games.all_games)
    step = Transition(before.observation, actions, rewards, after.observation, terminated | truncated)
    games.reset(games=np.flatnonzero(step.ended))
    return _with_a_short_menu(games.observe(games.all_games)), step


def _with_a_short_menu(observed: Observed) -> Observed:
    """Cut the last row's menu to one move. Empty slots may be rare in a game, and trip up many a module."""
    for key, rows in observed.observation.items():
        if key.startswith("menu"):
            rows[-1, 1:], observed.action_mask[-1, 1:] = NO_WORD if key == "menu_words" else 0, 0
    return observed
