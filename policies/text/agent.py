"""A function from a prompt to a reply, such as a language model, as a policy."""

from collections.abc import Callable
from typing import Any, Self

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.seats import Seats
from wordzoo.policies.function import FunctionPolicy, name_of, takes
from wordzoo.policies.text.prompts import write_prompt
from wordzoo.policies.text.replies import read_reply

_SWITCHES = {"true": True, "all": True, "false": False}


class TextAgent(FunctionPolicy):
    """`list_moves` puts the legal moves in the prompt: all of them if True, or at most that many."""

    def __init__(self, function: Callable[[str], str], list_moves: bool | int = False) -> None:
        if not callable(function) or not takes(function, 1):
            raise InputError(f"A text agent is a function of one argument, the prompt, and {name_of(function)} is not.")
        if not isinstance(list_moves, int) or list_moves < 0:
            raise InputError(f"list_moves must be true, false or a number of moves, not {quoted(list_moves)}.")
        super().__init__(function, "text")
        self.actions, self.list_moves = "text", list_moves

    @classmethod
    def with_written_setting(cls, function: Any, written: str | None) -> Self:
        """`written` is what follows the @ in a policy's name."""
        if written is None:
            return cls(function)
        name, _, value = (part.strip().lower() for part in written.partition("="))
        if name != "list_moves":
            raise InputError(
                f"A text agent's one setting is list_moves, as in @list_moves=true, not {quoted(written)}."
            )
        setting: Any = int(value) if value.isdecimal() else _SWITCHES.get(value or "true", value)
        return cls(function, setting)

    def arguments(self, seats: Seats, row: int) -> tuple[str]:
        return (write_prompt(seats, row, self.list_moves),)

    def answer(self, *arguments: Any) -> str:
        if not isinstance(reply := self.function(*arguments), str):
            raise TypeError(f"a text agent's reply must be a string, not {quoted(reply)}")
        return reply

    def action(self, seats: Seats, row: int, answer: Any) -> str:
        return read_reply(seats, row, answer)

    def check(self, batch: GameBatch) -> None:
        """It fits every game."""
