"""Measuring how well a policy plays."""

from wordzoo.envs.recorded.records import GameRecord, read_records
from wordzoo.envs.recorded.trajectories import Trajectory, load_trajectories
from wordzoo.evaluation.benchmarking.running import benchmark
from wordzoo.evaluation.comparisons import compare
from wordzoo.evaluation.evaluations import Evaluation, evaluate
from wordzoo.evaluation.studies.running import study
from wordzoo.evaluation.tournaments import tournament

__all__ = [
    "Evaluation",
    "GameRecord",
    "Trajectory",
    "benchmark",
    "compare",
    "evaluate",
    "load_trajectories",
    "read_records",
    "study",
    "tournament",
]
