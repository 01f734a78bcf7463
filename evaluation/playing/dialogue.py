"""Asks a text agent for one move within the run's budget, with a second try if it has one."""

import functools
from typing import NamedTuple

from wordzoo.envs.recorded.records import Exchange, IllegalKind
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.playing.budget import Budget
from wordzoo.evaluation.playing.calls import Answer, call, timed
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.policies.function import Timed
from wordzoo.policies.text.agent import TextAgent
from wordzoo.policies.text.model import ChatModel
from wordzoo.policies.text.prompts import PROMPT_VERSION
from wordzoo.policies.text.refusals import illegal_kind
from wordzoo.policies.text.usage import Reply, Usage


class Dialogue(NamedTuple):
    entrant: Entrant
    agent: TextAgent
    budget: Budget
    usage: Usage
    """Where the calls and the illegal replies are counted."""
    retries: int

    def ask(self, seat: Seats, tries: list[Exchange], seconds_left: float | None) -> Answer:
        """Return an answer whose value is the move of the window's one row, and add each exchange to `tries`.

        If `tries` holds a first try already, which was paid for before the game stopped, the second follows it.
        """
        seconds = 0.0
        while True:
            prompt, left = self._prompt(seat, tries), None if seconds_left is None else seconds_left - seconds
            answer = call(self.entrant, functools.partial(self._attempt, prompt, left), self.retries)
            seconds += answer.seconds
            if answer.error:
                return answer._replace(seconds=seconds)
            reply: Reply = answer.value or Reply("")
            move = None if answer.late else self.agent.action(seat, 0, reply)
            kind = None if move is None else illegal_kind(seat, 0, move)
            self.usage.update([f"illegal_{kind}"] * bool(kind) + ["second_tries"] * len(tries))
            tries.append(_exchange(prompt, reply, answer.late, kind))
            if kind is None or not self.agent.second_try or len(tries) > 1:
                return answer._replace(value=move, seconds=seconds)

    def _prompt(self, seat: Seats, tries: list[Exchange]) -> str:
        if not tries:
            return self.agent.arguments(seat, 0)[0]
        first = tries[0]
        return self.agent.second_prompt(seat, 0, first.prompt, Reply(first.reply or "", cut_off=first.cut_off))

    def _attempt(self, prompt: str, seconds_left: float | None) -> Timed:
        with self.budget.one_call(self.usage) as used:
            if not isinstance(model := self.agent.function, ChatModel):
                used["calls"] += 1  # Nobody can tell whether a function that fails was charged, so every try counts.
                return timed(self.entrant, functools.partial(self.agent.answer, prompt), seconds_left)
            answer = model.ask(prompt, seconds_left, used)
            if answer.value is not None:
                self.budget.require_tokens(self.entrant.name, answer.value.output_tokens)
            return answer


def _exchange(prompt: str, reply: Reply, late: bool, illegal: IllegalKind | None) -> Exchange:
    """The runner fills in `move` when the move is made."""
    return Exchange(
        move=0,
        prompt_version=PROMPT_VERSION,
        prompt=prompt,
        reply=None if late else reply.text,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
        cut_off=reply.cut_off,
        illegal=illegal,
    )
