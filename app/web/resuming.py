"""Between a person's match and its saved form.

A saved game only chooses among the word lists and policies of the catalogue, so it cannot name a file or a module.
"""

import datetime
import math
from typing import Any

from wordzoo.app.web.catalogue import MOST_SEATS, Catalogue
from wordzoo.app.web.daily import GAME as DAILY_GAME
from wordzoo.app.web.daily import Daily, DailyMatch
from wordzoo.app.web.history import History
from wordzoo.app.web.person_match import PersonMatch
from wordzoo.app.web.saved_games import SavedGame
from wordzoo.app.web.word_lists import lexicon_for
from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.errors import quoted
from wordzoo.envs.recorded import replay
from wordzoo.envs.recorded.records import record_of
from wordzoo.envs.registry import find_game

_SIGHT = {"observe", "prospects"}
"""A record leaves these options out, since they are not rules. A user's policy may depend on them."""


def saved_form(match: PersonMatch) -> SavedGame:
    history = match.history
    record = record_of(history.batch, 0, history.names, history.moves)
    sight = history.batch.options.model_dump(include=_SIGHT, exclude_defaults=True)
    return SavedGame(
        format=1,
        played=match.played,
        finished=history.ended,
        record=record.model_copy(update={"options": record.options | sight}),
        person=match.person,
        bot_seeds={seat: bot.seed for seat, bot in match.bots.items()},
        reasons=history.reasons,
        revision=match.revision,
        last_request=match.last_request,
        sitting=match.sitting(),
        daily=match.daily_try if isinstance(match, DailyMatch) else None,
    )


def resumed(saved: SavedGame, catalogue: Catalogue, daily: Daily) -> PersonMatch:
    """Play a saved game's moves again. `InputError` says what it needs that the server lacks, or what is wrong."""
    record, history = saved.record, _replayed(saved, _needed_lexicon(saved, catalogue))
    game, options = history.batch.game.label, record.options | {"lexicon": history.batch.options.lexicon}
    bots = {}
    for seat, seed in () if history.ended else saved.bot_seeds.items():
        bots[seat] = catalogue.policy(record.players[seat], game, options, seed)
        bots[seat].go_on_after(sum(mover == seat for mover, _ in record.moves))
    match: PersonMatch
    if saved.daily:
        match = DailyMatch(history, catalogue, daily, saved.daily)
    else:
        match = PersonMatch(history, bots, saved.person, catalogue.adviser(history.batch), saved.sitting.clock)
    try:
        match.resume(saved)
    except InputError as error:
        raise InputError(f"This game is damaged in its list of words: {error}") from None
    return match


def summary(saved: SavedGame, catalogue: Catalogue) -> dict[str, Any]:
    """Return what the lobby shows of an unfinished game, and as its `problem` anything that it needs and lacks."""
    problem = None
    try:
        _needed_lexicon(saved, catalogue)
    except InputError as error:
        problem = str(error)
    return {
        "game": find_game(saved.record.env).label,
        "names": saved.record.players,
        "person": saved.person,
        "scores": saved.record.scores,
        "played": saved.played.astimezone(datetime.UTC).isoformat(),
        "day": saved.daily and saved.daily.day.isoformat(),
        "lexicon_digest": saved.record.lexicon_digest,
        "problem": problem,
    }


def _needed_lexicon(saved: SavedGame, catalogue: Catalogue) -> Lexicon:
    """Return the game's word list, having checked that the server offers all that the game needs."""
    record, game = saved.record, find_game(saved.record.env).label
    if game not in catalogue.games or len(record.players) > MOST_SEATS:
        raise InputError(f"The page cannot seat {len(record.players):,} players at {game}.")
    lexicon = lexicon_for(record, catalogue, "This game")
    for seat in () if saved.finished else saved.bot_seeds:
        if (name := record.players[seat]) not in catalogue.opponents(game):
            raise InputError(
                f"This game needs the opponent {quoted(name)}, which this server does not offer. "
                "Start wordzoo play with the --policy and --set that it had then."
            )
    return lexicon


def _replayed(saved: SavedGame, lexicon: Lexicon) -> History:
    record = saved.record
    history = History(replay.opening(record, lexicon, "This game is damaged"), record.players)
    for number, (seat, move) in enumerate(record.moves):
        try:
            history.play(seat, move, saved.reasons.get(number))
        except InputError as error:
            raise InputError(f"This game is damaged at move {number + 1:,}, {quoted(move)}: {error}") from None
    scores = zip(history.batch.scores[0], record.scores, strict=True)
    if history.ended != saved.finished or not all(math.isclose(*pair, abs_tol=0.005) for pair in scores):
        raise InputError("This game is damaged: its moves do not lead to its scores.")
    if saved.daily and (history.batch.game is not find_game(DAILY_GAME) or saved.bot_seeds):
        raise InputError("This game is damaged: it is not a daily board.")
    return history
