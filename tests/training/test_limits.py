"""A config past a limit is refused before the work or the memory is spent."""

import pytest

from wordzoo.envs import InputError
from wordzoo.training import load_config, train
from wordzoo.training.config import Config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 2**20 + "\n", "over the limit of 1,048,576 bytes"),
        ("steps = " + "9" * 5000, "not valid TOML"),
        ("game = " + "[" * 5000, "not valid TOML"),
        ("format = 2\nnew_key = 1", "format 2, which needs a newer WordZoo"),
    ],
    ids=["bytes", "digits", "depth", "format"],
)
def test_a_config_past_a_limit(tmp_path, text, message):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_config(tmp_path / "config.toml")


def test_too_large_a_rollout(small_machine):
    with pytest.raises(InputError, match="A rollout of 8,388,608 steps"):
        train(Config(game="lucky", ppo={"rollout_steps": 65_536}), "unused")
