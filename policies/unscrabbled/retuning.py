"""Judging moves when the designer's dials are turned, with a formula or a network that knows only the default rules.

Under a steep table the game is the same but for its scale, so the judge is shown points in the default's units. Under a
flat one no giant word is worth the wait. A move is then worth its points, what its turns will still earn, and the word
that it leaves for next time. The judge only says how promising the grid is.
"""

from collections.abc import Callable, Mapping

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import AFTER, PROSPECTS, UnscrabbledOptions
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.policy import Policy
from wordzoo.policies.unscrabbled.pace import Pace, has_dials_turned, pace_of

Observation = Mapping[str, Array]
Judge = Callable[[Observation], Array]
"""Given `menu_after` and `menu_prospects`, it returns what each row's move adds to the log of the final score."""

_USUAL_WORD = 850.0
"""`Pace.word` under the default rules."""
_DUEL_UNIT = 1000.0
_NEAR_WORDS, _SAFE_TURNS, _USUAL_LOG_SCORE = 8, 5, 9.0
"""Under a flat table the judge is asked about a seat with these words left, turns and score."""
_BUILT, _ORDINARY, _WEIGHT_OF_PROMISE, _LEAST_WEIGHT = 12, 7, 0.07, 0.2
"""A grid's promise counts for this many words, for each time that a built word's base holds an ordinary one's."""
_SHARE_OF_NEXT_WORD = 0.85
"""It is below 1, or a good word would be put off for ever."""
_SHARE_OF_REPLY, _SHARE_OF_LATER_WORD, _SAY_OF_NETWORK = 0.9, 0.35, 0.25
"""In a duel under a flat table, what the next two best words count for, and the network beside them."""


def retuned(judge: Judge, options: UnscrabbledOptions) -> Judge:
    """Return a judge for these rules, from one for the default rules."""
    if not has_dials_turned(options):
        return judge
    pace, bases = pace_of(options), options.bases()
    if options.steep:
        return lambda observation: _no_less_than_is_sure(judge, _in_usual_units(observation, pace))
    weight = max(_WEIGHT_OF_PROMISE * bases[_BUILT] / max(1, *bases[: _ORDINARY + 1]), _LEAST_WEIGHT)
    return lambda observation: _steady_values(observation, pace, weight * _promise(judge, observation, pace))


def duel_values(network: NeuralPolicy, observation: Observation, options: UnscrabbledOptions) -> Array:
    """Return a duel network's value of each move, in thousands of the default's points."""
    if not has_dials_turned(options):
        return network.network(observation)[0]
    pace, after = pace_of(options), AFTER.unscaled(observation["menu_after"])
    unit, to_come = _USUAL_WORD / pace.word / _DUEL_UNIT, pace.to_come(after["turns"], after["words_left"])
    values: Array = network.network(_in_usual_units(observation, pace))[0]
    if not options.steep:  # refills bring an ordinary word, so a poorer one that is left hardly counts
        reply, later = (np.hypot(np.expm1(after[key]), pace.word) for key in ("next_log_points", "later_log_points"))
        margins = np.expm1(after["log_points"]) - _SHARE_OF_REPLY * reply + _SHARE_OF_LATER_WORD * later
        values = _SAY_OF_NETWORK * values + (1 - _SAY_OF_NETWORK) * unit * margins
    with_turns: Array = values + unit * (to_come - to_come[:, :1])
    return with_turns


def judge_of_network(policy: Policy | None) -> Judge | None:
    """Only a network that values single rows in `log_points`, from the prospects alone, can be a judge."""
    if not (isinstance(policy, NeuralPolicy) and policy.values_rows_alone):
        return None
    terms, network = policy.card.value, policy.network
    if terms is None or terms.reward != "log_points" or policy.card.inputs.keys() != {"menu_after", "menu_prospects"}:
        return None
    return lambda observation: terms.scale * network(observation)[0]


class RetunedProspector(NeuralPolicy):
    """A shipped Prospector. Under the default dials it plays as its checkpoint does."""

    def _network_outputs(self, seats: Seats) -> tuple[Array, Array]:
        options, (observation, mask, _) = seats.options, seats.observed
        assert isinstance(options, UnscrabbledOptions)
        if not has_dials_turned(options):
            return super()._network_outputs(seats)
        values, unit = self._judge(observation, options)
        return values, unit * np.where(mask, values, -np.inf).max(axis=1)

    def _judge(self, observation: Observation, options: Options) -> tuple[Array, float]:
        assert isinstance(options, UnscrabbledOptions) and self.card.value is not None
        if not has_dials_turned(options):
            return super()._judge(observation, options)
        if judge := judge_of_network(self):
            return retuned(judge, options)(observation) / self.card.value.scale, 1.0
        return duel_values(self, observation, options), pace_of(options).word / _USUAL_WORD


def as_shipped(policy: Policy) -> Policy:
    if isinstance(policy, NeuralPolicy) and policy.values_rows_alone:
        return RetunedProspector(policy.network, policy.card, policy.name)
    return policy


def _in_usual_units(observation: Observation, pace: Pace) -> dict[str, Array]:
    """Scale the points, and count only the words that the seat's turns will last for."""
    shown = {**observation, **{key: observation[key].copy() for key in ("menu_after", "menu_prospects")}}
    after, parts = AFTER.read(shown["menu_after"]), PROSPECTS.read(shown["menu_prospects"])
    points = [after[name] for name in ("log_score", "log_points", "next_log_points", "later_log_points")]
    for logs in (*points, parts["log_points"]):
        scale = AFTER.columns["log_points"].scale
        logs[...] = np.log1p(np.expm1(scale * logs.astype(float)) * _USUAL_WORD / pace.word) / scale
    if pace.share_costly:
        lasting = AFTER.unscaled(observation["menu_after"])["turns"] / pace.share_costly
        np.minimum(after["words_left"], lasting / AFTER.columns["words_left"].scale, out=after["words_left"])
    return shown


def _promise(judge: Judge, observation: Observation, pace: Pace) -> Array:
    """Return the log of what the judge expects in the next few words, over what ordinary ones would score."""
    shown = _in_usual_units(observation, pace)
    after = AFTER.read(shown["menu_after"])
    asked = {"log_score": _USUAL_LOG_SCORE, "log_points": 0, "turns": _SAFE_TURNS, "words_left": _NEAR_WORDS}
    for name, value in asked.items():
        after[name][...] = value / AFTER.columns[name].scale
    expected = np.expm1(judge(shown).astype(float)) * np.exp(_USUAL_LOG_SCORE)
    promise: Array = np.log(np.maximum(expected / (_NEAR_WORDS * _USUAL_WORD), 0.01))
    return promise


def _no_less_than_is_sure(judge: Judge, observation: Observation) -> Array:
    """The best word that a move leaves can be played next, even if the judge has never seen one of its points."""
    after = _after(observation)
    values: Array = np.maximum(judge(observation), _values(after, np.expm1(after["next_log_points"])))
    return values


def _steady_values(observation: Observation, pace: Pace, promise: Array) -> Array:
    """`promise` is counted in ordinary words."""
    after = _after(observation)
    turns, words = after["turns"], after["words_left"]
    future = pace.to_come(turns, words) + _SHARE_OF_NEXT_WORD * (np.expm1(after["next_log_points"]) - pace.word / 2)
    future += pace.word * promise * np.minimum(words / _NEAR_WORDS, 1)
    return _values(after, future)


def _after(observation: Observation) -> dict[str, Array]:
    return AFTER.unscaled(observation["menu_after"].astype(float))


def _values(after: Observation, future: Array) -> Array:
    """Return what a `Judge` does, given the points that are to come if the seat plays on."""
    plays_on = np.minimum(after["turns"], after["words_left"]) > 0.5
    gains = np.expm1(after["log_points"]) + np.where(plays_on, np.maximum(future, 0), 0)
    values: Array = np.log1p(gains / np.exp(after["log_score"]))
    return values
