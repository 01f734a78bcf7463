"""Reading `openai:MODEL@url=...@temperature=0`. No message here repeats an address, which might hold a key."""

import os
import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field

from wordzoo.envs import InputError
from wordzoo.envs.errors import UnknownPolicyError
from wordzoo.envs.validation import Model, Real, Whole, checked
from wordzoo.policies.text.agent import AGENT_SETTINGS, read_switch

MODEL_PREFIX = "openai:"
KEY_VARIABLE, URL_VARIABLE = "OPENAI_API_KEY", "OPENAI_BASE_URL"
_BEFORE_SETTING = re.compile(rf"@(?=[\w-]+=|(?:{'|'.join(AGENT_SETTINGS).replace('_', '.?')})(?:@|$))", re.IGNORECASE)
"""A model's own name may hold an @ too. A misspelt setting is split off all the same, so that it is refused."""
_KEY_ADVICE = f"Names go into records and reports, so put the key in the environment variable {KEY_VARIABLE}."


class ModelSettings(Model):
    """The first four are ours. The others go to the server as they are, if they are given."""

    url: str | None = None
    key_env: str | None = None
    list_moves: Any = False
    second_try: Any = False
    temperature: Annotated[Real, Field(ge=0)] | None = None
    top_p: Annotated[Real, Field(ge=0, le=1)] | None = None
    max_tokens: Annotated[Whole, Field(ge=1)] | None = None
    max_completion_tokens: Annotated[Whole, Field(ge=1)] | None = None
    seed: Whole | None = None
    reasoning_effort: str | None = None

    def for_server(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True, exclude={"url", "key_env", *AGENT_SETTINGS})

    def address(self) -> str | None:
        """Return the server's address, or None for the library's own."""
        address = self.url or os.environ.get(URL_VARIABLE) or None
        if address and not _is_address(address):
            raise InputError(f"{URL_VARIABLE} must be an address such as http://127.0.0.1:8080/v1.")
        return address

    def key(self) -> str:
        """Return the key from the environment. It is empty if the server has an address and may need none."""
        key = os.environ.get(self.key_env or KEY_VARIABLE, "").strip()
        if not key and self.key_env:
            raise UnknownPolicyError("key_env must name an environment variable that is set and holds the key.")
        if not key and not self.address():
            raise InputError(f"Set {KEY_VARIABLE} to your key, or name a server, as in @url=http://127.0.0.1:8080/v1.")
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"The key in {self.key_env or KEY_VARIABLE} holds a line break or is not ASCII.")
        return key


def read_model_name(text: str) -> tuple[str, ModelSettings]:
    """Return the model and the settings in what follows `openai:`.

    A name that may hold a key raises `UnknownPolicyError`, which stops a run even if the policy would get no seat.
    """
    model, *written = _BEFORE_SETTING.split(text)
    given: dict[str, Any] = {}
    for setting in written:
        name, _, value = (part.strip() for part in setting.partition("="))
        if name in given:
            raise InputError(f"The policy's {name} is given twice.")
        given[name] = read_switch(value) if name in AGENT_SETTINGS else value
    if any(name.lower() in ("key", "api_key", "apikey", "token", "password") for name in given):
        raise UnknownPolicyError(f"A model's name cannot hold its key. {_KEY_ADVICE}")
    if "url" in given and (not _is_address(given["url"]) or re.search("[@?#]", given["url"])):
        raise UnknownPolicyError(
            f"url must be an address such as http://127.0.0.1:8080/v1, with no user, password or query. {_KEY_ADVICE}"
        )
    if not model.strip() or "://" in model:
        raise UnknownPolicyError(f"Name the model first, as in {MODEL_PREFIX}MODEL@url=http://127.0.0.1:8080/v1.")
    return model.strip(), checked(ModelSettings, given, "The model", kind="setting")


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and text.isprintable()
    except ValueError:
        return False
