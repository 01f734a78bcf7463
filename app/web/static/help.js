// How to play. Every figure that an option can change comes from the server.

import { openDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { GAMES } from "./games.js";
import { counted, listOf, points } from "./wording.js";

/** A price for each length from `shortest` up, as in "30 for 3, 40 for 4". */
const byLength = (prices, shortest) => prices.map((price, more) => `${points(price)} for ${shortest + more}`).join(", ");

function gridScores({ length_scores: listed, min_letters: shortest, same_ends: times }) {
  const [skipped, last] = [shortest - 2, listed.length - 1];
  const bases = skipped > last ? [listed[last] * 2 ** (skipped - last)] : listed.slice(skipped);
  return (
    `A word scores its mean letter value times a base for its length: ${byLength(bases, shortest)}, ` +
    "and twice as much for each letter more." +
    (times > 1 ? ` Starting and ending on the same letter multiplies that by ${times}.` : "")
  );
}

function cardScores({ word_points: prices, bonus_letters: letters, letter_bonus: bonus, wild_bonus: wildsEarn }) {
  const anyOne = listOf([...new Set(letters)], "disjunction");
  return (
    `A word pays by its cards: ${byLength(prices, 3)} or more.` +
    (letters && bonus ? ` One with ${anyOne} adds ${points(bonus)}${wildsEarn ? "" : ", unless that is a wild"}.` : "")
  );
}

const RULES = {
  unscrabbled: (rules) => [
    `Drag or tap through touching tiles to spell a word of ${rules.min_letters} letters or more. Diagonals count. ` +
      "Only tiles that lead on to a word stay lit.",
    gridScores(rules),
    `You have ${counted(rules.turns, "turn")}. A word of ${rules.long_word} letters or more ` +
      `${rules.turn_bonus === "one" ? "costs none" : "earns more"}.` +
      (rules.max_words ? ` The game stops at ${counted(rules.max_words, "word")}.` : ""),
    "Used tiles vanish and the rest fall, so short words can dig a long one into place.",
    rules.simultaneous ? "Rivals play their own copies of your board." : "Everyone takes turns on the same grid.",
  ],
  crossword: (rules, game) => [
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
  ],
  lucky: (rules) => [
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
  ],
};

const KEYS = {
  unscrabbled: {
    "A–Z": "spell a word",
    "/": "the same letters on other tiles",
    Arrows: "move",
    Space: "pick a tile",
    Enter: "play",
  },
  crossword: {
    Arrows: "choose a square",
    Space: "across or down",
    "A–Z": "place a tile",
    "Shift+A–Z": "place a blank",
    Enter: "list the word",
    "Ctrl+Enter": "submit",
  },
  lucky: {
    "A–Z": "add a card",
    "Shift+A–Z": "add a wild",
    "1–9": "extend your word",
    "← →": "add before or after it",
    Enter: "draw, or play the word",
    "−": "discard the chosen card",
  },
};
const COMMON_KEYS = { Backspace: "undo", Esc: "start again", "?": "hint" };

export const rulesList = (game, { family, rules }) =>
  el(
    "ol.rules",
    RULES[family](rules, game).map((rule) => el("li", rule)),
  );

export function keyList(keys) {
  return el(
    "dl.keys",
    Object.entries(keys).map(([key, effect]) => el("div", el("dt", el("kbd", key)), el("dd", effect))),
  );
}

export const keysOf = (family) => ({ ...KEYS[family], ...COMMON_KEYS });

export function showHelp(game, entry, keys = keysOf(entry.family)) {
  openDialog(`How to play ${GAMES[game].title}`, rulesList(game, entry), keyList(keys));
}
