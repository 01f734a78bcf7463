"""A clear message when an extra is not installed."""

import importlib.util

from wordzoo.envs import InputError


def require_train_extra(purpose: str, *modules: str) -> None:
    require_extra("train", purpose, *modules)


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    missing = [module for module in modules if importlib.util.find_spec(module) is None]
    if missing:
        raise InputError(
            f"{purpose} needs the extra `{extra}` ({', '.join(missing)} not found). "
            f'In a clone of WordZoo, run: pip install ".[{extra}]"'
        )
