"""The requests and the answers. Their names and descriptions are also those of the OpenAPI page."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import from_json, to_json

from wordzoo.app.serving.limits import MOST_ASKED, MOST_CANDIDATES, MOST_LISTED, MOST_REQUEST_BYTES
from wordzoo.envs import InputError
from wordzoo.envs.core.modes import LONGEST_TEXT_ACTION
from wordzoo.envs.core.seeds import SEED_LIMIT
from wordzoo.envs.errors import quoted
from wordzoo.envs.validation import Model, Whole

Json = dict[str, Any]
Notation = Annotated[str, Field(max_length=LONGEST_TEXT_ACTION, description="A move in the game's notation.")]
Points = Annotated[int, Field(description="What the move scores now.")]


class TooLargeError(InputError):
    def __init__(self) -> None:
        super().__init__(f"The request is over the limit of {MOST_REQUEST_BYTES:,} bytes.")


class Request(Model):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a model that is built late

    id: Any = Field(None, description="Any value. The answer repeats it.")


class MoveRequest(Request):
    game: str = Field(description="The game's name.")
    view: Json = Field(description="The position, as one seat sees it.")
    policy: str | None = Field(
        None,
        description="One of the names on offer. The settings `effort`, `strength` and `vocabulary` may follow it, "
        "as in `search@effort=2`. By default it is the game's `default_policy`.",
    )
    options: Json = Field(
        default_factory=dict,
        description="The game's options, over the server's own. `lexicon` can be only `standard` or `everyday`.",
    )
    seed: Whole = Field(0, ge=0, lt=SEED_LIMIT, description="The same request with the same seed gets the same answer.")


class ExplainRequest(MoveRequest):
    top: Whole = Field(10, ge=1, le=MOST_CANDIDATES, description="How many candidates to list.")
    also: list[Notation] = Field(
        default_factory=list, max_length=MOST_ASKED, description="Legal moves to list, whatever their rank."
    )


class LegalRequest(MoveRequest):
    top: Whole = Field(MOST_LISTED, ge=0, le=MOST_LISTED, description="How many moves to list.")
    skip: Whole = Field(0, ge=0, le=10**9, description="How many of the best moves to leave out, to get a later page.")


class CheckRequest(MoveRequest):
    move: Notation


class Answer(BaseModel):
    id: Any = Field(None, description="The request's `id`, if it had one.")


class MoveAnswer(Answer):
    move: Notation


class ListedMove(BaseModel):
    move: Notation
    points: Points


class Candidate(ListedMove):
    """A policy may add keys for what else it knows of the move."""

    model_config = ConfigDict(extra="allow")

    value: float | None = Field(description="What the move is worth to the policy, or null if it cannot tell.")
    unit: str = Field(description="What `value` measures.")


class ExplainAnswer(Answer):
    candidates: list[Candidate] = Field(description="The policy's move, and then the others by their values.")


class LegalAnswer(Answer):
    count: int = Field(description="How many legal moves there are in all.")
    moves: list[ListedMove] = Field(description="From the most points down.")


class CheckAnswer(Answer):
    legal: bool
    move: Notation | None = Field(None, description="If it is legal, the move as the game writes it.")
    points: Points | None = Field(None, description="If it is legal, what it scores.")
    reason: str | None = Field(None, description="If it is illegal, the rule that it breaks.")


class OfferedGame(BaseModel):
    game: str
    policies: list[str]
    default_policy: str | None = Field(description="It answers a request that names none.")
    options: Json = Field(description="Every option of the game, with its value on this server.")


class Limits(BaseModel):
    request_bytes: int
    effort: float
    candidates: int
    also: int
    listed_moves: int
    options: dict[str, int] = Field(description="How far a request may raise these options.")
    tree_effort: float
    tree_options: dict[str, int]


class GamesAnswer(Answer):
    wordzoo: str = Field(description="The package's version.")
    games: list[OfferedGame]
    limits: Limits
    avoids_slurs: bool


class HealthAnswer(BaseModel):
    status: Literal["preparing", "ready"] = Field(
        description="While it is preparing, a request is answered too, but may wait for kernels to be compiled."
    )


class ErrorAnswer(Answer):
    error: str = Field(description="The cause.")


def read_object(content: bytes) -> Json:
    """This parser also refuses bad UTF-8, NaN, lone surrogates, deep nesting and numbers of thousands of digits."""
    if len(content) > MOST_REQUEST_BYTES:
        raise TooLargeError
    try:
        # Windows' tools may start their UTF-8 with a byte order mark.
        data = from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        raise InputError(f"The request is not JSON in UTF-8: {error}.") from None
    if not isinstance(data, dict):
        raise InputError(f"A request must be a JSON object, not {quoted(data)}.")
    return data


def write_object(data: Json) -> bytes:
    return to_json(data, inf_nan_mode="null")
