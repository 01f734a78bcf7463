"""Input past a limit is refused before the work or the memory is spent. docs/limits.md states the limits."""

import pytest
from support import aec, vector

from wordzoo.envs import GameBatch, InputError, Lexicon


def test_an_env_that_meets_the_limit_of_paths_can_be_reset():
    env = aec("unscrabbled", lexicon=Lexicon.from_words("A" * length for length in range(2, 33)))
    with pytest.raises(InputError, match="limit of 4,194,304 paths"):
        env.reset(options={"view": {"grid": ["A" * 8] * 8}})
    env.reset(options={"view": {"grid": ["AABBBBBB"] + ["B" * 8] * 7}})
    assert env.legal_moves("player_0") in (["AA a1 b1"], ["AA b1 a1"])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vector("lucky", 10**6), "1,000,000 games of 2 players would take at least 1.1 GB"),
        (lambda: GameBatch("unscrabbled", 10**400), "would take at least"),
        (lambda: aec("one_percent", players=10**8), "1 game of 100,000,000 players would take"),
        (lambda: aec("one_percent", players=10**8 + 1), "players cannot be 100000001"),
        (lambda: aec("lucky", players=10**5000), "players cannot be a huge number"),
        (lambda: aec("lucky", freeze=10**5000), "freeze cannot be a huge number"),
        (lambda: aec("one_percent", players=500_000), "500,000 agents would take"),
        (lambda: vector("lucky", 100, menu_size=65_536), "65,536 actions for each of 200 seats would take"),
        (lambda: vector("one_percent", 5000, actions="spell"), "505 actions for each of 20,000 seats would take"),
        (lambda: aec("lucky", menu_size=65_537), "menu_size cannot be 65537"),
        (lambda: aec("unscrabbled", letter_weights=[1e-320] * 26, vowel_share=0.5), "give no weight"),
        (lambda: Lexicon.load("everyday").spellable(["A"] * 10_000), "A mask of 10,000 hands by 64,969 words"),
    ],
)
def test_too_large_a_request(small_machine, make, message):
    with pytest.raises(InputError, match=message):
        make()
