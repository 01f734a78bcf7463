import json
import shutil

import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from support import GAMES, ROOT, seat

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.training import WordZooVecEnv, load_config, train
from wordzoo.training.config import Config, shipped_configs

TINY = 'game = "unscrabbled"\nsteps = 64\n[ppo]\nenvs = 8\nrollout_steps = 8\n[evaluation]\ngames = 4\n'
OLD_INIT = f"init = '{ROOT / 'tests' / 'recorded' / 'checkpoint-format-1'}'\n"


def short(game, steps, **more):
    return Config(game=game, steps=steps, ppo={"envs": 32, "rollout_steps": 16}, evaluation={"games": 60}, **more)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    return out, train(short("unscrabbled", 20_000), out)


def test_training_learns(run):
    """An untrained network ties all rows and so takes the top one, as greedy does. Only learning can beat that."""
    _, results = run
    assert results["agent"]["median"] > 1.15 * results["greedy"]["median"] > 20 * results["random"]["median"]


def test_a_run_writes_its_files_and_loads_as_an_opponent(run):
    out, results = run
    assert (out / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    assert list((out / "tensorboard").glob("events.out.tfevents.*"))
    card = json.loads((out / "card.json").read_text())
    assert (card["format"], card["env"], card["results"]) == (2, "wordzoo/unscrabbled-v0", results)
    assert evaluation.evaluate("unscrabbled", out, games=60).summary["mean"] == results["agent"]["mean"]
    env = seat("unscrabbled", players=2, opponents=str(out), menu_size=16, size=5)
    env.reset(seed=0)
    env.step(0)
    assert env.view()["scores"][1] > 0


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_every_game_trains_and_one_seed_gives_one_result(game, actions, tmp_path):
    config = short(game, 1, options={"actions": actions, "max_cycles": 3}, sample=True)
    config = config.model_copy(
        update={"evaluation": config.evaluation.model_copy(update={"games": 1, "baselines": []})}
    )
    assert train(config, tmp_path / "a")["agent"]["illegal_actions"] == 0
    train(config, tmp_path / "b")
    assert (tmp_path / "a" / "weights.safetensors").read_bytes() == (
        tmp_path / "b" / "weights.safetensors"
    ).read_bytes()


def edit_card(**changes):
    def edit(folder):
        card = json.loads((folder / "card.json").read_text())
        (folder / "card.json").write_text(json.dumps(card | changes))

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "card.json").unlink(), "has no card.json"),
        (lambda folder: (folder / "card.json").write_text("{"), "not JSON"),
        (lambda folder: (folder / "weights.safetensors").unlink(), "Cannot read"),
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"half"), "damaged"),
        (edit_card(format=3), "needs a newer WordZoo"),
        (edit_card(network={"width": 10**9}), "network.width cannot be"),
        (edit_card(format="1"), "without quotes"),
        (edit_card(inputs={"a": ["a"], "b": ["b"]}), "neither menu nor choices"),
        (edit_card(network={"width": 2048, "layers": 8}), "not those of the network"),
        (edit_card(network={"width": 7}), "not those of the network"),
        (edit_card(env="wordzoo/lucky-v0"), "trained on wordzoo/lucky-v0"),
        (edit_card(actions="spell"), "other observations"),
    ],
)
def test_a_bad_checkpoint_is_refused(run, tmp_path, damage, message):
    folder = shutil.copytree(run[0], tmp_path / "copy")
    damage(folder)
    with pytest.raises(InputError, match=message):
        policies.load(folder, "unscrabbled")


def test_a_folder_named_like_a_policy_is_not_mistaken_for_it(wordzoo, tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    assert "--policy ./greedy" in wordzoo("train", "tiny.toml", "--out", "greedy")[1]
    with pytest.warns(UserWarning, match=r"write \./greedy"):
        policies.load("greedy", "unscrabbled")
    assert "needs --out" in wordzoo("train", "tiny.toml", "--overwrite")[2]


def test_another_lexicon_warns(run):
    with pytest.warns(UserWarning, match="another lexicon"):
        policies.load(run[0], "unscrabbled", lexicon="standard")


def test_stock_maskable_ppo_runs_on_the_vec_env():
    model = MaskablePPO(
        "MultiInputPolicy", WordZooVecEnv("unscrabbled_duel", 8, illegal="raise"), n_steps=16, n_epochs=1
    )
    model.learn(256)
    assert min(episode["r"] for episode in model.ep_info_buffer) > 0


def test_the_vec_env_consumes_its_seeds_and_resets_in_the_same_step():
    env = WordZooVecEnv("unscrabbled", 2, max_cycles=1)
    env.seed(4)
    first = env.reset()
    assert np.array_equal(first["grid"][1], seat("unscrabbled").reset(seed=5)[0]["grid"])
    assert not np.array_equal(env.reset()["grid"], first["grid"])
    observations, rewards, dones, infos = env.step(np.zeros(2, int))
    assert dones.all() and observations["menu"].any() and env.has_attr("action_masks") and not env.has_attr("other")
    assert infos[0]["TimeLimit.truncated"] and infos[0]["terminal_observation"]["menu"].any()
    assert infos[0]["episode"].pop("t") >= 0 and infos[0]["episode"] == {"r": rewards[0], "l": 1}


@pytest.mark.parametrize("name", shipped_configs())
def test_shipped_configs_make_their_envs(name):
    config = load_config(name)
    assert WordZooVecEnv(config.game, 1, opponents=config.opponents, **config.game_options()).reset()


def test_the_train_command_never_overwrites(wordzoo, tmp_path):
    (tmp_path / "tiny.toml").write_bytes(TINY.replace("\n", "\r\n").encode("utf-8-sig"))
    code, out, _ = wordzoo("train", "tiny.toml")
    assert code == 0 and all(name in out for name in ("agent", "random", "greedy", "runs/tiny"))
    assert "runs/tiny-2" in wordzoo("train", "tiny.toml")[1]
    card = (tmp_path / "runs/tiny/card.json").read_bytes()
    code, _, err = wordzoo("train", "tiny.toml", "--out", "runs/tiny")
    assert code == 2 and "already exists" in err
    assert (tmp_path / "runs/tiny/card.json").read_bytes() == card
    assert wordzoo("evaluate", "unscrabbled", "--policy", "runs/tiny", "--games", 2)[0] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TINY.replace("steps = 64", "stepz = 64"), "unknown key 'stepz'. Did you mean 'steps'?"),
        (TINY.replace("envs", "env"), "unknown key 'ppo.env'. Did you mean 'envs'?"),
        (TINY.replace("unscrabbled", "unscrambled"), "Did you mean 'unscrabbled'?"),
        (TINY + "[options]\nturn = 3", "Did you mean 'turns'?"),
        (TINY + "[options]\nactions = 'text'", "cannot learn from text"),
        (TINY + "baselines = ['gredy']", "Did you mean 'greedy'?"),
        ("device = 'abacus'\n" + TINY, "device 'abacus' cannot be used"),
        (TINY.replace("envs = 8", "envs = 8\nbatch_size = 9"), "last batch of one"),
        ("device = 'meta'\n" + TINY, "device 'meta' cannot be used"),
        (TINY + "[network]\nignores = ['status']", "network.ignores cannot hold 'status'"),
        (TINY + "[expert]\nsteps = 8\nteacher = 'greedy'\nguided = true", "expert.guided needs"),
        (TINY + "[expert]\nsteps = 8\nplayer = 'me'", "the teacher is not a file"),
        ("init = 'nowhere'\n" + TINY, 'neither "trained" nor a checkpoint'),
        ("init = 'trained'\n" + TINY + "[network]\nwidth = 8", "weights of init do not fit"),
        (OLD_INIT + TINY + "[options]\nactions = 'spell'", "init has actions = 'menu'"),
        (OLD_INIT + TINY + "[options]\nobserve = 'full'", "reads only a basic observation"),
        ("reward_function = 'mine'\n" + TINY, 'must be written "module:name"'),
        ("reward_function = 'math:hypot'\n" + TINY, "reward function math:hypot failed"),
        ("reward_function = 'builtins:len'\n" + TINY, "one reward for each game"),
        (TINY + "[network]\nwidht = 8", "Did you mean 'width'?"),
        ("steps = 5", "'game' is missing"),
        ("game = ", "not valid TOML"),
    ],
)
def test_a_bad_config_gets_one_line_and_writes_nothing(wordzoo, tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    code, _, err = wordzoo("train", "bad.toml")
    assert code == 2 and message in err.splitlines()[-1]
    assert not (tmp_path / "runs").exists()
