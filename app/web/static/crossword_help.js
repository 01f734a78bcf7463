// How to play the crossword games.

import { counted } from "./wording.js";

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
  "Change your mind freely until you submit, or the clock does. The game ends when the bag runs low.",
];

export const keys = {
  Arrows: "choose a square",
  Space: "across or down",
  "A–Z": "place a tile",
  "Shift+A–Z": "place a blank",
  Enter: "list the word",
  "Ctrl+Enter": "submit",
};
