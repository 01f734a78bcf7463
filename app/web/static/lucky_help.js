// How to play LUCKY.

import { hasQu } from "./lucky_draft.js";
import { byLength, counted, listOf, points } from "./wording.js";

const sentences = (...parts) => parts.filter(Boolean).join(" ");
const wildsInDeck = ({ wilds, cards }) => [...new Set(wilds)].filter((letter) => cards[letter]);

function freezing(rules) {
  const freezers = [rules.vowels && `a vowel (${rules.vowels})`, wildsInDeck(rules).length && "a wild"].filter(Boolean);
  const until = rules.freeze === "until_taken" ? "until it is taken" : "while that card is on top";
  return freezers.length > 0 && `Discarding ${freezers.join(" or ")} freezes the pile ${until}.`;
}

function specialCards(rules) {
  const wilds = wildsInDeck(rules);
  const unpaid = rules.bonus_letters && rules.letter_bonus && !rules.wild_bonus ? ", but earns no bonus" : "";
  return sentences(
    wilds.length > 0 &&
      `${listOf(wilds)} ${wilds.length > 1 ? "are" : "is"} wild: a wild stands for any letter${unpaid}.`,
    wilds.length > 1 && "They are all alike, and a word uses yours in alphabetical order.",
    hasQu(rules) && "A Q can stand for QU, and still counts as one card.",
  );
}

function cardScores(rules) {
  const { word_points: prices, bonus_letters: letters, letter_bonus: bonus, wild_bonus: wildsEarn } = rules;
  const earning = [...new Set(letters)].filter((letter) => wildsEarn || !rules.wilds.includes(letter));
  const pays = earning.length > 0 && bonus > 0;
  const ifWild = wildsEarn ? ", even if that is a wild" : ", unless that is a wild";
  const falls = prices.some((price, place) => price < prices[place - 1]);
  return sentences(
    prices.length > 1
      ? `A word pays by its cards: ${byLength(prices, 3)} or more.`
      : `A word pays ${points(prices[0])}, whatever its length.`,
    pays &&
      `One with ${listOf(earning, "disjunction")} adds ${points(bonus)}${wildsInDeck(rules).length ? ifWild : ""}.`,
    `Extending a word pays the difference${falls ? ", which can be a loss" : ""}.`,
  );
}

function roundEnd({ out_letters: letters, out_stock: stock, out_bonus: bonus, card_penalty: penalty }) {
  const low = stock === null ? "" : ` and the stock is ${stock ? `down to ${stock}` : "empty"}`;
  return sentences(
    `Once you have a word of ${Math.max(letters, 3)} letters${low}, discard your last card to go out` +
      (bonus ? ` for ${points(bonus)}.` : "."),
    "Until then, a word must leave you two cards. The round also ends when the stock runs out.",
    penalty > 0 && `Cards left in hand cost ${points(penalty)} each.`,
  );
}

export const rules = (rules) =>
  [
    `You start with ${counted(rules.hand_size, "card")}. On your turn, draw a card, or take the whole pile by making a ` +
      "new word with its top card: 3 letters, or 4 if it is frozen.",
    sentences("Lay words of 3 cards or more, or add to either end of your own. Then discard.", freezing(rules)),
    specialCards(rules),
    cardScores(rules),
    roundEnd(rules),
    rules.rounds > 1 && `There are ${points(rules.rounds)} rounds, each with a new deal, and their scores add up.`,
    "Tap, type or drag cards into the tray, and tap one there to put it back. To take the pile, add its top card. " +
      "To extend a word, tap it, and choose the end with +. To discard, tap a card and then Discard, or drag it to " +
      "the pile.",
  ].filter(Boolean);

export const keys = {
  Letters: "add a card",
  "Shift+letter": "use a wild, if you have one",
  "1–9": "extend your word",
  "← →": "add before or after it",
  Enter: "draw, or play the word",
  "−": "discard the chosen card, or the next one typed",
};
