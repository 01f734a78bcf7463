// How to play the classic game.

import { PLACING, PLACING_KEYS } from "./crossword_help.js";
import { counted } from "./wording.js";

export const rules = (rules) => [
  `Take turns to lay a word from your own rack of ${rules.rack_size} tiles. The first covers the star, and each later ` +
    "one joins the board. Every word that it makes must be in the word list, so there are no challenges.",
  "2L and 3L multiply a new tile, and 2W and 3W its words. A blank is any letter, and scores nothing. " +
    `All ${rules.rack_size} tiles at once earn ${rules.bonus} more.`,
  PLACING,
  `Instead you may pass, or exchange tiles while the bag holds ${rules.exchange_limit} or more. ` +
    "The others learn only how many you exchanged.",
  "The game ends when the bag is empty and someone plays their last tile. They gain " +
    (rules.going_out === "double"
      ? "twice the value of the others’ tiles."
      : "the value of the others’ tiles, and the others lose it."),
  `It also ends after ${counted(rules.max_idle_turns, "turn")} in a row with no word. Everyone then loses the value ` +
    "of their own tiles.",
];

export const keys = { ...PLACING_KEYS, Enter: "play the word", "-": "exchange", "Ctrl+Enter": "pass" };
