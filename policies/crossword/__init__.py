"""The crossword games' own policies. Importing this registers them."""

from wordzoo.policies.catalogue import GamePolicies, register
from wordzoo.policies.crossword.classic import APPRAISER
from wordzoo.policies.crossword.classic.search import ClassicSearch
from wordzoo.policies.crossword.dream import DreamSearch
from wordzoo.policies.crossword.exploitability import exploitability
from wordzoo.policies.crossword.top_move import TopMove
from wordzoo.policies.networks.compiled import register_network

register(GamePolicies(search=DreamSearch, measures={"exploitability": exploitability}))
register(GamePolicies(search=TopMove))
register(GamePolicies(search=ClassicSearch))
register_network(APPRAISER)
