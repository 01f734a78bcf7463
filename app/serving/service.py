"""The calls, from the bytes of a request to the bytes of its answer. HTTP and the standard streams share them."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple

from wordzoo.app.serving import limits, messages
from wordzoo.app.serving.messages import Answer, Json, MoveRequest, Request, TooLargeError, read_object, write_object
from wordzoo.app.serving.offer import DEFAULT_POLICY, Choice, Offer
from wordzoo.app.serving.positions import Position, allowed_position
from wordzoo.envs import GameBatch, IllegalMoveError, InputError
from wordzoo.envs.core.options import ACTION_MODES, for_each_seat
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.registry import find_game
from wordzoo.envs.validation import checked
from wordzoo.policies.policy import Policy

_LONGEST_ERROR = 1000
_log = logging.getLogger(__name__)


class PolicyFailedError(Exception):
    """A policy that the command line added has raised an error, or has made an illegal move."""


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes


class Call(NamedTuple):
    request: type[Request] | None
    """None for a call that takes nothing."""
    answer: type[Answer]
    handle: Callable[..., Json]
    """Its docstring describes the call on the OpenAPI page."""


class Service:
    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self.calls = {
            "move": Call(MoveRequest, messages.MoveAnswer, self._move),
            "explain": Call(messages.ExplainRequest, messages.ExplainAnswer, self._explain),
            "legal": Call(messages.LegalRequest, messages.LegalAnswer, self._legal),
            "check": Call(messages.CheckRequest, messages.CheckAnswer, self._check),
            "games": Call(None, messages.GamesAnswer, self._games),
        }

    def reply(self, content: bytes, path_call: str | None = None) -> Reply:
        """Answer one request, however bad it is. `path_call` is the call that an HTTP path names."""
        echo: Json = {}
        try:
            data = read_object(content)
            echo = {"id": data["id"]} if "id" in data else {}
            name = data.pop("call", path_call or "move")
            if not isinstance(name, str) or name not in self.calls:
                raise unknown("call", name, self.calls)
            if path_call not in (None, name):
                raise InputError(f"The request's call is {name}, but its path is that of {path_call}.")
            call = self.calls[name]
            request = checked(call.request or Request, data, "The request")
            return Reply(HTTPStatus.OK, write_object(echo | (call.handle(request) if call.request else call.handle())))
        except TooLargeError as error:
            status, cause = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(error)
        except InputError as error:
            status, cause = HTTPStatus.BAD_REQUEST, str(error)
        except PolicyFailedError as error:
            _log.error("%s", error, exc_info=error.__cause__)
            status, cause = HTTPStatus.FAILED_DEPENDENCY, str(error)
        except Exception as error:
            _log.exception("A request met a fault in WordZoo.")
            status, cause = HTTPStatus.INTERNAL_SERVER_ERROR, f"WordZoo has a fault here: {type(error).__name__}."
        cause = self.offer.without_paths(cause)[:_LONGEST_ERROR].encode(errors="replace").decode()
        return Reply(status, write_object(echo | {"error": cause}))

    def opening(self, game: str) -> Json:
        """Return the view of a seat that is to act in a new game."""
        batch = GameBatch(game, **self.offer.options(game))
        batch.reset([0])
        return batch.view(0, int(batch.acting[0].argmax()))

    def _move(self, request: MoveRequest) -> Json:
        """Get a policy's move. Where a turn is a list of moves, add each to the view's `chosen`, and ask again."""
        with self._bot(request) as (bot, view):
            return {"move": bot.move(view)}

    def _explain(self, request: messages.ExplainRequest) -> Json:
        """Get a policy's candidates, with their values. The first is the move that it would make."""
        if request.also:  # so that an illegal one is the request's fault, and not the policy's
            batch, seat = self._position(request)
            for move in request.also:
                _read_move(batch, seat, move)
        with self._bot(request) as (bot, view):
            return {"candidates": bot.explain(view, top=request.top, also=request.also)}

    def _legal(self, request: messages.LegalRequest) -> Json:
        """List the legal moves. They are all that the rules allow, and may include slurs."""
        batch, seat = self._position(request)
        legal = batch.legal_moves(0, seat)
        best = legal.best_first(request.skip + request.top)
        points = best.scores.tolist()
        listed = [{"move": best.notation(place), "points": points[place]} for place in range(request.skip, len(best))]
        return {"count": len(legal), "moves": listed}

    def _check(self, request: messages.CheckRequest) -> Json:
        """Check a move by the rules alone. An illegal move is no error: the answer gives the rule that it breaks."""
        batch, seat = self._position(request)
        try:
            move = _read_move(batch, seat, request.move)
        except IllegalMoveError as error:
            return {"legal": False, "reason": str(error)}
        return {"legal": True, "move": batch.write_move(0, seat, move), "points": int(move["score"])}

    def _games(self) -> Json:
        """List the games on offer with their policies and options, and the limits of a request."""
        offer, games = self.offer, []
        for game in offer.games:
            options = offer.rules(game).model_dump(mode="json")
            options["lexicon"] = offer.without_paths(options["lexicon"])
            policies = {"policies": offer.policies(game), "default_policy": offer.default_policy(game)}
            games.append({"game": game, **policies, "options": options})
        most = messages.Limits(
            request_bytes=limits.MOST_REQUEST_BYTES,
            effort=offer.most_effort,
            candidates=limits.MOST_CANDIDATES,
            also=limits.MOST_ASKED,
            listed_moves=limits.MOST_LISTED,
            options=limits.MOST_IN_OPTION,
            tree_effort=offer.most_tree_effort,
            tree_options=limits.MOST_IN_OPTION_FOR_TREE,
        )
        about = {"wordzoo": version("wordzoo"), "avoids_slurs": not offer.allow_slurs}
        return about | {"games": games, "limits": most.model_dump()}

    @contextlib.contextmanager
    def _bot(self, request: MoveRequest) -> Iterator[tuple[Policy, Json]]:
        """Give a bot that has never been called, with its view. Blame an added policy for what goes wrong in it."""
        game = self.offer.game(request.game)
        choice = self.offer.choose(game, request.policy)
        shared, position = self._prepared(game, choice, request)
        try:
            yield shared.for_game(game, request.seed, position.options), position.view
        except (Exception, SystemExit) as error:
            if not self.offer.is_added(game, choice.name):
                raise
            shared.check(batch := position.batch())  # these raise if the fault is the request's
            if not batch.acting[0, position.view["seat"]]:
                raise
            # Any other message may hold an address or a path of the host's.
            hidden = f"The server's log has its {type(error).__name__}."
            cause = str(error) if isinstance(error, IllegalMoveError) else hidden
            raise PolicyFailedError(f"The policy {quoted(choice.name)} failed. {cause}") from error

    def _position(self, request: MoveRequest) -> tuple[GameBatch, int]:
        """Return the position and its seat, under the rules that the policy would play by. A checkpoint has its own."""
        game = self.offer.game(request.game)
        name = request.policy or self.offer.default_policy(game) or DEFAULT_POLICY
        _, position = self._prepared(game, self.offer.choose(game, name), request)
        return position.batch(), position.view["seat"]

    def _prepared(self, game: str, choice: Choice, request: MoveRequest) -> tuple[Policy, Position]:
        offer, declared, mode = self.offer, find_game(game), for_each_seat(request.options.get("actions"))[:1]
        shared = offer.bot(game, choice, mode[0] if mode and mode[0] in ACTION_MODES else None)
        most = limits.MOST_IN_OPTION_FOR_TREE if offer.is_tree(game, choice.name) else limits.MOST_IN_OPTION
        defaults = shared.default_options(declared.env_id)
        return shared, allowed_position(declared, request, defaults, offer.options(game), most)


def _read_move(batch: GameBatch, seat: int, text: str) -> Any:
    if not batch.acting[0, seat]:
        raise IllegalMoveError("The seat has no move to make in this position.")
    return batch.read_move(0, seat, text)
