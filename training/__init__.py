"""Training with stable-baselines3. It needs the extra `train`."""

from wordzoo.policies.extras import require_train_extra as _require

_require("Training", "torch", "stable_baselines3", "sb3_contrib", "tensorboard", "onnx", "onnxscript")

from wordzoo.training.config import load_config  # noqa: E402
from wordzoo.training.rewards import Transition  # noqa: E402
from wordzoo.training.seeds import train_seeds  # noqa: E402
from wordzoo.training.trainer import train  # noqa: E402
from wordzoo.training.vec_env import WordZooVecEnv  # noqa: E402

__all__ = ["Transition", "WordZooVecEnv", "load_config", "train", "train_seeds"]
