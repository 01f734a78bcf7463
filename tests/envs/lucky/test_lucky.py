"""LUCKY against a plain referee, and with large hands."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from oracles import lucky as oracle
from support import aec, at, is_over, positions, seat, spelled_moves

from wordzoo.envs import GameBatch, IllegalMoveError, Lexicon
from wordzoo.envs.letters import TILE_COUNTS, from_counts
from wordzoo.envs.lucky import MENU

DECK = from_counts(list(TILE_COUNTS.values()))
LARGE_HAND = "".join(random.Random(0).sample(DECK.replace("Z", ""), 70))


def small_game(seed):
    """Few letters and many QUs, under random options, so that the rare rules come up all the time."""
    rng = random.Random(seed)
    words = {"".join(rng.choices(["A", "T", "QU", "QU", "U", "Z", "Q"], k=rng.randint(2, 4))) for _ in range(14)}
    words |= {rng.choice(["", "A", "Q", "QU"]) + word + rng.choice(["", "T", "AT", word]) for word in sorted(words) * 2}
    tiers = {word: rng.choice([10, 10, 80]) for word in sorted(words) if len(word) <= 8}
    options = {
        "lexicon": Lexicon.from_words(tiers, tiers),
        "vocabulary": rng.choice([None, 10]),
        "cards": "AAAAAATTTTTQQQQQUUUZZKKL",
        "wilds": rng.choice(["LUCKY", "KL", "KQ"]),
        "hand_size": rng.choice([3, 5, 6]),
        "players": rng.choice([2, 3]),
        "wild_bonus": rng.random() < 0.3,
        "freeze": rng.choice(["until_taken", "top_card"]),
        "out_stock": rng.choice([None, None, 3]),
        "rounds": 3,
    }
    return [word for word in tiers if tiers[word] <= (options["vocabulary"] or 80)], options


def random_prices(seed):
    """The table may fall as well as rise, and there may be more bonus letters than the designer's five."""
    rng = random.Random(seed)
    return {
        "word_points": rng.choices([0, 1, 30, 70, 500, 10**6], k=rng.randint(1, 7)),
        "bonus_letters": "".join(rng.sample("ATQUZKBCDEF", rng.randint(0, 8))),
        "letter_bonus": rng.choice([0, 7, 900]),
        "card_penalty": rng.choice([0, 3, 1000]),
        "out_bonus": rng.choice([0, 11, 10**6]),
        "out_letters": rng.choice([1, 4, 5, 6, 32]),
    }


@pytest.mark.parametrize("seed", range(24))
def test_moves_scores_and_their_effects_equal_the_referees(seed):
    play_beside_the_referee(seed, *small_game(seed))


@pytest.mark.parametrize("seed", range(24, 40))
def test_they_do_under_any_prices(seed):
    words, options = small_game(seed)
    play_beside_the_referee(seed, words, options | random_prices(seed) | {"rounds": 1})


@pytest.mark.parametrize("seed", range(40, 46))
@pytest.mark.parametrize(("language", "letters"), [("no", "ÅÜQUÆØL"), ("no", "ÅTQUÆÜL"), ("pl", "ĄŻŹÓŚŁL")])
def test_they_do_with_32_letters(seed, language, letters):
    """The last letter is a natural card or a wild. Norwegian has Q and U, and Polish has no Q."""
    words, options = small_game(seed)
    options |= random_prices(seed) | {"rounds": 1, "vocabulary": None}
    foreign = str.maketrans("ATQUZKL", letters)
    words = [word.translate(foreign) for word in words]
    options |= {name: options[name].translate(foreign) for name in ("cards", "wilds", "bonus_letters")}
    play_beside_the_referee(seed, words, options | {"lexicon": Lexicon.from_words(words, language=language)})


def play_beside_the_referee(seed, words, options):
    env, rng = aec("lucky", actions="text", menu_size=500, **options), random.Random(seed)
    env.reset(seed=seed)
    while not is_over(env):
        agent, batch = env.agent_selection, env._batch
        view = env.view(agent)
        wanted, listed = oracle.moves(view, words, env.options), batch.legal_moves(0, view["seat"])
        assert dict(zip(listed, listed.scores.tolist(), strict=True)).items() <= wanted.items()
        assert sorted(map(oracle.identity, listed)) == sorted(set(map(oracle.identity, wanted)))
        rivals = defaultdict(list)
        for move in wanted:
            rivals[oracle.identity(move)].append((sum(map(str.islower, move)), -wanted[move]))
        for move in listed:
            assert (sum(map(str.islower, move)), -wanted[move]) == min(rivals[oracle.identity(move)])
        assert set(spelled_moves(env, agent)) == set(wanted)
        menu = batch.observe(0, view["seat"], "menu")
        assert menu.action_mask.sum() == len(listed)
        points = MENU.unscaled(menu.observation["menu"])["points"].reshape(-1)[: len(listed)]
        assert points == pytest.approx(sorted(listed.scores, reverse=True))
        assert (
            batch.parts.rules.pick_moves(batch.arrays, *batch.to_act(), 80, np.zeros(1, int), True)["score"]
            == listed.scores.max()
        )
        for word in oracle.spellings(rng.choice(words))[:: rng.randint(3, 9)]:
            if (move := f"{'lay' if view['drawn'] else 'take'} {word}") not in wanted:
                with pytest.raises(IllegalMoveError):
                    env.step(move)

        move = max(rng.choices(sorted(wanted), k=2), key=lambda move: move.startswith("extend"))
        env.step(move)
        now, own = env.view(agent), view["seat"]
        if move != "draw" and now["round"] == view["round"]:
            seen = now | {"known": now["known"][own], "words": now["words"][own]}
            assert oracle.after(view, move, env.options).items() <= seen.items()
            assert now["over"] or env.rewards[agent] == wanted[move]
    assert options["rounds"] > 1 or now["scores"] == oracle.round_scores(now, env.options)


@pytest.mark.parametrize("game", ["lucky", "lucky_long"])
@pytest.mark.parametrize("players", [2, 4])
def test_all_98_cards_are_accounted_for_and_every_round_ends(game, players):
    batch, rng = GameBatch(game, 40, players=players, rounds=2, illegal="raise"), np.random.default_rng(0)
    batch.reset(np.arange(40))
    for _ in range(2 * (2 * 98 + 98)):  # in a round: a draw and a discard for each card, and a lay for each
        games, seats = batch.to_act()
        masks = batch.observe(games, seats).action_mask
        batch.step(
            games, seats, (rng.random(masks.shape) + masks * (1 + (rng.random(masks.shape) < 0.3))).argmax(axis=1)
        )
        for index in games[:: 1 + len(games) // 4]:
            state, views = batch.arrays.states[index], [batch.view(index, number) for number in range(players)]
            laid = [card for words in views[0]["words"] for word in words for card in oracle.cards_of(word)]
            naturals = "".join(oracle.letters_of(card)[0] for card in laid if not card.islower())
            stock = "".join(chr(65 + card) for card in state["stock"][: state["stock_size"]])
            hands = "".join(view["hand"] for view in views)
            assert "".join(sorted(hands + stock + views[0]["pile"] + naturals + views[0]["laid_wilds"])) == DECK
            assert len(laid) == len(naturals + views[0]["laid_wilds"])
    assert batch.terminated.all()


def test_each_round_is_dealt_afresh_and_starts_one_seat_on():
    env, starts = aec("lucky", players=3, rounds=4), {}
    for agent in positions(env, 0):
        starts.setdefault(env.view(agent)["round"], env.view(agent))
    assert [view["mover"] for view in starts.values()] == [0, 1, 2, 0]
    assert all(
        (view["stock_size"], view["words"], view["known"]) == (70, [[]] * 3, [""] * 3) for view in starts.values()
    )
    assert len({view["hand"] for view in starts.values()}) == 4


def test_resample_keeps_the_known_cards_in_the_right_hands():
    env = at("lucky", {"hand": "AB", "known": ["", "QZ", "X"], "hand_sizes": [2, 4, 3]}, players=3)
    worlds = [env.resample("player_0", seed) for seed in range(20)]
    second, third = ([world.view(agent)["hand"] for world in worlds] for agent in ("player_1", "player_2"))
    assert all(len(hand) == 4 and {"Q", "Z"} <= set(hand) for hand in second) and len(set(second)) > 15
    assert all(len(hand) == 3 and "X" in hand for hand in third)


def test_a_game_that_ends_before_the_seat_moves_is_one_wait():
    env = seat("lucky", seat=1)
    rest = "".join((Counter(DECK) - Counter("ABNOPRRST" + "E" * 9 + "T")).elements())
    env.reset(options={"deck": "ABNOPRRST" + "E" * 9 + "T" + rest})
    assert env.action_masks().sum() == 1
    assert env.step(0)[1:3] == (-45, True)


def test_the_menu_of_a_large_hand():
    env = at("lucky", {"hand": LARGE_HAND, "words": [["ZOO"], []]}, actions="menu")
    moves = env._batch.legal_moves(0, 0)
    seen, _, _, _, info = env.last()
    rows = dict(zip(env.features["menu"], seen["observation"]["menu"].T, strict=True))
    offered = [env.action_to_move("player_0", slot) for slot in range(64)]
    assert info["legal_moves"] == len(moves) > 200_000 and len(set(offered)) == 64
    assert {f"discard {card}" for card in LARGE_HAND} <= set(offered)
    assert (
        list(rows["points"]) == sorted(rows["points"], reverse=True) and rows["points"][0] * 100 == moves.scores.max()
    )
    laid = rows["lays"] == 1
    assert rows["extends"].sum() > 5 and rows["growth"][laid].max() > 0.6
    assert ((rows["cards_spent"] < 0.35) & (rows["wilds_spent"] == 0))[laid].any()
    for slot in range(64):
        after = env.clone()
        after.step(slot)
        hand = after.view("player_0")["hand"]
        assert (round(rows["cards_left"][slot] * 10), rows["wilds_left"][slot]) == (
            len(hand),
            sum(map(hand.count, "LUCKY")),
        )


@pytest.mark.parametrize("view", [{"pile": "Z", "frozen": True}, {"words": [["ZOO"], []]}])
def test_spell_with_a_large_hand_reaches_any_move_and_never_dead_ends(view):
    env, rng = at("lucky", {"hand": LARGE_HAND, **view}, actions="spell"), np.random.default_rng(0)
    moves = env._batch.legal_moves(0, 0)
    for move in map(moves.notation, [*rng.integers(len(moves), size=30), len(moves) - 30]):
        assert env.action_to_move("player_0", env.move_to_actions("player_0", move)) == move
    for _ in range(30):
        trial = env.clone()
        trial.step(rng.choice([1] if "pile" in view else [2, 84]))
        while trial.view("player_0")["spelled"]:
            trial.step(rng.choice(np.flatnonzero(trial.last()[0]["action_mask"])))
        assert trial.view("player_0")["hand"] != env.view("player_0")["hand"]
