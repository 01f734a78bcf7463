"""How many calls a text agent gets in a benchmark's game, judged by letting stand-ins play its first deals."""

from wordzoo.envs import GameBatch
from wordzoo.evaluation.benchmarking.suite import Task
from wordzoo.evaluation.evaluations import EvaluationSeries
from wordzoo.evaluation.playing.budget import Budget
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.parts import Job
from wordzoo.evaluation.playing.runner import RunnerSettings, play_part
from wordzoo.evaluation.playing.settings import RunSettings
from wordzoo.policies.text.usage import Usage


def calls_per_game(task: Task, seed: int, games: int, second_try: bool) -> tuple[float, float]:
    """Return the lowest and the highest mean among agents that forfeit every move, play at random or play greedily.

    With a second try, each of them may need two calls for every move, and the first of them always does.
    """
    forfeiting, *legal = (_moves_per_game(task, seed, games, each) for each in (_forfeit, "random", "greedy"))
    tries = 2 if second_try else 1
    return min(forfeiting * tries, *legal), max(forfeiting, *legal) * tries


def _moves_per_game(task: Task, seed: int, games: int, stand_in: object) -> float:
    one, games = GameBatch(task.env), min(games, task.quick_games)
    series = EvaluationSeries(one, Entrant(stand_in, one), task.opponents, games, seed)
    settings = RunnerSettings(series, None, 0, False, Budget(RunSettings(), Usage()))
    return play_part(settings, Job(list(range(games)), [])).totals[-1].moves / games


def _forfeit(observation: object, action_mask: object) -> int:
    return -1
