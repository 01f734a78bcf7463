"""The Appraiser as `trained` plays it: every legal move is weighed, by the same sums as in torch."""

import itertools

import numpy as np
import pytest
from oracles.classic import EMPTY
from support import aec, needs_torch, positions

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.crossword.classic import LEAVES, MOST_LEAVES, leave_of, worlds_of
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.policies.crossword.classic.appraising import value_leaves, write_afterstate
from wordzoo.policies.crossword.classic.network import INPUTS, POINTS_A_UNIT, input_names, network_of
from wordzoo.policies.crossword.classic.trained import shortlist


@kernel
def one_by_one(worlds, network, moves, glances, inputs):
    leaves, worths = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    value_leaves(worlds.settings, network, worlds.games[0], worlds.players[0], leaves, worths)
    for place in range(len(moves)):
        glances[place] = moves[place].score + worths[leave_of(leaves, moves[place])]
    for place in range(len(inputs)):
        write_afterstate(worlds, network, worlds.games[0], worlds.players[0], moves[place], inputs[place])


def weighed(batch, moves, described=0):
    network = network_of(policies.load("trained", "classic").weights, batch.options.lexicon)
    glances, inputs = np.zeros(len(moves), np.float32), np.zeros((described, INPUTS), np.float32)
    one_by_one(worlds_of(batch), network, moves, glances, inputs)
    return network, glances, inputs


@pytest.mark.parametrize("options", [{}, {"vocabulary": 20, "players": 3}])
def test_the_shortlist_is_the_best_of_all_legal_moves(options):
    env = aec("classic", **options)
    for agent in itertools.chain(positions(env, 1), positions(env, 2)):
        moves = env._batch.legal_moves(0, env.possible_agents.index(agent)).records
        network, glances, _ = weighed(env._batch, moves)
        wanted = np.sort(glances[:-1] if len(moves) > 1 else glances)[::-1]  # the pass is last
        assert shortlist(worlds_of(env._batch), network, 1, 0).values[0, 0] == wanted[0]
        _, found, _ = weighed(env._batch, (best := shortlist(worlds_of(env._batch), network, 6, np.inf)).moves[0])
        assert sorted(found[np.isfinite(best.values[0])], reverse=True) == wanted[:6].tolist()


@needs_torch
def test_the_kernels_give_what_torch_gives():
    import torch

    from wordzoo.policies.crossword.classic.appraiser import Appraiser

    module, env = Appraiser(), aec("classic")
    module.load_state_dict(
        {name: torch.tensor(each) for name, each in policies.load("trained", "classic").weights.items()}
    )
    for _ in positions(env, 3):
        network = weighed(env._batch, np.zeros(0, env._batch.parts.rules.move_record))[0]
        best = shortlist(worlds_of(env._batch), network, 5, 20)
        keeps_tiles = best.moves[0]["count"] < len(env.view(env.agent_selection)["rack"])
        chosen = np.isfinite(best.values[0]) & keeps_tiles
        moves = best.moves[0][chosen]
        _, glances, inputs = weighed(env._batch, moves, len(moves))
        wanted = module({"afterstate": torch.from_numpy(inputs)})[0].detach().numpy() * POINTS_A_UNIT
        wanted += moves["score"][:, None]
        assert best.values[0][chosen] == pytest.approx(wanted[:, 1], abs=0.02)
        assert glances[moves["length"] > 0] == pytest.approx(wanted[moves["length"] > 0, 0], abs=0.02)


def afterstate(view, move):
    batch = GameBatch.from_view("classic", view)
    _, glances, inputs = weighed(batch, np.array([batch.read_move(0, 0, move)]), 1)
    return glances[0], dict(zip(input_names(batch.options.lexicon.alphabet), inputs[0], strict=True))


def test_it_has_learned_what_a_leave_is_worth():
    view = {"board": EMPTY, "rack": "?SQUUAT"}
    worths = {
        kept: afterstate(view, f"exchange {given}")[0]
        for kept, given in {"?": "SQUUAT", "S": "?QUUAT", "": "?SQUUAT", "U": "?SQUAT", "UU": "?SQAT"}.items()
    }
    assert list(worths.values()) == sorted(worths.values(), reverse=True) and worths["?"] - worths[""] > 15


def test_it_sees_a_lane_to_a_triple_word_square():
    view = {"board": [*EMPTY[:7], ".......CAT.....", *EMPTY[8:]], "rack": "EIMNORS"}
    opens, stays_inside = (afterstate(view, move)[1] for move in ("H8 CRIMSON", "H8 CRIME"))
    assert opens["any_4_to_6_for_30"] > stays_inside["any_4_to_6_for_30"]


def test_below_full_strength_it_scores_less():
    means = [
        evaluation.evaluate("classic", f"trained@strength={each}", "greedy", 20).summary["mean"]
        for each in (0.2, 0.6, 1)
    ]
    assert means == sorted(means)


def test_another_alphabet_is_refused_by_trained_and_played_by_search():
    words = Lexicon(*Lexicon.from_words(["AB", "BAD", "CAB"]).contents()[:3], Alphabet("ABCD", "A"))
    options = {"lexicon": words, "tiles": [9, 9, 9, 9, 1]}
    with pytest.raises(InputError, match=r"cannot play in the alphabet ABCD.* wordzoo train classic"):
        policies.load("trained", "classic", **options)
    assert evaluation.evaluate("classic", "search@effort=0.01", "greedy", 2, **options).summary["illegal_actions"] == 0
    view = {"board": ["." * 15] * 15, "rack": "ABCDDDD"}
    assert policies.load("tree@effort=0.02", "classic", **options).move(view).split()[1] in ("AB", "BAD", "CAB")
