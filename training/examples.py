"""What expert iteration learns from: positions that a teacher labels as they are played, or those of game records."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from stable_baselines3.common.logger import Logger

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.adapters.single_agent import SingleAgentBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import unknown
from wordzoo.envs.recorded.records import GameRecord, read_records
from wordzoo.envs.recorded.replay import opening, positions
from wordzoo.envs.recorded.trajectories import NO_ACTION, Trajectory, trajectories_of, trajectories_of_transcript
from wordzoo.envs.recorded.transcripts import gcg_files, read_gcg
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.playing.workers import Workers
from wordzoo.policies.loading import find
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.policy import Policy, draw_actions, softmax
from wordzoo.policies.scripted import ScriptedPolicy
from wordzoo.policies.search.tree import TreeSearch
from wordzoo.training.config import Config
from wordzoo.training.learner import DivergedError, Learner
from wordzoo.training.rewards import Transition
from wordzoo.training.teacher import Teacher


class Examples(NamedTuple):
    """Runs of consecutive steps. Each array is `(steps, runs, ...)`."""

    observations: dict[str, Array]
    masks: Array
    targets: Array
    """The teacher's chance of each action. A row sums to less than 1 by the chance of a move off the menu."""
    rewards: Array
    ended: Array
    values: Array
    """The network's own values, with one more step: that of the position after the last."""


def _student_of(learner: Learner) -> NeuralPolicy:
    student = learner.checkpoint().policy("the network")
    assert isinstance(student, NeuralPolicy)
    return student


class PlayedExamples:
    """The teacher plays the first round. Then the network plays, so that it is corrected where it goes wrong itself.

    A teacher of whole moves cannot go on from a spelling that is not its own, so in `spell` mode it plays every round.
    """

    def __init__(self, config: Config, learner: Learner) -> None:
        self._config, self._learner = config, learner
        self._games = SingleAgentBatch(config.game, config.expert.envs, find, config.seat_options())
        # A guided tree gets the network as its guide in every round, so it need not load the shipped one.
        is_guided_tree = config.expert.guided and config.expert.teacher.split("@")[0] == "tree"
        self._teacher = find(config.expert.teacher, self._games.batch, {"guide": "greedy"} if is_guided_tree else {})
        if config.expert.guided and "guide" not in getattr(self._teacher, "settings", ()):
            raise InputError(
                "expert.guided needs a teacher that takes a guide: tree, or search in Unscrabbled or LUCKY."
            )

    def collect(self, steps: int, seed: int, logger: Logger, workers: Workers) -> Examples:
        played, learner, games = self._games, self._learner, self._games.all_games
        student = _student_of(learner)
        teacher = Teacher(self._teacher_for(student), played.mode)
        teacher_plays = not learner.steps or (played.mode == "spell" and not teacher.spells)
        played.opponents = learner.league.draw(np.random.default_rng(seed))
        played.reset(seed)
        spellings: list[list[int]] = [[] for _ in games]
        taken: list[tuple[Any, ...]] = []
        for _ in range(-(-steps // len(games))):
            observation, mask, _ = played.observe(games)
            logits, values = student.network(observation)
            if not np.isfinite(logits[mask != 0]).all():
                raise DivergedError
            targets, moves = self._label(teacher, workers, mask, spellings)
            chances = targets if teacher_plays else softmax(np.where(mask, logits, -np.inf))
            actions = draw_actions(chances, Seats(played.batch, games, played.seats, student))
            rewards, ended = self._step(actions, moves if teacher_plays else {})
            if learner.reward_function:
                after = played.observe(games).observation
                rewards = learner.reward_function(Transition(observation, actions, rewards, after, ended))
            taken.append(({key: observation[key] for key in learner.given}, mask, targets, rewards, ended, values))
            learner.steps += len(games)
            learner.log.add(learner.steps, played.batch.scores[games, played.seats][ended].tolist())
            learner.log.report(learner.steps, logger)
            played.reset(games=games[ended])
        observations, *columns = zip(*taken, strict=True)
        masks, targets, rewards, ended, values = map(np.stack, columns)
        stacked = {key: np.stack([each[key] for each in observations]) for key in learner.given}
        last_values = student.network(played.observe(games).observation)[1]
        return Examples(stacked, masks, targets, rewards, ended, np.vstack([values, last_values]))

    def _teacher_for(self, student: Policy) -> Policy:
        """A game's own search is better off with no guide than with an untrained one."""
        knows_something = self._learner.steps or self._config.init or isinstance(self._teacher, TreeSearch)
        if self._config.expert.guided and knows_something:
            assert isinstance(self._teacher, ScriptedPolicy)
            return self._teacher.with_settings(guide=student)
        return self._teacher

    def _label(
        self, teacher: Teacher, workers: Workers, mask: Array, spellings: list[list[int]]
    ) -> tuple[Array, dict[int, Any]]:
        """Return the targets, and in `menu` mode the teacher's move by game. `spellings` holds the steps to come."""
        batch, seats = self._games.batch, self._games.seats
        active, targets = np.flatnonzero(batch.acting[self._games.all_games, seats]), mask.astype(np.float32)
        asked = np.array([game for game in active if not spellings[game]], np.int64)
        lesson = teacher.answer(workers, batch, asked, seats[asked]) if len(asked) else None
        if teacher.mode == "spell" and not teacher.spells:
            for game, move in zip(asked, lesson.moves if lesson else [], strict=True):
                spellings[game] = batch.steps_of(game, seats[game], batch.write_move(game, seats[game], move))
            targets[active] = 0
            targets[active, [spellings[game].pop(0) for game in active]] = 1
            return targets, {}
        if lesson is None:
            return targets, {}
        targets[asked] = lesson.chances
        return targets, {} if teacher.spells else dict(zip(asked.tolist(), lesson.moves, strict=True))

    def _step(self, actions: Array, moves: dict[int, Any]) -> tuple[Array, Array]:
        """Take the actions, but where the teacher has a move play that, and write its slot in place of the action."""
        played, rewards, ended = self._games, np.zeros(len(actions)), np.zeros(len(actions), bool)
        taught = np.array(list(moves), np.int64)
        records = np.array(list(moves.values()), played.batch.parts.rules.move_record)
        if moves:
            same = played.batch.menu_mode().moves[taught, played.seats[taught]] == records[:, None]
            actions[taught] = np.where((same & played.masks[taught]).any(axis=1), same.argmax(axis=1), NO_ACTION)
        others = np.setdiff1d(played.all_games, taught)
        for games, chosen, mode in ((taught, records, "record"), (others, actions[others], None)):
            if len(games):
                rewards[games], terminated, truncated = played.step(games, chosen, mode)
                ended[games] = terminated | truncated
        return rewards, ended


class RecordedExamples:
    """Each round draws whole games from the records or the GCG files, in an order that its seed fixes."""

    def __init__(self, config: Config, learner: Learner, path: Path) -> None:
        self._learner, self._path, self._player = learner, path, config.expert.player
        self._game = GameBatch(config.game, **config.game_options())
        self._shapes = self._game.observation_shapes(learner.mode)
        self._replays: list[tuple[str, Callable[[], Iterator[Trajectory]]]] = []
        """For each usable game, what messages call it and what gives its trajectories."""
        files = gcg_files(path)
        names = self._list_gcg_games(files) if files else self._list_records()
        if names and self._player is not None and self._player not in names:
            raise unknown(f"expert.player in {path}:", self._player, sorted(names)[:20])
        if not self._replays:
            known = " whose rack is known" if files and names else ""
            raise InputError(f"The teacher {path} holds no moves of {self._game.game.env_id}{known}.")
        self._replay(0)  # so that another lexicon or grid is refused before training starts

    def collect(self, steps: int, seed: int, logger: Logger, workers: Workers) -> Examples:
        learner, runs, count = self._learner, list[Trajectory](), 0
        order = np.random.default_rng(seed).permutation(len(self._replays))
        for place in np.resize(order, steps).tolist():  # each game has at least one step
            drawn = self._replay(place)
            runs, count = runs + drawn, count + sum(len(run.actions) for run in drawn)
            if count >= steps:
                break
        learner.steps += count
        learner.log.report(learner.steps, logger)
        observations = {key: np.concatenate([run.observations[key] for run in runs]) for key in learner.given}
        masks, actions = (
            np.concatenate([run.action_masks for run in runs]),
            np.concatenate([run.actions for run in runs]),
        )
        targets = (actions[:, None] == np.arange(masks.shape[1])).astype(np.float32)
        rewards, ended = map(np.concatenate, zip(*map(self._rewards_and_ending, runs), strict=True))
        network = _student_of(learner).network
        values = np.concatenate([*(network(run.observations)[1] for run in runs), [0]])
        columns = masks, targets, rewards, ended, values
        return Examples(
            {key: rows[:, None] for key, rows in observations.items()}, *(each[:, None] for each in columns)
        )

    def _list_records(self) -> set[str]:
        """Return the players' names. A record is kept as text, which takes far less memory."""
        names: set[str] = set()
        for number, record in enumerate(read_records(self._path), 1):
            if record.env == self._game.game.env_id:
                names.update(record.players)
                if seats := self._chosen_seats(record.players, {seat for seat, _ in record.moves}):
                    subject = f"{self._path}, game {number:,}"
                    self._replays.append((subject, partial(self._replay_record, record.line(), subject, seats)))
        return names

    def _list_gcg_games(self, files: list[Path]) -> set[str]:
        """Return the players' names. A game is read again when it is drawn, since its views take much memory."""
        names: set[str] = set()
        for file in files:
            game = read_gcg(file, self._game.options.lexicon)
            if game.env == self._game.game.env_id:
                names.update(game.players)
                if seats := self._chosen_seats(game.players, {turn.seat for turn in game.turns if turn.rack_known}):
                    self._replays.append((str(file), partial(self._replay_gcg, file, seats)))
        return names

    def _chosen_seats(self, players: list[str], movers: set[int]) -> list[int]:
        return [seat for seat, name in enumerate(players) if self._player in (None, name) and seat in movers]

    def _config_options(self) -> dict[str, Any]:
        """A game keeps its own rules, and is observed and paid as the config says."""
        options = self._game.options
        seen = {"observe": options.observe, "menu_size": options.menu_size, "reward": options.reward}
        return seen | ({"prospects": options.sight.prospects} if options.sight.prospects else {})

    def _replay_record(self, line: str, subject: str, seats: list[int]) -> Iterator[Trajectory]:
        record, options = GameRecord.model_validate_json(line), self._game.options
        *_, _ = positions(record, options.lexicon, subject)
        observed = record.model_copy(update={"options": record.options | self._config_options()})
        return trajectories_of(record, opening(observed, options.lexicon, subject), options.actions[0], seats)

    def _replay_gcg(self, file: Path, seats: list[int]) -> Iterator[Trajectory]:
        options = self._game.options
        with warnings.catch_warnings(action="ignore"):  # they were given when the file was listed
            game = read_gcg(file, options.lexicon)
        seen = self._config_options() | {"lexicon": options.lexicon}
        return trajectories_of_transcript(game, seen, options.actions[0], seats)

    def _replay(self, place: int) -> list[Trajectory]:
        subject, replay = self._replays[place]
        runs = list(replay())
        for key in self._learner.given:
            if (shape := runs[0].observations[key].shape[1:]) != self._shapes[key]:
                raise InputError(
                    f"{subject} gives {key} the shape {shape}, but the config's options give {self._shapes[key]}."
                )
        return runs

    def _rewards_and_ending(self, run: Trajectory) -> tuple[Array, Array]:
        ended = np.arange(len(run.actions)) == len(run.actions) - 1
        if self._learner.reward_function is None:
            return run.rewards, ended
        after = {
            key: np.concatenate([rows[1:], run.last_observation[key][None]]) for key, rows in run.observations.items()
        }
        return self._learner.reward_function(
            Transition(run.observations, run.actions, run.rewards, after, ended)
        ), ended
