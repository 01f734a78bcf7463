// How to play. Every figure that an option can change comes from the server.

import { openDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { FAMILIES, GAMES } from "./games.js";
import { tile } from "./pieces.js";
import { points } from "./wording.js";

const COMMON_KEYS = { Backspace: "undo", Esc: "start again", "?": "hint" };

const LEFT_OUT = {
  everyday: "It keeps to common words, so a rare word may be refused.",
  standard: "It has no names or abbreviations, and is not a tournament list.",
};

function wordList({ lexicon, word_count: count, any_words: unchecked }) {
  if (unchecked) return null;
  const leftOut = Object.hasOwn(LEFT_OUT, lexicon) ? ` ${LEFT_OUT[lexicon]}` : "";
  return `Only the ${points(count)} words of the list “${lexicon}” count.${leftOut}`;
}

function letterValues({ letter_values: values, letters }) {
  const valued = (letter) =>
    el("span", { role: "img", "aria-label": `${letter}: ${values[letter]}` }, tile(letter, values));
  return values && ["Each tile shows its letter’s value.", el("span.values", [...letters].map(valued))];
}

export function rulesList(game, { family, rules }) {
  const all = [...FAMILIES[family].help.rules(rules, game), wordList(rules), letterValues(rules)];
  return el(
    "ol.rules",
    all.map((rule) => rule && el("li", rule)),
  );
}

export function keyList(keys) {
  return el(
    "dl.keys",
    Object.entries(keys).map(([key, effect]) => el("div", el("dt", el("kbd", key)), el("dd", effect))),
  );
}

export const keysOf = (family) => ({ ...FAMILIES[family].help.keys, ...COMMON_KEYS });

export function showHelp(game, entry, keys = keysOf(entry.family)) {
  openDialog(`How to play ${GAMES[game].title}`, rulesList(game, entry), keyList(keys));
}
