"""A damaged config is refused or read rightly, however it was saved."""

import json

import pytest
from fuzzing import as_saved, damaged_text, fuzz, may_be_refused, utf8
from hypothesis import given
from hypothesis import strategies as st

from wordzoo.envs import GameBatch
from wordzoo.training.config import SHIPPED_CONFIGS, Config, load_config, shipped_configs

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@fuzz
@given(data=st.data())
def test_configs(saved, data):
    name = data.draw(st.sampled_from(shipped_configs()))
    text = (SHIPPED_CONFIGS / f"{name}.toml").read_text()
    assert load_config(saved("config.toml", data.draw(as_saved(text)))) == load_config(name)
    with may_be_refused():
        config = load_config(saved("config.toml", utf8(data.draw(damaged_text(text)))))
        GameBatch(config.game, **config.game_options())
        assert Config.model_validate(json.loads(config.model_dump_json())) == config  # as a run stores it
