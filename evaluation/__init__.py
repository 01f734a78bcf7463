"""Measuring how well a policy plays."""

from wordzoo.evaluation.matches import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
