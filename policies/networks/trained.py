"""What every checkpoint's policy has: a card, which says where it fits."""

import functools
import warnings
from abc import abstractmethod
from pathlib import Path
from typing import Any, ClassVar

import wordzoo.configs
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.options import Options, alphabet_in
from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.languages import KEYWORDS, keywords_of, name_of
from wordzoo.envs.seats import Seats
from wordzoo.policies.handicaps import recalled_vocabularies, vocabulary_at
from wordzoo.policies.networks.card import Card, Inputs
from wordzoo.policies.policy import AdjustablePolicy, Policy
from wordzoo.policies.shell import command_line

_NOT_RULES = {
    *KEYWORDS,
    "lexicon",
    "vocabulary",
    "actions",
    "observe",
    "prospects",
    "menu_size",
    "reward",
    "illegal",
    "max_cycles",
}
_SEATS_AND_SIZES = {"players", "size", "hand_size"}
_WORD_IDS = {"menu_words", "chosen_words"}


class TrainedPolicy(AdjustablePolicy):
    """Below full `strength` it is held back as a level is: it knows fewer words, and overlooks some of its actions."""

    settings: ClassVar[tuple[str, ...]] = ("vocabulary", "strength")
    strength = 1.0

    def __init__(self, card: Card, name: str) -> None:
        self.card, self.name, self.actions = card, name, card.actions
        if card.value is not None:
            self.value_reward, self.value_discount = card.value.reward, card.value.discount

    def as_judge(self, options: Options) -> Policy:
        if self.strength == 1:
            return self
        return self.with_settings(
            vocabulary=self.vocabulary or vocabulary_at(self.strength, options.lexicon), strength=1
        )

    def default_options(self, env_id: str) -> dict[str, Any]:
        if env_id != self.card.env:
            return {}
        rules = {name: value for name, value in self.trained_with if name not in _NOT_RULES}
        return rules | keywords_of(self.trained_with.lexicon.alphabet) | self._own_lexicon

    def check(self, batch: GameBatch) -> None:
        card, played = self.card, batch.game.env_id
        if card.env != played:
            raise InputError(f"The checkpoint {self.name} was trained on {card.env}, and cannot play {played}.")
        check_letters(card, f"The checkpoint {self.name}", batch)
        if card.inputs != self._inputs_in(batch):
            raise InputError(f"The checkpoint {self.name} reads other observations than {played} gives.")
        if card.lexicon_digest != batch.options.lexicon.digest:
            reason = f"The checkpoint {self.name} was trained with another lexicon ({card.lexicon})"
            if _WORD_IDS & card.inputs.keys():
                raise InputError(f"{reason}, and it reads word ids, which mean other words in this one.")
            warnings.warn(f"{reason}, so it may play worse.", stacklevel=1)
        if changed := [f"{name}={quoted(value)}" for name, value in self.other_rules(batch.options).items()]:
            reason = f"The checkpoint {self.name} was trained under other rules ({', '.join(changed)})"
            warnings.warn(f"{reason}, so it may play worse.", stacklevel=1)

    def other_rules(self, options: Options) -> dict[str, Any]:
        """Return the rules of its training that these options change, but for the seats and the sizes."""
        rules = {name: value for name, value in self.trained_with if name not in _NOT_RULES | _SEATS_AND_SIZES}
        return {name: value for name, value in rules.items() if value != getattr(options, name)}

    def _vocabularies(self, seats: Seats) -> Array:
        return recalled_vocabularies(seats, self.strength, self.vocabulary)

    @abstractmethod
    def _inputs_in(self, batch: GameBatch) -> Inputs:
        """Return what this game would give the network, to compare with what the card says that it reads."""

    @functools.cached_property
    def trained_with(self) -> Options:
        """The card's options, but with another lexicon of its alphabet if the card's own cannot be found."""
        options = {name: value for name, value in self.card.options.items() if name != "lexicon"}
        try:
            alphabet = alphabet_in(options)
            stand_in = (
                {}
                if alphabet.is_english
                else {"lexicon": Lexicon.from_words([alphabet.letters[0] * 2], alphabet=alphabet)}
            )
            return checked_options(self.card.env, options | stand_in | self._own_lexicon)
        except InputError as error:
            raise InputError(f"The card of the checkpoint {self.name}: {error}") from None

    @functools.cached_property
    def _own_lexicon(self) -> dict[str, Lexicon]:
        try:
            lexicon = Lexicon.load(self.card.lexicon, alphabet=alphabet_in(self.card.options))
        except InputError:
            return {}
        return {"lexicon": lexicon} if lexicon.digest == self.card.lexicon_digest else {}


def check_letters(card: Card, subject: str, batch: GameBatch) -> None:
    """Refuse a network that learned other letters, since its inputs and actions go by their codes."""
    learned, lexicon = alphabet_in(card.options), batch.options.lexicon
    if learned.letters == lexicon.alphabet.letters:
        return
    game, configs = batch.game.label.replace("-", "_"), Path(wordzoo.configs.__file__).parent
    names = (f"{game}_afresh", f"{game}_{card.actions}", game)
    config = next((name for name in names if (configs / f"{name}.toml").is_file()), "CONFIG")
    playing = command_line(*_set_flags(learned, card.lexicon))
    training = command_line("wordzoo", "train", config, *_set_flags(lexicon.alphabet, lexicon.name, "options."))
    raise InputError(
        f"{subject} was trained for {name_of(learned)}, and cannot play in {name_of(lexicon.alphabet)}. "
        f"It plays with {playing}. To train a network for {name_of(lexicon.alphabet)}, run: {training}"
    )


def _set_flags(alphabet: Alphabet, lexicon: str, table: str = "") -> list[str]:
    options = keywords_of(alphabet) | {"lexicon": "WORDS.txt" if lexicon == "custom" else lexicon}
    return [word for name, value in options.items() if value for word in ("--set", f"{table}{name}={value}")]
