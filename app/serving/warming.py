"""Requests that make a server load its policies, its word lists' indexes and its kernels."""

from collections.abc import Iterator

from wordzoo.app.serving.messages import Json, write_object
from wordzoo.app.serving.service import Service
from wordzoo.envs import GameBatch

_POLICIES = ("greedy", "random", "trained", "beginner", "search@effort=0.1", "tree@effort=0.01")
"""These call the kernels of every built-in policy. No added policy is called, since a call may cost money."""
_MOST_MOVES = 200


def rehearsals(service: Service) -> Iterator[bytes]:
    """Some kernels are needed only near a game's end, so each game is asked about late as well as early."""
    for game in service.offer.games:
        batch = GameBatch(game, **service.offer.options(game))
        batch.reset([0])
        views: list[Json] = []
        while len(views) < _MOST_MOVES and len(seats := batch.to_act()[1]):
            views.append(batch.view(0, seats[0]))
            batch.step([0], seats[:1], [batch.observe([0], seats[:1], "menu").action_mask.argmax()], "menu")
        for view in views[:1] + views[-2:]:
            request = {"game": game, "view": view, "policy": _POLICIES[0]}
            yield write_object(request | {"call": "legal", "top": 1})
            for policy in _POLICIES:
                yield write_object(request | {"call": "explain", "policy": policy})
