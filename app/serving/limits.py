"""What one request may cost. A running call cannot be stopped, so all that makes one costly is limited beforehand."""

MOST_REQUEST_BYTES = 64 * 2**10
MOST_EFFORT = 4.0
MOST_CANDIDATES, MOST_ASKED = 16, 4
"""`top` and `also`. A policy that spells its moves keeps a list of the legal ones for each spelling that it follows."""
MOST_LISTED = 50_000

MOST_IN_OPTION = {"players": 100, "menu_size": 512, "words_per_turn": 100}
"""A request may raise these options only so far. Whatever value the command line has set is allowed too."""

MOST_IN_OPTION_FOR_TREE = MOST_IN_OPTION | {"players": 4, "menu_size": 160}
TREE_SHARE_OF_EFFORT = 0.25
"""A tree search has its guide play every seat at every node, which costs many times what another search does."""

MOST_WAITING = 256
"""Requests over HTTP that have arrived and are not yet answered."""
SECONDS_FOR_BODY = 10
