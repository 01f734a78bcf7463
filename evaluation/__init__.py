"""Measuring how well a policy plays."""

from wordzoo.envs.core.transcripts import Transcript
from wordzoo.envs.recorded.records import GameRecord, read_records
from wordzoo.envs.recorded.trajectories import Trajectory, load_trajectories
from wordzoo.envs.recorded.transcripts import read_gcg, write_gcg
from wordzoo.evaluation.analysis import analyse
from wordzoo.evaluation.benchmarking.running import benchmark, expected_calls
from wordzoo.evaluation.calibration import calibrate
from wordzoo.evaluation.comparisons import compare
from wordzoo.evaluation.evaluations import Evaluation, evaluate
from wordzoo.evaluation.studies.running import study
from wordzoo.evaluation.sweeping.running import sweep
from wordzoo.evaluation.tournaments import tournament

__all__ = [
    "Evaluation",
    "GameRecord",
    "Trajectory",
    "Transcript",
    "analyse",
    "benchmark",
    "calibrate",
    "compare",
    "evaluate",
    "expected_calls",
    "load_trajectories",
    "read_gcg",
    "read_records",
    "study",
    "sweep",
    "tournament",
    "write_gcg",
]
