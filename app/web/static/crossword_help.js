// How to play the crossword games.

import { counted } from "./wording.js";

export const PLACING =
  "Drag tiles to the board, or tap a tile and then its square. Or choose a square first, tap it again to turn the " +
  "arrow, and type or tap the tiles. Tap a placed tile to take it back, and drag tiles along the rack to sort them.";

export const PLACING_KEYS = {
  Arrows: "choose a square",
  Space: "across or down",
  Letters: "place a tile",
  "Shift+letter": "place a blank",
};

export const rules = (rules, game) => [
  "Everyone has the same rack and chooses in secret. Words join the board and score as in Scrabble.",
  ...(game === "one_percent"
    ? ["Choose one move. Only the top score is paid, split among all who reach it."]
    : [
        `List ${rules.words_per_turn ? `up to ${counted(rules.words_per_turn, "word")}` : "all the words you can"}. ` +
          `Each needs ${rules.min_letters} letters or ${rules.min_points} points.`,
        "Every listed word pays, but players who list the same word for the same score split it.",
      ]),
  `The top move goes on the board. All ${rules.rack_size} tiles earn ${rules.bonus} more.`,
  PLACING,
  "Change your mind freely until you submit. If the clock runs out first, the last legal word on your board goes in " +
    (game === "one_percent"
      ? "unless your move scores more."
      : "with your list, and on a full list it replaces the lowest word if it scores more."),
  "The game ends when the bag runs low.",
];

export const keys = {
  ...PLACING_KEYS,
  Enter: "list the word",
  "Ctrl+Enter": "submit",
};
