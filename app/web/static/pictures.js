// The small picture on each game's card in the lobby.

import { el } from "./dom.js";
import { card, tile } from "./pieces.js";

// In a picture, a letter in lower case is picked out, and a sign is a premium square.
const PICTURES = {
  unscrabbled: ["SNtEMOA", "EoRtDUI", "LAHSerB"],
  unscrabbled_duel: ["RlAENTO", "SEionAD", "TOHGRUE"],
  dream_original: ["3.I...+", ".dream.", "2.E.+.3"],
  one_percent: ["+..T..2", ".3.O.+.", "..apex."],
  classic: ["3.+U+.3", "classic", "2..E.+2"],
};
const SIGNS = { ".": "", "+": ".double-letter", 2: ".double-word", 3: ".triple-word" };

export function picture(game) {
  if (!PICTURES[game]) {
    const hand = game === "lucky" ? "lucky" : "STOckED";
    const fanned = (one, place) => el("span", { "--turn": place - (hand.length - 1) / 2 }, card(one));
    return el("span.fan", [...hand].map(fanned));
  }
  const square = (sign) =>
    sign in SIGNS ? el(`span.square${SIGNS[sign]}`) : el(sign > "Z" ? "span.lit" : "span", tile(sign.toUpperCase()));
  return el("span.mosaic", [...PICTURES[game].join("")].map(square));
}
