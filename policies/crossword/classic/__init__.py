"""The classic game's own policies: the Appraiser, which `trained` plays, and the search that leans on it."""

from wordzoo.policies.crossword.classic.network import SHAPES, input_names
from wordzoo.policies.crossword.classic.own_play import play_itself
from wordzoo.policies.crossword.classic.trained import AppraisingPolicy
from wordzoo.policies.networks.compiled import CompiledNetwork

APPRAISER = CompiledNetwork(
    reference=f"{__name__}.appraiser:Appraiser",
    game="classic",
    weight_shapes=SHAPES,
    input_names=input_names,
    policy=AppraisingPolicy,
    play_itself=play_itself,
)
