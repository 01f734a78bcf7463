// How to play LUCKY.

import { byLength, listOf, points } from "./wording.js";

function cardScores({ word_points: prices, bonus_letters: letters, letter_bonus: bonus, wild_bonus: wildsEarn }) {
  const anyOne = listOf([...new Set(letters)], "disjunction");
  return (
    `A word pays by its cards: ${byLength(prices, 3)} or more.` +
    (letters && bonus ? ` One with ${anyOne} adds ${points(bonus)}${wildsEarn ? "" : ", unless that is a wild"}.` : "")
  );
}

export const rules = (rules) => [
  "Draw a card, or take the whole pile by making a word with its top card: 3 letters, or 4 if it is frozen.",
  "Lay words of 3 cards or more, or add to either end of your own. Then discard. " +
    `A vowel (${rules.vowels}) or a wild freezes the pile.`,
  `${rules.wilds ? `${listOf([...rules.wilds])} are wild, and a` : "A"} Q can stand for QU.`,
  cardScores(rules),
  `Once you have a word of ${Math.max(rules.out_letters, 3)} letters` +
    (rules.out_stock === null
      ? ""
      : ` and the stock is ${rules.out_stock ? `down to ${rules.out_stock}` : "empty"}`) +
    `, discard your last card to go out for ${points(rules.out_bonus)}. The round also ends with the stock. ` +
    `Cards left in hand cost ${points(rules.card_penalty)} each.`,
];

export const keys = {
  "A–Z": "add a card",
  "Shift+A–Z": "add a wild",
  "1–9": "extend your word",
  "← →": "add before or after it",
  Enter: "draw, or play the word",
  "−": "discard the chosen card",
};
