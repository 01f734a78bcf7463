"""Fits the OpenAPI description to one server: its games, their views, and examples that it has itself answered."""

import copy
import json

from pydantic.json_schema import models_json_schema

from wordzoo.app.serving.messages import Json, write_object
from wordzoo.app.serving.service import Service
from wordzoo.envs.registry import find_game

_SCHEMA = "#/components/schemas/{model}"
_EXAMPLE_KEYS: dict[str, Json] = {"explain": {"top": 3}, "legal": {"top": 3}}


def fitted_spec(general: Json, service: Service, needs_token: bool) -> Json:
    spec, games = copy.deepcopy(general), service.offer.games
    views = list(dict.fromkeys(find_game(game).view_model for game in games))
    references, defined = models_json_schema([(view, "validation") for view in views], ref_template=_SCHEMA)
    schemas = spec["components"]["schemas"] = spec["components"]["schemas"] | defined["$defs"]
    for name, call in service.calls.items():
        if call.request is None:
            continue
        keys = schemas[call.request.__name__]["properties"]
        keys["game"]["enum"] = games
        keys["view"] = {"description": keys["view"]["description"], "anyOf": list(references.values())}
        operation = spec["paths"][f"/v1/{name}"]["post"]
        examples = {game: {"value": _example(service, name, game)} for game in games}
        _content(operation["requestBody"])["examples"] = examples
        _content(operation["responses"]["200"])["example"] = _ask(service, name, examples[games[0]]["value"])
    if needs_token:
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        spec["security"] = [{"token": []}]
    return spec


def _example(service: Service, call: str, game: str) -> Json:
    request = {"game": game, "policy": "greedy", "view": service.opening(game)}
    move = {"move": _ask(service, "move", request).get("move", "")} if call == "check" else {}
    return request | move | _EXAMPLE_KEYS.get(call, {})


def _ask(service: Service, call: str, request: Json) -> Json:
    answer: Json = json.loads(service.reply(write_object(request), call).body)
    return answer


def _content(part: Json) -> Json:
    content: Json = part["content"]["application/json"]
    return content
