"""The first release's network for the long form. It teaches the shipped one, and is the baseline for it."""

from wordzoo.policies.networks.checkpoint import load_checkpoint
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.networks.shipped import SHIPPED_CHECKPOINTS


class FirstNetwork(NeuralPolicy):
    """The config `released/lucky_long` made it."""

    def __init__(self) -> None:
        loaded = load_checkpoint(SHIPPED_CHECKPOINTS / "lucky_long_first")
        assert isinstance(loaded, NeuralPolicy)
        super().__init__(loaded.network, loaded.card, "lucky_long_first")
