// How to play. Every figure that an option can change comes from the server.

import { openDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { FAMILIES, GAMES } from "./games.js";

const COMMON_KEYS = { Backspace: "undo", Esc: "start again", "?": "hint" };

export const rulesList = (game, { family, rules }) =>
  el(
    "ol.rules",
    FAMILIES[family].help.rules(rules, game).map((rule) => el("li", rule)),
  );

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
