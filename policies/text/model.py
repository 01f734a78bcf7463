"""A language model behind an OpenAI-compatible server, as a text agent's function."""

import functools
import itertools
import re
import time
import warnings
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, Field, NonNegativeInt

from wordzoo.policies.extras import require_extra
from wordzoo.policies.function import Timed, UnusablePolicyError
from wordzoo.policies.text.agent import TextAgent
from wordzoo.policies.text.model_names import KEY_VARIABLE, MODEL_PREFIX, ModelSettings, read_model_name
from wordzoo.policies.text.usage import Reply, Usage

if TYPE_CHECKING:
    import openai

PATIENCE = 600.0
"""The seconds to wait for a reply where no time limit applies, and for a rate limit to lift."""
_SECONDS_TO_CONNECT = 10.0
_FIRST_WAIT, _LONGEST_WAIT, _WAIT_WORTH_A_WARNING = 0.1, 60.0, 10.0
_SHORTEST_SECRET = 8  # A shorter key is a placeholder, and hiding it would mangle replies.
_LONGEST_MESSAGE = 200


class ModelError(RuntimeError):
    """A call failed, and another may succeed."""


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Completion(BaseModel):
    """The library checks no answer's shape, so the part that is used here is checked."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


def model_agent(text: str) -> TextAgent:
    """Return the policy that `openai:` and this text name."""
    model, settings = read_model_name(text)
    require_extra("llm", "A language model", "openai")
    settings.key()
    return TextAgent(ChatModel(MODEL_PREFIX + text, model, settings), settings.list_moves, settings.second_try)


class ChatModel:
    """Only the client holds the key, and a copy or a pickle makes its own client from its own environment."""

    def __init__(self, name: str, model: str, settings: ModelSettings) -> None:
        self.__name__, self._model, self._settings = name, model, settings
        self._has_replied = False

    def __reduce__(self) -> tuple[Any, ...]:
        return ChatModel, (self.__name__, self._model, self._settings)

    def __call__(self, prompt: str) -> Reply:
        reply: Reply = self.ask(prompt, None, Usage()).value
        return reply

    def ask(self, prompt: str, seconds_left: float | None, usage: Usage) -> Timed:
        """Make one call that the server may charge for, and count it in `usage`. Rate limits are waited out first."""
        waited = 0.0
        for refusals in itertools.count():
            if isinstance(answer := self._call(prompt, seconds_left, usage), Timed):
                break
            usage["rate_limits"] += 1
            wait = max(answer, min(_FIRST_WAIT * 2**refusals, _LONGEST_WAIT))
            if (waited := waited + wait) > PATIENCE:
                raise UnusablePolicyError(f"The rate limit on {self._model} lasts for more than {PATIENCE:g} s.")
            if waited > _WAIT_WORTH_A_WARNING:
                warnings.warn(f"{self._model} is rate-limited, and its calls are waiting.", stacklevel=1)
            time.sleep(wait)
        assert isinstance(answer, Timed)
        return answer

    @functools.cached_property
    def _client(self) -> "openai.OpenAI":
        import openai  # It is an extra, and slow to import.

        # The library's own retries would run on the move's clock, and would repeat paid calls without counting them.
        return openai.OpenAI(api_key=self._settings.key() or "none", base_url=self._settings.address(), max_retries=0)

    def _call(self, prompt: str, seconds_left: float | None, usage: Usage) -> Timed | float:
        """Return the answer, or the seconds that a rate limit asks to wait."""
        import openai

        create = self._client.chat.completions.with_raw_response.create
        seconds = PATIENCE if seconds_left is None else max(seconds_left, 1e-3)
        timeout, start = openai.Timeout(seconds, connect=_SECONDS_TO_CONNECT), time.perf_counter()
        messages: Any = [{"role": "user", "content": prompt}]
        # The failure is raised outside `except`, since the library's error holds the request with its key.
        failure: Exception
        try:
            body = create(model=self._model, messages=messages, timeout=timeout, **self._settings.for_server()).text
        except openai.APIStatusError as error:
            if (wait := _rate_limit(error)) is not None:
                return wait
            failure = self._refusal(error.status_code, error.body or error.message)
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
            if cause in ("ConnectError", "ConnectTimeout", "ProxyError"):
                failure = self._fault(f"Cannot reach {self._server}: {self._brief(error.__cause__)}.")
            elif isinstance(error, openai.APITimeoutError) and seconds_left is not None:
                usage["calls"] += 1
                return Timed(None, time.perf_counter() - start, late=True)
            else:
                usage.update(calls=1, dropped_calls=1)
                failure = ModelError(f"The connection to {self._server} ended before the reply was whole ({cause}).")
        else:
            seconds = time.perf_counter() - start
            return Timed(self._reply(body, usage), seconds, late=seconds_left is not None and seconds > seconds_left)
        raise failure

    def _reply(self, body: str, usage: Usage) -> Reply:
        usage["calls"] += 1
        try:
            completion = _Completion.model_validate_json(body)
        except ValueError:
            completion = None
        if completion is None:
            usage["dropped_calls"] += 1
            raise self._fault(f"{self._server} did not answer with a chat completion, but with: {self._brief(body)}")
        self._has_replied = True
        choice, tokens = completion.choices[0], completion.usage or _Tokens()
        text = self._without_secrets(choice.message.text)
        cut_off = choice.finish_reason in ("length", "content_filter") or not text.strip()
        usage.update(input_tokens=tokens.prompt_tokens or 0, output_tokens=tokens.completion_tokens or 0)
        usage.update(cut_off_replies=int(cut_off))
        return Reply(text, tokens.prompt_tokens, tokens.completion_tokens, cut_off)

    def _refusal(self, status: int, body: object) -> Exception:
        if status == 401:  # Its message may show a part of the key.
            variable = self._settings.key_env or KEY_VARIABLE
            return UnusablePolicyError(f"{self._server} wants another key than it got (401). Set {variable} to it.")
        said = self._brief(body.get("message", body) if isinstance(body, dict) else body).rstrip(".")
        message = f"{self._server} refused a call to {self._model} ({status}): {said}."
        if status in (404, 405):
            return self._fault(f"{message} Check the model's name, and the address, which usually ends in /v1.")
        if status in (402, 429):  # The account's credit is spent.
            return UnusablePolicyError(message)
        is_passing = status >= 500 or status in (408, 409, 413) or re.search("context|too long", said, re.IGNORECASE)
        return ModelError(message) if is_passing else self._fault(message)

    def _fault(self, message: str) -> Exception:
        """Before any reply has come, a fault is a mistake in the policy's name. Afterwards it may pass."""
        return ModelError(message) if self._has_replied else UnusablePolicyError(message)

    @property
    def _server(self) -> str:
        parts = urlsplit(str(self._client.base_url))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    def _brief(self, said: object) -> str:
        return " ".join(self._without_secrets(str(said)).split())[:_LONGEST_MESSAGE]

    def _without_secrets(self, text: str) -> str:
        password = unquote(urlsplit(self._settings.address() or "").password or "")
        for secret in (self._client.api_key, password):
            text = text.replace(secret, "[key]") if len(secret) >= _SHORTEST_SECRET else text
        return text


def _rate_limit(error: "openai.APIStatusError") -> float | None:
    """Return the seconds that the server asks to wait, 0 if it names none, or None if waiting will not help."""
    asked = error.response.headers.get("retry-after", "")
    if (error.status_code != 429 and not (error.status_code == 503 and asked)) or error.code == "insufficient_quota":
        return None
    return float(asked) if re.fullmatch(r"\d+(\.\d+)?", asked) else 0.0
