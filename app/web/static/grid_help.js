// How to play Unscrabbled.

import { byLength, counted } from "./wording.js";

function gridScores({ length_scores: listed, min_letters: shortest, same_ends: times }) {
  const [skipped, last] = [shortest - 2, listed.length - 1];
  const bases = skipped > last ? [listed[last] * 2 ** (skipped - last)] : listed.slice(skipped);
  return (
    `A word scores its mean letter value times a base for its length: ${byLength(bases, shortest)}, ` +
    "and twice as much for each letter more." +
    (times > 1 ? ` Starting and ending on the same letter multiplies that by ${times}.` : "")
  );
}

export const rules = (rules) => [
  `Drag or tap through touching tiles to spell a word of ${rules.min_letters} letters or more. Diagonals count. ` +
    "Only tiles that lead on to a word stay lit.",
  gridScores(rules),
  `You have ${counted(rules.turns, "turn")}. A word of ${rules.long_word} letters or more ` +
    `${rules.turn_bonus === "one" ? "costs none" : "earns more"}.` +
    (rules.max_words ? ` The game stops at ${counted(rules.max_words, "word")}.` : ""),
  "Used tiles vanish and the rest fall, so short words can dig a long one into place.",
  rules.simultaneous ? "Rivals play their own copies of your board." : "Everyone takes turns on the same grid.",
];

export const keys = {
  "A–Z": "spell a word",
  "/": "the same letters on other tiles",
  Arrows: "move",
  Space: "pick a tile",
  Enter: "play",
};
