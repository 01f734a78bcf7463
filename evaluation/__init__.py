"""Measuring how well a policy plays."""

from wordzoo.evaluation.benchmarking.running import benchmark
from wordzoo.evaluation.evaluations import Evaluation, evaluate
from wordzoo.evaluation.records import GameRecord, read_records
from wordzoo.evaluation.studies.running import study
from wordzoo.evaluation.tournaments import tournament
from wordzoo.evaluation.trajectories import Trajectory, load_trajectories

__all__ = [
    "Evaluation",
    "GameRecord",
    "Trajectory",
    "benchmark",
    "evaluate",
    "load_trajectories",
    "read_records",
    "study",
    "tournament",
]
