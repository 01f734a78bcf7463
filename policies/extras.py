"""A clear message when the extra `train` is not installed."""

import importlib.util

from wordzoo.envs import InputError


def require_train_extra(purpose: str, *modules: str) -> None:
    missing = [module for module in modules if importlib.util.find_spec(module) is None]
    if missing:
        raise InputError(
            f"{purpose} needs the extra `train` ({', '.join(missing)} not found). "
            'In a clone of WordZoo, run: pip install ".[train]"'
        )
