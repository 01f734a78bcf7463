// Tiles, cards and players' badges, as every screen draws them.

import { el } from "./dom.js";
import { isLower } from "./letters.js";
import { DEFAULT_NAME } from "./wording.js";

const SEAT_COLOURS = ["#ffc24b", "#6fd0f5", "#ff8f7d", "#8fe3a5", "#c8a8ff", "#ff9fd0", "#5fe0d0", "#d7e36f"];

export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

export function badge(name, seat) {
  const [first, second = ""] = name === DEFAULT_NAME ? name[0] : name;
  const initials = first.toUpperCase() + (name.match(/ (\d)$/)?.[1] ?? second.toLowerCase());
  return el("span.badge", { "--seat": seatColour(seat), "aria-hidden": true }, initials);
}

/** A blank is "?" on the rack, and in lower case once it stands for a letter. */
export function tile(letter, values = {}) {
  const blank = letter === "?" || isLower(letter);
  const value = !blank && letter in values && el("small", values[letter]);
  return el(`span.tile${blank ? ".blank" : ""}`, letter === "?" ? "" : letter.toUpperCase(), value);
}

export const tiles = (word, spec = "") =>
  el(
    `span.tiles${spec}`,
    [...word].map((letter) => tile(letter)),
  );

/** A card as the notation has it: a letter, a wild's letter in lower case, or (QU). */
export function card(meaning, wild = isLower(meaning)) {
  const face = meaning === "(QU)" ? "Qu" : meaning.toUpperCase();
  return el(`span.card${wild ? ".wild" : ""}${face === "Qu" ? ".qu" : ""}`, face);
}

export const cardsOf = (word) => word.match(/\(QU\)|\p{L}/gu) ?? [];

/** A word in running text, with its blanks and wilds marked. */
export function word(text) {
  const letters = cardsOf(text).map((one) => (isLower(one) ? el("i", one.toUpperCase()) : one.replace(/[()]/g, "")));
  return el("b.word", letters);
}
