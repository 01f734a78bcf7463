"""What every game must do, through the PettingZoo envs. The game on the page "Adding a game" is one of them."""

import copy
import functools
import json
import logging
import pickle
import types

import numpy as np
import pettingzoo.test as stock
import pytest
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from support import GAMES, SIMULTANEOUS, aec, at, is_over, parallel, pick, play_out, positions, random_action, same

from wordzoo.envs import IllegalMoveError, InputError

every_game = pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
numbered_modes = pytest.mark.parametrize("actions", ["menu", "spell"])
both_observations = pytest.mark.parametrize("observe", ["basic", "full"])
every_mode = pytest.mark.parametrize("actions", ["menu", "spell", "text"])


@every_game
@numbered_modes
@pytest.mark.filterwarnings("ignore:Illegal action", "ignore:Observation (is not|space for each)")
@both_observations
def test_the_stock_checkers(game, actions, observe):
    make = functools.partial(aec, game, actions=actions, observe=observe, illegal="forfeit")
    stock.api_test(make(), num_cycles=100)
    stock.seed_test(make, num_cycles=30)
    stock.render_test(make)
    if game in SIMULTANEOUS:
        make_parallel = functools.partial(
            parallel, game, actions=actions, observe=observe, illegal="forfeit", players=3
        )
        stock.parallel_api_test(make_parallel(), num_cycles=100)
        stock.parallel_seed_test(make_parallel, num_cycles=30)
        stock.state_test(make(), make_parallel())


@pytest.mark.parametrize("game", [game for game in SIMULTANEOUS if game != "dream_original"])
@pytest.mark.filterwarnings("ignore:Illegal action")
def test_the_stock_max_cycles_checker(game):
    makers = {"env": aec, "parallel_env": parallel}
    stock.max_cycles_test(
        types.SimpleNamespace(
            **{name: functools.partial(make, game, illegal="forfeit") for name, make in makers.items()}
        )
    )


@every_game
@numbered_modes
@both_observations
def test_observations_and_states_fit_their_spaces_and_are_fresh(game, actions, observe):
    env = aec(game, players=3, actions=actions, observe=observe)
    for agent in positions(env, 0, most=40):
        assert env.state() in env.state_space
        for other in env.agents:
            seen = env.observe(other)
            assert seen in env.observation_space(other)
            assert seen["action_mask"].any()
        seen = env.observe(agent)
        rows = "menu" if actions == "menu" else "choices"
        assert same(seen["observation"][rows].any(axis=1), seen["action_mask"])
        kept = copy.deepcopy(seen)
        for name, array in seen["observation"].items():
            assert name not in env.features or array.shape[-1] == len(env.features[name])
            array[:] = 0
        seen["action_mask"][:] = 0
        assert same(env.observe(agent), kept)


@every_game
@numbered_modes
def test_actions_and_notation_agree(game, actions):
    env, rng = aec(game, players=2, actions=actions, lexicon="everyday"), np.random.default_rng(0)
    env.reset(seed=5)
    text = aec(game, players=2, actions="text", lexicon="everyday")
    text.reset(seed=5)
    for _ in range(12):
        agent, legal = env.agent_selection, env.legal_moves(env.agent_selection)
        assert len(set(legal)) == len(legal)
        move = env.action_to_move(agent, random_action(env, rng)) if actions == "menu" else str(rng.choice(legal))
        steps = env.move_to_actions(agent, move)
        assert env.action_to_move(agent, steps) == move
        assert len(steps) == 1 or env.action_to_move(agent, steps[0]).endswith("...")
        for step in steps:
            env.step(step)
        text.step(move)
        assert env.view(agent) == text.view(agent)
        if is_over(env):
            break


@every_game
def test_the_menu_counts_the_legal_moves(game):
    env = aec(game, lexicon="everyday")
    for agent in positions(env, 2, most=25):
        legal, mask = env.legal_moves(agent), env.observe(agent)["action_mask"]
        offered = [env.action_to_move(agent, slot) for slot in np.flatnonzero(mask)]
        assert (env.infos[agent]["legal_moves"], env.infos[agent]["menu_moves"]) == (len(legal), len(set(offered)))
        assert set(offered) <= set(legal)


@every_game
@pytest.mark.parametrize("reward", ["points", "margin", "win"])
def test_rewards_add_up(game, reward):
    env = aec(game, players=3, reward=reward)
    env.reset(seed=1)
    rewards = play_out(env, 1)
    scores = np.array(env.view("player_0")["scores"])
    wanted = {
        "points": scores,
        "margin": [score - np.delete(scores, seat).mean() for seat, score in enumerate(scores)],
        "win": (scores == scores.max()) / (scores == scores.max()).sum() - 1 / 3,
    }
    earned = [sum(amount for agent, amount in rewards if agent == name) for name in env.possible_agents]
    assert earned == pytest.approx(wanted[reward])
    assert reward != "win" or not any(amount for _, amount in rewards[:-3])


@every_game
@every_mode
def test_copies_play_on_the_same(game, actions):
    env = aec(game, players=2, actions=actions, lexicon="everyday", max_cycles=6)
    list(positions(env, 3, most=3))
    saved = pickle.dumps(env)
    copies = [env.clone(), copy.deepcopy(env), pickle.loads(saved)]
    rewards = play_out(env, 0)
    for other in copies:
        assert play_out(other, 0) == rewards
        assert other.history("player_1") == env.history("player_1")
    assert len(saved) < 100_000


@every_game
@numbered_modes
@both_observations
def test_nothing_a_seat_sees_depends_on_what_is_hidden(game, actions, observe):
    env = aec(game, players=3, actions=actions, observe=observe, lexicon="everyday")
    futures = set()
    for step, _ in enumerate(positions(env, 4, most=24)):
        for agent in env.agents if step % 3 == 2 else []:
            world = env.resample(agent, seed=step)
            for ask in ("view", "observe", "history"):
                assert same(getattr(world, ask)(agent), getattr(env, ask)(agent))
            # If a resampled world kept anything of the truth, these two would differ.
            first, second = env.resample(agent, seed=1), world.resample(agent, seed=1)
            assert [first.view(other) for other in env.agents] == [second.view(other) for other in env.agents]
            if step % 12 == 2 and observe == "basic":  # how a world plays on has nothing to do with `observe`
                assert play_out(first, 0) == play_out(second, 0)
                futures.add(tuple(play_out(world, 0)) != tuple(play_out(env.clone(), 0)))
    assert True in futures or observe == "full"


@pytest.mark.parametrize("game", SIMULTANEOUS)
@every_mode
@both_observations
def test_a_seat_learns_nothing_of_the_others_choices_before_the_reveal(game, actions, observe):
    seen, chosen = [], []
    for seed in range(3):
        env, rng = aec(game, players=3, actions=actions, observe=observe, reward="margin"), np.random.default_rng(seed)
        env.reset(seed=7)
        while env.agent_selection != "player_2":
            env.step(random_action(env, rng))
        seen.append([env.last(), env.view("player_2"), env.history("player_2")])
        chosen.append(env.view("player_0")["chosen"])
        assert env.resample("player_2", 0).view("player_0")["chosen"] == []
    assert same(seen[0], seen[1]) and same(seen[0], seen[2])
    assert chosen[0] != chosen[1] or chosen[0] != chosen[2]


@every_game
@numbered_modes
@both_observations
def test_a_view_restores_its_position(game, actions, observe):
    env = aec(
        game, players=2, actions=actions, observe=observe, lexicon="everyday", vocabulary=[35, None], max_cycles=5
    )
    other = aec(game, players=2, actions=actions, observe=observe, lexicon="everyday", max_cycles=5)

    def check():
        for agent in env.possible_agents:
            view = json.loads(json.dumps(env.view(agent)))
            other.reset(seed=1, options={"view": view})
            assert other.view(agent) == view
            assert same(other.observe(agent), env.observe(agent))

    for _ in positions(env, 6):
        check()
    check()


@every_game
def test_history_only_grows_and_adds_up_to_the_view(game):
    env, earlier = (
        aec(game, players=2, actions="spell", lexicon="everyday", max_cycles=3 if game in SIMULTANEOUS else 12),
        [],
    )
    for _ in positions(env, 8):
        history = env.history("player_1")
        assert history[: len(earlier)] == earlier
        earlier = history
    known = {}
    for event in json.loads(json.dumps(env.history("player_1"))):
        known |= event.get("view", {})
    view = env.view("player_1")
    assert {key for key in view if view[key] != known[key]} <= {"chosen", "spelled"}
    assert {event["event"] for event in earlier} == {"start", "step", "move", "change"}


@every_game
@every_mode
def test_an_illegal_action_raises_and_changes_nothing_or_forfeits_and_warns_once(game, actions):
    def illegal(env):
        return "nonsense" if actions == "text" else int(env.last()[0]["action_mask"].argmin())

    env = aec(game, actions=actions, menu_size=9000, lexicon="everyday")
    env.reset(seed=0)
    before = pickle.dumps([env.last(), env.view("player_0"), env.history("player_0")])
    with pytest.raises(IllegalMoveError, match="player_0"):
        env.step(illegal(env))
    assert same(pickle.loads(before), [env.last(), env.view("player_0"), env.history("player_0")])

    env = aec(game, actions=actions, menu_size=9000, lexicon="everyday", illegal="forfeit")
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="forfeits") as caught:
        env.step(illegal(env))
        assert env.infos["player_0"]["illegal_action"]
        while not is_over(env):
            env.step(illegal(env))
    assert len(caught) == 1
    assert {"event": "move", "seat": 0, "move": "forfeit"} in env.history("player_0")


@pytest.mark.parametrize("action", [-1, 64, 2**70, 1.0, "1", None, True, [1, 2]])
def test_an_action_outside_the_space_always_raises(action):
    env = aec("unscrabbled", illegal="forfeit")
    env.reset(seed=0)
    with pytest.raises(InputError, match="whole number from 0 to 63"):
        env.step(action)


@every_game
def test_max_cycles_truncates_all_seats_together(game):
    env = aec(game, players=2, max_cycles=2, lexicon="everyday")
    list(positions(env, 0))
    assert env.view("player_0")["turn"] == 2
    assert all(env.truncations.values()) and not any(env.terminations.values())


@pytest.mark.parametrize("game", SIMULTANEOUS)
def test_parallel_seats_can_mix_modes_and_a_refused_step_changes_nothing(game):
    env, rng = parallel(game, players=3, actions=["menu", "spell", "text"], max_cycles=3), np.random.default_rng(0)
    observations, _ = env.reset(seed=0)
    before = [env.view(agent) for agent in env.agents]
    with pytest.raises(IllegalMoveError):
        env.step({"player_0": 0, "player_1": pick(observations["player_1"]["action_mask"], rng), "player_2": "no"})
    with pytest.raises(InputError, match="player_1 is to act"):
        env.step({"player_0": 0})
    assert [env.view(agent) for agent in env.agents] == before
    earned = np.zeros(3)
    while env.agents:
        actions = {agent: pick(observations[agent]["action_mask"], rng) for agent in env.agents}
        actions["player_2"] = (env.legal_moves("player_2") or ["wait"])[0]
        observations, rewards, *_ = env.step(actions)
        earned += list(rewards.values())
    assert earned == pytest.approx(env.view("player_0")["scores"])


@every_game
def test_rendering(game):
    frames = {}
    for mode in ("ansi", "rgb_array"):
        env = aec(game, render_mode=mode)
        frames[mode] = [env.render() for _ in positions(env, 0, most=30)]
    assert "player_0" in frames["ansi"][0] and frames["ansi"][0] != frames["ansi"][-1]
    assert len({frame.shape for frame in frames["rgb_array"]}) == 1
    assert not same(frames["rgb_array"][0], frames["rgb_array"][-1])


@every_game
@both_observations
def test_text_observations_fit_their_space(game, observe):
    env = aec(game, actions="text", observe=observe, lexicon="everyday")
    assert all(env.observe(agent) in env.observation_space(agent) for agent in positions(env, 0, most=5))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": 2}, "unknown option 'player'. Did you mean 'players'"),
        ({"players": 0}, "players cannot be 0"),
        ({"players": True}, "players: must be a number"),
        ({"size": 9}, "size cannot be 9"),
        ({"reward": "point"}, "Did you mean 'points'"),
        ({"actions": "spel"}, "Did you mean 'spell'"),
        ({"actions": ["menu", "text"]}, "actions lists 2 seats, but players is 1"),
        ({"vocabulary": 5}, "vocabulary: .* from 10 to 80, not 5"),
        ({"lexicon": "standrd"}, "Did you mean 'standard'"),
        ({"letter_values": {"1": 3}}, "letter_values: '1' is not one of"),
        ({"letter_values": {"a": -3}}, "letter_values.A cannot be -3"),
        ({"letter_weights": [0] * 26}, "all zero"),
        ({"vowel_share": float("nan")}, "vowel_share cannot be nan"),
        ({"render_mode": "rgb_aray"}, "Did you mean 'rgb_array'"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        aec("unscrabbled", **options)


@every_game
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scors": []}, "Did you mean 'scores'"),
        ({"scores": [1] * 9}, "scores lists 9 seats"),
        ({"seat": 9}, "seat is 9"),
        ({"game": "chess"}, "of 'chess'"),
        ({"format": 2}, "format"),
        ({"spelled": [9999]}, "9999"),
        ({"chosen": ["nonsense"]}, "nonsense"),
    ],
)
def test_a_bad_view_is_refused_and_the_game_goes_on(game, change, message):
    env = aec(game, players=2)
    list(positions(env, 0, most=1))
    twin = env.clone()
    with pytest.raises(InputError, match=message):
        env.reset(seed=5, options={"view": twin.view(twin.agent_selection) | change})
    assert play_out(env, 0) == play_out(twin, 0)
    env.reset(), twin.reset()
    assert env.view("player_0") == twin.view("player_0")


def test_unknown_reset_options_are_logged(caplog):
    with caplog.at_level(logging.WARNING, "wordzoo"):
        aec("unscrabbled").reset(options={"veiw": 1})
    assert "Did you mean 'view'" in caplog.text


def test_misuse_is_explained():
    env = aec("unscrabbled")
    with pytest.raises(InputError, match="reset"):
        env.step(0)
    with pytest.raises(InputError, match="seed must be"):
        env.reset(seed=-1)
    env = at("unscrabbled", {"grid": ["CATS"] * 4}, size=4)
    with pytest.raises(InputError, match="Did you mean 'player_0'"):
        env.view("player0")
    play_out(env, 0)
    with pytest.raises(InputError, match="game is over"):
        env.step("CAT a1 b1 c1")
