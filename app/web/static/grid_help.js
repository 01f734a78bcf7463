// How to play Unscrabbled.

import { kindsIn } from "./grid_marks.js";
import { byLength, counted, points } from "./wording.js";

/** No word is longer. */
const MOST_LETTERS = 32;

function gridScores({ length_scores: listed, min_letters: shortest, same_ends: times, size }) {
  const [skipped, last, longest] = [shortest - 2, listed.length - 1, Math.min(size ** 2, MOST_LETTERS)];
  const bases = skipped > last ? [listed[last] * 2 ** (skipped - last)] : listed.slice(skipped, longest - 1);
  const complete = shortest + bases.length > longest;
  while (complete && bases.at(-1) === bases.at(-2)) bases.pop();
  const beyond = !complete
    ? ", and twice as much for each letter more"
    : shortest + bases.length > longest
      ? ""
      : " or more";
  return (
    `A word scores its mean letter value times a base for its length: ${byLength(bases, shortest)}${beyond}.` +
    (times > 1 ? ` Starting and ending on the same letter multiplies that by ${points(times)}.` : "")
  );
}

function turnRules({ turns, long_word: long, turn_bonus: bonus, max_words: most, size }) {
  const reward = bonus === "one" ? "" : `, and earns one, with another for each letter beyond ${long}`;
  return (
    `You have ${counted(turns, "turn")}, and a word costs one.` +
    (long > Math.min(size ** 2, MOST_LETTERS) ? "" : ` A word of ${long} letters or more costs none${reward}.`) +
    ` You are done when your turns run out${most ? `, after ${counted(most, "word")},` : ""} or if the grid holds no word.`
  );
}

function specialTiles(rules) {
  const kinds = kindsIn(rules).map(({ name, badge, effect }) => `The ${name} tile (${badge || "a star"}) ${effect}.`);
  return kinds.length ? [`A special tile acts when it is in your word. ${kinds.join(" ")}`] : [];
}

export const rules = (rules) => [
  `Drag, tap or type through touching tiles to spell a word of ${rules.min_letters} letters or more. Diagonals count, ` +
    "and no tile is used twice. Only tiles that lead on to a word stay lit.",
  "Let go of a drag to play its word, or let go outside the grid to cancel. A drag starts a new word, unless it " +
    "begins on the last tile that you chose. If you tap, wait a moment and tap the " +
    "last tile again, or press Play word. Tap an earlier tile to go back to it. A word that is refused costs nothing.",
  gridScores(rules),
  turnRules(rules),
  "Used tiles vanish and the rest fall, so short words can dig a long one into place. A hint shows the long word " +
    "that it is after: blue tiles are kept for it, and striped ones are in its way.",
  ...specialTiles(rules),
  rules.simultaneous ? "Rivals play their own copies of your board." : "Everyone takes turns on the same grid.",
];

export const keys = {
  "A–Z": "spell a word",
  "/": "the same letters on other tiles",
  Arrows: "move",
  Space: "pick a tile",
  Enter: "play",
};
