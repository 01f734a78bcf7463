// Unscrabbled's special tiles, as they are drawn, named and explained.

import { el } from "./dom.js";

/** By the name in `special_tiles`. `sign` is the mark in a view, and `brief` is the effect as the key gives it. */
const KINDS = {
  double_letter: {
    sign: "d",
    badge: "2L",
    name: "double letter",
    brief: "letter ×2",
    effect: "counts its value twice",
  },
  double_word: { sign: "D", badge: "2W", name: "double word", brief: "word ×2", effect: "doubles the word’s score" },
  extra_turn: { sign: "+", badge: "+1", name: "extra turn", brief: "turn", effect: "earns one more turn" },
  blast: {
    sign: "*",
    badge: "",
    name: "blast",
    brief: "blast",
    effect: "clears the tiles around it too, though those score nothing and their marks do not act",
  },
};

export const kindsIn = (rules) => Object.keys(rules.special_tiles).map((kind) => ({ kind, ...KINDS[kind] }));

/** The kind of each cell's tile, or undefined for a plain one. */
export function marksOf(view, rules) {
  const kinds = kindsIn(rules);
  return [...(view.marks ?? []).join("")].map((sign) => kinds.find((kind) => kind.sign === sign));
}

export const markBadge = ({ kind, badge }) => el("span.mark", { "data-kind": kind, "aria-hidden": true }, badge);

export function marksKey(rules) {
  const entries = kindsIn(rules).map((kind) => el("li", { title: kind.name }, markBadge(kind), kind.brief));
  return entries.length > 0 && el("ul.marks-key", { "aria-label": "Special tiles" }, entries);
}
