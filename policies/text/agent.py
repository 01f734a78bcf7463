"""A function from a prompt to a reply, such as a language model, as a policy."""

from collections.abc import Callable
from typing import Any

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.seats import Seats
from wordzoo.policies.function import FunctionPolicy, name_of, takes
from wordzoo.policies.text.prompts import write_prompt, write_second_prompt
from wordzoo.policies.text.refusals import refusal
from wordzoo.policies.text.replies import read_reply, whole_part
from wordzoo.policies.text.usage import Reply

AGENT_SETTINGS = ("list_moves", "second_try")
_SWITCHES = {"true": True, "all": True, "false": False}


class TextAgent(FunctionPolicy):
    """A function from a prompt to a reply, as a policy.

    `list_moves` puts the legal moves in the prompt: all of them if True, or at most that many. With `second_try`, an
    agent whose move is illegal is told why, and is asked once more.
    """

    def __init__(
        self, function: Callable[[str], str | Reply], list_moves: bool | int = False, second_try: bool = False
    ) -> None:
        if not callable(function) or not takes(function, 1):
            raise InputError(f"A text agent is a function of one argument, the prompt, and {name_of(function)} is not.")
        if not isinstance(list_moves, int) or list_moves < 0:
            raise InputError(f"list_moves must be true, false or a number of moves, not {quoted(list_moves)}.")
        if not isinstance(second_try, bool):
            raise InputError(f"second_try must be true or false, not {quoted(second_try)}.")
        super().__init__(function, "text")
        self.actions, self.list_moves, self.second_try = "text", list_moves, second_try

    def act(self, seats: Seats) -> list[str]:
        return [self._move(seats, row) for row in range(len(seats))]

    def arguments(self, seats: Seats, row: int) -> tuple[str]:
        return (write_prompt(seats, row, self.list_moves),)

    def second_prompt(self, seats: Seats, row: int, prompt: str, reply: Reply) -> str:
        """Return the prompt that follows a reply whose move is illegal."""
        return write_second_prompt(prompt, refusal(seats, row, self.action(seats, row, reply), reply.cut_off))

    def answer(self, *arguments: Any) -> Reply:
        if not isinstance(reply := self.function(*arguments), str | Reply):
            raise TypeError(f"a text agent's reply must be a string, not {quoted(reply)}")
        return Reply(reply) if isinstance(reply, str) else reply

    def action(self, seats: Seats, row: int, answer: Reply) -> str:
        return read_reply(seats, row, whole_part(answer.text) if answer.cut_off else answer.text)

    def check(self, batch: GameBatch) -> None:
        """It fits every game."""

    def _move(self, seats: Seats, row: int) -> str:
        (prompt,) = self.arguments(seats, row)
        move = self.action(seats, row, reply := self.answer(prompt))
        if self.second_try and not seats.is_legal(row, move):
            return self.action(seats, row, self.answer(self.second_prompt(seats, row, prompt, reply)))
        return move


def named_agent(function: Any, written: str | None) -> TextAgent:
    """Return the agent `text:module:callable`, given what follows the first @ in its name."""
    settings: dict[str, Any] = {}
    for setting in [] if written is None else written.split("@"):
        name, _, value = (part.strip().lower() for part in setting.partition("="))
        if name not in AGENT_SETTINGS:
            raise InputError(
                f"A text agent's settings are list_moves and second_try, as in @list_moves=true, not {quoted(setting)}."
            )
        if name in settings:
            raise InputError(f"The policy's {name} is given twice.")
        settings[name] = read_switch(value)
    return TextAgent(function, **settings)


def read_switch(value: str) -> Any:
    """Read the value of one of `AGENT_SETTINGS` in a policy's name. With no value, the setting is on."""
    return int(value) if value.isdecimal() and len(value) < 20 else _SWITCHES.get(value.lower() or "true", value)
