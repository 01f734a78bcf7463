"""A GCG file in the viewer. It has no seed and may hold any word, so its frames come from the file's own positions."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordzoo.app.web.crossword import word_pieces
from wordzoo.app.web.family import MoveInfo
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.core.transcripts import Transcript, Turn, Views, lexicon_to_show
from wordzoo.envs.core.wording import counted
from wordzoo.envs.crossword.classic import EXCHANGE, GAMES
from wordzoo.envs.lexicon.languages import KEYWORDS

(GAME,) = GAMES

_REASONS = {"challenge": "the challenge", "time": "going over time"}
"""The adjustments that a move's note gives. The others count the tiles left at the end."""
_MINUS = "\N{MINUS SIGN}"
_ADVICE = {
    r"give its `language`.*--alphabet\)": (
        "name its tiles in a first line such as '#tile-distribution german', or start wordzoo play in its language"
    ),
    r"Give the `lexicon` that they follow from": "Start wordzoo play with its --set language and --lexicon",
}
"""The reader's errors advise keywords and flags that the page does not have, and these take their place."""


class _Step(NamedTuple):
    moves: list[MoveInfo]
    views: Views
    scores: list[int]
    over: bool


def read_gcg_text(text: str, lexicon: Lexicon | None) -> Transcript:
    """Read a file in the language that it names. If it names none, that is the lexicon's, or English."""
    assert GAME.transcripts
    try:
        return GAME.transcripts.read(GAME, text, "The file", dict.fromkeys(KEYWORDS) | {"lexicon": lexicon})
    except InputError as error:
        message = str(error)
        for old, new in _ADVICE.items():
            message = re.sub(old, new, message)
        raise InputError(message) from None


class GcgMatch(Match):
    """It shows the scores that the file gives. Where our rules give another, the move's note says so."""

    def __init__(self, transcript: Transcript, lexicon: Lexicon | None, warnings: list[str]) -> None:
        options = transcript.options
        batch = GameBatch(transcript.env, **options, lexicon=lexicon_to_show(options, lexicon))
        super().__init__(History(batch, transcript.players), {})  # a batch that is never dealt counts as ended
        self._steps = list(_steps(transcript))
        if wrong := len(transcript.disagreements):
            warnings = [*warnings, f"The rules give another score than the file for {counted(wrong, 'move')}."]
        self.notice = " ".join(warnings) or None

    def state(self, since: int = 0, seat: int | None = None) -> dict[str, Any]:
        state = super().state(len(self.history.frames), seat)
        frames = [self._frame(number, self.viewer(seat)) for number in range(since, len(self._steps))]
        return state | {"rules": state["rules"] | {"any_words": True}, "saves_as": [], "since": since, "frames": frames}

    def _require_a_record(self) -> None:
        raise InputError("This game is from a GCG file, which does not give the seed that a record needs.")

    def _frame(self, number: int, seat: int) -> dict[str, Any]:
        (moves, views, scores, over), before = self._steps[number], self._steps[max(number - 1, 0)]
        return {
            "view": views[seat] | {"scores": scores, "over": over},
            "moves": moves,
            "gains": [after - earlier for after, earlier in zip(scores, before.scores, strict=True)],
            "racks": [view["rack"] for view in views],
        }


def _steps(transcript: Transcript) -> Iterator[_Step]:
    """Yield the start and each turn. The count of the tiles left is a step of its own, apart from any last bonus."""
    positions = [*(turn.views for turn in transcript.turns), transcript.last_views]
    scores, counting = [int(score) for score in positions[0][0]["scores"]], [0] * len(transcript.players)
    yield _Step([], positions[0], scores.copy(), False)
    for turn, after in zip(transcript.turns, positions[1:], strict=True):
        points = turn.recorded_points
        notes = ["Withdrawn."] * turn.withdrawn + [f"The rules give {turn.points:,}."] * (points != turn.points)
        scores[turn.seat] += 0 if turn.withdrawn else points
        for seat, change, kind in turn.adjustments:
            reason = _REASONS.get(kind)
            (scores if reason else counting)[seat] += change
            if reason:
                who = "" if seat == turn.seat else f"{transcript.players[seat]}: "
                notes.append(f"{who}{_MINUS if change < 0 else '+'}{abs(change):,} for {reason}.")
        yield _Step([_described(turn, points, " ".join(notes))], after, scores.copy(), False)
    if transcript.last_views[0]["over"]:
        yield _Step([], transcript.last_views, [sum(pair) for pair in zip(scores, counting, strict=True)], True)


def _described(turn: Turn, points: int, note: str) -> MoveInfo:
    move = {"seat": turn.seat, "move": turn.move, "points": points, "note": note or None, "withdrawn": turn.withdrawn}
    keyword, _, rest = turn.move.partition(" ")
    if keyword == EXCHANGE:
        return move | {"exchanged": int(rest) if rest.isdigit() else len(rest)}
    return move | word_pieces("".join(turn.view["board"]), turn.move) if rest else move
