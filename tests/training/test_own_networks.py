"""A network that is named by its class: the shipped Reader, or a user's own."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.policies.networks.card import RowSettings
from wordzoo.policies.networks.checkpoint import read_checkpoint
from wordzoo.policies.networks.reader import Reader
from wordzoo.policies.networks.row_scorer import new_row_scorer
from wordzoo.policies.networks.rows import RowNetwork, inputs_of, weight_shapes
from wordzoo.training import train
from wordzoo.training.config import Config
from wordzoo.training.networks import as_tensors, weights_of

QUICK = {"games": 2, "baselines": []}


@pytest.fixture(autouse=True)
def own_code_is_importable(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)


def mid_game(game, **options):
    """Observations of every seat of some games, idle seats among them."""
    batch, rng = GameBatch(game, 4, **{"players": 2} | options), np.random.default_rng(0)
    batch.reset(range(4))
    for _ in range(5):
        rows = batch.to_act()
        mask = batch.observe(*rows).action_mask
        batch.step(*rows, (rng.random(mask.shape) + mask).argmax(axis=1))
    return batch, batch.observe(np.arange(8) // 2, np.arange(8) % 2)


def randomised(network):
    torch.manual_seed(0)
    for values in network.parameters():
        torch.nn.init.normal_(values, std=0.2)
    return network.eval()


@pytest.mark.parametrize("game", ["unscrabbled_duel", "one_percent", "lucky"])
@pytest.mark.parametrize("mode", ["menu", "spell"])
def test_the_default_network_plays_in_numpy_as_it_trains_in_torch(game, mode):
    (batch, (observation, mask, _)), settings = mid_game(game, actions=mode), RowSettings(width=9, layers=3)
    inputs = inputs_of(batch, mode, settings)
    network = randomised(new_row_scorer(inputs, settings))
    assert {name: values.shape for name, values in weights_of(network).items()} == weight_shapes(inputs, settings)
    logits, values = RowNetwork(weights_of(network), inputs, settings)(observation)
    wanted_logits, wanted_values = (each.detach().numpy() for each in network(as_tensors(observation)))
    acting = (mask != 0) & observation["menu" if mode == "menu" else "choices"].any(axis=2)
    assert np.allclose(logits[acting], wanted_logits[acting], atol=1e-4) and np.allclose(
        values, wanted_values, atol=1e-4
    )


@pytest.mark.parametrize("game", ["unscrabbled", "dream_original", "lucky"])
@pytest.mark.parametrize("mode", ["menu", "spell"])
def test_the_reader_depends_on_every_array_that_it_reads(game, mode):
    batch, (observation, mask, _) = mid_game(game, actions=mode, observe="full")
    network, given = randomised(Reader(batch.observation_space(), mask.shape[1])), as_tensors(observation)
    logits, _ = network(given)
    assert {"menu_letters" if mode == "menu" else "choice_letters", "seats"} <= set(network.reads)
    assert {"grid", "board", "cards"} & set(network.reads)
    for key in network.reads:
        changed = given | {key: (given[key] == 0).to(given[key].dtype)}
        assert not torch.allclose(network(changed)[0], logits), key


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "mode", "others"),
    [
        ("unscrabbled", "menu", {"size": 5, "players": 9, "menu_size": 7}),
        ("one_percent", "spell", {"players": 3}),
        ("lucky", "menu", {"players": 4, "menu_size": 40}),
    ],
)
def test_a_full_observation_gets_the_reader_which_plays_any_size(game, mode, others, tmp_path):
    options = {"observe": "full", "actions": mode, "max_cycles": 2}
    train(Config(game=game, steps=16, options=options, ppo={"envs": 4, "rollout_steps": 4}, evaluation=QUICK), tmp_path)
    assert read_checkpoint(tmp_path).card.network == {"class": "wordzoo.policies.networks.reader:Reader"}
    summary, _ = evaluation.evaluate(game, tmp_path, games=1, max_cycles=2, illegal="raise", **others)
    assert (summary["games"], summary["observe"], summary["menu_size"]) == (1, "full", others.get("menu_size"))


def test_a_network_learns_from_the_letters_alone(tmp_path):
    config = Config(
        game="unscrabbled",
        steps=12_288,
        options={"observe": "full"},
        network={"class": "own_code:LettersAlone"},
        ppo={"envs": 32, "rollout_steps": 16, "learning_rate": 0.03, "gamma": 0.0},
        sample=True,  # or a network that has learned nothing would take the first slot, which is greedy's move
        evaluation={"games": 40, "baselines": ["random"]},
    )
    results = train(config, tmp_path)

    def any_slot(observation, mask):
        return np.random.default_rng(observation["grid"].argmax(axis=2).sum()).choice(np.flatnonzero(mask))

    untrained = evaluation.evaluate("unscrabbled", any_slot, games=40).summary
    assert list(read_checkpoint(tmp_path).card.inputs) == ["menu_letters"]
    assert results["agent"]["intervals"]["median"][0] > 10 * results["random"]["intervals"]["median"][1]
    assert results["agent"]["intervals"]["median"][0] > 3 * untrained["intervals"]["median"][1]


@pytest.mark.slow
def test_an_own_network_gets_teacher_league_resume_and_guide(tmp_path):
    config = Config(
        game="unscrabbled_duel",
        steps=128,
        options={"observe": "full", "menu_size": 12, "max_words": 4},
        network={"class": "own_code:Stateful"},
        expert={"steps": 32, "round_steps": 16, "envs": 4, "teacher": "tree@effort=0.03", "guided": True},
        ppo={"envs": 4, "rollout_steps": 8, "round_steps": 32},
        league={"snapshots": 2, "snapshot_share": 1},
        evaluation=QUICK,
    )

    def stop(steps, _):
        if steps > 100:
            raise KeyboardInterrupt

    train(config, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(config, tmp_path / "cut", stop)
    train(config, tmp_path / "cut", resume=True)
    whole, cut = (read_checkpoint(tmp_path / name) for name in ("whole", "cut"))
    assert whole.card.weights_sha256 == cut.card.weights_sha256 and str(ROOT).encode() not in whole.graph

    from own_code import Stateful

    batch, (observation, _, _) = mid_game("unscrabbled_duel", **config.options)
    network = Stateful(batch.observation_space(), 12).eval()
    network.load_state_dict(as_tensors(whole.weights))
    for played, wanted in zip(whole.policy("it").network(observation), network(as_tensors(observation)), strict=True):
        assert np.allclose(played, wanted.detach(), atol=1e-4)
    for name in ("search", "tree"):
        bot = policies.load(name, "unscrabbled_duel", guide=tmp_path / "whole", effort=0.05, max_words=4)
        assert evaluation.evaluate("unscrabbled_duel", bot, games=1, max_words=4, illegal="raise").summary["games"] == 1
    with pytest.raises(InputError, match=r"init holds the network own_code:Stateful. Name it in the config"):
        train(Config(game="unscrabbled_duel", init=str(tmp_path / "whole")), tmp_path / "more")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"class": "Linear"}, 'class must be written "module:Name"'),
        ({"class": "own_cod:Linear"}, "Cannot import the network class own_cod:Linear"),
        ({"class": "own_code:Linar"}, "Did you mean 'Linear'?"),
        ({"class": "own_code:short_words"}, "not a subclass of torch.nn.Module"),
        ({"class": "own_code:Linear", "depth": 3}, "unexpected keyword argument 'depth'"),
        ({"class": "wordzoo.policies.networks.reader:Reader"}, 'needs observe = "full"'),
        ({"fault": "key"}, "fails on an observation: KeyError: 'menus' (own_code.py, line"),
        ({"fault": "logits"}, "logits of the shape (batch, action_count), here (5, 64), but they have (5, 63)"),
        ({"fault": "values"}, "values of the shape (batch,), here (5,), but they have (5, 1)"),
        ({"fault": "one"}, "must return two tensors"),
        ({"fault": "nan"}, "not finite"),
        ({"fault": "in place"}, "fails in a step of training: RuntimeError"),
        ({"fault": "empty slots"}, "An empty slot of the menu is all zeros"),
        ({"class": "own_code:LettersAlone"}, 'most need observe = "full"'),
        ({"fault": "frozen"}, "cannot learn"),
        ({"fault": "branch"}, "cannot be exported to ONNX"),
        ({"fault": "random"}, "gives other outputs than in torch"),
    ],
)
def test_a_bad_class_is_refused_before_anything_is_written(wordzoo, tmp_path, table, message):
    flags = [
        f"--set=network.{key}={json.dumps(value)}" for key, value in ({"class": "own_code:Linear"} | table).items()
    ]
    code, out, err = wordzoo("train", "quickstart", *flags)
    assert (code, out, len(err.splitlines())) == (2, "", 1) and message in err
    assert not (tmp_path / "runs").exists()


def test_a_network_that_no_checkpoint_could_hold_is_refused(monkeypatch):
    monkeypatch.setattr("wordzoo.training.networks.MOST_WEIGHT_BYTES", 2**22 + 1000)
    with pytest.raises(InputError, match="over a checkpoint's limit of 1,000"):
        train(Config(game="unscrabbled"), "unused")


def test_a_run_does_not_resume_with_changed_code_but_can_be_an_init(tmp_path, monkeypatch):
    from own_code import LettersAlone

    keys = {"game": "unscrabbled", "steps": 16, "ppo": {"envs": 4, "rollout_steps": 4}, "evaluation": QUICK}
    config = Config(**keys, options={"observe": "full"}, network={"class": "own_code:LettersAlone", "places": 3})
    train(config, tmp_path / "run")
    forward, graph = LettersAlone.forward, read_checkpoint(tmp_path / "run").graph
    monkeypatch.setattr(LettersAlone, "forward", lambda *given: tuple(-each for each in forward(*given)))
    with pytest.raises(InputError, match="its code has changed"):
        train(config, tmp_path / "run", resume=True)
    assert read_checkpoint(tmp_path / "run").graph == graph
    train(Config(**keys, init=str(tmp_path / "run"), network={"class": "own_code:LettersAlone"}), tmp_path / "more")
    assert read_checkpoint(tmp_path / "more").card.network["places"] == 3


@pytest.mark.slow
def test_the_page_on_your_own_network_works_in_short_form(wordzoo, tmp_path):
    page = (ROOT / "docs" / "own_network.md").read_text()
    for name, language in (("letter_network.py", "python"), ("letter_network.toml", "toml")):
        shown = page.partition(f"```{language}\n")[2].partition("```")[0]
        assert shown and (ROOT / "examples" / name).read_text().endswith(shown)
        (tmp_path / name).write_text(shown)
    blocks = [block.partition("```")[0] for block in page.split("```sh\n")[1:]]
    shorter = {
        "train": "--set steps=256 --set ppo.envs=8 --set evaluation.games=4",
        "benchmark": "--quick",
        "compare": "--games 2 --set max_cycles=3",
    }
    commands = [line.split()[1:] for line in "".join(blocks).replace("\\\n", "").splitlines()]
    for command in commands:
        code, _, err = wordzoo(*command, *shorter[command[0]].split())
        assert code == 0, err
    assert {command[0] for command in commands} == shorter.keys()
    rows = json.loads((tmp_path / "report" / "results.json").read_text())["results"]
    assert [(row["observe"], row["unplayed"]) for row in rows] == [("full", 0)] * 3
    assert len({row["mean"] for row in rows}) == 3 and (tmp_path / "report" / "index.html").exists()
