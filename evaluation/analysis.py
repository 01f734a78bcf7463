"""Which moves of a game lose most by one policy's values. The policy sees each position as its mover did."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import indices
from wordzoo.envs.core.seeds import checked_seed
from wordzoo.envs.core.transcripts import Transcript
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.lexicon import LexiconSource
from wordzoo.envs.recorded.records import GameRecord
from wordzoo.envs.recorded.replay import opening, positions
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import CHANCE, CHOICE, FINAL_SCORE, POINTS, UNITS, Candidate
from wordzoo.policies.function import name_of
from wordzoo.policies.loading import find
from wordzoo.policies.policy import Policy

FORMAT = 1
_CANDIDATES = 3
_ROUNDING = 1e-6
"""A loss of less than this share of the value is no loss."""
_UNITS_OF_ONE_MOVE = {POINTS, CHANCE, CHOICE}
"""In these a forfeit is worth 0."""

Row = dict[str, Any]


class _Decision(NamedTuple):
    number: int
    seat: int
    move: str
    view: dict[str, Any]
    view_is_whole: bool = True
    withdrawn: bool = False


def analyse(
    game: GameRecord | Transcript,
    policy: Any = "trained",
    *,
    seat: int | None = None,
    marks: int = 5,
    lexicon: "LexiconSource | None" = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Value each move of a game against the policy's best, and return a JSON-ready report.

    Args:
        game: A record, as `read_records` yields, or a transcript, as `read_gcg` returns.
        policy: Anything that `policies.load` takes. It plays by the game's own rules and word list.
        seat: The one seat whose moves are valued. By default, all are.
        marks: How many of the moves that lose most are listed in "worst".
        lexicon: The word list, unless the game used a shipped one.
        seed: The policy's seed.
        progress: It is told how many moves are done, and how many there are.
    """
    batch, decisions = _read(game, lexicon)
    if seat is not None and (type(seat) is not int or not 0 <= seat < batch.players):
        raise InputError(f"seat must be from 0 to {batch.players - 1}, not {quoted(seat)}.")
    if type(marks) is not int or marks < 0:
        raise InputError(f"marks must be a whole number from 0 up, not {quoted(marks)}.")
    judge = _Judge(find(policy, batch).as_judge(batch.options), batch, checked_seed(seed), isinstance(game, Transcript))
    decisions, rows = [each for each in decisions if seat in (None, each.seat)], list[Row]()
    for turn in _turns(decisions, batch):
        for row in judge.rows_of(turn):
            rows.append(row)
            if progress:
                progress(len(rows), len(decisions))
    rows.sort(key=lambda row: row["number"])
    _value_lost_turns(rows, game.scores)
    units = sorted({row["best"]["unit"] for row in rows if row["best"]})
    if judge.failures and not units:
        raise judge.failures[0]
    if len(units) > 1:
        raise InputError(f"The policy's values cannot be compared, since they come in {' and '.join(units)}.")
    unit, losing = next(iter(units), None), sorted((row for row in rows if row["loss"]), key=lambda row: -row["loss"])
    return {
        "format": FORMAT,
        "env": batch.game.env_id,
        "policy": policy if isinstance(policy, str) else name_of(policy),
        "unit": unit,
        "meaning": UNITS.get(unit or ""),
        "seats": [_summary(own, name, rows) for own, name in enumerate(game.players) if seat in (None, own)],
        "worst": [row["number"] for row in losing[:marks]],
        "moves": rows,
    }


def batch_of(game: GameRecord | Transcript, lexicon: "LexiconSource | None") -> GameBatch:
    """Return a batch with a game's rules and word list."""
    if isinstance(game, GameRecord):
        return opening(game, lexicon, "The game")
    if not isinstance(game, Transcript):
        raise InputError(f"analyse takes a GameRecord or a Transcript, and not a {type(game).__name__}.")
    return GameBatch(game.env, 1, **game.options | ({} if lexicon is None else {"lexicon": lexicon}))


def _read(game: GameRecord | Transcript, lexicon: "LexiconSource | None") -> tuple[GameBatch, list[_Decision]]:
    batch = batch_of(game, lexicon)
    if isinstance(game, Transcript):
        turns = enumerate(game.turns, 1)
        return batch, [
            _Decision(at, each.seat, each.move, each.view, each.rack_known, each.withdrawn) for at, each in turns
        ]
    *_, _ = positions(game, batch.options.lexicon)  # a record that breaks a rule is refused before any work is done
    played = enumerate(zip(game.moves, positions(game, batch.options.lexicon), strict=False), 1)
    return batch, [
        _Decision(number, seat, FORFEIT if move.strip().lower() == FORFEIT else move, before.view(0, seat))
        for number, ((seat, move), before) in played
    ]


def _turns(decisions: list[_Decision], batch: GameBatch) -> Iterator[list[_Decision]]:
    """Yield the moves that one seat lists in one turn together, and any other move alone."""
    if not (batch.game.simultaneous and batch.parts.text.pass_move):
        yield from ([decision] for decision in decisions)
        return

    def turn_of(decision: _Decision) -> tuple[int, int]:
        return decision.view["turn"], decision.seat

    yield from (list(turn) for _, turn in itertools.groupby(sorted(decisions, key=turn_of), turn_of))


class _Judge:
    def __init__(self, policy: Policy, batch: GameBatch, seed: int, phonies: bool) -> None:
        self._policy, self._batch, self._seed, self._phonies = policy, batch, seed, phonies
        self._pass = batch.parts.text.pass_move
        self.failures: list[InputError] = []

    def rows_of(self, turn: list[_Decision]) -> Iterator[Row]:
        """The order of a list does not matter, so each of its words is judged as if it were listed last.

        The lowest goes first. A word that loses gives way to the better one, so that no miss is counted twice.
        """
        if len(turn) == 1:
            yield self._row(turn[0])
            return
        start = GameBatch.from_view(self._batch.game.label, turn[0].view, **dict(self._batch.options))
        words = [each for each in turn if each.move.strip().lower() not in (FORFEIT, self._pass)]
        listed = {each.number: each.move for each in words}
        for word in sorted(words, key=lambda each: start.read_move(0, each.seat, each.move)["score"]):
            others = [move for number, move in listed.items() if number != word.number]
            yield (row := self._row(word._replace(view=word.view | {"chosen": others})))
            if row["loss"] and row["best"]["move"] != self._pass:
                listed[word.number] = row["best"]["move"]
        for last in turn[len(words) :]:
            yield self._row(last._replace(view=last.view | {"chosen": list(listed.values())}))

    def _row(self, decision: _Decision) -> Row:
        number, seat, move, view, view_is_whole, withdrawn = decision
        row: Row = {"number": number, "seat": seat, "move": " ".join(move.split()), "loss": None}
        row |= {"played": None, "best": None, "note": None, "view": view}
        if not view_is_whole:
            return row | {"note": "the rack is not known"}
        asked: str | None = move
        if withdrawn or move == FORFEIT:
            asked, what = self._pass, "withdrawn" if withdrawn else "a forfeit"
            row["note"] = f"{what}, valued as a pass" if asked else what
        try:
            played, candidates = self._explain(view, asked)
        except InputError as error:
            self.failures.append(error)
            return row | {"note": str(error).rstrip(".")}
        # Of equal values the first counts, which is the policy's own move.
        best = max((each for each in candidates if each["value"] is not None), key=_value, default=candidates[0])
        if played is None:
            unit = best["unit"]
            played = {"move": FORFEIT, "points": 0, "value": 0.0 if unit in _UNITS_OF_ONE_MOVE else None, "unit": unit}
        elif played["value"] is None:
            row["note"] = "the policy cannot value it"
        elif played.get("phony"):
            row["note"] = "not in the word list, valued as it stood"
        return row | {"played": played, "best": best, "loss": _loss(best, played)}

    def _explain(self, view: dict[str, Any], move: str | None) -> tuple[Candidate | None, list[Candidate]]:
        """Return the candidate for a move, and all of them. A position's values do not depend on what came before."""
        game, options = self._batch.game.label, dict(self._batch.options)
        bound = self._policy.for_game(game, self._seed, options)
        if move is None:
            return None, bound.explain(view, top=_CANDIDATES)
        candidates = bound.explain(view, top=_CANDIDATES, also=[move], phonies=self._phonies)
        seats = Seats(GameBatch.from_view(game, view, **options), indices(0), indices(view["seat"]), bound)
        seats.takes_phonies = self._phonies
        written = seats.write_move(0, seats.read_move(0, move))  # a file may write a move in another way
        return next(each for each in candidates if each["move"] == written), candidates


def _value(candidate: Candidate) -> float:
    return float(candidate["value"])


def _loss(best: Candidate, played: Candidate) -> float | None:
    if played["value"] is None:
        return None
    loss = _value(best) - _value(played)
    return loss if loss > _ROUNDING * max(abs(_value(best)), 1) else 0.0


def _value_lost_turns(rows: list[Row], scores: list[float] | list[int]) -> None:
    """Where values are final scores, a forfeit is worth what the policy expects at the seat's next move."""
    outlooks: list[float | None] = list(scores)
    for row in reversed(rows):
        best, played = row["best"], row["played"]
        if best and best["unit"] == FINAL_SCORE and played["move"] == FORFEIT:
            played["value"] = outlooks[row["seat"]]
            row["loss"] = _loss(best, played)
        outlooks[row["seat"]] = best and best["value"]


def _summary(seat: int, name: str, rows: list[Row]) -> dict[str, Any]:
    losses = [row["loss"] for row in rows if row["seat"] == seat]
    valued = [loss for loss in losses if loss is not None]
    return {"seat": seat, "player": name, "moves": len(losses), "valued": len(valued), "loss": float(sum(valued))}
