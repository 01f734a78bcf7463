"""The runner plays some games of a series to their end, and handles illegal moves, late moves and errors."""

import contextlib
import functools
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import IllegalMoveError, InputError
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.records import FORFEITS, SPELLS, Plan
from wordzoo.envs.errors import quoted
from wordzoo.envs.recorded.records import Exchange, record_of
from wordzoo.envs.seats import Seats
from wordzoo.envs.translation import planned_moves, play_move
from wordzoo.evaluation.playing.budget import Budget
from wordzoo.evaluation.playing.calls import POLICY_ERRORS, Answer, call, timed
from wordzoo.evaluation.playing.dialogue import Dialogue
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.parts import Job, Part, Stopped, Totals
from wordzoo.evaluation.playing.series import Series, Tracks
from wordzoo.policies.function import FunctionPolicy, Timed
from wordzoo.policies.program import Clock, ProgramPolicy
from wordzoo.policies.text.agent import TextAgent
from wordzoo.policies.text.usage import Usage


class RunnerSettings(NamedTuple):
    """The settings that all the jobs of a series share."""

    series: Series
    time_limit: float | None
    retries: int
    keeps_moves: bool
    budget: Budget
    is_copy: bool = False
    """Whether each job gets a copy of these, as over Ray. It must then end the programs that its copy starts."""


def play_part(settings: RunnerSettings, job: Job) -> Part:
    try:
        return _Runner(settings, job).play()
    finally:
        if settings.is_copy:
            settings.series.close()


class _Runner:
    def __init__(self, settings: RunnerSettings, job: Job) -> None:
        self._settings, self._series, self._numbers = settings, settings.series, indices(job.numbers)
        self._batch = self._series.one.clone(np.zeros_like(self._numbers))
        self._batch.reset(self._series.seeds(self._numbers))
        self._owners = self._series.owners(self._numbers)
        self._moves: list[list[tuple[int, str]]] = [[] for _ in job.numbers]
        self._exchanges: list[list[Exchange]] = [[] for _ in job.numbers]
        self._tries: list[dict[int, list[Exchange]]] = [{} for _ in job.numbers]
        """The exchanges about each seat's unfinished move."""
        self._late = np.zeros(self._owners.shape, np.int32)
        self._scores = self._batch.scores
        self._gains, self._best_gain = np.zeros((2, *self._owners.shape))
        self._clocks = np.zeros(self._owners.shape)
        """The seconds spent on each seat's unfinished move."""
        self._playing = np.ones(len(self._numbers), bool)
        self._stopped: list[Stopped] = []
        self._seconds = [0.0] * len(self._series.entrants)
        self._usage = [Usage() for _ in self._series.entrants]
        self._refusals: dict[str, str] = {}
        for stopped in job.stopped:
            self._resume(job.numbers.index(stopped.number), stopped)

    def play(self) -> Part:
        for entrant in self._series.entrants:
            entrant.warm_up(on_clock=self._limit(entrant) is not None)
        while (waiting := self._batch.acting & self._playing[:, None]).any():
            games, seats = np.nonzero(waiting)
            owner_of_row = self._owners[games, seats]
            for owner in np.unique(owner_of_row).tolist():
                rows = (owner_of_row == owner) & self._playing[games]
                if rows.any():
                    self._take_turn(owner, games[rows], seats[rows])
        return self._part(np.flatnonzero(self._playing))

    def _limit(self, entrant: Entrant) -> float | None:
        return self._settings.time_limit if entrant.timed else None

    def _take_turn(self, owner: int, games: Array, seats: Array) -> None:
        entrant = self._series.entrants[owner]
        if isinstance(entrant.policy, TextAgent):
            for game, seat in zip(games.tolist(), seats.tolist(), strict=True):
                self._converse(owner, entrant.policy, game, seat)
            return
        window = self._series.window(self._batch, games, seats, owner)
        if not isinstance(entrant.policy, FunctionPolicy) and self._limit(entrant) is None:
            start, plan = time.perf_counter(), None
            with contextlib.suppress(*POLICY_ERRORS):  # after an error, each seat is asked alone below
                actions = entrant.policy.act(window)
                self._seconds[owner] += time.perf_counter() - start
                plan = self._plan(entrant, games, seats, actions)
            if plan is not None:
                self._commit(entrant, plan, actions)
                return
        answers = {row: answer for row in range(len(games)) if (answer := self._ask(owner, window, row, games[row]))}
        rows = [row for row in answers if self._playing[games[row]]]
        self._act(entrant, games[rows], seats[rows], [answers[row] for row in rows])

    def _converse(self, owner: int, agent: TextAgent, game: int, seat: int) -> None:
        """Ask a text agent, and play its move at once, so that no paid reply is lost if the next seat's call fails."""
        if not self._playing[game]:
            return
        entrant, tries = self._series.entrants[owner], self._tries[game].setdefault(seat, [])
        dialogue = Dialogue(entrant, agent, self._settings.budget, self._usage[owner], self._settings.retries)
        window = self._series.window(self._batch, indices(game), indices(seat), owner)
        answer = dialogue.ask(window, tries, self._limit(entrant))
        if self._note(owner, game, seat, answer):
            place = {"move": len(self._moves[game])}
            self._exchanges[game] += [each.model_copy(update=place) for each in self._tries[game].pop(seat)]
            self._act_once(entrant, indices(game), indices(seat), answer.value, answer.late)

    def _ask(self, owner: int, window: Seats, row: int, game: int) -> Answer | None:
        """Ask one seat, and return an answer whose value is the action meant. An error stops the game instead."""
        if not self._playing[game]:
            return None
        entrant, seat = self._series.entrants[owner], window.numbers[row]
        policy, limit = entrant.policy, self._limit(entrant)
        attempt = self._attempt(entrant, window, row, limit and limit - self._clocks[game, seat])
        answer = call(entrant, attempt, self._settings.retries)
        if not self._note(owner, game, seat, answer):
            return None
        if answer.late:
            return answer
        action = policy.action(window, row, answer.value) if isinstance(policy, FunctionPolicy) else _only(answer.value)
        return answer._replace(value=action)

    def _attempt(self, entrant: Entrant, window: Seats, row: int, seconds_left: float | None) -> Callable[[], Timed]:
        policy = entrant.policy
        if not isinstance(policy, FunctionPolicy):
            alone = window.detached(row, policy)
            return lambda: timed(entrant, lambda: policy.act(alone), seconds_left)
        arguments = policy.arguments(window, row)
        if not isinstance(policy, ProgramPolicy):
            return functools.partial(timed, entrant, functools.partial(policy.answer, *arguments), seconds_left)
        clock = None if seconds_left is None else Clock(seconds_left, entrant.practice)

        def ask_program() -> Timed:
            self._settings.budget.raise_if_halted()
            return policy.program.ask(arguments[0], clock, self._settings.time_limit or 0)

        return ask_program

    def _note(self, owner: int, game: int, seat: int, answer: Answer) -> bool:
        """Count an answer's time, and return whether the game goes on."""
        self._clocks[game, seat] += answer.seconds
        self._seconds[owner] += answer.seconds
        if answer.halts:
            self._settings.budget.halt = answer.error
        if answer.error:
            self._stop(game, self._series.entrants[owner], answer.error)
        return not answer.error

    def _act(self, entrant: Entrant, games: Array, seats: Array, answers: list[Answer]) -> None:
        actions = [answer.value for answer in answers]
        if answers and not any(answer.late for answer in answers):
            try:
                plan = self._plan(entrant, games, seats, actions)
            except InputError:
                pass
            else:
                self._commit(entrant, plan, actions)
                return
        for game, seat, answer in zip(games, seats, answers, strict=True):
            self._act_once(entrant, indices(game), indices(seat), answer.value, answer.late)

    def _act_once(self, entrant: Entrant, game: Array, seat: Array, action: Any, late: bool) -> None:
        self._late[game, seat] += late
        if not late:
            try:
                plan = self._plan(entrant, game, seat, [action])
            except InputError as error:
                self._refuse(entrant, str(error).rstrip("."))
            else:
                self._commit(entrant, plan, [action])
                return
        self._apply(self._batch.parts.plan_of_one(int(game[0]), int(seat[0]), FORFEITS))

    def _plan(self, entrant: Entrant, games: Array, seats: Array, actions: Any) -> Plan:
        if isinstance(actions, str) or len(actions) != len(games):
            raise InputError(f"There must be one action for each seat, not {quoted(actions)}.")
        return self._batch.mode(entrant.policy.actions, entrant.sight).plan(games, seats, actions)

    def _commit(self, entrant: Entrant, plan: Plan, actions: Any) -> None:
        illegal = np.flatnonzero(plan.outcomes >= FORFEITS)
        if len(illegal) and entrant.name not in self._refusals:
            row, mode = illegal[0], self._batch.mode(entrant.policy.actions, entrant.sight)
            self._refuse(entrant, mode.refusal(plan.games[row], plan.seats[row], actions[row]))
        self._apply(plan)

    def _refuse(self, entrant: Entrant, reason: str) -> None:
        message = f"Illegal action by {entrant.name}: {reason}."
        if self._batch.options.illegal == "raise":
            raise IllegalMoveError(message)
        self._refusals.setdefault(entrant.name, message)

    def _apply(self, plan: Plan) -> None:
        if self._settings.keeps_moves:
            for game, seat, move in planned_moves(self._batch, plan):
                self._moves[game].append((seat, move))
        if self._settings.time_limit:
            self._clocks[plan.games, plan.seats] *= plan.outcomes == SPELLS
        self._batch.commit(plan)
        self._note_gains()

    def _note_gains(self) -> None:
        if self._series.follows_scores:
            before, self._scores = self._scores, self._batch.scores
            self._gains += (gains := np.maximum(self._scores - before, 0))
            self._best_gain = np.maximum(self._best_gain, gains)

    def _stop(self, game: int, entrant: Entrant, error: str) -> None:
        self._playing[game] = False
        self._stopped.append(
            Stopped(
                number=int(self._numbers[game]),
                policy=entrant.name,
                error=error,
                moves=self._moves[game],
                exchanges=self._exchanges[game],
                decisions=self._batch.counts.decisions[game].tolist(),
                late=self._late[game].tolist(),
                first_tries=[(seat, tries[0]) for seat, tries in self._tries[game].items() if tries],
            )
        )

    def _resume(self, game: int, stopped: Stopped) -> None:
        """Replay a stopped game up to where it stopped, so that an error cannot be used to retry a bad start."""
        for seat, move in stopped.moves:
            play_move(self._batch, game, seat, move)
            self._note_gains()
        self._moves[game], self._exchanges[game] = list(stopped.moves), list(stopped.exchanges)
        self._tries[game] = {seat: [first] for seat, first in stopped.first_tries}
        if stopped.moves:
            self._batch.set_decisions(game, stopped.decisions)
            self._late[game] = stopped.late

    def _part(self, finished: Array) -> Part:
        columns = self._series.results(self._batch, self._numbers, Tracks(self._late, self._gains, self._best_gain))
        counts, totals = self._batch.counts, []
        for owner, seconds in enumerate(self._seconds):
            own = self._owners[finished] == owner
            moves, forfeits, for_time = (
                int(each[finished][own].sum()) for each in (counts.moves, counts.illegal, self._late)
            )
            usage = self._usage[owner]
            totals.append(Totals(moves=moves, illegal=forfeits - for_time, late=for_time, seconds=seconds, usage=usage))
        return Part(
            numbers=self._numbers[finished].tolist(),
            columns={name: values[finished].tolist() for name, values in columns.items()},
            totals=totals,
            stopped=self._stopped,
            halt=self._settings.budget.halt,
            refusals=self._refusals,
            records="".join(map(self._record_line, finished)) if self._settings.keeps_moves else "",
        )

    def _record_line(self, game: int) -> str:
        names = [self._series.entrants[owner].name for owner in self._owners[game].tolist()]
        return record_of(self._batch, game, names, self._moves[game], self._exchanges[game]).line()


def _only(actions: Any) -> Any:
    """Return the single action in a policy's answer for one seat, or else None, which is illegal in every mode."""
    try:
        (action,) = actions
    except (TypeError, ValueError):
        return None
    return action
