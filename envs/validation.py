"""Checking options, views, configs and cards against their models, with one clear error."""

import functools
import typing
from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, ValidationInfo, field_validator

from wordzoo.envs.errors import InputError, quoted, suggestion


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        raise ValueError(f"must be a number, not {value}")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Real = Annotated[float, BeforeValidator(_not_a_flag)]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, arbitrary_types_allowed=True, allow_inf_nan=False, defer_build=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _no_flag_for_a_number(cls, value: Any, info: ValidationInfo) -> Any:
        """Pydantic would read true as 1, even in a list or a table."""
        if info.field_name in _numeric_fields(cls):
            for item in value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else [value]:
                _not_a_flag(item)
        return value


@functools.cache
def _numeric_fields(model: type[BaseModel]) -> set[str]:
    kinds = {name: _value_types(field.annotation) for name, field in model.model_fields.items()}
    return {name for name, types in kinds.items() if types <= {int, float, type(None)}}


def _value_types(annotation: Any) -> set[Any]:
    """Return the types that an annotation allows, or that it allows as the values of its lists and tables."""
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (Annotated, list):
        return _value_types(inner[0])
    if origin is dict:
        return _value_types(inner[1])
    if origin in (typing.Union, UnionType):
        return set().union(*map(_value_types, inner))
    return {origin or annotation}


SomeModel = TypeVar("SomeModel", bound=Model)


def checked(model: type[SomeModel], data: Any, subject: str, kind: str = "key", context: Any = None) -> SomeModel:
    """Return the data as a model. The model's validators are given `context`.

    `subject` says in an error what the data is, and `kind` what its keys are called.
    """
    if not isinstance(data, Mapping):
        raise InputError(f"{subject} must be a mapping from names to values, not {quoted(data)}.")
    version, versions = data.get("format"), model.model_fields.get("format")
    if versions and isinstance(version, int) and version > max(typing.get_args(versions.annotation)):
        raise InputError(f"{subject} has format {quoted(version)}, which needs a newer WordZoo.")
    try:
        return model.model_validate(dict(data), context=context)
    except ValidationError as errors:
        # A misspelt key also shows up as a missing one, which is the less helpful of the two.
        first = min(errors.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise InputError(f"{subject}: {_describe(model, first, kind)}") from None


def _describe(model: type[BaseModel], error: Mapping[str, Any], kind: str) -> str:
    path = [part for part in error["loc"] if isinstance(part, str) and part.isidentifier()] or list(error["loc"])
    name = ".".join(map(str, path))
    if error["type"] == "extra_forbidden":
        for part in path[:-1]:
            model = _inner_model(model.model_fields[part].annotation)
        return f"unknown {kind} {quoted(name)}. {suggestion(path[-1], model.model_fields)}"
    if error["type"] == "missing":
        return f"the {kind} {name!r} is missing."
    if error["type"] == "value_error":
        reason = str(error["ctx"]["error"]).rstrip(".")
        return (f"{name}: " if name else "") + reason + ("" if reason.endswith("?") else ".")
    if error["type"] == "literal_error":
        choices = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        if isinstance(error["input"], str) and error["input"] in choices:
            return f"{name} must be the number {error['input']}, without quotes."
        return f"{name} cannot be {quoted(error['input'])}. {suggestion(error['input'], choices)}"
    return f"{name} cannot be {quoted(error['input'])}: {error['msg'].replace('Input', 'it', 1)}."


def _inner_model(annotation: Any) -> Any:
    inner = typing.get_args(annotation)
    return _inner_model(inner[0]) if inner else annotation
