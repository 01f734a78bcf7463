"""The settings of a training run, read from TOML."""

import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

import wordzoo.configs
from wordzoo.envs import InputError
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT
from wordzoo.envs.errors import quoted, suggestion
from wordzoo.envs.files import existing_path, read_text
from wordzoo.envs.lexicon.lexicon import SHIPPED
from wordzoo.envs.validation import Model, Whole, checked
from wordzoo.evaluation.evaluations import MOST_GAMES
from wordzoo.policies.function import REFERENCE
from wordzoo.policies.loading import built_in_names
from wordzoo.policies.networks.card import NetworkSettings, RowSettings

SHIPPED_CONFIGS = Path(wordzoo.configs.__file__).parent
RELEASED_CONFIGS = sorted(f"released/{path.stem}" for path in SHIPPED_CONFIGS.glob("released/*.toml"))

Positive = Annotated[Whole, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]


def _is_reference(text: str) -> str:
    if not REFERENCE.fullmatch(text):
        raise ValueError(f'must be written "module:name", not {quoted(text)}')
    return text


class PPOSettings(Model):
    envs: Annotated[Whole, Field(ge=1, le=65_536)] = 128
    """How many games are played side by side."""
    rollout_steps: Annotated[Whole, Field(ge=2, le=65_536)] = 32
    """How many steps each game takes between updates."""
    round_steps: Positive = 65_536
    """How many steps lie between saves. Each round starts new games, and ends with a snapshot for the league."""
    batch_size: Annotated[Whole, Field(ge=2)] = 512
    epochs: Positive = 2
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.01
    """The learning rate at the start. It falls linearly towards zero."""
    gamma: Share = 0.9
    gae_lambda: Share = 0.8
    clip_range: Annotated[float, Field(gt=0, le=1)] = 0.2
    entropy_bonus: Share = 0.0
    reward_clip: Annotated[float, Field(gt=0)] = 10.0
    """Rewards are divided by the standard deviation of returns, and then clipped to this size."""

    @model_validator(mode="after")
    def _no_batch_of_one(self) -> Self:
        if self.envs * self.rollout_steps % self.batch_size == 1:
            raise ValueError("batch_size leaves a last batch of one step, whose advantage cannot be normalised")
        return self


class LeagueSettings(Model):
    scripted: list[str] = Field(default_factory=list)
    """Further fixed opponents. Each is drawn as often as `opponents`."""
    snapshots: Annotated[Whole, Field(ge=0, le=256)] = 0
    """How many of the learner's latest snapshots are kept as opponents."""
    snapshot_share: Share = 0.5


class ExpertSettings(Model):
    steps: Annotated[Whole, Field(ge=0)] = 0
    """How many positions the teacher labels before any PPO."""
    teacher: str = "search"
    """Any policy, or a file of game records."""
    player: str | None = None
    """With game records, the name of the only player to learn from."""
    guided: bool = False
    """Whether the network guides the search that teaches it."""
    envs: Annotated[Whole, Field(ge=1, le=65_536)] = 32
    round_steps: Annotated[Whole, Field(ge=1, le=262_144)] = 8192
    """How many positions are labelled and then learned between saves."""
    batch_size: Positive = 128
    epochs: Positive = 2
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.005


class AfterstateSettings(Model):
    steps: Annotated[Whole, Field(ge=0)] = 0
    """How many moves the network plays and learns the values of. It is the run's only phase if there are any."""
    envs: Annotated[Whole, Field(ge=1, le=65_536)] = 64
    rollout_steps: Annotated[Whole, Field(ge=2, le=65_536)] = 50
    """How many moves each game makes between updates."""
    round_steps: Annotated[Whole, Field(ge=1, le=2**20)] = 64_000
    """How many steps lie between saves. Each update learns from all of the round so far."""
    batch_size: Positive = 256
    updates: Positive = 200
    """How many batches are learned after each rollout."""
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.003
    gamma: Share = 1.0
    td_lambda: Share = 0.7
    reward_unit: Annotated[float, Field(gt=0)] = 1.0
    """Rewards are divided by this."""
    temperature: Annotated[float, Field(gt=0)] = 0.01
    """A move that is worth this many units less is tried e times less often."""


class EvaluationSettings(Model):
    opponents: str | list[str] | None = None
    """The opponents in the final evaluation. The default is the opponents of training."""
    games: Annotated[Whole, Field(ge=1, le=MOST_GAMES)] = 500
    seed: Annotated[Whole, Field(ge=0, lt=EVALUATION_SEED_LIMIT - MOST_GAMES)] = 0
    baselines: list[str] = Field(default_factory=lambda: ["random", "greedy"])


class Config(Model):
    format: Literal[1] = 1
    game: str
    steps: Annotated[Whole, Field(ge=0)] = 100_000
    """How many steps of PPO to take, after any of expert iteration."""
    seed: Annotated[Whole, Field(ge=0, lt=2**32)] = 0
    opponents: str | list[str] = "greedy"
    sample: bool = False
    """Whether the checkpoint draws its actions by their probabilities, or takes the likeliest."""
    device: str = "cpu"
    threads: Annotated[Whole, Field(ge=1, le=1024)] | None = None
    """Threads for torch's updates, by default one a core up to 8. Changing it changes rounding, and so the weights."""
    init: str | None = None
    """The weights to start from: "trained", or a checkpoint's folder."""
    reward_function: Annotated[str, AfterValidator(_is_reference)] | None = None
    """A function from a `Transition` to the rewards that the network learns from."""
    options: dict[str, Any] = Field(default_factory=dict)
    """The game's options. TOML has no null, so "none" stands for None."""
    network: NetworkSettings = RowSettings()
    ppo: PPOSettings = PPOSettings()
    league: LeagueSettings = LeagueSettings()
    expert: ExpertSettings = ExpertSettings()
    afterstates: AfterstateSettings = AfterstateSettings()
    evaluation: EvaluationSettings = EvaluationSettings()

    @model_validator(mode="after")
    def _something_to_do(self) -> Self:
        if not self.total_steps:
            raise ValueError("steps and expert.steps cannot both be 0")
        if self.afterstates.steps and self.total_steps > self.afterstates.steps:
            raise ValueError("with afterstates.steps, steps and expert.steps must be 0")
        return self

    @property
    def total_steps(self) -> int:
        return self.expert.steps + self.afterstates.steps + self.steps

    @property
    def evaluation_opponents(self) -> str | list[str]:
        """The opponents in the final evaluation."""
        return self.evaluation.opponents or self.opponents

    def seat_options(self) -> dict[str, Any]:
        return {**self.game_options(), "opponents": self.opponents, "seat": "rotate", "illegal": "raise"}

    def game_options(self) -> dict[str, Any]:
        return {name: _with_none(value) for name, value in self.options.items()}


def shipped_configs() -> list[str]:
    return sorted(path.stem for path in SHIPPED_CONFIGS.glob("*.toml"))


def load_config(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """Return the checked `Config` for a shipped config's name, such as "quickstart", or for a TOML file's path.

    `overrides` replaces some of its values, as in `{"ppo.learning_rate": 0.001}`. Paths may be relative to the file,
    and modules may lie beside it. A bad config raises `InputError`. docs/training.md lists the keys.
    """
    is_shipped = source in (*shipped_configs(), *RELEASED_CONFIGS)
    path = SHIPPED_CONFIGS / f"{source}.toml" if is_shipped else existing_path(source)
    if path is None:
        hint = suggestion(source, shipped_configs())
        raise InputError(f"The config {quoted(str(source))} is neither a file nor a shipped config. {hint}")
    text = read_text(path, "config")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The config {path} is not valid TOML: {error}.") from None
    _resolve_paths(data, path.parent)
    for key, value in (overrides or {}).items():
        _override(data, key, value)
    config = checked(Config, data, f"The config {path}" + " with its overrides" * bool(overrides))
    beside = str(path.parent.absolute())
    if (config.reward_function or isinstance(config.network, dict)) and beside not in sys.path:
        sys.path.append(beside)
    return config


def _resolve_paths(data: dict[str, Any], folder: Path) -> None:
    """Where a setting names something that lies in the config's folder, give its path from here."""
    places = (
        (data, "init", ["trained"]),
        (data.get("options"), "lexicon", SHIPPED),
        (data.get("expert"), "teacher", built_in_names()),
    )
    for table, key, names in places:
        value = table.get(key) if isinstance(table, dict) else None
        if isinstance(value, str) and value not in names and folder != Path() and existing_path(folder / value):
            table[key] = str(folder / value)  # type: ignore[index]


def _override(data: dict[str, Any], key: str, value: Any) -> None:
    *tables, name = key.split(".")
    for table in tables:
        data = data.setdefault(table, {})
        if not isinstance(data, dict):
            raise InputError(f"Cannot set {quoted(key)}, because {table} is not a table.")
    data[name] = value


def _with_none(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_none(item) for item in value]
    return None if isinstance(value, str) and value.lower() == "none" else value
